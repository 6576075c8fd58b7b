//! The bodies of the walkers that are awake, on any backend.

use super::entity::PieceId;
use super::gait::Gait;
use super::pose::Pose;
use super::steering::{Heading, Legs, Reach};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

#[derive(Clone)]
pub(super) struct Walker<B> {
    id: PieceId,
    gait: Gait,
    reach: Reach,
    /// Where its definition has its soles.
    foot: Point,
    pub body: B,
    pub heading: Heading,
}

/// In the order of their ids.
#[derive(Clone)]
pub(super) struct Walkers<B>(pub Vec<Walker<B>>);

impl<B> Default for Walkers<B> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<B> Walkers<B> {
    /// Takes the bodies from those that have gone or stopped, and gives one to each that has woken,
    /// at the nearest spot where it fits. `tuning` is the player's.
    pub fn catch_up(&mut self, legs: &mut impl Legs<Body = B>, tuning: &Tuning) {
        let roamers = &legs.level().roamers;
        let gone = self.0.extract_if(.., |it| roamers.get(it.id).is_none());
        (gone.collect::<Vec<_>>().into_iter()).for_each(|it| legs.remove(it.body));
        for index in 0..legs.level().roamers.awake.len() {
            let (level, roamer) = (legs.level(), legs.level().roamers.awake[index]);
            let (id, pose) = (roamer.id, roamer.pose);
            let place = self.0.binary_search_by_key(&id, |it| it.id);
            let (Err(place), true) = (place, roamer.is_walker) else {
                continue;
            };
            let piece = level.piece(id);
            let Some(&gait) = piece.gait().filter(|it| !it.habits.flies) else {
                continue;
            };
            let (foot, tuning) = (piece.rest.foot(), gait.tuning(tuning));
            let soles = level.nearest_free(legs.shape(&tuning), foot + pose.shift);
            let mut body = legs.add(&tuning, soles, Vector::y() * pose.velocity.y);
            let kick = legs.level_mut().roamers.take_kick(id);
            legs.push(&mut body, kick);
            let mut walker = Walker {
                id,
                gait,
                reach: Reach::of(&tuning),
                foot,
                body,
                heading: Heading::facing(pose.mirrored),
            };
            walker.steer(legs);
            self.0.insert(place, walker);
        }
    }

    /// Ends a tick.
    pub fn steer(&mut self, legs: &mut impl Legs<Body = B>) {
        self.0.iter_mut().for_each(|walker| walker.steer(legs));
    }

    pub fn clear(&mut self, legs: &mut impl Legs<Body = B>) {
        self.0.drain(..).for_each(|it| legs.remove(it.body));
    }
}

impl<B> Walker<B> {
    /// Chooses where to go next, and tells the level where it is.
    fn steer(&mut self, legs: &mut impl Legs<Body = B>) {
        self.heading = self.gait.steer(legs, &self.body, self.reach, self.heading);
        let motion = *legs.state(&self.body).0;
        let pose = Pose {
            turn: self.gait.turn_at(legs.level().tick),
            velocity: motion.free_velocity(),
            mirrored: self.heading.is_right,
            ..Pose::shifted(motion.position - self.foot)
        };
        let is_calm = motion.footing().is_some();
        (legs.level_mut().roamers).report(self.id, pose, is_calm, motion.crushed);
    }
}
