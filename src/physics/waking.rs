//! Decides which things are awake and have a body, so that things far from the player cost nothing.
//!
//! A scheduled piece's position follows from the tick, so it has a body only while something is
//! near enough to touch it. A walker or a free body that is out of sight and calm waits where it
//! is, with no body, unless it could work a switch or something is about to move it.

use super::entity::{Entity, PieceId};
use super::level_state::LevelState;
use super::piece_ref::PieceRef;
use super::pieces::Movement;
use super::plate_floors;
use super::pose::Pose;
use super::prepared::Filing;
use super::roamers::{BLOCK, Roamer};
use crate::controller::TICK;
use crate::geometry::{Rect, RectIndex, Vector};
use crate::map::{Cue, Role};

/// All within this of the player is awake, in px. It is beyond the edge of a wide window.
const SIGHT: f64 = 1024.0;

/// Areas are rounded outwards to multiples of this, so that they seldom change, in px.
const GRAIN: f64 = 128.0;

/// Platforms within this of the player have a body, in px. No push takes them further in a tick.
const PLAYER_REACH: f64 = 340.0;

/// How far a walker or a body is kept clear of what waits, beyond where it is heading, in px.
const MARGIN: f64 = 64.0;

/// A walker that starts no higher than this over still ground may wait before it lands, in px.
const SHORT_DROP: f64 = 128.0;

/// What is this near to a body may be holding it up, in px.
const TOUCHING: f64 = 4.0;

/// Once in so many ticks, far things are stopped.
const REVIEW: u64 = 16;

fn rounded_out(area: Rect) -> Rect {
    Rect {
        min: area.min.map(|it| (it / GRAIN).floor() * GRAIN),
        max: area.max.map(|it| (it / GRAIN).ceil() * GRAIN),
    }
}

/// All that a walker or a body could touch or look at in the next few ticks.
fn surroundings(piece: &PieceRef, pose: &Pose) -> Rect {
    let looks = piece.gait().map_or(0.0, |it| 2.0 * it.shape().size.x);
    (piece.extent(pose).grown(MARGIN + looks)).swept(pose.velocity * 3.0 * TICK)
}

impl LevelState {
    /// Wakes all that cannot wait at the start: the free bodies, which may have yet to fall, and
    /// the walkers that do not stand on still ground or that could work a switch.
    pub(super) fn rouse(&mut self) {
        let prepared = self.prepared.clone();
        let own = prepared.level.things.indices(|it| it.roams());
        let made: Vec<Entity> = self.all_made().iter().map(|it| it.entity).collect();
        for entity in own.map(Entity::from).chain(made) {
            let piece = self.piece(PieceId::of(entity));
            let can_wait = || {
                let drop = piece
                    .extent(&piece.first_pose())
                    .swept(Vector::y() * SHORT_DROP);
                let (foot, mut has_ground) = (drop.foot(), false);
                let under = Rect::new(foot.x, drop.min.y, 0.0, drop.size().y);
                (self.cells).visit(under, &[Role::Solid, Role::OneWay], |_| has_ground = true);
                (has_ground || piece.parts.habits.flies) && self.can_wait(&piece, drop)
            };
            let waits = piece.gait().is_some() && !entity.is_made() && can_wait();
            if !waits && !piece.is_scheduled() && self.is_present(entity) {
                self.wake(entity);
            }
        }
    }

