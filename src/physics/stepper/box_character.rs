//! The player or an enemy on the stepper: a box that a controller drives.

use std::sync::Arc;

use super::box_body::BoxBody;
use super::obstacles::{Obstacles, Passing};
use crate::body::BodyShape;
use crate::controller::{
    CastHit, Controller, GRAZE, Input, Intent, Medium, MoveEvent, Senses, TICK, along, nearer_zero,
};
use crate::geometry::{Point, Vector};
use crate::map::Role;
use crate::physics::PieceId;
use crate::physics::slab::SLACK;
use crate::tuning::Tuning;

#[derive(Clone)]
pub(in crate::physics) struct BoxCharacter {
    pub body: BoxBody,
    pub controller: Controller,
}

impl BoxCharacter {
    pub fn new(tuning: &Tuning) -> Self {
        Self {
            body: BoxBody::new(BodyShape::stepped(tuning), Arc::new(*tuning), None),
            controller: Controller::default(),
        }
    }

    /// The first thing that the body would meet, and which piece that is. As on the engine, what
    /// it would only graze does not count.
    pub fn cast(
        &self,
        around: &Obstacles,
        from: Point,
        by: Vector,
    ) -> Option<(CastHit, Option<PieceId>)> {
        let hull = self.body.hull_at(from);
        let meeting = around.first(hull.shrunk(GRAZE), by, Passing::NOTHING)?;
        // A box's corner has shrunk further from a slope than a circle has.
        let is_round = meeting.normal.y < 0.0 && self.body.has_round_feet();
        let spared = GRAZE
            * if is_round {
                1.0
            } else {
                meeting.normal.abs().sum()
            };
        let fraction = (meeting.fraction + spared / meeting.normal.dot(&by)).clamp(0.0, 1.0);
        let point = meeting.point(hull.moved(by * fraction));
        let moves = meeting.piece.map(|piece| around.next_move(piece, point));
        let hit = CastHit {
            fraction,
            normal: meeting.normal,
            point,
            loose: meeting
                .piece
                .is_some_and(|it| around.crate_of(it).is_some()),
            smooth: meeting.slab.material.is_smooth(),
            velocity: moves.unwrap_or_default() / TICK,
            conveyed: meeting.slab.material.conveyed(meeting.normal),
        };
        Some((hit, meeting.piece))
    }

    pub fn decide(
        &mut self,
        around: &Obstacles,
        input: Input,
        medium: &Medium,
        events: &mut Vec<MoveEvent>,
    ) -> Intent {
        let (mut controller, body) = (self.controller, &self.body);
        let ridden = body.riding.zip(body.motion.ground);
        let senses = Senses {
            motion: &body.motion,
            tuning: &body.tuning,
            slope: body.slope,
            tick: TICK,
            cast: &|from, by| Some(self.cast(around, from, by)?.0),
            ladder_in: &|area| around.cells().ladder_in(area),
            hazard_in: &|area| around.cells().holds(Role::Hazard, area),
            medium,
            mover_velocity: ridden
                .map(|(piece, ground)| around.next_move(piece, ground.point) / TICK),
        };
        let intent = controller.decide(input, &senses, events);
        self.controller = controller;
        intent
    }

    /// Plays the tick, once the obstacles have made their move.
    pub fn carry_out(&mut self, around: &Obstacles, intent: &Intent, events: &mut Vec<MoveEvent>) {
        let body = &mut self.body;
        let passing = Passing {
            one_ways: intent.dropping,
            overtaking: match intent.dropping {
                true => body.riding,
                false => around.overtaking(body.hull().moved(intent.nudge)),
            },
            ..Passing::NOTHING
        };
        body.motion.position += intent.nudge;
        body.motion.knocked = None;
        let (before, was_going) = (body.motion.position, body.motion.reported_velocity());
        let is_on_crate = body.riding.is_some_and(|it| around.crate_of(it).is_some());
        let carried = body.ride(around, intent.walking);
        body.yield_to_pieces(around, Some(before));

        let (start, ground) = (body.motion.position, body.motion.ground);
        let fall = match intent.walking {
            true => intent.pull(&body.tuning),
            false => intent.fall_speed(&body.tuning),
        };
        body.motion.velocity = Vector::new(intent.velocity.x, fall);
        // The controller cannot foresee that a crate underfoot is about to be struck. A body that
        // was sliding that way already does not gain the crate's speed on top of its own.
        let jerk = ground.map_or(0.0, |it| carried.x / TICK - it.velocity.x);
        if is_on_crate && intent.walking && jerk.abs() > body.tuning.run_speed {
            body.motion.velocity.x -= nearer_zero(intent.velocity.x, jerk);
        }
        // A mover's push in the direction of the box's own move counts towards that move.
        let shoved = start - before - carried;
        body.move_x(around, shoved.x, ground.filter(|_| intent.walking), passing);
        let walked = body.motion.position - start;
        body.move_y(around, -shoved.y.min(0.0) - walked.y, passing);
        if !intent.dropping {
            body.rise_with_one_ways(around, before);
        }
        let moved = body.motion.position - before;
        let mut reach = body.slope.snap_reach(&body.tuning, intent, walked);
        let is_fast = walked.x.abs() > intent.sure_speed * TICK + SLACK;
        if let Some(ground) = ground.filter(|_| is_fast && !body.tuning.round_feet) {
            // A plain box moves level, so a fast slide has further to drop to stay on its slope.
            reach += along(ground.normal, walked.x).y.max(0.0);
        }
        body.land_on_the_way_up(around, moved, passing);
        body.probe(around, if intent.walking { reach } else { 0.0 }, passing);
        if let Some(knocked) = &mut body.motion.knocked {
            knocked.y = body.motion.velocity.y;
        }
        if let Some(ground) = body.motion.ground.filter(|_| body.has_round_feet()) {
            body.motion.velocity.y += along(ground.normal, body.motion.velocity.x).y;
        }
        body.motion.velocity.x += carried.x / TICK;
        body.motion.note_move(was_going, moved, TICK);
        (self.controller).observe(intent, &body.motion, &body.tuning, events);
    }
}
