//! Finds the things around the player that can move or vanish, without looking at those far away.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::moves::JumpReach;
use crate::game::{Game, PieceId, PieceView, Pose};
use crate::geometry::{Point, Rect, RectIndex, Vector};
use crate::map::{Act, Role};

/// The cells in which what is out of reach is remembered, in tuned pixels.
const FAR_CELL: [f64; 2] = [192.0, 64.0];

/// Cells start this far off the tiles' lines, since bodies come to rest on those.
const CELL_OFFSET: f64 = 5.3;

/// Nothing further off than this counts as near, whatever the tuning, in tuned pixels.
const MOST_REACH: f64 = 1024.0;

/// How near the soles must be to a crate for the player to be at it, in tuned pixels.
const STEP: f64 = 48.0;

/// A body slower than this is at rest, in tuned pixels a second.
const AT_REST: f64 = 8.0;

/// What a search knows of a level and a tuning before it starts.
pub(super) struct NearbyIndex {
    /// For each circuit, the most switches that any of its targets needs.
    pub needs: Vec<usize>,
    /// The pieces that move about in one area and matter to the player, filed under that area.
    tethered: RectIndex<PieceId>,
    crates: Vec<PieceId>,
    /// Where the copies of each maker that keeps time can pass.
    makers: RectIndex<()>,
}

/// A piece within a jump of the player.
pub(super) struct NearbyPiece {
    /// The indices of its thing and its part. All copies of a thing share them.
    pub name: (usize, u8),
    pub pose: Pose,
    /// From its middle to its side, or 0 if its turning makes no difference.
    pub arm: f64,
    /// Whether it has turned by more than a quarter under its own spin.
    pub is_upturned: bool,
    pub health: u32,
    /// The sort key, lowest first: the distance, plus a penalty if it neither bears nor harms.
    rank: f64,
}

/// What is around the player in one state.
#[derive(Default)]
pub(super) struct Nearby {
    /// The nearest first.
    pub near: Vec<NearbyPiece>,
    /// The near gates that are open, as indices of things.
    pub open_gates: Vec<usize>,
    /// The near ground that is cracked or gone, with the seconds until that changes.
    pub crumbled: Vec<(usize, bool, f64)>,
    /// A hash of the rough positions of distant crates and of movers that will come near, and of
    /// the health of everything that has been hit.
    pub far: u64,
    /// A digest of the floors that crates have come to rest on.
    pub floors: u64,
    /// Whether anything near is moving, or will come near, go or come back.
    pub restless: bool,
    /// How many running movers pass within a jump, sooner or later.
    pub movers: u32,
    pub has_ladder: bool,
    /// Whether a crate is within a step.
    pub at_crate: bool,
}

impl NearbyIndex {
    pub fn new(game: &Game) -> Self {
        let (level, furthest) = (game.level(), game.tuned_bounds().size().sum());
        let needs = |&it: &usize| level.things.original(it).parts.needs as usize;
        let makers = level
            .things
            .those(|it| it.maker.is_some())
            .filter_map(|(index, thing)| {
                let maker = thing.maker.filter(|it| it.every.is_some())?;
                let way = maker.launch.try_normalize(0.0).unwrap_or_default();
                Some((game.reach_of(index).swept(way * furthest), ()))
            });
        let tethered = (game.piece_views()).filter(|it| it.is_tethered() && !is_still(game, it));
        Self {
            needs: level
                .circuits
                .iter()
                .map(|it| it.iter().map(needs).max().unwrap_or(1))
                .collect(),
            tethered: tethered.map(|it| (it.reach(), it.id())).collect(),
            crates: game.crates().map(|it| it.id()).collect(),
            makers: makers.collect(),
        }
    }

