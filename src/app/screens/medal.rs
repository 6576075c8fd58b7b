//! Which medal a time earns against a level's par.

use macroquad::prelude::Color;

use crate::app::paint::{AMBER, CLAY, FROST, GOLD, STONE, TAN};
use crate::game::TICK;
use crate::project::words::Word;

/// A time of up to this many times par earns silver.
const SILVER: f64 = 1.5;

/// A level's par time, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Par(pub f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Medal {
    Gold,
    Silver,
    Bronze,
}

impl Par {
    /// The most ticks that earn gold.
    pub fn gold(self) -> u32 {
        ticks_within(self.0)
    }

    /// The most ticks that earn silver.
    pub fn silver(self) -> u32 {
        ticks_within(self.0 * SILVER)
    }

    pub fn medal(self, ticks: u32) -> Medal {
        match ticks {
            _ if ticks <= self.gold() => Medal::Gold,
            _ if ticks <= self.silver() => Medal::Silver,
            _ => Medal::Bronze,
        }
    }
}

fn ticks_within(seconds: f64) -> u32 {
    // Without the small addition, a division that should give 246 can give 245.999….
    (seconds / TICK + 1e-6) as u32
}

impl Medal {
    pub fn word(self) -> Word {
        match self {
            Self::Gold => Word::Gold,
            Self::Silver => Word::Silver,
            Self::Bronze => Word::Bronze,
        }
    }

    /// The colours of its face and of its rim.
    pub fn colours(self) -> [Color; 2] {
        match self {
            Self::Gold => [GOLD, AMBER],
            Self::Silver => [FROST, STONE],
            Self::Bronze => [TAN, CLAY],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Medal::*;
    use super::*;

    #[test]
    fn par_earns_gold_half_as_long_again_silver_and_any_finish_bronze() {
        let medals = [1, 2400, 2401, 3600, 3601, u32::MAX].map(|ticks| Par(40.0).medal(ticks));
        assert_eq!(medals, [Gold, Gold, Silver, Silver, Bronze, Bronze]);
    }

    #[test]
    fn a_time_of_exactly_par_is_gold_for_every_tenth_of_a_second() {
        for tenths in 1..6000 {
            assert_eq!(Par(f64::from(tenths) / 10.0).gold(), tenths * 6);
        }
    }
}
