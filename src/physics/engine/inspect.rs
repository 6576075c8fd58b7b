//! The engine's colliders and contacts, for the overlay.

use std::f64::consts::TAU;

use super::Engine;
use super::world::widen;
use crate::geometry::{Point, Rect, Vector};
use crate::physics::{Contact, Inspection};

/// Sides to a drawn circle.
const SIDES: u32 = 24;

impl Engine {
    pub fn inspect(&self) -> Inspection {
        let (soles, radius) = (self.motion.position, self.figure.radius);
        let circle = |centre: Point| {
            let angles = (0..SIDES).map(|i| TAU * f64::from(i) / f64::from(SIDES));
            let rim = |angle| centre + Vector::new(libm::cos(angle), libm::sin(angle)) * radius;
            angles.map(rim).collect()
        };
        let ankle = self.figure.ankle(soles);
        let torso = Rect {
            max: ankle + Vector::x() * radius,
            ..self.tuning.body_at(soles)
        };
        Inspection {
            body: vec![torso.corners().to_vec(), circle(ankle)],
            sensor: circle(ankle + Vector::y() * self.tuning.sensor_depth),
            contacts: self.contacts(),
            friction: Some(self.friction),
        }
    }

    /// The contacts that the solver had in the last step.
    fn contacts(&self) -> Vec<Contact> {
        let rapier = &self.world.rapier;
        let mut contacts = Vec::new();
        for own in [self.body.torso, self.body.feet] {
            for pair in rapier.narrow_phase.contact_pairs_with(own) {
                for data in pair.manifolds().iter().map(|manifold| &manifold.data) {
                    contacts.extend(data.solver_contacts.iter().map(|contact| {
                        let (first, second) =
                            data.solver_contact_world_points(contact, &rapier.bodies);
                        let (point, normal) = match pair.collider1 == own {
                            true => (first, -data.normal),
                            false => (second, data.normal),
                        };
                        Contact {
                            point: self.world.to_point(point),
                            normal: widen(normal),
                            friction: data.friction.into(),
                        }
                    }));
                }
            }
        }
        contacts
    }
}