    /// What is around a player whose soles are `at` this point.
    pub fn look(&self, game: &Game, at: Point) -> Nearby {
        let jump_reach = JumpReach::of(game);
        let reach = Vector::new(jump_reach.length, jump_reach.height)
            .add_scalar(game.tuning_now().body_height)
            .inf(&Vector::repeat(MOST_REACH));
        // A fall goes further than a jump rises.
        let around = Rect::new(at.x - reach.x, at.y - reach.y, 2.0 * reach.x, 3.0 * reach.y);
        let mut pieces: Vec<PieceId> = self.tethered.touching(around).copied().collect();
        let still = game.platforms_in(around).filter(|it| is_still(game, it));
        pieces.extend(still.map(|it| it.id()));
        pieces.extend(&self.crates);
        pieces.extend(
            game.awake_pieces()
                .filter(|it| it.parts().walks())
                .map(|it| it.id()),
        );
        let made = game
            .made_pieces()
            .filter(|it| it.is_crate() || it.bounds().touches(around));
        pieces.extend(made.map(|it| it.id()));
        pieces.sort_unstable();
        pieces.dedup();

        let mut seen = Nearby {
            has_ladder: game.has_still_ladder_in(around),
            restless: self.makers.touching(around).next().is_some(),
            ..Nearby::default()
        };
        let (mut far, mut floors) = (FxHasher::default(), FxHasher::default());
        for index in pieces {
            let piece = game.piece(index);
            let (thing, parts) = (piece.thing(), piece.parts());
            let (name, is_present) = ((thing, index.part), game.is_present(index.entity));
            match game.time_left(index.entity) {
                Some(time) if matches!(parts.act, Act::GiveWay { .. }) => {
                    seen.crumbled.push((thing, is_present, time))
                }
                _ if parts.opens && !is_present => seen.open_gates.push(thing),
                _ => {}
            }
            if !is_present || (parts.can_vanish() && is_still(game, &piece)) {
                continue;
            }
            let (pose, rest) = (piece.pose(), piece.rest());
            let (mut rect, mut arm) = (rest.moved(pose.shift), rest.size().x / 2.0);
            let mut is_upturned = false;
            if piece.is_scheduled() {
                let turns = piece.sweeps_as_it_spins();
                if turns {
                    (rect, arm) = (piece.extent(&pose), rest.size().max() / 2.0);
                    is_upturned = pose.turn.re < 0.0;
                } else {
                    arm = 0.0;
                }
                let moves = piece.is_running() && (turns || pose.velocity.norm() > 1e-6);
                seen.restless |= moves;
                seen.movers += u32::from(moves && piece.bears());
                seen.has_ladder |= piece.has(Role::Ladder);
            }
            let moving = pose.velocity.norm() + pose.spin.abs() * arm > AT_REST;
            let floor = (pose.shift.y / FAR_CELL[1]).round() as i32;
            if piece.is_crate() && floor != 0 && !moving {
                (name, floor).hash(&mut floors);
            }
            seen.at_crate |= piece.is_crate() && rect.distance(at) < STEP;
            if rect.touches(around) {
                seen.restless |= moving || parts.habits.hops.is_some();
                // What can be stood on or can kill goes before what is only touched.
                let is_vital = piece.bears()
                    || matches!(parts.act, Act::Fight { .. })
                    || piece.has(Role::Hazard);
                seen.near.push(NearbyPiece {
                    name,
                    rank: rect.distance(at) + if is_vital { 0.0 } else { MOST_REACH },
                    pose,
                    arm,
                    is_upturned,
                    health: game.health_of(index.entity),
                });
            } else if piece.is_crate() || piece.is_scheduled() {
                (name, cell(pose.shift, FAR_CELL), heading(&pose)).hash(&mut far);
            }
        }
        for entity in game.destroyed().chain(game.wounded()) {
            (entity, game.health_of(entity)).hash(&mut far);
        }
        seen.near.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        seen.restless |= !seen.crumbled.is_empty();
        (seen.far, seen.floors) = (far.finish(), floors.finish());
        seen
    }
}

fn is_still(game: &Game, piece: &PieceView) -> bool {
    game.level().things.original(piece.thing()).is_still()
}

pub(super) fn cell(at: Vector, size: [f64; 2]) -> [i32; 2] {
    [0, 1].map(|axis| ((at[axis] + CELL_OFFSET) / size[axis]).floor() as i32)
}

/// Which way a body is going along the axis on which it is faster: 0 at rest.
pub(super) fn heading(pose: &Pose) -> i8 {
    let speed = pose.velocity[pose.velocity.iamax()];
    i8::from(speed > AT_REST) - i8::from(speed < -AT_REST)
}
