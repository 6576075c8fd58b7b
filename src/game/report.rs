//! What a game tells its user: the player, the events and the moving pieces.

use std::sync::Arc;

use crate::controller::{Maneuver, MoveEvent, State};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Level, Thing};
use crate::physics::Entity;

/// The player after a tick, in map pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// The middle of the soles.
    pub position: Point,
    /// In map pixels a second.
    pub velocity: Vector,
    /// Whether the ground sensor, or the stepper's probe, has found ground.
    pub on_ground: bool,
    /// What the player is doing.
    pub state: State,
    /// The sprint, skid, wall slide, dash or swim that they are in.
    pub maneuver: Option<Maneuver>,
    /// What is left of their health. It is 0 while they are dead.
    pub health: u32,
    /// The tuning's `health`, with what they have gained.
    pub full_health: u32,
    /// Whether a hit has lately left them safe from another.
    pub is_safe: bool,
    /// The body's width and height.
    pub size: Vector,
    /// Whether the last direction held was left.
    pub faces_left: bool,
    /// Whether the player is walking into a wall or a crate.
    pub pushing: bool,
    /// The ground's unit normal and the point where the body meets it, while on the ground.
    pub(crate) ground: Option<(Vector, Point)>,
}

/// Something that happened during a tick. For a copy made in play, `thing` is the index of the
/// original.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A jump began, of any kind.
    Jumped,
    /// The player came down on the ground.
    #[non_exhaustive]
    Landed {
        /// The speed of the fall, in map pixels a second.
        speed: f64,
    },
    /// The ground, or an enemy that was landed on, threw the player back up.
    #[non_exhaustive]
    Bounced {
        /// The upward speed, in map pixels a second.
        speed: f64,
    },
    /// A hazard, an enemy, a fall off the map or a crush killed the player.
    Died,
    /// The player is back at the last checkpoint, or the start.
    Respawned,
    /// The player picked up a coin.
    #[non_exhaustive]
    Coin {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// A checkpoint became the place to respawn.
    #[non_exhaustive]
    Checkpoint {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// The player reached an exit.
    Won,
    /// The player began to touch an object that has no role.
    #[non_exhaustive]
    Entered {
        /// An index into [`Level::objects`](crate::map::Level::objects).
        object: usize,
    },
    /// The player stopped touching an object that they had entered, or died in it.
    #[non_exhaustive]
    Left {
        /// An index into [`Level::objects`](crate::map::Level::objects).
        object: usize,
    },
    /// The jump that began was made in the air.
    AirJumped,
    /// The jump that began was off a wall.
    WallJumped,
    /// A dash began.
    Dashed,
    /// The player landed on an enemy, which is gone. A [`Bounced`](Self::Bounced) follows in the next tick.
    #[non_exhaustive]
    Stomped {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// Something other than a stomp removed an enemy: a shot, a crate, a hazard, a crush or a fall
    /// off the map.
    #[non_exhaustive]
    Defeated {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// A lever or a plate went on.
    #[non_exhaustive]
    SwitchedOn {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// A lever's time ran out, or a plate was left.
    #[non_exhaustive]
    SwitchedOff {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// The player picked up a key.
    #[non_exhaustive]
    Key {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// A gate opened.
    #[non_exhaustive]
    Opened {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// A gate closed, or crumbled ground came back.
    #[non_exhaustive]
    Closed {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// Crumbling ground was stood on, and will give way.
    #[non_exhaustive]
    Cracked {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// Crumbling ground gave way.
    #[non_exhaustive]
    Crumbled {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// The player went into water.
    #[non_exhaustive]
    Splashed {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// The player went into a wind.
    #[non_exhaustive]
    Blown {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// An enemy or a breakable took a hit, and has health left.
    #[non_exhaustive]
    Damaged {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// A breakable broke, for good.
    #[non_exhaustive]
    Broken {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// The player took a hit, and has health left.
    Hurt,
    /// The player took hold of a swinging rope, on the engine.
    #[non_exhaustive]
    Caught {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// The player sent a shot.
    Attacked,
    /// One of the player's shots met something, and is gone.
    ShotLanded,
    /// The player took a pickup.
    #[non_exhaustive]
    Gained {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// A pickup's time ran out.
    Expired,
    /// The player came out of a door, as this tick began. [`Game::level`](super::Game::level) is their room.
    WentThrough,
    /// The player crossed the edge between two maps of a world, as this tick began.
    Crossed,
    /// A maker made a copy of this thing.
    #[non_exhaustive]
    Made {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// A target that exists only while it is switched on has appeared.
    #[non_exhaustive]
    Appeared {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// An `npc` began a page.
    #[non_exhaustive]
    Spoke {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
    /// An `npc` came to the end of its text.
    #[non_exhaustive]
    Talked {
        /// An index into [`Level::things`](crate::map::Level::things).
        thing: usize,
    },
}

/// One of the player's shots, in map pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// A unique id, from the same sequence as things made in play. No thing of the level matches
    /// it.
    pub entity: Entity,
    /// The square within which it hits.
    pub place: Rect,
    /// In map pixels a second.
    pub velocity: Vector,
    /// In seconds.
    pub time_left: f64,
}

/// A pickup whose tuning the player has.
#[derive(Clone)]
pub struct Gain {
    /// What it gives, as `KEY=VALUE` settings.
    pub settings: Arc<str>,
    /// In seconds, unless it is for good.
    pub time_left: Option<f64>,
    pub(crate) room: Arc<Level>,
    pub(super) thing: usize,
}

impl Gain {
    /// The pickup that gave it, which may be in another room. An edit can have taken it out of the map.
    pub fn pickup(&self) -> Option<&Thing> {
        (self.thing < self.room.things.len()).then(|| self.room.things.original(self.thing))
    }
}

/// What an `npc` is saying.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Talk {
    /// Who is talking.
    pub entity: Entity,
    /// The speaker's index in [`Level::things`](crate::map::Level::things), or its original's if
    /// the speaker is a copy.
    pub thing: usize,
    /// The text of the current page, which is one paragraph.
    pub text: String,
    /// The current page's number, from 0.
    pub page: usize,
    /// The number of pages.
    pub pages: usize,
}

/// An event, with the entity that it concerns and the place where it happened.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Happening {
    /// What happened.
    pub event: Event,
    /// The event's thing, or the copy of that thing that it happened to. The player's events have none.
    pub entity: Option<Entity>,
    /// The rectangle around that entity or the player at the time, in map pixels.
    pub place: Rect,
}

impl Event {
    pub(super) fn of(event: MoveEvent) -> Self {
        match event {
            MoveEvent::Jumped => Self::Jumped,
            MoveEvent::AirJumped => Self::AirJumped,
            MoveEvent::WallJumped => Self::WallJumped,
            MoveEvent::Dashed => Self::Dashed,
            MoveEvent::Landed { speed } => Self::Landed { speed },
            MoveEvent::Bounced { speed } => Self::Bounced { speed },
        }
    }
}

/// Where a [cast](super::Game::cast) was stopped, in map pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the way that was free, from 0 to 1.
    pub fraction: f64,
    /// Where the body touches what stopped it.
    pub point: Point,
    /// The unit normal there, towards the body.
    pub normal: Vector,
    /// What it met, as an index into [`Level::things`](crate::map::Level::things). Terrain has none.
    pub thing: Option<usize>,
}

/// One rigid part of a thing, where it is now. A bridge has one for each plank.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// What it is part of.
    pub entity: Entity,
    /// The entity's index in [`Level::things`](crate::map::Level::things), or its original's if the
    /// entity is a copy.
    pub thing: usize,
    /// The rectangle that it fills in the map.
    pub rest: Rect,
    /// Takes a point from where the map puts it to where it is now.
    pub motion: nalgebra::Isometry2<f64>,
    /// Whether it is an enemy that is heading right, and so is drawn flipped about its middle.
    pub mirrored: bool,
    /// The ropes that it hangs from, each from its anchor to the piece.
    pub ropes: Vec<[Point; 2]>,
}
