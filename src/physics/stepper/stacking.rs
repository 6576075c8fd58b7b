//! How the stepper's crates move: they are pushed in rows, ride in stacks, slide, fall and float.

use std::cell::LazyCell;
use std::collections::{BTreeSet, BinaryHeap};
use std::sync::Arc;

use super::box_body::BoxBody;
use super::box_moves::MOST_TURNS;
use super::crates::Crate;
use super::hull::Hull;
use super::obstacles::{Obstacles, Passing};
use crate::controller::{GRAZE, Intent, LANDING_GAP, TICK, along, nearer_zero};
use crate::geometry::Vector;
use crate::physics::slab::SLACK;
use crate::physics::{Filing, PieceId, floating, pit};
use crate::tuning::Tuning;

/// The most crates that one move pushes ahead of it. Any more stand firm.
const MOST_SHOVED: usize = 64;

/// Friction acts gradually over the engine's four substeps, so this share of a tick's loss of speed
/// does not yet show in that tick's move. The stepper matches that.
const NOT_YET_LOST: f64 = 3.0 / 8.0;

/// The player's push on a crate.
#[derive(Clone, Copy)]
pub(super) struct Push {
    piece: PieceId,
    /// How far the player can walk before they touch it, in px, signed as the speed is.
    gap: f64,
    /// The player's speed after the friction of the pushed crates is taken off, in px/s.
    speed: f64,
}

/// One tick of the crates.
pub(super) struct Stacking<'a> {
    around: &'a mut Obstacles,
    /// The crates that are yet to move, the lowest first, so that each moves after what bears it.
    due: BinaryHeap<(i64, PieceId)>,
    /// How many more crates the present move may push.
    allowance: usize,
}

impl Obstacles {
    /// Removes the crates that have gone or stopped, and adds those that have woken, moving each
    /// clear of anything that its box overlaps.
    pub(super) fn catch_up_crates(&mut self, player: &Tuning) {
        let (state, crates) = (&self.state, Arc::make_mut(&mut self.crates));
        let gone: Vec<PieceId> = crates
            .ids()
            .filter(|&it| state.roamers.get(it).is_none())
            .collect();
        gone.into_iter().for_each(|it| crates.remove(it));
        let tuning = LazyCell::new(|| {
            Arc::new(Tuning {
                gravity: player.gravity,
                max_fall_speed: player.max_fall_speed,
                step_up: false,
                ..Tuning::default()
            })
        });
        let mut added = Vec::new();
        for roamer in state.roamers.awake.iter().filter(|it| !it.is_walker) {
            let piece = state.piece(roamer.id);
            if piece.is_crate() && crates.get(roamer.id).is_none() {
                crates.insert(roamer.id, Crate::new(&piece, &roamer.pose, &tuning));
                added.push(roamer.id);
            } else if piece.is_crate() && !roamer.is_calm {
                crates.awake.insert(roamer.id);
            }
        }
        // The lowest gets clear first, and then makes those above it get clear in turn.
        let mut stacking = Stacking::idle(self);
        added.iter().for_each(|&it| stacking.enqueue(it));
        while let Some((_, piece)) = stacking.due.pop() {
            stacking.change(piece, |it, around| {
                it.body.get_clear(around);
                it.body.probe(around, 0.0, Passing::NOTHING);
            });
            stacking.change(piece, |it, _| it.moved = Vector::zeros());
        }
        self.report_crates(added);
        for (piece, by) in self.state.roamers.take_kicks() {
            if let Some(mut own) = self.crate_of(piece).cloned() {
                own.body.motion.velocity += by;
                let crates = Arc::make_mut(&mut self.crates);
                crates.put(piece, own);
                crates.awake.insert(piece);
            }
        }
    }

    /// Tells the level where these crates are.
    pub(super) fn report_crates(&mut self, pieces: impl IntoIterator<Item = PieceId>) {
        for piece in pieces {
            if let Some(pose) = self.crate_of(piece).map(Crate::pose) {
                let is_calm = !self.crates.awake.contains(&piece);
                self.state.roamers.report(piece, pose, is_calm, false);
            }
        }
    }

