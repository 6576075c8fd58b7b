//! Turns frames of any length into whole ticks.

use crate::game::TICK;

/// The most ticks that one frame plays. Time beyond this is dropped, so that a stall
/// neither spirals nor runs the player off a cliff.
const MOST_TICKS: f64 = 8.0;

/// The time that has passed since the last tick.
#[derive(Default)]
pub(super) struct Clock {
    /// In ticks, from 0 up to 1.
    spare: f64,
}

impl Clock {
    /// Lets some seconds pass, and gives the number of ticks that are due.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        // The system's clock can be set back.
        let ticks = self.spare + (seconds / TICK).clamp(0.0, MOST_TICKS);
        self.spare = ticks.fract();
        ticks as u32
    }

    /// How far to draw from the tick before the last towards the last.
    pub fn blend(&self) -> f64 {
        self.spare
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::saves::Settings;

    #[test]
    fn the_drawn_time_keeps_pace_at_any_frame_rate() {
        for rate in [15, 30, 59, 60, 75, 144, 240] {
            let mut clock = Clock::default();
            let mut ticks = 0;
            for frame in 1..=rate * 10 {
                ticks += clock.advance(1.0 / f64::from(rate));
                let drawn = (f64::from(ticks) + clock.blend()) * TICK;
                assert!((drawn - f64::from(frame) / f64::from(rate)).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn the_speed_setting_gives_that_share_of_the_ticks_and_at_least_half() {
        for (speed, due) in [(100, 600), (70, 420), (50, 300), (0, 300), (255, 600)] {
            let (mut clock, mut settings) = (Clock::default(), Settings::default());
            settings.speed = speed;
            let frames = (0..1000).map(|_| clock.advance(0.01 * f64::from(settings.pace())));
            let ticks = f64::from(frames.sum::<u32>()) + clock.blend();
            assert_eq!(ticks.round() as u32, due, "at {speed}%");
            assert_eq!(settings.assists(), due < 600);
        }
    }

    #[test]
    fn a_long_stall_is_not_made_up_afterwards() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(30.0), 8);
        assert_eq!(clock.advance(TICK), 1);
        assert_eq!(clock.advance(-3600.0), 0);
        assert_eq!(clock.advance(TICK), 1);
    }
}
