//! Sums the music and the effects that are playing into a device's buffer.

use super::effects::Effect;
use super::synth::RATE;
use super::{Cue, FADE, music};

/// Past this many effects at once, the oldest is dropped.
const VOICES: usize = 16;

struct Voice {
    effect: Effect,
    /// In samples of the effect.
    position: f32,
    speed: f32,
    level: f32,
}

pub(super) struct Mixer {
    effects: [Vec<f32>; Effect::ALL.len()],
    music: [Vec<f32>; 2],
    voices: Vec<Voice>,
    position: usize,
    music_level: f32,
    music_target: f32,
}

impl Mixer {
    pub fn new() -> Self {
        Self {
            effects: Effect::ALL.map(Effect::render),
            music: music::render(),
            voices: Vec::with_capacity(VOICES),
            position: 0,
            music_level: 0.0,
            music_target: 0.0,
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Music { level } => self.music_target = level,
            Cue::Play {
                effect,
                level,
                speed,
            } => {
                if self.voices.len() == VOICES {
                    self.voices.remove(0);
                }
                self.voices.push(Voice {
                    effect,
                    position: 0.0,
                    speed,
                    level,
                });
            }
        }
    }

    /// Fills a buffer of left and right samples in turn.
    pub fn fill(&mut self, buffer: &mut [f32]) {
        for frame in buffer.chunks_exact_mut(2) {
            let mut effects = 0.0;
            self.voices.retain_mut(|voice| {
                let index = voice.position as usize;
                let Some(&[a, b]) = self.effects[voice.effect as usize].get(index..index + 2)
                else {
                    return false;
                };
                effects += (a + (b - a) * voice.position.fract()) * voice.level;
                voice.position += voice.speed;
                true
            });
            let step = 1.0 / (FADE * RATE as f32);
            self.music_level += (self.music_target - self.music_level).clamp(-step, step);
            for (sample, side) in frame.iter_mut().zip(&self.music) {
                // Rounds off the peaks when many sounds meet, and is all but straight below them.
                *sample = (effects + side[self.position] * self.music_level).tanh();
            }
            self.position = (self.position + 1) % self.music[0].len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heap_of_coins_at_once_does_not_clip_and_then_dies_away() {
        let mut mixer = Mixer::new();
        for _ in 0..100 {
            mixer.cue(Cue::Play {
                effect: Effect::Coin,
                level: 1.0,
                speed: 1.0,
            });
        }
        let mut second = vec![0.0; 2 * RATE as usize];
        mixer.fill(&mut second);
        let peak = second.iter().fold(0.0_f32, |peak, s| peak.max(s.abs()));
        assert!((0.5..1.0).contains(&peak), "{peak}");
        mixer.fill(&mut second);
        assert!(second.iter().all(|sample| *sample == 0.0));
    }
}