    /// The push that a body gives, if it is to walk into a crate in this tick.
    pub(super) fn push_of(&self, body: &BoxBody, intent: &Intent) -> Option<Push> {
        let is_pushing = intent.walking && !self.crates.is_empty();
        let ground = body.motion.ground.filter(|_| is_pushing)?;
        let (wanted, hull) = (intent.velocity.x, body.hull().moved(intent.nudge));
        let met = self.first(hull, along(ground.normal, wanted * TICK), Passing::NOTHING)?;
        let piece = met.piece.filter(|&piece| {
            self.crate_of(piece).is_some()
                && body.riding != Some(piece)
                && met.normal.x * wanted < 0.0
                && (1.0 - met.fraction) * wanted.abs() * TICK > GRAZE
                && !body.slope.is_walkable(met.normal)
        })?;
        // In each tick the player gets their speed anew, and friction takes this much of it.
        let drag = self.drag_of_row(piece, wanted);
        let lost = (drag - NOT_YET_LOST * drag / (1.0 + drag)) * body.tuning.gravity * TICK;
        Some(Push {
            piece,
            gap: wanted * TICK * met.fraction,
            speed: wanted - nearer_zero(wanted, lost.copysign(wanted)),
        })
    }

    /// The friction of a crate and those ahead of it and on them, in the player's weights.
    fn drag_of_row(&self, first: PieceId, way: f64) -> f64 {
        let grip = |it: &Crate| it.body.motion.ground.map_or(0.0, |on| on.material.friction);
        let floor = self.crate_of(first).map_or(0.0, grip);
        let (mut row, mut drag) = (vec![first], 0.0);
        for next in 0..MOST_SHOVED {
            let Some((piece, own)) = row.get(next).and_then(|&it| Some((it, self.crate_of(it)?)))
            else {
                break;
            };
            drag += self.state.piece(piece).crate_mass() * (own.friction * floor).sqrt();
            let nose = Vector::x() * (4.0 * SLACK).copysign(way);
            let ahead = own.bounds().grown(-2.0 * SLACK).moved(nose);
            for (other, it) in self.crates.touching(own.bounds().grown(SLACK)) {
                let is_moved = it.body.riding == Some(piece) || it.bounds().touches(ahead);
                if is_moved && !row.contains(&other) {
                    row.push(other);
                }
            }
        }
        drag
    }
}

impl<'a> Stacking<'a> {
    fn idle(around: &'a mut Obstacles) -> Self {
        Self {
            around,
            due: BinaryHeap::new(),
            allowance: 0,
        }
    }

    pub fn new(around: &'a mut Obstacles) -> Self {
        let awake: Vec<PieceId> = around.crates.awake.iter().copied().collect();
        let mut stacking = Self::idle(around);
        for piece in awake {
            stacking.change(piece, |it, _| it.moved = Vector::zeros());
            stacking.enqueue(piece);
        }
        stacking
    }

    /// Moves every crate that is awake or pushed. Says how far the pusher may then walk.
    pub fn play(&mut self, push: Option<Push>) -> Option<f64> {
        if let Some(Push { piece, .. }) = push
            && Arc::make_mut(&mut self.around.crates).awake.insert(piece)
        {
            self.enqueue(piece);
        }
        let (mut free_distance, mut played) = (None, BTreeSet::new());
        while let Some((_, piece)) = self.due.pop() {
            let push = push.filter(|push| push.piece == piece);
            let slid = self.play_one(piece, push);
            free_distance = push.map(|push| push.gap + slid).or(free_distance);
            played.insert(piece);
        }
        played.retain(|&piece| self.is_at_rest(piece));
        if !played.is_empty() {
            let awake = &mut Arc::make_mut(&mut self.around.crates).awake;
            awake.retain(|piece| !played.contains(piece));
        }
        free_distance
    }

    /// Pushes the crates out of the way of a player or an enemy whom a piece is about to move.
    pub fn make_way_for(&mut self, body: &BoxBody) {
        let (around, hull) = (&*self.around, body.hull());
        let ridden = body.riding.zip(body.motion.ground);
        let carried = ridden.map(|(piece, ground)| around.last_move(piece, ground.point));
        let shoved = around.intruder(Some(hull), hull).map(|(_, way)| way);
        let [carried, shoved] = [carried, shoved].map(Option::unwrap_or_default);
        for axis in 0..2 {
            let far = carried[axis] + shoved[axis] - nearer_zero(carried[axis], shoved[axis]);
            self.allowance = MOST_SHOVED;
            self.make_way(hull, Vector::ith(axis, far), true);
        }
    }

