//! What is saved: settings, the best results, and the path of each best run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::key::level_id;
use crate::app::controls::{Bindings, PadBindings};
use crate::game::{Game, LevelProgress, State};
use crate::geometry::Point;

/// The format version that every saved file carries.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(super) struct Version(pub u64);

impl Default for Version {
    fn default() -> Self {
        Self(1)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: Version,
    /// In percent.
    pub effects_volume: u8,
    pub music_volume: u8,
    pub fullscreen: bool,
    /// With neither of these, the system's preference counts.
    reduced_motion: bool,
    full_motion: bool,
    /// Whether to show the ghost of the best run.
    pub ghost: bool,
    /// The game's speed, in percent.
    pub speed: u8,
    /// Whether enemies and hazards leave the player unharmed.
    pub no_harm: bool,
    pub keys: Bindings,
    pub pad: PadBindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version::default(),
            effects_volume: 90,
            music_volume: 90,
            fullscreen: false,
            reduced_motion: false,
            full_motion: false,
            ghost: true,
            speed: 100,
            no_harm: false,
            keys: Bindings::default(),
            pad: PadBindings::default(),
        }
    }
}

impl Settings {
    /// The least `speed`.
    pub const SLOWEST: u8 = 50;

    /// The seconds of the game that pass in one of the player's.
    pub fn pace(&self) -> f32 {
        f32::from(self.speed.clamp(Self::SLOWEST, 100)) / 100.0
    }

    /// Whether a run that is played with these is marked as assisted.
    pub fn assists(&self) -> bool {
        self.pace() < 1.0 || self.no_harm
    }

    /// Whether motion is reduced, given whether the `system` asks for that.
    pub fn is_calm(&self, system: bool) -> bool {
        self.reduced_motion || (system && !self.full_motion)
    }

    /// Sets reduced motion. Turning it off overrides the system's preference only if the `system`
    /// is asking for reduced motion now.
    pub fn choose_calm(&mut self, calm: bool, system: bool) {
        (self.reduced_motion, self.full_motion) = (calm, !calm && system);
    }

    /// The `saved` settings, with whatever differs between these and `base` put over them.
    pub(super) fn over(&self, saved: &Self, base: &Self) -> Self {
        let mut merged = json!(saved);
        put_changes(&mut merged, &json!(base), &json!(self));
        // Two windows may have given one key to different controls. Then this one's keys stand.
        if Bindings::deserialize(&merged["keys"]).is_err() {
            merged["keys"] = json!(self.keys);
        }
        Self::deserialize(merged).unwrap_or_else(|_| self.clone())
    }
}

fn put_changes(into: &mut Value, before: &Value, after: &Value) {
    match after {
        Value::Object(fields) => {
            for (name, value) in fields {
                put_changes(&mut into[name], &before[name], value);
            }
        }
        _ if after != before => *into = after.clone(),
        _ => {}
    }
}

/// How a level was finished. In [`Progress`] each figure is the best of any run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Score {
    pub ticks: u32,
    pub coins: u32,
    pub deaths: u32,
}

impl Score {
    pub fn of(game: &Game) -> Self {
        Self {
            ticks: game.tick() as u32,
            coins: game.coins() as u32,
            deaths: game.deaths(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Progress {
    version: Version,
    /// By each level's record key, so a level that has changed has several.
    pub(super) levels: BTreeMap<String, Score>,
    /// The same for assisted runs.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    assisted: BTreeMap<String, Score>,
    /// The id of the level to go on with, in a game that has no level select.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playing: Option<String>,
}

impl Progress {
    /// The best results in the level as it is now.
    pub fn best(&self, key: &str) -> Option<Score> {
        self.levels.get(key).copied()
    }

    /// The best results with assists, if the level as it is now has no others.
    pub fn only_assisted(&self, key: &str) -> Option<Score> {
        (self.assisted.get(key).copied()).filter(|_| self.best(key).is_none())
    }

    /// The results in the fastest of the level's other versions.
    pub fn earlier_best(&self, key: &str) -> Option<Score> {
        let is_earlier = |other: &str| other != key && level_id(other) == level_id(key);
        let earlier = self.levels.iter().filter(|(other, _)| is_earlier(other));
        earlier.map(|(_, score)| *score).min_by_key(|it| it.ticks)
    }

    /// Whether any version of the level has been finished.
    pub fn is_finished(&self, key: &str) -> bool {
        (self.levels.keys().chain(self.assisted.keys())).any(|it| level_id(it) == level_id(key))
    }

    /// Takes the best of both.
    pub(super) fn add(&mut self, other: Self) {
        for (level, score) in other.levels {
            self.note(&level, score, false);
        }
        for (level, score) in other.assisted {
            self.note(&level, score, true);
        }
        self.playing = self.playing.take().or(other.playing);
    }

    pub(super) fn note(&mut self, level: &str, score: Score, is_assisted: bool) {
        let scores = if is_assisted {
            &mut self.assisted
        } else {
            &mut self.levels
        };
        let best = scores.entry(level.to_owned()).or_insert(score);
        best.ticks = best.ticks.min(score.ticks);
        best.coins = best.coins.max(score.coins);
        best.deaths = best.deaths.min(score.deaths);
    }
}

/// A level in progress.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedLevel {
    version: Version,
    /// It has none once the level has been won.
    pub level: Option<LevelProgress>,
    /// Whether the run has been assisted so far.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub assisted: bool,
}

impl SavedLevel {
    pub fn new(progress: Option<(LevelProgress, bool)>) -> Self {
        let (level, assisted) = progress.unzip();
        Self {
            version: Version::default(),
            level,
            assisted: assisted == Some(true),
        }
    }
}

/// The soles and the state at every tick of a run.
pub(crate) type Path = Vec<(Point, State)>;

/// A state is saved as its place in this list, so add only at the end.
const STATES: [State; 6] = [
    State::Stand,
    State::Walk,
    State::Air,
    State::Climb,
    State::Dead,
    State::Won,
];
/// Positions are saved in these parts of a pixel: fine enough not to shake on a sharp screen.
const PARTS: f64 = 8.0;

/// Positions and not inputs, so that it plays the same whatever becomes of the physics.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedGhost {
    version: Version,
    ticks: Vec<(f64, f64, usize)>,
}

impl SavedGhost {
    pub fn new(path: &[(Point, State)]) -> Self {
        let round = |pixels: f64| (pixels * PARTS).round() / PARTS;
        let tick = |(soles, state): &(Point, State)| {
            let state = STATES.iter().position(|known| known == state);
            (round(soles.x), round(soles.y), state.unwrap_or_default())
        };
        Self {
            version: Version::default(),
            ticks: path.iter().map(tick).collect(),
        }
    }

    pub fn path(&self) -> Path {
        let state = |index: usize| STATES.get(index).copied().unwrap_or(State::Stand);
        let tick = |&(x, y, index): &(f64, f64, usize)| (Point::new(x, y), state(index));
        self.ticks.iter().map(tick).collect()
    }
}
