//! Tells a game's states apart, so that the search goes on only from those that are new.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::achievement::Achievement;
use super::blows::Blows;
use super::moves::{self, JumpReach, Way};
use super::nearby::{NearbyIndex, cell, heading};
use crate::game::{Game, Reserves, State};
use crate::geometry::{Point, Vector};

/// How many ways there are of comparing two states, from the coarsest to the finest.
pub(super) const RESOLUTIONS: usize = 4;

/// One way of comparing states. Lengths are in tuned pixels.
struct Resolution {
    /// The size of the cells in which the player's places count as one.
    player: [f64; 2],
    /// The cell size for the nearest body within a jump. It doubles for each further body.
    body: f64,
    /// How many of those bodies count.
    bodies: usize,
    /// Whether it counts, roughly, where every crate was left and where movers are that will come near.
    remembers: bool,
    /// The steps in which the time left on a lever counts, in seconds.
    time: f64,
}

#[rustfmt::skip]
const RESOLUTION: [Resolution; RESOLUTIONS] = [
    Resolution { player: [64.0, 32.0], body: 64.0, bodies: 2, remembers: false, time: 1.0 },
    Resolution { player: [64.0, 32.0], body: 64.0, bodies: 3, remembers: true, time: 0.5 },
    Resolution { player: [16.0, 16.0], body: 16.0, bodies: 3, remembers: false, time: 0.25 },
    Resolution { player: [2.0, 4.0], body: 8.0, bodies: 4, remembers: true, time: 0.1 },
];

/// A timer with more steps than this left counts as one that has just started.
const MOST_STEPS: f64 = 8.0;

/// The coarsest resolution tells health apart in this many steps.
const HEALTH_STEPS: u32 = 4;

/// Ground that is faster than this carries the player along, in tuned pixels a second.
const DRIFT: f64 = 16.0;

/// What the player can do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stance {
    Ground,
    /// A few ticks' walk from a drop or a hazard.
    Brink(Way),
    /// Against a wall.
    Blocked(Way),
    Ladder,
    /// On a rope that swings.
    Rope,
    Air,
    /// In the air, beside a wall that can be jumped off.
    Wall(Way),
    /// Off the ground in water or an updraft, where there is no landing to wait for.
    Afloat,
}

impl Stance {
    pub fn of(game: &Game) -> Self {
        match game.player() {
            _ if game.state().grip.is_some() => Self::Rope,
            player if player.state == State::Climb => Self::Ladder,
            player if player.on_ground => Self::Ground,
            _ if moves::is_buoyed(game) => Self::Afloat,
            _ => game.reserves().wall.map_or(Self::Air, Self::Wall),
        }
    }

    pub fn is_airborne(self) -> bool {
        matches!(self, Self::Air | Self::Wall(_))
    }
}

/// All that the search knows of a state without the game itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct StateSummary {
    /// The soles, in tuned pixels.
    pub at: Point,
    pub stance: Stance,
    /// Equal for two states that are alike at that resolution.
    pub keys: [u64; RESOLUTIONS],
    /// The digest of its [`Achievement`].
    pub switched: u64,
    /// Changes when `switched` or the health does, or a crate comes to rest on another floor. Any
    /// of these makes places already seen worth another look.
    pub era: u64,
    /// The merit of its `Achievement`, less the health lost, in steps of `HEALTH_STEPS`.
    pub merit: i32,
    /// Whether a talk is under way, or one that has a target could start, or there is a door to open.
    pub can_talk: bool,
    /// Whether waiting would change anything.
    pub restless: bool,
    /// How many movers pass within a jump of here, sooner or later.
    pub movers: u32,
    /// Whether speed is slow to gain or lose here, because of ice, a rope or the tuning.
    pub slippery: bool,
    pub reserves: Reserves,
    pub blows: Blows,
    pub on_one_way: bool,
    pub on_ball: bool,
    /// Whether a crate, such as a raft, is carrying the player along.
    pub is_carried: bool,
    /// Whether the player stands on a crate or beside one.
    pub at_crate: bool,
    pub near_ladder: bool,
    pub in_water: bool,
}