    /// Ends a tick, or a move of the player, who is now in this rectangle.
    pub(crate) fn follow(&mut self, player: Rect) {
        let has = &self.prepared.has;
        let (has_walkers, has_roamers) = (has.walkers, has.walkers || has.free_bodies);
        if has_roamers {
            let sight = self.sight_of(player);
            let mut areas = Vec::from_iter((self.sight != Some(sight)).then_some((sight, true)));
            self.sight = Some(sight);
            let has_waiting_bodies = self.roamers.waiting_bodies > 0;
            let stirs = |it: &&Roamer| match it.is_walker {
                true => has_waiting_bodies,
                false => !it.is_calm && (has_waiting_bodies || has_walkers),
            };
            let stirring = self.roamers.awake.iter().filter(stirs);
            let around = stirring.map(|it| (it, self.surroundings_of(it)));
            let unseen = Vec::from_iter(around.filter(|it| !sight.holds(it.1)));
            // Test the whole entity first: one query usually rules out all the planks of a bridge.
            for parts in unseen.chunk_by(|a, b| a.0.id.entity == b.0.id.entity) {
                let whole = parts.iter().map(|it| it.1).reduce(Rect::union);
                if whole.is_some_and(|it| self.waiting_in(it).next().is_some()) {
                    areas.extend(parts.iter().map(|it| (it.1, !it.0.is_walker)));
                }
            }
            self.wake_in(areas);
            if self.tick.is_multiple_of(REVIEW) {
                self.stop_far_things(sight.grown(GRAIN));
            }
        }
        self.find_areas(player.grown(PLAYER_REACH));
    }

    /// Whether a cast over an area would miss something that has no body.
    pub(crate) fn has_bodiless_in(&self, area: Rect) -> bool {
        let is_covered = self.areas.iter().any(|it| it.holds(area));
        (!is_covered && self.present(Filing::Blocking, area).next().is_some())
            || self.waiting_in(area).any(|it| it.0.is_free())
    }

    /// Gives a body to all that is in an area, until the next tick.
    pub(crate) fn attend_to(&mut self, area: Rect) {
        self.wake_in(vec![(area, false)]);
        self.find_areas(area);
    }

    /// Wakes a walker or a body in a new pose.
    pub(crate) fn put(&mut self, id: PieceId, pose: Pose) {
        let piece = self.piece(id);
        let (rest, is_walker) = (piece.rest.centre(), piece.gait().is_some());
        self.roamers.wake(id, rest, pose, is_walker);
        self.revision += 1;
    }

    /// Sets all in an area going again, since what held it up may have gone.
    pub(super) fn disturb(&mut self, area: Rect) {
        let area = area.grown(TOUCHING);
        let awake = self.awake_in(area).filter(|it| it.0.is_free());
        for (id, pose) in awake.map(|it| (it.0.id, it.1)).collect::<Vec<_>>() {
            self.put(id, pose);
        }
        self.wake_all_in(area.swept(-Vector::y() * SHORT_DROP));
    }

    /// Wakes all that waits in an area.
    pub(crate) fn wake_all_in(&mut self, area: Rect) {
        self.wake_in(vec![(area, true)]);
    }

    /// What is in sight of a player in this rectangle.
    pub(crate) fn sight_of(&self, player: Rect) -> Rect {
        rounded_out(player.grown(SIGHT))
    }

    pub(super) fn wake(&mut self, entity: Entity) {
        let pieces = self
            .pieces_of(entity)
            .filter(|it| !it.is_scheduled())
            .map(|it| (it.id, self.pose(&it)));
        for (id, pose) in pieces.collect::<Vec<_>>() {
            self.put(id, pose);
        }
    }

    /// Wakes the free bodies in some areas, and in those marked so the walkers too. Each wakes the
    /// bodies around it in turn, since it may rest on them.
    fn wake_in(&mut self, mut areas: Vec<(Rect, bool)>) {
        while let Some((area, with_walkers)) = areas.pop() {
            let found = self.waiting_in(area);
            let found = found.filter(|it| with_walkers || it.0.is_free());
            for entity in found.map(|it| it.0.id.entity).collect::<Vec<_>>() {
                self.wake(entity);
                let around = self.pieces_of(entity);
                areas.extend(around.map(|it| (surroundings(&it, &self.pose(&it)), false)));
            }
        }
    }

