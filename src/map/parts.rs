//! The few plain parts that every role is made of. The physics, the rules and the search ask for
//! these, and never for a role.

use crate::geometry::Vector;

/// What a thing is and does. Its role gives the defaults, and its properties change the numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Parts {
    pub body: Body,
    /// How it moves if it has no `path` or `spin`.
    pub moves: Moves,
    /// Any of these sets off its `act`.
    pub cues: &'static [Cue],
    pub act: Act,
    /// The hits that it takes. With 0 it cannot be hurt.
    pub health: u32,
    /// The health that its touch takes, if it fights.
    pub damage: u32,
    pub habits: Habits,
    /// How many of its switches must be on to turn it on.
    pub needs: u32,
    /// Whether it is away while it is turned on, as a gate is.
    pub opens: bool,
    /// Whether the author means the level to be impossible to finish without it.
    pub is_required: bool,
}

/// What its shapes are to a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Body {
    /// Nothing: bodies pass through.
    Passable,
    /// Still ground, a ladder or a hazard, as its role says. It is no thing unless it moves.
    Terrain,
    /// Solid, with a collider of its own.
    Solid,
    /// Solid, and merged with the terrain for as long as it is there.
    Merged,
    Water,
    /// With its acceleration, in map pixels a second squared.
    Wind(Vector),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Moves {
    Still,
    /// On its own legs, at a speed in map pixels a second.
    Walks {
        speed: Option<f64>,
    },
    /// As a rigid body. A `density` of 1 is wood.
    Free {
        rig: Rig,
        density: f64,
    },
}

/// How a walker differs from one that paces the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Habits {
    /// It has no weight.
    pub flies: bool,
    /// It makes for a player who is within so many map pixels.
    pub chases: Option<f64>,
    /// It jumps once in so many seconds.
    pub hops: Option<f64>,
}

/// What a thing makes, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Maker {
    /// The index of the thing that it copies.
    pub copies: usize,
    /// The seconds between copies. With `None` it makes one copy when it is taken, defeated, broken
    /// or crumbles.
    pub every: Option<f64>,
    /// The copy's velocity, in map pixels a second.
    pub launch: Vector,
    /// Whether the copy is aimed at the player, with the speed of `launch`.
    pub is_aimed: bool,
}

/// What holds a rigid body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rig {
    Loose,
    /// A hinge at its middle.
    Seesaw,
    /// It is cut into planks, which are hinged to each other and to its two ends.
    Bridge,
    /// It is cut into links, which hang from each other and from its top, and touch nothing.
    Rope,
    /// Two ropes of this length in map pixels. It starts `angle` degrees to the right.
    Swing {
        length: Option<f64>,
        angle: f64,
    },
}

/// What can happen to a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// The player touches it.
    Touch,
    /// The player, an enemy or a crate is in it or just over it.
    Weight,
    /// The player, an enemy or a crate stands on its top.
    Tread,
    /// A rising head, a dash or a fast heavy body hits it.
    Blow,
    /// One of the player's shots reaches it.
    Shot,
}

/// What a thing does on its cue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Act {
    Nothing,
    /// It is taken for good, as a coin if it `scores`, and else as a key.
    Collect {
        scores: bool,
    },
    /// It turns on, and stays on for `time` seconds after its last cue, or for good with `None`.
    Latch {
        time: Option<f64>,
    },
    /// It is on for as long as the cue lasts.
    Hold,
    /// It goes after this many seconds, and comes back later.
    GiveWay {
        time: Option<f64>,
    },
    /// It takes a hit, and the last breaks it for good.
    Break,
    /// It harms the player, unless they land on it from above, which hits it instead. If it is
    /// `spiky`, landing on it harms them too.
    Fight {
        spiky: bool,
    },
    /// It becomes the place to respawn.
    Save,
    Win,
    /// It shows its text.
    Say,
    /// `up` starts its text, and at the end of that it turns on for good.
    Talk,
    /// It takes the player to its `to`: at `up`, or at a touch.
    Lead {
        on_touch: bool,
    },
    /// It is picked up. It restores `heals` health, and gives its tuning for `time` seconds, or for
    /// good with `None`.
    Give {
        heals: u32,
        time: Option<f64>,
    },
}

