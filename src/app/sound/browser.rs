//! Sound in the browser. Web Audio does the mixing, so that a slow frame cannot make it stutter.

use super::cue::{Cue, FADE};
use super::music;
use super::samples::Samples;
use super::synth::RATE;
use crate::app::page;

/// The page is given this many samples of music at a time.
const PIECE: usize = RATE as usize / 4;
/// It is kept this many seconds ahead, which outlasts the loading of a level.
const AHEAD: f32 = 2.0;

pub(super) struct Speaker {
    music: Option<Samples>,
}

impl Speaker {
    pub fn open() -> Self {
        Self { music: None }
    }

    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Effect { effect, samples } => page::load_effect(effect as u32, &samples, RATE),
            Cue::Play {
                effect,
                level,
                speed,
            } => page::play_effect(effect as u32, level, speed),
            Cue::Music(file) => {
                page::stop_music();
                self.music = Some(music::looped(file.as_ref()));
            }
            Cue::MusicLevel(level) => page::fade_music(level, FADE),
        }
    }

    /// Decodes one piece a frame, and more only while the page is about to run out.
    pub fn keep_up(&mut self) {
        let Some(music) = &mut self.music else { return };
        let queued = page::queued_music();
        let pieces = match queued {
            ..0.5 => 3,
            ..AHEAD => 1,
            _ => 0,
        };
        for _ in 0..pieces {
            page::queue_music(&music.by_ref().take(PIECE).collect::<Vec<_>>(), RATE);
        }
    }
}
