//! Which sound goes with what happens, and how loudly. A game may bring its own files, and what
//! it does not bring is synthesised.

mod cue;
mod effects;
mod file;
#[cfg(not(target_arch = "wasm32"))]
#[allow(dead_code, reason = "a build without sound mixes nothing")]
mod mixer;
mod music;
mod resample;
mod samples;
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
#[cfg(test)]
pub(super) mod tests;
mod world;

use std::collections::BTreeMap;

use crate::game::{Event, Game, Happening, Maneuver};
use cue::Cue;
pub(crate) use effects::Effect;
pub(crate) use file::SoundFile;
use samples::Stereo;
use speaker::Speaker;
use world::World;

/// The effects that a game brings, decoded.
pub(crate) type OwnEffects = BTreeMap<Effect, Vec<Stereo>>;

/// Coins picked up within this many ticks of each other climb these steps, in semitones.
const STREAK_TICKS: u64 = 50;
const STREAK: [f32; 4] = [-5.0, -3.0, 0.0, 2.0];
/// Steps are played at these speeds in turn, so that a run does not sound like a machine.
const STRIDE: [f32; 4] = [1.0, 0.88, 1.06, 0.92];
/// A landing is as loud as its share of the fastest fall, and silent below this share.
const SOFT_LANDING: f32 = 0.15;

/// A wall slide scrapes once in this many ticks, and a swimmer makes a stroke.
const SCRAPE_TICKS: u64 = 8;
const STROKE_TICKS: u64 = 33;

pub(crate) struct Sound {
    speaker: Speaker,
    own_effects: Vec<Effect>,
    /// `None` until some music has been started.
    music: Option<Option<SoundFile>>,
    effects_level: f32,
    music_level: f32,
    footfalls: u32,
    /// The move that the player was in at the last frame, and the tick at which it last sounded.
    maneuver: (Option<Maneuver>, u64),
    /// The tick of the last coin, and its place in a streak.
    streak: Option<(u64, usize)>,
    /// Whether the next bounce is off an enemy, and so has had its sound.
    stomped: bool,
    world: World,
}

impl Sound {
    /// Silent until it is given its effects, its music and their volumes.
    pub fn new() -> Self {
        Self {
            speaker: Speaker::open(),
            own_effects: Vec::new(),
            music: None,
            effects_level: 0.0,
            music_level: 0.0,
            footfalls: 0,
            maneuver: (None, 0),
            streak: None,
            stomped: false,
            world: World::default(),
        }
    }

    /// Uses these effects from now on, and the built-in ones for the rest.
    pub fn set_effects(&mut self, mut own: OwnEffects) {
        self.own_effects = own.keys().copied().collect();
        for effect in Effect::ALL {
            let built_in = || effect.render().into_iter().map(|it| [it; 2]).collect();
            let samples = own.remove(&effect).unwrap_or_else(built_in);
            self.speaker.cue(Cue::Effect { effect, samples });
        }
    }

    /// Loops this file, or else the built-in tune. Music that is already playing plays on.
    pub fn set_music(&mut self, file: Option<SoundFile>) {
        if self.music.as_ref() != Some(&file) {
            self.music = Some(file.clone());
            self.speaker.cue(Cue::Music(file));
        }
    }

    /// Call it once a frame.
    pub fn keep_up(&mut self) {
        self.speaker.keep_up();
    }

    /// Each volume is from 0 to 1. Squaring makes equal steps sound about equal.
    pub fn set_volumes(&mut self, effects: f32, music: f32) {
        self.effects_level = effects * effects;
        let level = music * music;
        if std::mem::replace(&mut self.music_level, level) != level {
            self.speaker.cue(Cue::MusicLevel(level));
        }
    }

    pub fn play(&mut self, effect: Effect) {
        self.play_at(effect, 1.0, 1.0);
    }

    /// A game's own effect keeps the pitch that it was recorded at.
    fn play_at(&mut self, effect: Effect, level: f32, speed: f32) {
        let is_own = self.own_effects.contains(&effect);
        self.speaker.cue(Cue::Play {
            effect,
            level: level * self.effects_level,
            speed: if is_own { 1.0 } else { speed },
        });
    }

    /// A game's own sound for a jump serves for the kinds of jump that it has none for.
    fn play_jump(&mut self, kind: Effect) {
        let own = [kind, Effect::Jump].into_iter();
        let mut own = own.filter(|effect| self.own_effects.contains(effect));
        let effect = own.next().unwrap_or(kind);
        self.play(effect);
    }

    /// Sounds the start of a sprint or a skid, and the whole of a wall slide or a swim.
    fn follow_maneuver(&mut self, game: &Game) {
        let (player, (last, sounded)) = (game.player(), self.maneuver);
        let (now, since) = (player.maneuver, game.tick().abs_diff(sounded));
        let is_sinking = player.velocity.y >= 0.0 && player.velocity.x.abs() < 1.0;
        let repeats = match now {
            Some(Maneuver::WallSlide) => since >= SCRAPE_TICKS,
            Some(Maneuver::Swim) => since >= STROKE_TICKS && !is_sinking,
            _ => false,
        };
        if now == last && !repeats {
            return;
        }
        self.maneuver = (now, game.tick());
        match now {
            Some(Maneuver::Sprint) => self.play(Effect::Sprint),
            Some(Maneuver::Skid) => self.play(Effect::Skid),
            Some(Maneuver::WallSlide) => self.play(Effect::WallSlide),
            Some(Maneuver::Swim) if now == last => self.play(Effect::Swim),
            Some(Maneuver::Dash | Maneuver::Swim) | None => {}
        }
    }

    /// Sounds one frame of a game. `footfalls` counts the character's steps so far.
    pub fn follow(&mut self, game: &Game, happenings: &[Happening], footfalls: u32) {
        if std::mem::replace(&mut self.footfalls, footfalls) < footfalls {
            self.play_at(Effect::Step, 1.0, STRIDE[footfalls as usize % STRIDE.len()]);
        }
        self.follow_maneuver(game);
        for (effect, level) in self.world.hear(game, happenings) {
            self.play_at(effect, level, 1.0);
        }
        let swims = game.player().maneuver == Some(Maneuver::Swim);
        for (index, happening) in happenings.iter().enumerate() {
            match happening.event {
                Event::Jumped if swims => self.play(Effect::Swim),
                Event::Jumped => {
                    self.play_jump(match happenings.get(index + 1).map(|it| it.event) {
                        Some(Event::AirJumped) => Effect::AirJump,
                        Some(Event::WallJumped) => Effect::WallJump,
                        _ => Effect::Jump,
                    })
                }
                Event::Dashed => self.play(Effect::Dash),
                Event::Landed { speed } => {
                    let fastest = game.gained_tuning().max_fall_speed * game.level().scale();
                    let force = (speed / fastest).min(1.0) as f32;
                    if force > SOFT_LANDING {
                        self.play_at(Effect::Land, force, 1.0);
                    }
                }
                Event::Stomped { .. } => self.stomped = true,
                Event::Bounced { .. } if self.stomped => self.stomped = false,
                Event::Bounced { .. } => self.play(Effect::Bounce),
                Event::Died => {
                    self.stomped = false;
                    self.play(Effect::Death);
                }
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