    fn surroundings_of(&self, roamer: &Roamer) -> Rect {
        surroundings(&self.piece(roamer.id), &roamer.pose)
    }

    /// Whether a walker or a free body in this place can be frozen without the player noticing
    /// later.
    fn can_wait(&self, piece: &PieceRef, place: Rect) -> bool {
        let (area, is_walker) = (place.grown(TOUCHING), piece.gait().is_some());
        let is_on_a_belt = || {
            let (mut found, floors) = (false, [Role::Solid, Role::OneWay]);
            (self.cells).visit(area, &floors, |it| found |= it.material.conveyor != 0.0);
            found
        };
        let stirs = |it: PieceRef| it.parts.push() != Vector::zeros() || !it.is_fixed();
        let is_near_a_plate = || match is_walker {
            true => plate_floors::of(self).touching(area).next().is_some(),
            false => {
                (self.scheduled(Filing::Cued, area)).any(|it| it.parts.cues.contains(&Cue::Weight))
            }
        };
        place.size().max() < BLOCK
            && !matches!(piece.movement, Movement::Swing { start, .. } if start.y < 0.0)
            && (self.original(piece.id.entity))
                .is_some_and(|it| it.circuit.is_none() || it.parts.habits.flies)
            && self.scheduled(Filing::Blocking, area).next().is_none()
            && !(self.scheduled(Filing::Medium, area)).any(|it| it.parts.is_field() && stirs(it))
            && !is_on_a_belt()
            && !(self.prepared.has.cue(Cue::Weight) && is_near_a_plate())
    }

    fn stop_far_things(&mut self, sight: Rect) {
        let awake = &self.roamers.awake;
        let extent = |it: &Roamer| self.piece(it.id).extent(&it.pose);
        let can_stop = |it: &Roamer| {
            !extent(it).touches(sight)
                && (it.is_calm || it.only_trembles())
                && self.can_wait(&self.piece(it.id), extent(it))
        };
        let mut stops: Vec<bool> = awake.iter().map(can_stop).collect();
        if !stops.contains(&true) {
            return;
        }
        // A roamer that stays awake keeps its neighbours awake, if it would wake them again at
        // once.
        let (stopping, mut staying): (Vec<_>, Vec<_>) = (0..awake.len()).partition(|&it| stops[it]);
        let stopping: RectIndex<usize> = stopping
            .iter()
            .map(|&it| (extent(&awake[it]), it))
            .collect();
        while let Some(place) = staying.pop() {
            let own = &awake[place];
            let near = stopping.touching(self.surroundings_of(own)).copied();
            let near = near.filter(|&it| !awake[it].is_walker || !(own.is_walker || own.is_calm));
            // A bridge wakes and stops as one, and its planks are neighbours in the list.
            let planks = [place.wrapping_sub(1), place + 1].into_iter();
            let planks = planks.filter(|&it| {
                awake
                    .get(it)
                    .is_some_and(|it| it.id.entity == own.id.entity)
            });
            staying.extend(
                near.chain(planks)
                    .filter(|&it| std::mem::take(&mut stops[it])),
            );
        }
        let stopped = awake.iter().zip(stops).filter(|it| it.1).map(|it| *it.0);
        for Roamer { id, is_walker, .. } in stopped.rev().collect::<Vec<_>>() {
            let rest = self.piece(id).rest.centre();
            self.roamers.stop(id, rest, is_walker, true);
            self.revision += 1;
        }
    }

    fn find_areas(&mut self, first: Rect) {
        if self.prepared.has.platforms {
            let others = self.roamers.awake.iter().map(|it| self.surroundings_of(it));
            let mut areas: Vec<Rect> = [first].into_iter().chain(others).map(rounded_out).collect();
            areas.dedup_by(|next, kept| kept.holds(*next));
            if areas != self.areas || self.flying().any(|it| it.blocks()) {
                (self.areas, self.revision) = (areas, self.revision + 1);
            }
        }
    }
}
