//! Sums the music and the effects that are playing into a device's buffer.

use std::collections::{BTreeMap, VecDeque};

use super::cue::{Cue, FADE};
use super::effects::Effect;
use super::samples::Stereo;
use super::synth::RATE;

/// Past this many effects at once, the oldest is dropped.
const VOICES: usize = 16;
/// Music that is replaced fades out over this many samples, so that it does not end in a click.
const CUT: usize = RATE as usize / 20;
/// The sum is left as it is up to the first level, and rounded off towards the second.
const KNEE: f32 = 0.7;
const CEILING: f32 = 0.98;

struct Voice {
    effect: Effect,
    /// In samples of the effect.
    position: f64,
    speed: f32,
    level: f32,
}

#[derive(Default)]
pub(super) struct Mixer {
    effects: BTreeMap<Effect, Vec<Stereo>>,
    /// What has been decoded of the music, and not yet played.
    pub music: VecDeque<Stereo>,
    voices: Vec<Voice>,
    music_level: f32,
    music_target: f32,
}

impl Mixer {
    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Effect { effect, samples } => _ = self.effects.insert(effect, samples),
            Cue::Music(_) => {
                self.music.truncate(CUT);
                for (index, sample) in self.music.iter_mut().rev().enumerate() {
                    *sample = sample.map(|side| side * index as f32 / CUT as f32);
                }
            }
            Cue::MusicLevel(level) => self.music_target = level,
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
            let step = 1.0 / (FADE * RATE as f32);
            self.music_level += (self.music_target - self.music_level).clamp(-step, step);
            let music = self.music.pop_front().unwrap_or_default();
            let mut sum = music.map(|side| side * self.music_level);
            self.voices.retain_mut(|voice| {
                let index = voice.position as usize;
                let samples = self.effects.get(&voice.effect);
                let Some(&[a, b]) = samples.and_then(|it| it.get(index..index + 2)) else {
                    return false;
                };
                let share = voice.position.fract() as f32;
                for side in 0..2 {
                    sum[side] += (a[side] + (b[side] - a[side]) * share) * voice.level;
                }
                voice.position += f64::from(voice.speed);
                true
            });
            frame.copy_from_slice(&sum.map(limited));
        }
    }
}

/// Rounds off the peaks when many sounds meet.
fn limited(sample: f32) -> f32 {
    let (over, room) = ((sample.abs() - KNEE).max(0.0), CEILING - KNEE);
    (sample.abs().min(KNEE) + room * (over / room).tanh()).copysign(sample)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heap_of_coins_at_once_does_not_clip_and_then_dies_away() {
        let mut mixer = Mixer::default();
        mixer.cue(Cue::Effect {
            effect: Effect::Coin,
            samples: Effect::Coin.render().iter().map(|&it| [it; 2]).collect(),
        });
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

    #[test]
    fn loud_music_is_not_distorted_and_fades_out_when_it_is_replaced() {
        let mut mixer = Mixer::default();
        mixer.cue(Cue::MusicLevel(1.0));
        mixer.music.extend(vec![[0.5, -0.25]; 2 * RATE as usize]);
        let mut second = vec![0.0; 2 * RATE as usize];
        mixer.fill(&mut second);
        assert_eq!(second.last_chunk(), Some(&[0.5, -0.25]));
        mixer.cue(Cue::Music(None));
        mixer.fill(&mut second);
        let left: Vec<f32> = second.into_iter().step_by(2).collect();
        assert!(left[0] > 0.49 && left[CUT] == 0.0);
        assert!(left.windows(2).all(|it| (it[0] - it[1]).abs() < 0.001));
    }
}