impl Parts {
    /// Those of a thing that is only drawn.
    pub const NONE: Self = Self {
        body: Body::Passable,
        moves: Moves::Still,
        cues: &[],
        act: Act::Nothing,
        health: 0,
        damage: 1,
        habits: Habits {
            flies: false,
            chases: None,
            hops: None,
        },
        needs: 1,
        opens: false,
        is_required: false,
    };

    /// Whether it is a thing that blocks.
    pub fn is_solid(&self) -> bool {
        matches!(self.body, Body::Solid | Body::Merged)
    }

    /// Whether it is water or wind.
    pub fn is_field(&self) -> bool {
        matches!(self.body, Body::Water | Body::Wind(_))
    }

    /// Whether it is a rigid body that the engine moves, unless it has a path or a spin.
    pub fn is_free(&self) -> bool {
        matches!(self.moves, Moves::Free { .. })
    }

    /// Whether it is a rigid body that nothing holds, as a crate is.
    pub fn is_loose(&self) -> bool {
        self.rig() == Some(Rig::Loose)
    }

    pub fn rig(&self) -> Option<Rig> {
        match self.moves {
            Moves::Free { rig, .. } => Some(rig),
            _ => None,
        }
    }

    /// Whether it is a platform that does nothing but follow its path.
    pub fn is_mover(&self) -> bool {
        self.is_platform() && self.act == Act::Nothing && !self.opens
    }

    pub fn walks(&self) -> bool {
        matches!(self.moves, Moves::Walks { .. })
    }

    /// Whether it is solid, and nothing can push it.
    pub fn is_platform(&self) -> bool {
        self.is_solid() && !self.is_free()
    }

    /// Whether it is solid, and not always there.
    pub fn can_vanish(&self) -> bool {
        self.is_platform() && (self.opens || matches!(self.act, Act::GiveWay { .. } | Act::Break))
    }

    /// Whether it is solid or walks, in which case all of its tile's shapes move with it.
    pub fn has_body(&self) -> bool {
        self.is_solid() || self.walks()
    }

    /// Whether it is there to turn a target on.
    pub fn is_switch(&self) -> bool {
        matches!(
            self.act,
            Act::Latch { .. } | Act::Hold | Act::Collect { scores: false }
        )
    }

    pub fn is_pickup(&self) -> bool {
        matches!(self.act, Act::Collect { .. } | Act::Give { .. })
    }

    /// Whether it is a key, a lever or a pickup, which a level may be meant to need.
    pub fn can_be_required(&self) -> bool {
        matches!(
            self.act,
            Act::Collect { scores: false } | Act::Latch { .. } | Act::Give { .. }
        )
    }

    /// Whether it can be taken, defeated or broken.
    pub fn can_end(&self) -> bool {
        self.is_pickup() || self.health > 0
    }

    /// Whether it turns on its `target`, if it has one.
    pub fn reads_target(&self) -> bool {
        self.is_switch() || self.can_end() || self.act == Act::Talk
    }

    /// Its acceleration if it is a wind, in map pixels a second squared.
    pub fn push(&self) -> Vector {
        match self.body {
            Body::Wind(push) => push,
            _ => Vector::zeros(),
        }
    }

    pub fn density(&self) -> f64 {
        match self.moves {
            Moves::Free { density, .. } => density,
            _ => 1.0,
        }
    }

    /// How long it stays on, holds or gives, if the map says.
    pub fn time(&self) -> Option<f64> {
        match self.act {
            Act::Latch { time } | Act::GiveWay { time } | Act::Give { time, .. } => time,
            _ => None,
        }
    }

    pub fn is_spiky(&self) -> bool {
        self.act == Act::Fight { spiky: true }
    }
}
