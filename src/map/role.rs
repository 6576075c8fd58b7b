//! The map vocabulary: what a shape or an object is for.

use std::fmt;
use std::str::FromStr;

/// What a shape or an object does in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// Blocks on all sides.
    Solid,
    /// Blocks only from above.
    OneWay,
    /// Can be climbed; its top can be stood on.
    Ladder,
    /// Kills on touch; does not block.
    Hazard,
    /// Drawn only.
    Decor,
    /// Where the player starts.
    Spawn,
    /// Wins the level.
    Exit,
    /// A respawn point.
    Checkpoint,
    /// A pickup.
    Coin,
    /// Shows its `text`.
    Sign,
    /// A solid platform that follows a path.
    Mover,
    /// A dynamic box.
    Crate,
    /// A plank hinged at its middle.
    Seesaw,
    /// Planks hinged to each other and hung between the object's two ends.
    Bridge,
    /// A platform that hangs on two ropes.
    Swing,
    /// Walks to and fro, or follows its path. Its touch kills, and landing on it removes it.
    Enemy,
    /// A touch turns its target on, for a time or for good.
    Lever,
    /// Turns its target on while the player, a crate or an enemy is on it.
    Plate,
    /// A pickup that turns its target on for good.
    Key,
    /// Solid until it is turned on.
    Gate,
    /// Solid ground that gives way after it is stood on, and comes back.
    Crumbling,
    /// Bodies float or sink in it, and the player swims.
    Water,
    /// Accelerates the bodies in it.
    Wind,
}

/// Every role with its name, then its other spellings.
const VOCABULARY: &[(Role, &[&str])] = &[
    (
        Role::Solid,
        &["solid", "collision", "collides", "collidable"],
    ),
    (Role::OneWay, &["one_way", "jump_thru"]),
    (Role::Ladder, &["ladder", "climb", "climbable"]),
    (
        Role::Hazard,
        &["hazard", "death", "spike", "lava", "kill_zone"],
    ),
    (Role::Decor, &["decor", "decoration", "background"]),
    (
        Role::Spawn,
        &[
            "spawn",
            "player",
            "start",
            "player_start",
            "player_spawn",
            "spawn_point",
        ],
    ),
    (Role::Exit, &["exit", "goal"]),
    (Role::Checkpoint, &["checkpoint"]),
    (Role::Coin, &["coin"]),
    (Role::Sign, &["sign"]),
    (Role::Mover, &["mover", "moving_platform"]),
    (Role::Crate, &["crate"]),
    (Role::Seesaw, &["seesaw"]),
    // Not plain "bridge" or "swing": maps for other engines give those names to ordinary ground.
    (Role::Bridge, &["rope_bridge"]),
    (Role::Swing, &["swinging_platform"]),
    (Role::Enemy, &["enemy", "enemies"]),
    (Role::Lever, &["lever"]),
    (Role::Plate, &["plate", "pressure_plate"]),
    (Role::Key, &["key"]),
    (Role::Gate, &["gate"]),
    (Role::Crumbling, &["crumbling"]),
    (Role::Water, &["water"]),
    (Role::Wind, &["wind"]),
];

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
        VOCABULARY[self as usize].1[0]
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        VOCABULARY.iter().map(|entry| entry.0)
    }

    /// Every word of the vocabulary, with the role that it gives.
    pub(crate) fn spellings() -> impl Iterator<Item = (&'static str, Self)> {
        VOCABULARY
            .iter()
            .flat_map(|&(role, words)| words.iter().map(move |&word| (word, role)))
    }

    /// The word of the vocabulary that is fewest slips of the hand from `name`, and how many.
    pub(crate) fn nearest_spelling(name: &str) -> (&'static str, usize) {
        let name = fold(name);
        Self::spellings()
            .map(|(word, _)| (word, strsim::osa_distance(&name, &fold(word))))
            .min_by_key(|&(_, slips)| slips)
            .expect("the vocabulary has words")
    }

    /// Whether its shapes are merged into the terrain.
    pub(crate) fn is_terrain(self) -> bool {
        matches!(
            self,
            Self::Solid | Self::OneWay | Self::Ladder | Self::Hazard
        )
    }

    /// Whether it can be stood on with nothing under it.
    pub(crate) fn is_footing(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay) || (self.is_body() && self != Self::Crate)
    }

    /// Whether it makes a solid thing, which can move or vanish.
    pub(crate) fn is_body(self) -> bool {
        self.is_free() || self.is_platform()
    }

    /// Whether it makes a solid thing or an enemy, whose tile's shapes all go where it goes.
    pub(super) fn has_body(self) -> bool {
        self.is_body() || self == Self::Enemy
    }

    /// Whether it makes a solid thing that nothing can push.
    pub(super) fn is_platform(self) -> bool {
        self == Self::Mover || self.can_vanish()
    }

    /// Whether it makes a solid thing that is not always there.
    pub(crate) fn can_vanish(self) -> bool {
        matches!(self, Self::Gate | Self::Crumbling)
    }

    /// Whether it makes a rigid body that the engine moves, unless it has a path or a spin.
    pub(crate) fn is_free(self) -> bool {
        matches!(
            self,
            Self::Crate | Self::Seesaw | Self::Bridge | Self::Swing
        )
    }

    /// Whether it turns a target on.
    pub(crate) fn is_switch(self) -> bool {
        matches!(self, Self::Lever | Self::Plate | Self::Key)
    }

    /// Whether it makes a [`Thing`](super::Thing) even with no path or spin.
    pub(crate) fn is_thing(self) -> bool {
        !self.is_terrain() && !matches!(self, Self::Decor | Self::Spawn)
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
