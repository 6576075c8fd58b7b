//! What the hero can be seen doing, and the tile classes that picture each.

use crate::game::{Event, Maneuver, Player, State};
use crate::map::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    Stand,
    Walk,
    Push,
    Jump,
    Fall,
    Climb,
    Dead,
    Win,
    Run,
    Skid,
    AirJump,
    WallSlide,
    WallJump,
    Dash,
    Swim,
    /// These two are shown for a moment, over whatever else the hero is doing.
    Attack,
    Hurt,
}

/// Each motion, the tile classes that mean it with the usual one first, and the motions that stand
/// in for it with the nearest first. After those, any will do, in the order of this table.
const MOTIONS: &[(Activity, &[&str], &[Activity])] = {
    use Activity::*;
    &[
        (Stand, &["stand", "idle"], &[]),
        (Walk, &["walk"], &[Run]),
        (Run, &["run", "sprint"], &[Walk]),
        (Push, &["push"], &[Walk, Run]),
        (Jump, &["jump"], &[Fall, Walk, Run]),
        (Fall, &["fall"], &[Jump, Walk, Run]),
        (Climb, &["climb"], &[Walk, Run]),
        (Dead, &["dead", "die", "death"], &[Fall, Jump]),
        (Win, &["win", "won", "cheer"], &[]),
        (Skid, &["skid"], &[]),
        (
            AirJump,
            &["air_jump", "double_jump"],
            &[Jump, Fall, Walk, Run],
        ),
        (WallSlide, &["wall_slide"], &[Fall, Jump, Walk, Run]),
        (WallJump, &["wall_jump"], &[Jump, Fall, Walk, Run]),
        (Dash, &["dash"], &[Run, Walk, Jump]),
        (Swim, &["swim"], &[Fall, Jump, Walk, Run]),
        (Attack, &["attack", "shoot"], &[]),
        (Hurt, &["hurt", "hit"], &[]),
    ]
};

impl Activity {
    /// What follows this motion after a tick with these events.
    pub fn then(self, player: &Player, events: &[Event]) -> Self {
        let last_jump = events.iter().fold(self, |last, event| match event {
            Event::Jumped | Event::Bounced { .. } => Self::Jump,
            Event::AirJumped => Self::AirJump,
            Event::WallJumped => Self::WallJump,
            _ => last,
        });
        match (Self::of(player), last_jump) {
            (Self::Jump, Self::AirJump | Self::WallJump) => last_jump,
            (motion, _) => motion,
        }
    }

    pub fn of(player: &Player) -> Self {
        match player.maneuver {
            Some(Maneuver::Swim) => return Self::Swim,
            Some(Maneuver::Sprint) if !player.pushing => return Self::Run,
            Some(Maneuver::Skid) => return Self::Skid,
            Some(Maneuver::WallSlide) => return Self::WallSlide,
            Some(Maneuver::Dash) => return Self::Dash,
            Some(Maneuver::Sprint) | None => {}
        }
        match player.state {
            State::Stand => Self::Stand,
            State::Walk if player.pushing => Self::Push,
            State::Walk => Self::Walk,
            State::Air if player.velocity.y < 0.0 => Self::Jump,
            State::Air => Self::Fall,
            State::Climb => Self::Climb,
            State::Dead => Self::Dead,
            State::Won => Self::Win,
        }
    }

    /// The motion that a tile's class means, spelled as loosely as a role may be.
    pub fn named(class: &str) -> Option<Self> {
        let is_meant = |names: &[&str]| names.iter().any(|name| fold(name) == fold(class));
        MOTIONS.iter().find(|row| is_meant(row.1)).map(|row| row.0)
    }

    /// The usual class of every motion.
    pub fn classes() -> impl Iterator<Item = &'static str> {
        MOTIONS.iter().map(|row| row.1[0])
    }

    /// This motion and then every other, from the nearest to the furthest.
    pub fn with_fallbacks(self) -> impl Iterator<Item = Self> {
        let own = MOTIONS.iter().filter(move |row| row.0 == self);
        let nearest = own.flat_map(|row| row.2.iter().copied());
        let rest = MOTIONS.iter().map(|row| row.0);
        [self].into_iter().chain(nearest).chain(rest)
    }

    /// Whether some frame of it is sure to have a foot on the ground.
    pub fn is_on_foot(self) -> bool {
        matches!(
            self,
            Self::Stand | Self::Walk | Self::Push | Self::Run | Self::Skid
        )
    }
}
