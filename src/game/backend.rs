//! The three physics that can move the player.

use std::fmt;
use std::str::FromStr;

use crate::body::BodyShape;
use crate::names::{UnknownName, choose};
use crate::physics::{Engine, Physics, Snapshot, Stepper, Tutorial};
use crate::tuning::Tuning;

/// Which physics moves the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// A dynamic body on merged colliders, with the assists and fixes that the tuning has on.
    #[default]
    Engine,
    /// A box swept through the cells by hand, with no engine.
    Stepper,
    /// The engine as it is usually first written: a body for each shape, and no assist or fix.
    Tutorial,
}

impl Backend {
    pub(crate) const ALL: [Self; 3] = [Self::Engine, Self::Stepper, Self::Tutorial];

    /// Its name for `--physics`. `Display` and `FromStr` use it too.
    pub fn name(self) -> &'static str {
        match self {
            Self::Engine => "engine",
            Self::Stepper => "stepper",
            Self::Tutorial => "tutorial",
        }
    }

    /// Its colour in the lab and on the comparison page, as `0xRRGGBB`: gold, aqua or rose.
    pub(crate) fn colour(self) -> u32 {
        match self {
            Self::Engine => 0xffcb47,
            Self::Stepper => 0x5fdcd0,
            Self::Tutorial => 0xff9db0,
        }
    }

    /// The tuning as this backend plays it.
    pub(crate) fn plays(self, tuning: Tuning) -> Tuning {
        match self {
            Self::Tutorial => tuning.within_limits().plain(),
            Self::Engine | Self::Stepper => tuning.within_limits(),
        }
    }

    pub(crate) fn shape(self, tuning: &Tuning) -> BodyShape {
        match self {
            Self::Stepper => BodyShape::stepped(tuning),
            Self::Engine | Self::Tutorial => BodyShape::round(tuning),
        }
    }

    pub(super) fn build(self, tuning: &Tuning, start: &Snapshot) -> Box<dyn Physics> {
        match self {
            Self::Engine => Box::new(Engine::new(tuning, start)),
            Self::Stepper => Box::new(Stepper::new(tuning, start)),
            Self::Tutorial => Box::new(Tutorial::new(tuning, start)),
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        Ok(Self::ALL[choose("physics", word, &Self::ALL.map(Self::name))?])
    }
}
