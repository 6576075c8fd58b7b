//! What the game tells a speaker, whichever kind it has.

use super::effects::Effect;
use super::file::SoundFile;
use super::samples::Stereo;

/// The time that the music takes to fade from silence to its full level, in seconds.
pub(super) const FADE: f32 = 0.6;

/// An order to the speaker. Levels are amplitudes, 1 as rendered.
pub(super) enum Cue {
    /// What an effect sounds like from now on.
    Effect {
        effect: Effect,
        samples: Vec<Stereo>,
    },
    Play {
        effect: Effect,
        level: f32,
        speed: f32,
    },
    /// Starts this file from its beginning, or else the built-in tune.
    Music(Option<SoundFile>),
    MusicLevel(f32),
}
