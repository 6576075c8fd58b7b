//! Sound in the browser. Web Audio does the mixing, so that a slow frame cannot make it stutter.

use super::effects::Effect;
use super::synth::RATE;
use super::{Cue, FADE, music};
use crate::app::page;

pub(super) struct Speaker;

impl Speaker {
    pub fn open() -> Self {
        for effect in Effect::ALL {
            page::load_effect(effect as u32, &effect.render(), RATE);
        }
        let [left, right] = music::render();
        page::load_music(&left, &right, RATE);
        Self
    }

    pub fn cue(&self, cue: Cue) {
        match cue {
            Cue::Music { level } => page::fade_music(level, FADE),
            Cue::Play {
                effect,
                level,
                speed,
            } => page::play_effect(effect as u32, level, speed),
        }
    }
}