    /// One crate's tick. Says how far it slid over its ground.
    fn play_one(&mut self, piece: PieceId, push: Option<Push>) -> f64 {
        let (own, state) = (self.get(piece).clone(), &self.around.state);
        if state
            .prepared
            .is_lost(&state.piece(piece), own.pose().shift)
        {
            self.bring_back(piece);
            return 0.0;
        }
        let velocity = self.velocity(piece, push);
        let ground = own.body.motion.ground.filter(|_| velocity.y >= 0.0);
        let (before, ridden) = (own.body.motion.position, own.body.riding.zip(ground));
        let carried = ridden.map(|(on, ground)| self.around.last_move(on, ground.point));
        let carried = carried.unwrap_or_default();
        if let Some((on, _)) = ridden {
            self.ride(piece, on, carried);
        }
        self.yield_to_movers(piece, own.body.hull());

        let belt = ground.map_or(0.0, |ground| ground.conveyed().x);
        let wanted = (velocity.x + belt) * TICK - push.map_or(0.0, |push| push.gap);
        let wanted = nearer_zero(wanted, (velocity.x + belt) * TICK);
        let start = self.get(piece).body.motion.position;
        // What a neighbour has pushed it in this tick counts towards its own move.
        let left = remainder(wanted + carried.x, start.x - before.x + own.moved.x);
        self.shove(piece, Vector::x() * nearer_zero(left, wanted), None, false);
        let slid = self.get(piece).body.motion.position - start;
        self.change(piece, |it, around| {
            let body = &mut it.body;
            let is_stopped = (slid.x - nearer_zero(left, wanted)).abs() > SLACK;
            let speed = f64::from(!is_stopped) * (velocity.x + belt) + carried.x / TICK;
            body.motion.velocity = Vector::new(speed, velocity.y);
            // A crate that floats up lifts whoever stands on it.
            let passing = Passing {
                characters: velocity.y < 0.0,
                ..Passing::NOTHING
            };
            body.move_y(around, -slid.y, passing);
            body.rise_with_one_ways(around, before);
            let reach = slid.x.abs() * body.slope.gradient + (-slid.y).max(0.0);
            body.probe(around, ground.map_or(0.0, |_| reach), Passing::NOTHING);
        });
        slid.x - belt * TICK
    }

    /// A crate's velocity for this tick. On the ground, x is against that ground.
    fn velocity(&self, piece: PieceId, push: Option<Push>) -> Vector {
        let (own, around) = (self.get(piece), &*self.around);
        let (motion, tuning) = (&own.body.motion, &own.body.tuning);
        let (piece, middle) = (&around.state.piece(piece), own.bounds().centre());
        let flow = floating::flow(&around.state, piece, &own.pose(), middle, tuning.gravity);
        let pull = Vector::y() * tuning.gravity + flow.acceleration();
        let mut velocity = motion.velocity * flow.kept() + pull * TICK;
        velocity.y = velocity.y.min(tuning.max_fall_speed);
        if let Some(ground) = motion.ground.filter(|_| velocity.y >= 0.0) {
            let (normal, weight) = (ground.normal, pull.y.max(0.0) * TICK);
            let free = velocity.x - ground.velocity.x - weight * normal.x * normal.y;
            let grip = (own.friction * ground.material.friction).sqrt() * weight * normal.y.powi(2);
            velocity.x = f64::from(free.abs() > grip + SLACK) * (free - grip.copysign(free));
        }
        if let Some(Push { speed, .. }) = push {
            velocity.x = speed + velocity.x - nearer_zero(velocity.x, speed);
        }
        velocity
    }

    /// Moves a crate with the piece under it, less any distance that it has already been pushed.
    fn ride(&mut self, piece: PieceId, on: PieceId, carried: Vector) {
        let is_mover = self.around.state.piece(on).is_scheduled();
        for axis in 0..2 {
            let by = Vector::ith(axis, remainder(carried[axis], self.get(piece).moved[axis]));
            self.shove(piece, by, Some(on), is_mover || by.y < 0.0);
        }
    }

    fn yield_to_movers(&mut self, piece: PieceId, before: Hull) {
        for _ in 0..MOST_TURNS {
            let hull = self.get(piece).body.hull();
            let Some((mover, way_out)) = self.around.intruder(Some(before), hull) else {
                return;
            };
            self.shove(piece, way_out, Some(mover), true);
        }
    }

    /// Moves a crate along an axis, and the crates that are in its way. It goes through the piece
    /// that moves it. If it is `forced`, it goes into the player and the enemies, who then give way.
    fn shove(&mut self, piece: PieceId, by: Vector, through: Option<PieceId>, forced: bool) {
        self.allowance = MOST_SHOVED;
        self.shove_row(piece, by, through, forced);
    }

