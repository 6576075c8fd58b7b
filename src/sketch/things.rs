//! Adds things to a sketch.

use std::collections::BTreeSet;

use super::{Sketch, polygon};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Body, Form, Moves, Rig, Role, Shape, Spin, Thing, Track};

impl Sketch {
    pub fn thing(mut self, role: Role, rect: Rect) -> Self {
        self.things
            .push(Thing::new(role, vec![Shape::rectangle(role, rect)]));
        self
    }

    pub fn shaped_crate(mut self, corners: &[(f64, f64)]) -> Self {
        (self.things).push(Thing::new(Role::Crate, vec![polygon(Role::Crate, corners)]));
        self
    }

    /// Adds a crate that is the ellipse in a rectangle.
    pub fn ball(mut self, rect: Rect) -> Self {
        let angles = (0..24).map(|i| std::f64::consts::TAU * f64::from(i) / 24.0);
        let out =
            |angle| Vector::new(libm::cos(angle), libm::sin(angle)).component_mul(&rect.size());
        let shape = Shape {
            form: Form::Ellipse,
            points: angles
                .map(|angle| rect.centre() + out(angle) / 2.0)
                .collect(),
            ..Shape::rectangle(Role::Crate, rect)
        };
        self.things.push(Thing::new(Role::Crate, vec![shape]));
        self
    }

    /// Sets the density of the thing last added.
    pub fn density(self, density: f64) -> Self {
        self.with(|thing| {
            if let Moves::Free { density: own, .. } = &mut thing.parts.moves {
                *own = density;
            }
        })
    }

    /// Sets how fast the enemy last added walks.
    #[cfg(test)]
    pub fn speed(self, speed: f64) -> Self {
        self.with(|thing| thing.parts.moves = Moves::Walks { speed: Some(speed) })
    }

    #[cfg(test)]
    pub fn spiky(self) -> Self {
        self.with(|thing| thing.parts.act = crate::map::Act::Fight { spiky: true })
    }

    /// Sets how long the lever last added stays on.
    #[cfg(test)]
    pub fn time(self, time: f64) -> Self {
        self.with(|thing| thing.parts.act = crate::map::Act::Latch { time: Some(time) })
    }

    /// Adds a swing that starts `angle` degrees to the right.
    pub fn swing(self, seat: Rect, angle: f64) -> Self {
        let (length, density) = (None, 1.0);
        let rig = Rig::Swing { length, angle };
        (self.thing(Role::Swing, seat))
            .with(|swing| swing.parts.moves = Moves::Free { rig, density })
    }

    /// Adds a mover that goes to `by` from where it is and back.
    pub fn mover(self, rect: Rect, by: (f64, f64), speed: f64) -> Self {
        self.shaped_mover(&rect.corners().map(|point| (point.x, point.y)), by, speed)
    }

    pub fn shaped_mover(mut self, corners: &[(f64, f64)], by: (f64, f64), speed: f64) -> Self {
        (self.things).push(Thing::new(Role::Mover, vec![polygon(Role::Mover, corners)]));
        self.path(by, speed)
    }

    /// Changes the thing last added.
    pub fn with(mut self, change: impl FnOnce(&mut Thing)) -> Self {
        self.things.last_mut().map(change);
        self
    }

    /// Sends the thing last added to `by` from where it is and back.
    pub fn path(self, by: (f64, f64), speed: f64) -> Self {
        let track = Track {
            points: vec![Point::origin(), Point::new(by.0, by.1)],
            closed: false,
            speed,
        };
        self.with(|thing| thing.track = Some(track))
    }

    /// Turns the thing last added, at so many degrees a second.
    pub fn spin(self, rate: f64) -> Self {
        self.with(|thing| {
            let about = thing.bounds.centre();
            thing.spin = Some(Spin { about, rate });
        })
    }

    /// Makes the thing last added turn on these things, by the order in which they were added.
    pub fn target(mut self, things: &[usize]) -> Self {
        let circuit = self.circuits.len();
        self.circuits
            .push(Vec::from_iter(BTreeSet::from_iter(things.iter().copied())));
        self.with(|thing| thing.circuit = Some(circuit))
    }

    pub fn wind(self, rect: Rect, push: (f64, f64)) -> Self {
        (self.thing(Role::Wind, rect))
            .with(|wind| wind.parts.body = Body::Wind(Vector::new(push.0, push.1)))
    }

    /// Adds a block of terrain whose top moves.
    pub fn conveyor(mut self, rect: Rect, speed: f64) -> Self {
        let mut belt = Shape::rectangle(Role::Solid, rect);
        belt.material.conveyor = speed;
        self.loose.push(belt);
        self
    }
}
