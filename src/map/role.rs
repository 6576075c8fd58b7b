//! The map vocabulary: a row for each role, made of [`Parts`].

use std::fmt;
use std::str::FromStr;

use super::kind::{Kind, Look, PLANK, Sound};
use super::limits::{TUNED_TILE, USUAL_VIEW};
use super::parts::Cue::{Blow, Shot, Touch, Tread, Weight};
use super::parts::{Act, Body, Moves, Parts, Rig};
use crate::geometry::Vector;

/// Makes [`Role`] and its table from one list, so that a role is written once.
macro_rules! roles {
    ($($(#[doc = $about:literal])+ $role:ident = $kind:expr;)+) => {
        /// What a shape or an object does in the game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Role {
            $($(#[doc = $about])+ $role,)+
        }

        const VOCABULARY: &[(Role, Kind, &str)] = &[$((Role::$role, $kind, concat!($($about),+)),)+];
    };
}

roles! {
    /// Blocks on all sides.
    Solid = Kind::new(&["solid", "collision", "collides", "collidable"]).body(Body::Terrain);
    /// Blocks only from above.
    OneWay = Kind::new(&["one_way", "jump_thru"]).body(Body::Terrain);
    /// Can be climbed; its top can be stood on.
    Ladder = Kind::new(&["ladder", "climb", "climbable"]).body(Body::Terrain);
    /// Kills on touch, or takes its `damage`; does not block.
    Hazard = Kind::new(&["hazard", "death", "spike", "lava", "kill_zone"]).body(Body::Terrain);
    /// Drawn only.
    Decor = Kind::new(&["decor", "decoration", "background"]);
    /// Where the player starts.
    Spawn = Kind::new(&["spawn", "player", "start", "player_start", "player_spawn", "spawn_point"]);
    /// Wins the level.
    Exit = Kind::new(&["exit", "goal"]).when(&[Touch], Act::Win).looks(Look::Flag);
    /// A respawn point.
    Checkpoint = Kind::new(&["checkpoint"]).when(&[Touch], Act::Save).looks(Look::Lantern);
    /// A pickup.
    Coin = Kind::new(&["coin"])
        .when(&[Touch], Act::Collect { scores: true })
        .centred(0.5, 0.5)
        .looks(Look::Coin);
    /// Shows its `text`.
    Sign = Kind::new(&["sign"]).when(&[Touch], Act::Say).looks(Look::Board);
    /// A solid platform that follows a path.
    Mover = Kind::new(&["mover", "moving_platform"])
        .body(Body::Solid)
        .centred(2.0, PLANK)
        .looks(Look::Stone);
    /// A dynamic box.
    Crate = Kind::new(&["crate"]).free(Rig::Loose).looks(Look::Crate);
    /// A plank hinged at its middle.
    Seesaw = Kind::new(&["seesaw"]).free(Rig::Seesaw).centred(4.0, PLANK);
    // Not plain "bridge" or "swing": maps for other engines give those names to ordinary ground.
    /// Planks hinged to each other and hung between the object's two ends.
    Bridge = Kind::new(&["rope_bridge"]).free(Rig::Bridge).centred(4.0, PLANK);
    /// A platform that hangs on two ropes.
    Swing = Kind::new(&["swinging_platform"])
        .free(Rig::Swing { length: None, angle: 0.0 })
        .centred(2.0, PLANK);
    /// Walks to and fro, or follows its path. Its touch harms, and landing on it is a hit.
    Enemy = Kind::new(&["enemy", "enemies"])
        .walks()
        .when(&[Touch, Shot], Act::Fight { spiky: false })
        .health(1)
        .standing(0.75, 0.75)
        .looks(Look::Creature);
    /// A touch or a shot turns its target on, for a time or for good.
    Lever = Kind::new(&["lever"])
        .when(&[Touch, Shot], Act::Latch { time: None })
        .standing(0.75, 0.75)
        .looks(Look::Lever);
    /// Turns its target on while the player, a crate or an enemy is on it.
    Plate = Kind::new(&["plate", "pressure_plate"])
        .when(&[Weight], Act::Hold)
        .standing(1.0, PLANK)
        .looks(Look::Plate)
        .sounds(Sound::Plate);
    /// A pickup that turns its target on for good.
    Key = Kind::new(&["key"])
        .when(&[Touch], Act::Collect { scores: false })
        .centred(0.5, 0.5)
        .looks(Look::Key);
    /// Solid until it is turned on.
    Gate = Kind::new(&["gate"])
        .body(Body::Solid)
        .opens()
        .standing(0.5, 2.0)
        .looks(Look::Bars)
        .sounds(Sound::Gate);
    /// Solid ground that gives way after it is stood on, and comes back.
    Crumbling = Kind::new(&["crumbling"])
        .body(Body::Solid)
        .when(&[Tread], Act::GiveWay { time: None })
        .centred(1.0, PLANK)
        .looks(Look::Earth);
    /// Bodies float or sink in it, and the player swims.
    Water = Kind::new(&["water"]).body(Body::Water).standing(2.0, 2.0).looks(Look::Water);
    /// Accelerates the bodies in it.
    Wind = Kind::new(&["wind"]).body(Body::Wind(Vector::new(0.0, 0.0))).standing(2.0, 2.0);
    /// Solid ground that a rising head, a dash, a shot or a fast heavy body breaks for good.
    Breakable = Kind::new(&["breakable"])
        .body(Body::Merged)
        .when(&[Blow, Shot], Act::Break)
        .health(1)
        .looks(Look::Bricks)
        .sounds(Sound::Stone);
    /// A lever that is not drawn.
    Trigger = Kind::new(&["trigger"])
        .when(&[Touch], Act::Latch { time: None })
        .requires(&["target"])
        .looks(Look::Hidden)
        .sounds(Sound::Silent);
    /// Gives tuning, for a time or for good, or gives back health.
    Pickup = Kind::new(&["pickup"])
        .when(&[Touch], Act::Give { heals: 0, time: None })
        .requires(&["gives", "heals"])
        .centred(0.5, 0.5)
        .looks(Look::Gem);
    /// Harmless. `up` starts its `text`, a paragraph to a page.
    Npc = Kind::new(&["npc"]).when(&[Touch], Act::Talk).looks(Look::Friend);
    /// Hangs from the top of its rectangle. The player catches it, climbs, swings and jumps off.
    Rope = Kind::new(&["swinging_rope"])
        .free(Rig::Rope)
        .body(Body::Passable)
        .hanging(0.25, 4.0)
        .looks(Look::Rope);
    /// `up` takes the player to its `to`, in this map or another. With `on_touch`, a touch does.
    Door = Kind::new(&["door"])
        .when(&[Touch], Act::Lead { on_touch: false })
        .requires(&["to"])
        .standing(1.0, 1.5)
        .looks(Look::Door);
    /// While the player is in its rectangle, so is the view. It is not drawn.
    CameraBounds = Kind::new(&["camera_bounds"])
        .standing(USUAL_VIEW[0] / TUNED_TILE, USUAL_VIEW[1] / TUNED_TILE);
}

/// A name without what the vocabulary ignores: letter case, spaces, `-`, `_` and a final `s`.
pub(crate) fn fold(name: &str) -> String {
    let kept = name
        .chars()
        .filter(|&c| !c.is_whitespace() && c != '-' && c != '_');
    let mut folded: String = kept.flat_map(char::to_lowercase).collect();
    if folded.ends_with('s') {
        folded.pop();
    }
    folded
}

impl Role {
    /// Its name in maps and on the command line, such as `one_way`.
    pub fn name(self) -> &'static str {
        self.kind().names[0]
    }

    /// What it does, as the docs' table has it.
    #[cfg(all(test, feature = "cli"))]
    pub(crate) fn about(self) -> &'static str {
        VOCABULARY[self as usize].2.trim()
    }

    pub(crate) fn kind(self) -> &'static Kind {
        &VOCABULARY[self as usize].1
    }

    /// The parts of a thing of this role that sets no property.
    pub(crate) fn parts(self) -> &'static Parts {
        &self.kind().parts
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        VOCABULARY.iter().map(|entry| entry.0)
    }

    /// Every word of the vocabulary, with the role that it gives.
    pub(crate) fn spellings() -> impl Iterator<Item = (&'static str, Self)> {
        Self::all().flat_map(|role| role.kind().names.iter().map(move |&word| (word, role)))
    }

    /// The word of the vocabulary that is fewest slips of the hand from `name`, and how many.
    pub(crate) fn nearest_spelling(name: &str) -> (&'static str, usize) {
        let name = fold(name);
        Self::spellings()
            .map(|(word, _)| (word, strsim::osa_distance(&name, &fold(word))))
            .min_by_key(|&(_, slips)| slips)
            .expect("the vocabulary has words")
    }

    /// Whether its shapes are still ground, a ladder or a hazard.
    pub(crate) fn is_terrain(self) -> bool {
        self.parts().body == Body::Terrain
    }

    /// Whether it can be stood on with nothing under it.
    pub(crate) fn is_footing(self) -> bool {
        let is_loose = matches!(
            self.parts().moves,
            Moves::Free {
                rig: Rig::Loose,
                ..
            }
        );
        matches!(self, Self::Solid | Self::OneWay) || (self.parts().is_solid() && !is_loose)
    }

    /// Whether it makes a [`Thing`](super::Thing) even with no path or spin.
    pub(crate) fn is_thing(self) -> bool {
        !self.is_terrain() && !self.is_marker() && self != Self::Decor
    }

    /// Whether it only marks a place. Its object is not drawn, and never becomes a thing.
    pub(crate) fn is_marker(self) -> bool {
        matches!(self, Self::Spawn | Self::CameraBounds)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A word that is not in the vocabulary, with the nearest that is.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{word:?} is not a role\n  help: {help}")]
pub struct UnknownRole {
    word: String,
    help: String,
}

impl FromStr for Role {
    type Err = UnknownRole;

    /// Reads any spelling that a map may use.
    fn from_str(word: &str) -> Result<Self, UnknownRole> {
        /// Past this many slips, a guess misleads more than it helps.
        const GUESSABLE: usize = 2;

        let folded = fold(word);
        if let Some((_, role)) = Self::spellings().find(|(known, _)| fold(known) == folded) {
            return Ok(role);
        }
        let names: Vec<_> = Self::all().map(Self::name).collect();
        let help = match Self::nearest_spelling(word) {
            (nearest, ..=GUESSABLE) => format!("did you mean {nearest:?}?"),
            _ => format!("the roles are {}", names.join(", ")),
        };
        let word = word.to_owned();
        Err(UnknownRole { word, help })
    }
}