    fn shove_row(&mut self, piece: PieceId, by: Vector, through: Option<PieceId>, forced: bool) {
        if by == Vector::zeros() {
            return;
        }
        let by = Vector::new(self.stop_over_pit(piece, by.x), by.y);
        self.make_way(self.get(piece).body.hull(), by, forced);
        let passing = Passing {
            piece: through,
            characters: forced,
            ..Passing::NOTHING
        };
        self.change(piece, |it, around| it.body.shove(around, by, passing));
    }

    /// A crate's move sideways, cut short where it would step across a pit that it just fits.
    fn stop_over_pit(&self, piece: PieceId, dx: f64) -> f64 {
        let ray = |from, by| {
            let meeting = self.around.ray(from, by, Passing::through(piece))?;
            Some((meeting.fraction, meeting.normal))
        };
        match (dx != 0.0).then(|| pit::under(self.get(piece).bounds(), dx, ray)) {
            Some(Some(pit)) if dx > 0.0 && *pit.end() > -GRAZE => nearer_zero(dx, *pit.end()),
            Some(Some(pit)) if dx < 0.0 && *pit.start() < GRAZE => nearer_zero(dx, *pit.start()),
            _ => dx,
        }
    }

    /// Pushes the crates that a hull would meet along with it. None is pushed downwards.
    fn make_way(&mut self, hull: Hull, by: Vector, forced: bool) {
        if by == Vector::zeros() || by.y > 0.0 {
            return;
        }
        let near = (self.around.crates).touching(hull.rect.union(hull.rect.moved(by)));
        let mut near: Vec<PieceId> = near.map(|it| it.0).collect();
        near.sort_unstable();
        for other in near.into_iter().filter(|it| Some(*it) != hull.piece) {
            let slabs = self.get(other).slabs(hull.piece.is_some());
            let met = slabs.filter_map(|slab| hull.sweep(&slab, by, &|_| true));
            let ahead = met.filter(|it| it.side.gap >= -SLACK).map(|it| it.fraction);
            if let Some(fraction) = ahead.reduce(f64::min).filter(|_| self.allowance > 0) {
                self.allowance -= 1;
                self.shove_row(other, by * (1.0 - fraction), None, forced);
            }
        }
    }

    /// Returns a crate that has fallen off the map to its place, once nobody is there.
    fn bring_back(&mut self, index: PieceId) {
        let (piece, own) = (&self.around.state.piece(index), self.get(index));
        let mut new = Crate::new(piece, &piece.first_pose(), &own.body.tuning);
        new.body.get_clear(self.around);
        let place = new.bounds().grown(-LANDING_GAP);
        if !self
            .around
            .characters
            .iter()
            .any(|it| it.0.rect.touches(place))
        {
            Arc::make_mut(&mut self.around.crates).put(index, new);
        }
    }

    /// Whether a crate will stay as it is until one that it touches moves, or it is pushed.
    fn is_at_rest(&self, piece: PieceId) -> bool {
        let (own, state) = (self.get(piece), &self.around.state);
        let (area, motion) = (own.bounds().grown(LANDING_GAP), &own.body.motion);
        motion.ground.is_some()
            && (own.moved, motion.velocity) == (Vector::zeros(), Vector::zeros())
            && state.scheduled(Filing::Blocking, area).next().is_none()
            && state.scheduled(Filing::Medium, area).next().is_none()
            && !self
                .around
                .characters
                .iter()
                .any(|it| it.0.rect.touches(area))
    }

    fn get(&self, piece: PieceId) -> &Crate {
        (self.around.crate_of(piece)).expect("only a crate is moved as one")
    }

    /// Changes a crate, counts how far that moved it, and gives a turn to those that it wakes.
    fn change(&mut self, piece: PieceId, change: impl FnOnce(&mut Crate, &Obstacles)) {
        let mut own = self.get(piece).clone();
        let from = own.body.motion.position;
        change(&mut own, self.around);
        own.moved += own.body.motion.position - from;
        for woken in Arc::make_mut(&mut self.around.crates).put(piece, own) {
            self.enqueue(woken);
        }
    }

    fn enqueue(&mut self, piece: PieceId) {
        let depth = self.get(piece).body.motion.position.y.round() as i64;
        self.due.push((depth, piece));
    }
}

/// What is left of a move after `done`. After a push the other way, nothing is.
fn remainder(by: f64, done: f64) -> f64 {
    f64::from(by * done >= 0.0) * (by - nearer_zero(by, done))
}