impl StateSummary {
    pub fn of(game: &Game, stance: Stance, nearby_index: &NearbyIndex) -> Self {
        let (at, footing, medium) = (moves::soles(game), game.footing(), game.medium());
        let (player, jump_reach) = (game.player(), JumpReach::of(game));
        let velocity = player.velocity / game.level().scale();
        let is_blown = medium.wind != Vector::zeros();
        let slippery = jump_reach.run_up > 0
            || stance == Stance::Rope
            || medium.wind.x != 0.0
            || footing.is_some_and(|it| it.material.is_ice());
        let (reserves, seen) = (game.reserves(), nearby_index.look(game, at));
        let Achievement {
            digest: switched,
            soonest,
            merit,
        } = Achievement::of(game, &nearby_index.needs);
        let lost = player.full_health.saturating_sub(player.health);
        let hurt = (HEALTH_STEPS * lost).div_ceil(player.full_health);
        let opens = |&it: &_| {
            game.state()
                .original(it)
                .is_some_and(|it| it.circuit.is_some())
        };
        let can_talk =
            game.talk().is_some() || game.listener().filter(opens).or(game.door()).is_some();
        let blows = Blows::of(game, jump_reach);
        let is_flying = stance.is_airborne() || (stance == Stance::Afloat && !medium.is_water());

        let keys = std::array::from_fn(|index| {
            let (resolution, mut key) = (&RESOLUTION[index], FxHasher::default());
            (index, stance, cell(at.coords, resolution.player)).hash(&mut key);
            // Speeds count in steps that cover one cell in a quarter of a second.
            let speed =
                (velocity / (4.0 * resolution.player[0].max(16.0))).map(|v| v.round() as i32);
            (
                if index == 0 { hurt } else { lost },
                player.is_safe,
                can_talk,
            )
                .hash(&mut key);
            slippery.then_some(speed.x).hash(&mut key);
            is_flying.then_some((speed.y, reserves)).hash(&mut key);
            for (rank, near) in seen.near.iter().take(resolution.bodies).enumerate() {
                let (size, pose) = (resolution.body * f64::from(1 << rank), &near.pose);
                let tilt = (pose.turn.im * near.arm / size * 2.0).round() as i32;
                let place = cell(pose.shift, [size, size / 2.0]);
                (near.name, place, tilt, near.is_upturned, heading(pose)).hash(&mut key);
                near.health.hash(&mut key);
            }
            let steps = |time: f64| (time / resolution.time).min(MOST_STEPS) as u32;
            (switched, &seen.open_gates, soonest.map(steps), blows.dealt).hash(&mut key);
            for &(thing, is_present, time) in seen.crumbled.iter().filter(|_| index > 0) {
                (thing, is_present, is_present.then(|| steps(time))).hash(&mut key);
            }
            resolution.remembers.then_some(seen.far).hash(&mut key);
            key.finish()
        });
        Self {
            at,
            stance,
            keys,
            switched,
            era: switched ^ seen.floors.rotate_left(1) ^ u64::from(hurt),
            merit: merit as i32 - hurt as i32,
            can_talk,
            restless: seen.restless
                || is_blown
                || footing.is_some_and(|ground| ground.material.conveyor != 0.0),
            movers: seen.movers,
            slippery,
            reserves,
            blows,
            on_one_way: footing.is_some_and(|ground| ground.one_way),
            on_ball: seen.at_crate && moves::ball_under(game).is_some(),
            is_carried: seen.at_crate && footing.is_some_and(|it| it.velocity.x.abs() > DRIFT),
            at_crate: seen.at_crate && stance != Stance::Afloat && !stance.is_airborne(),
            near_ladder: seen.has_ladder,
            in_water: medium.is_water(),
        }
    }

    /// Whether it is in the middle of a flight, with an air jump, a dash or a wall jump to make.
    pub fn can_turn(&self) -> bool {
        self.stance.is_airborne() && self.reserves != Reserves::default()
    }

    /// The coarsest cell that the player is in.
    pub fn place(&self) -> [i32; 2] {
        cell(self.at.coords, RESOLUTION[0].player)
    }
}
