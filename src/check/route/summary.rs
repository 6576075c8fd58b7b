//! Tells a game's states apart, so that the search goes on only from those that are new.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::blows::Blows;
use super::moves::{self, Way};
use super::nearby::{NearbyIndex, cell, heading};
use crate::game::{Entity, Game, Reserves, State};
use crate::geometry::{Point, Vector};
use crate::map::Act;

/// How many ways there are of comparing two states, from the coarsest to the finest.
pub(super) const RESOLUTIONS: usize = 4;

/// One way of comparing states. Lengths are in tuned pixels.
struct Resolution {
    /// The size of the cells in which the player's places count as one.
    player: [f64; 2],
    /// The same for the nearest body that the player can jump to. Each further one's is twice the last.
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

/// What the player can do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stance {
    Ground,
    /// A few ticks' walk from a drop or a hazard.
    Brink(Way),
    /// Against a wall.
    Blocked(Way),
    Ladder,
    Air,
    /// In the air, beside a wall that can be jumped off.
    Wall(Way),
    /// Off the ground in water or an updraft, where there is no landing to wait for.
    Afloat,
}

impl Stance {
    pub fn of(game: &Game) -> Self {
        match game.player() {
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
    /// A digest of the targets that are on without the player, and of the hits dealt towards others.
    pub switched: u64,
    /// Differs once that does, or a crate has come to rest on another floor. Either makes old
    /// ground worth another look.
    pub era: u64,
    /// Whether waiting would change anything.
    pub restless: bool,
    /// How many movers pass within a jump of here, sooner or later.
    pub movers: u32,
    /// Whether speed is slow to gain or lose here, because of ice or the tuning.
    pub slippery: bool,
    pub reserves: Reserves,
    pub blows: Blows,
    pub on_one_way: bool,
    pub near_ladder: bool,
    pub in_water: bool,
}

impl StateSummary {
    pub fn of(game: &Game, stance: Stance, nearby_index: &NearbyIndex) -> Self {
        let (at, footing, medium) = (moves::soles(game), game.footing(), game.medium());
        let velocity = game.player().velocity / game.level().scale();
        let is_blown = medium.wind != Vector::zeros();
        let slippery = nearby_index.jump_reach.run_up > 0
            || medium.wind.x != 0.0
            || footing.is_some_and(|it| it.material.is_ice());
        let (reserves, seen) = (game.reserves(), nearby_index.look(game, at));
        let (switched, soonest) = switches(game);
        let blows = Blows::of(game, nearby_index.jump_reach);
        let is_flying = stance.is_airborne() || (stance == Stance::Afloat && !medium.is_water());

        let keys = std::array::from_fn(|index| {
            let (resolution, mut key) = (&RESOLUTION[index], FxHasher::default());
            (index, stance, cell(at.coords, resolution.player)).hash(&mut key);
            // Speeds count in steps that cover one cell in a quarter of a second.
            let speed =
                (velocity / (4.0 * resolution.player[0].max(16.0))).map(|v| v.round() as i32);
            slippery.then_some(speed.x).hash(&mut key);
            is_flying.then_some((speed.y, reserves)).hash(&mut key);
            for (rank, near) in seen.near.iter().take(resolution.bodies).enumerate() {
                let (size, pose) = (resolution.body * f64::from(1 << rank), &near.pose);
                let tilt = (pose.turn.im * near.arm / size * 2.0).round() as i32;
                let place = cell(pose.shift, [size, size / 2.0]);
                (near.piece, place, tilt, near.is_upturned, heading(pose)).hash(&mut key);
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
            era: switched ^ seen.floors.rotate_left(1),
            restless: seen.restless
                || is_blown
                || footing.is_some_and(|ground| ground.material.conveyor != 0.0),
            movers: seen.movers,
            slippery,
            reserves,
            blows,
            on_one_way: footing.is_some_and(|ground| ground.one_way),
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

/// A digest of how far each circuit is from being on for good, and the seconds until the first
/// switch goes off. Which switch it was does not count, or a layer of coins with one target would
/// make a state of every subset. Nor does one that only the player's weight holds.
fn switches(game: &Game) -> (u64, Option<f64>) {
    let (mut circuits, mut soonest) = (BTreeMap::new(), None::<f64>);
    let mut note = |switch: Entity, steps_left: u32| {
        if let Some(circuit) = game.state().original(switch).and_then(|it| it.circuit) {
            let least = circuits.entry(circuit).or_insert(steps_left);
            *least = steps_left.min(*least);
        }
    };
    for switch in game.switches_on().filter(|it| !it.is_made()) {
        let has_crate = || {
            let plate = game.reach_of(switch.number()).grown(2.0);
            game.awake_pieces()
                .any(|it| it.is_crate() && it.touches(plate))
        };
        if game.state().parts(switch).act != Act::Hold || has_crate() {
            let time = game.time_left(switch);
            note(switch, time.is_some().into());
            soonest = soonest.into_iter().chain(time).reduce(f64::min);
        }
    }
    (game.wounded()).for_each(|it| note(it, 1 + game.health_of(it)));
    let mut digest = FxHasher::default();
    circuits.hash(&mut digest);
    (digest.finish(), soonest)
}
