//! What the world around the player could give them in a tick, by the energy that it has.
//!
//! A crate can lift the player only with energy that crates gained by falling, or from something
//! driven. So a crate that springs back from the player's own landing is no source of speed.

use std::collections::VecDeque;

use crate::game::{Backend, Game, Maneuver, Piece, Player, TICK};
use crate::geometry::Rect;
use crate::map::{Rig, Thing};

/// For how many ticks a fast body can still be what gave the player their speed.
const MEMORY: usize = 4;

/// For how many ticks it can still be what lifted them: a late jump adds to a throw for the six
/// ticks of `coyote_time`, which start a tick or two after the body was at its fastest.
const LIFT_MEMORY: usize = 8;

/// A mover or a hinged body that is slower than this drives no crate, in tuned px/s.
const DRIVING: f64 = 30.0;

/// The most that the player could be given, in tuned px/s.
#[derive(Clone, Copy, Default)]
pub(super) struct Gift {
    /// Sideways, by a body near them.
    pub shove: f64,
    /// Upwards, by such a body.
    pub lift: f64,
    /// By the level's fastest conveyor.
    pub belt: f64,
    /// The share of a landing's speed that the level's best spring gives back.
    pub bounce: f64,
}

pub(super) struct Sources {
    /// What the level's materials give, which never changes.
    materials: Gift,
    pieces: Vec<Piece>,
    /// The crates' energy of motion, as far as it has a source. The player's mass is 1.
    energy: f64,
    /// The shove and the lift of each body that was near, in each of the last few ticks.
    gifts: VecDeque<Vec<(f64, f64)>>,
}

/// One piece's move in a tick, in tuned pixels.
struct Move<'a> {
    thing: &'a Thing,
    /// The room that it went through, in map pixels.
    swept: Rect,
    /// Of its fastest corner.
    speed: f64,
    /// How far its middle came down.
    drop: f64,
    /// What it would weigh as a crate.
    mass: f64,
}

impl Sources {
    pub fn new(game: &Game) -> Self {
        let level = game.level();
        let carried = level
            .things
            .originals()
            .iter()
            .flat_map(|it| it.shapes.clone());
        let mut materials = Gift::default();
        for shape in level.shapes().chain(carried) {
            materials.belt = materials.belt.max(shape.material.conveyor.abs());
            materials.bounce = materials.bounce.max(shape.material.bounce);
        }
        Self {
            materials,
            pieces: game.pieces(),
            energy: 0.0,
            gifts: VecDeque::new(),
        }
    }

    /// Takes in the tick that has left the player and the pieces like this.
    pub fn follow(&mut self, game: &Game, player: &Player, pieces: Vec<Piece>) -> Gift {
        let before = std::mem::replace(&mut self.pieces, pieces);
        // Things are made and removed, so pieces are paired by their entities.
        let is_same = |a: &Piece, b: &Piece| a.entity == b.entity;
        let pairs = self.pieces.chunk_by(is_same).flat_map(|now| {
            let first = before.partition_point(|it| it.entity < now[0].entity);
            (before[first..].iter().zip(now)).filter(|(a, b)| is_same(a, b))
        });
        let moves: Vec<Move> = pairs.map(|(a, b)| Move::new(game, a, b)).collect();
        let crates = || moves.iter().filter(|it| it.is_crate());

        let seen: f64 = crates().map(|it| it.mass * it.speed.powi(2) / 2.0).sum();
        // A crate that comes down under the player may only have been stamped down by them.
        let is_underfoot = |it: &&Move| {
            let across = it.swept.grown(player.size.x / 2.0);
            (across.min.x..across.max.x).contains(&player.position.x)
                && it.swept.max.y > player.position.y
        };
        let falls = crates().filter(|it| it.drop < 0.0 || !is_underfoot(it));
        let fallen = falls.map(|it| it.mass * it.drop).sum::<f64>() * game.tuning().gravity;
        let is_driven = player.pushing
            || player.maneuver == Some(Maneuver::Dash)
            || self.materials.belt > 0.0
            || moves.iter().any(|it| it.brings_energy(game));
        let earned = (self.energy + fallen).clamp(0.0, seen);
        self.energy = if is_driven { seen } else { earned };

        let reach = player.size.y * 2.0 + player.velocity.norm() * TICK;
        let near = (moves.iter()).filter(|it| it.swept.distance(player.position) < reach);
        (self.gifts).push_front(near.map(|it| it.gift(game, self.energy, &moves)).collect());
        self.gifts.truncate(LIFT_MEMORY);
        let lately = |ticks| self.gifts.iter().take(ticks).flatten();
        Gift {
            shove: lately(MEMORY).map(|it| it.0).fold(0.0, f64::max),
            lift: lately(LIFT_MEMORY).map(|it| it.1).fold(0.0, f64::max),
            ..self.materials
        }
    }
}

impl<'a> Move<'a> {
    fn new(game: &'a Game, before: &Piece, now: &Piece) -> Self {
        let (thing, scale) = (
            game.level().things.original(now.thing),
            game.level().scale(),
        );
        let ends = |at| [before.motion * at, now.motion * at];
        let corners = now.rest.corners().map(ends);
        let speeds = corners.map(|[a, b]| (b - a).norm() / TICK / scale);
        let [from, to] = ends(now.rest.centre());
        Self {
            thing,
            swept: Rect::around(corners.into_iter().flatten()).unwrap_or(now.rest),
            speed: speeds.into_iter().fold(0.0, f64::max),
            drop: (to.y - from.y) / scale,
            mass: thing.parts.density() * (now.rest.size() / scale / 64.0).product(),
        }
    }

    fn is_crate(&self) -> bool {
        self.thing.parts.is_loose() && !self.thing.is_driven()
    }

    /// Whether it can have given the crates energy, or been given it by water or wind. Hinged
    /// bodies count as movers do, since springs and a swing's upkeep act on them.
    fn brings_energy(&self, game: &Game) -> bool {
        let near = self.swept.scaled(1.0 / game.level().scale());
        match self.is_crate() {
            true => game.scheduled_in(near).any(|it| it.parts().is_field()),
            false => self.speed > DRIVING,
        }
    }

    /// The most speed that it could give the player sideways, and upwards if the crates have this
    /// much energy.
    fn gift(&self, game: &Game, energy: f64, others: &[Self]) -> (f64, f64) {
        let drives =
            |it: &Self| it.thing.is_driven() && it.speed > DRIVING && it.swept.touches(self.swept);
        let share = match self.thing.parts.rig() {
            _ if self.thing.parts.walks() => 0.0,
            // A seesaw can be kicked and stopped within one tick, so it may have gone twice as fast
            // as its move shows.
            Some(Rig::Seesaw) => 2.0,
            // The stepper's crates pass on a mover's push whole, whatever they weigh.
            // So does the engine's, while a mover is behind it.
            _ if self.is_crate()
                && game.backend() != Backend::Stepper
                && !others.iter().any(drives) =>
            {
                (2.0 * self.mass / (self.mass + 1.0)).min(1.0)
            }
            _ => 1.0,
        };
        let earned = match self.is_crate() {
            true => self.speed.min((2.0 * energy / self.mass).sqrt()),
            false => self.speed,
        };
        (self.speed * share, earned * share)
    }
}
