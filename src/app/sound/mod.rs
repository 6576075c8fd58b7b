//! Which sound goes with what happens, and how loudly. Every sound is synthesised at start-up.

mod effects;
#[cfg(not(target_arch = "wasm32"))]
#[allow(dead_code, reason = "a build without sound mixes nothing")]
mod mixer;
mod music;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
// The targets that have sound are those for which `Cargo.toml` brings in `maudio`.
#[cfg_attr(
    not(any(
        target_arch = "wasm32",
        all(
            target_abi = "",
            any(
                all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"),
                all(
                    target_arch = "x86",
                    target_os = "linux",
                    target_env = "gnu",
                    target_feature = "sse2"
                ),
                all(
                    target_arch = "aarch64",
                    target_os = "linux",
                    target_endian = "little",
                    not(target_env = "ohos")
                ),
                all(
                    any(target_arch = "x86_64", target_arch = "aarch64"),
                    any(windows, target_os = "macos")
                ),
                all(
                    target_arch = "x86_64",
                    any(
                        target_os = "freebsd",
                        target_os = "netbsd",
                        target_os = "openbsd",
                        target_os = "dragonfly"
                    )
                )
            )
        )
    )),
    path = "silent.rs"
)]
mod speaker;
mod synth;

use crate::game::{Event, Game};
pub(crate) use effects::Effect;
use speaker::Speaker;

/// The time that the music takes to fade from silence to its full level, in seconds.
const FADE: f32 = 0.6;
/// Coins picked up within this many ticks of each other climb these steps, in semitones.
const STREAK_TICKS: u64 = 50;
const STREAK: [f32; 4] = [-5.0, -3.0, 0.0, 2.0];
/// Steps are played at these speeds in turn, so that a run does not sound like a machine.
const STRIDE: [f32; 4] = [1.0, 0.88, 1.06, 0.92];
/// A landing is as loud as its share of the fastest fall, and silent below this share.
const SOFT_LANDING: f32 = 0.15;

/// An order to the speaker. Levels are amplitudes, 1 as rendered.
#[derive(Clone, Copy, Debug)]
enum Cue {
    Play {
        effect: Effect,
        level: f32,
        speed: f32,
    },
    Music {
        level: f32,
    },
}

pub(crate) struct Sound {
    speaker: Speaker,
    effects_level: f32,
    music_level: f32,
    footfalls: u32,
    /// The tick of the last coin, and its place in a streak.
    streak: Option<(u64, usize)>,
}

impl Sound {
    pub fn new() -> Self {
        Self {
            speaker: Speaker::open(),
            effects_level: 0.0,
            music_level: 0.0,
            footfalls: 0,
            streak: None,
        }
    }

    /// Each volume is from 0 to 1. Squaring makes equal steps sound about equal.
    pub fn set_volumes(&mut self, effects: f32, music: f32) {
        self.effects_level = effects * effects;
        let level = music * music;
        if std::mem::replace(&mut self.music_level, level) != level {
            self.speaker.cue(Cue::Music { level });
        }
    }

    pub fn play(&self, effect: Effect) {
        self.play_at(effect, 1.0, 1.0);
    }

    fn play_at(&self, effect: Effect, level: f32, speed: f32) {
        self.speaker.cue(Cue::Play {
            effect,
            level: level * self.effects_level,
            speed,
        });
    }

    /// Sounds one frame of a game. `footfalls` counts the character's steps so far.
    pub fn follow(&mut self, game: &Game, events: &[Event], footfalls: u32) {
        if std::mem::replace(&mut self.footfalls, footfalls) < footfalls {
            self.play_at(Effect::Step, 1.0, STRIDE[footfalls as usize % STRIDE.len()]);
        }
        for event in events {
            match *event {
                Event::Jumped => self.play(Effect::Jump),
                Event::Landed { speed } => {
                    let fastest = game.tuning().max_fall_speed * game.level().scale();
                    let force = (speed / fastest).min(1.0) as f32;
                    if force > SOFT_LANDING {
                        self.play_at(Effect::Land, force, 1.0);
                    }
                }
                Event::Bounced { .. } => self.play(Effect::Bounce),
                Event::Died => self.play(Effect::Death),
                Event::Coin { .. } => {
                    let is_recent = |tick: u64| game.tick().abs_diff(tick) < STREAK_TICKS;
                    let streak = self.streak.filter(|(tick, _)| is_recent(*tick));
                    let place = streak.map_or(0, |(_, place)| (place + 1).min(STREAK.len() - 1));
                    self.streak = Some((game.tick(), place));
                    self.play_at(Effect::Coin, 1.0, (STREAK[place] / 12.0).exp2());
                }
                Event::Checkpoint { .. } => self.play(Effect::Checkpoint),
                Event::Won => self.play(Effect::Win),
                _ => {}
            }
        }
    }
}
