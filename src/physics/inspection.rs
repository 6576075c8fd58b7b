//! What the physics sees, for the overlay.

use super::world::RapierWorld;
use crate::body::BodyShape;
use crate::character::{Colliders, widen};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inspection {
    /// Closed outlines of the body's colliders.
    pub body: Vec<Vec<Point>>,
    /// The closed outline of the ground sensor or probe.
    pub sensor: Vec<Point>,
    pub contacts: Vec<Contact>,
    /// The feet's friction, on the backends that have one.
    pub friction: Option<f64>,
}

/// A place where the body touches something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub point: Point,
    pub normal: Vector,
    /// The combined friction in use at this contact.
    pub friction: f64,
}

impl Inspection {
    /// The same in map pixels.
    pub fn scaled(mut self, scale: f64) -> Self {
        let outlines = self.body.iter_mut().flatten().chain(&mut self.sensor);
        let contacts = self.contacts.iter_mut().map(|contact| &mut contact.point);
        outlines.chain(contacts).for_each(|point| *point *= scale);
        self
    }
}

impl RapierWorld {
    pub fn inspect(&self, own: &Colliders, tuning: &Tuning, soles: Point) -> Inspection {
        let shape = BodyShape::round(tuning);
        Inspection {
            body: vec![shape.torso(soles).corners().to_vec(), shape.feet(soles)],
            sensor: shape.feet(soles + Vector::y() * tuning.sensor_depth),
            contacts: self.contacts(own),
            friction: Some(self.rapier.colliders[own.feet].friction().into()),
        }
    }

    /// The contacts that the solver had in the last step.
    fn contacts(&self, own: &Colliders) -> Vec<Contact> {
        let rapier = &self.rapier;
        let mut contacts = Vec::new();
        for own in own.solid() {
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
                            point: self.frame().to_pixels(point),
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
