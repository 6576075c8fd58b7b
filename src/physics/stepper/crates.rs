//! Where the stepper's crates are. Each is a box that never turns.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::box_body::BoxBody;
use crate::body::BodyShape;
use crate::controller::LANDING_GAP;
use crate::geometry::{Rect, RectIndex, Vector};
use crate::physics::slab::Slab;
use crate::physics::{PieceId, PieceRef, Pose};
use crate::tuning::Tuning;

#[derive(Clone)]
pub(super) struct Crate {
    /// The box around it, which is what the terrain and the other crates meet.
    pub body: BoxBody,
    /// Its own outline, which is what the player and the enemies meet, with its foot at the origin.
    profile: Arc<[Slab]>,
    /// Its pose with its foot at the origin. It keeps the turn that it had when the stepper took over.
    rest: Pose,
    pub friction: f64,
    /// How far it has gone in the latest tick.
    pub moved: Vector,
}

impl Crate {
    pub fn new(piece: &PieceRef, pose: &Pose, tuning: &Arc<Tuning>) -> Self {
        let slabs = piece.solid_slabs(pose);
        let bounds = slabs.iter().map(Slab::bounds).reduce(Rect::union);
        let bounds = bounds.unwrap_or(piece.rest.moved(pose.shift));
        let (foot, size) = (bounds.foot(), bounds.size());
        let mut body = BoxBody::new(
            BodyShape { size, radius: 0.0 },
            tuning.clone(),
            Some(piece.id),
        );
        (body.motion.position, body.motion.velocity) = (foot, pose.velocity);
        Self {
            body,
            profile: slabs.iter().map(|it| it.moved(-foot.coords)).collect(),
            rest: Pose {
                turn: pose.turn,
                ..Pose::shifted(pose.shift - foot.coords)
            },
            friction: slabs.first().map_or(1.0, |slab| slab.material.friction),
            moved: Vector::zeros(),
        }
    }

    pub fn bounds(&self) -> Rect {
        self.body.hull().rect
    }

    pub fn pose(&self) -> Pose {
        Pose {
            shift: self.rest.shift + self.body.motion.position.coords,
            velocity: self.body.motion.velocity,
            ..self.rest
        }
    }

    /// Its own outline, or with `as_box`, the box around that.
    pub fn slabs(&self, as_box: bool) -> impl Iterator<Item = Slab> {
        let whole = self.profile.first().filter(|_| as_box).map(|first| Slab {
            material: first.material,
            ..Slab::block(self.bounds())
        });
        let own = self.profile.iter().filter(move |_| !as_box);
        let foot = self.body.motion.position.coords;
        own.map(move |slab| slab.moved(foot)).chain(whole)
    }
}

#[derive(Clone, Default)]
pub(super) struct Crates {
    /// In the order of their pieces.
    each: Vec<Crate>,
    by_area: RectIndex<PieceId>,
    /// The pieces of those that may move in the next tick. The rest cost nothing.
    pub awake: BTreeSet<PieceId>,
}

impl Crates {
    /// Adds a crate, awake.
    pub fn insert(&mut self, piece: PieceId, new: Crate) {
        let place = self.each.partition_point(|it| it.body.piece < Some(piece));
        self.by_area.insert(new.bounds(), piece);
        self.each.insert(place, new);
        self.awake.insert(piece);
    }

    pub fn remove(&mut self, piece: PieceId) {
        if let Some(place) = self.place_of(piece) {
            self.by_area.remove(self.each.remove(place).bounds(), piece);
            self.awake.remove(&piece);
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = PieceId> {
        self.each.iter().filter_map(|it| it.body.piece)
    }

    pub fn is_empty(&self) -> bool {
        self.each.is_empty()
    }

    fn place_of(&self, piece: PieceId) -> Option<usize> {
        let found = (self.each).binary_search_by_key(&Some(piece), |it| it.body.piece);
        found.ok()
    }

    pub fn get(&self, piece: PieceId) -> Option<&Crate> {
        Some(&self.each[self.place_of(piece)?])
    }

    /// The crates that reach into an area, each with its piece.
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = (PieceId, &Crate)> {
        (self.by_area.touching(area)).filter_map(|&piece| Some((piece, self.get(piece)?)))
    }

    /// Stores a changed crate. If it has moved, that wakes it and those that it touched, which are returned.
    pub fn put(&mut self, piece: PieceId, new: Crate) -> Vec<PieceId> {
        let place = self.place_of(piece).expect("only a crate is stored");
        let (from, to) = (self.each[place].bounds(), new.bounds());
        self.each[place] = new;
        if from == to {
            return Vec::new();
        }
        let touched = self.by_area.touching(from.grown(LANDING_GAP));
        let woken = touched
            .copied()
            .filter(|it| self.awake.insert(*it))
            .collect();
        self.by_area.remove(from, piece);
        self.by_area.insert(to, piece);
        woken
    }
}
