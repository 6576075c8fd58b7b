//! The contact hook: which contacts the solver gets, and the friction at each.

use rapier2d::prelude::{
    self as rapier, Collider, ColliderHandle, ContactModificationContext, ModifiableManifold,
    PairFilterContext, PhysicsHooks, SolverContact, SolverFlags,
};

use super::body::Body;
use super::figure::{Figure, Touch};
use super::ground::MergedShapes;
use super::surface::{self, Mark};
use super::world::{narrow, widen};
use crate::geometry::Vector;
use crate::map::Material;
use crate::physics::{Scenery, UP};
use crate::tuning::Tuning;

/// How far apart two shapes may be and have a contact when nothing is predicted, in px.
/// It is rapier's default for our length unit.
const UNPREDICTED: f32 = 1.28;

/// A crate no deeper than this in a one-way platform rests on it, in px.
const CRATE_DEPTH: f32 = 4.0;

/// A boundary that the player's move will meet, to stand in for rapier's nearest-point contact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    pub collider: ColliderHandle,
    pub subshape: u32,
    pub on_torso: bool,
    /// A manifold has one normal, so the least of these wins it.
    pub order: f64,
    pub touch: Touch,
}

pub(super) struct Hooks<'a> {
    pub scenery: &'a Scenery,
    pub tuning: &'a Tuning,
    pub figure: &'a Figure,
    pub body: Body,
    pub verdicts: &'a [Verdict],
    /// Where rapier's (0, 0) is.
    pub origin: Vector,
    /// The feet's friction for this tick.
    pub friction: f64,
    /// Whether the player passes every one-way platform.
    pub ghostly: bool,
}

impl Hooks<'_> {
    fn is_player(&self, collider: ColliderHandle) -> bool {
        collider == self.body.torso || collider == self.body.feet
    }

    fn material(&self, collider: &Collider, subshape: u32) -> Material {
        let chains = MergedShapes::chains(self.scenery, collider);
        chains.map_or(surface::material_of(collider), |chains| {
            chains.material(subshape)
        })
    }

    /// Puts the verdict in the place of rapier's contacts. `outward` turns a normal to rapier's way.
    fn overrule(&self, contacts: &mut ModifiableManifold, verdict: Option<&Verdict>, outward: f32) {
        contacts.solver_contacts.clear();
        // A solver contact keeps its impulse in one of the manifold's points, so there must be one.
        let Some(verdict) = verdict.filter(|_| !contacts.manifold.points.is_empty()) else {
            return;
        };
        let point = narrow(verdict.touch.point.coords - self.origin);
        *contacts.normal = narrow(verdict.touch.normal) * outward;
        contacts.solver_contacts.push(SolverContact {
            anchor1: point,
            anchor2: point,
            dist: verdict.touch.gap as f32,
            tangent_velocity: rapier::Vector::ZERO,
            contact_id: [0],
        });
    }

    fn player_contact(&self, contacts: &mut ModifiableManifold, own: ColliderHandle, other: &Side) {
        let (tuning, on_torso) = (self.tuning, own == self.body.torso);
        let verdict = (self.verdicts.iter())
            .filter(|it| {
                (it.collider, it.subshape, it.on_torso) == (other.handle, other.subshape, on_torso)
            })
            .min_by(|a, b| a.order.total_cmp(&b.order));
        let is_ours = match Mark::OneWay.is_on(other.collider) {
            true => tuning.one_way_filter,
            false => tuning.square_corners || verdict.is_some(),
        };
        if is_ours {
            self.overrule(contacts, verdict, other.outward);
        } else {
            for contact in contacts.solver_contacts.iter_mut() {
                contact.dist += self.body.skin;
            }
        }
        if !tuning.predict_contacts {
            contacts
                .solver_contacts
                .retain(|contact| contact.dist < UNPREDICTED);
        }

        let is_ground = self
            .figure
            .slope
            .is_walkable(widen(*contacts.normal * other.outward));
        let own_friction = match (on_torso, tuning.slick_walls) {
            (false, true) if is_ground => self.friction,
            (_, true) => 0.0,
            (false, false) => self.friction,
            (true, false) => super::body::TORSO_FRICTION.into(),
        };
        let surface = self.material(other.collider, other.subshape);
        *contacts.friction = (own_friction * surface.friction).sqrt() as f32;
    }

    fn crate_contact(&self, contacts: &mut ModifiableManifold, own: &Collider, other: &Side) {
        let normal = *contacts.normal * other.outward;
        if Mark::Seamless.is_on(other.collider) {
            // A crate slides over the joints between planks.
            let up = other.collider.rotation() * narrow(UP);
            if normal.dot(up).abs() < 0.7 {
                contacts.solver_contacts.clear();
            }
        } else if Mark::OneWay.is_on(other.collider) {
            let is_above = normal.y < -0.5;
            let rests = is_above
                && contacts
                    .solver_contacts
                    .iter()
                    .all(|it| it.dist > -CRATE_DEPTH);
            if !rests {
                contacts.solver_contacts.clear();
            }
        }
        let surface = self.material(other.collider, other.subshape);
        *contacts.friction = (f64::from(own.friction()) * surface.friction).sqrt() as f32;
        *contacts.restitution = (own.restitution() + surface.bounce as f32) / 2.0;
    }
}

/// The collider that the player or a crate is up against.
struct Side<'a> {
    handle: ColliderHandle,
    collider: &'a Collider,
    subshape: u32,
    /// 1 if the manifold's normal points away from it, else -1.
    outward: f32,
}

impl PhysicsHooks for Hooks<'_> {
    /// Only one-way platforms ask.
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let pair = [context.collider1, context.collider2];
        let passes = match pair.into_iter().any(|it| self.is_player(it)) {
            true => self.ghostly,
            false => pair
                .into_iter()
                .any(|it| Mark::LadderTop.is_on(&context.colliders[it])),
        };
        (!passes).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let (first, second, colliders) = (context.collider1, context.collider2, context.colliders);
        let Some(manifold) = context.rigid().map(|contacts| contacts.manifold) else {
            return;
        };
        let is_ground = |collider: &Collider| {
            let parent = collider.parent().map(|parent| &context.bodies[parent]);
            Mark::Seamless.is_on(collider) || parent.is_some_and(|body| body.is_fixed())
        };
        let (own, handle, subshape, outward) =
            match self.is_player(second) || is_ground(&colliders[first]) {
                true => (second, first, manifold.subshape1, 1.0),
                false => (first, second, manifold.subshape2, -1.0),
            };
        let other = Side {
            handle,
            collider: &colliders[handle],
            subshape,
            outward,
        };
        let Some(contacts) = context.rigid_mut() else {
            return;
        };
        if !self.is_player(own) {
            return self.crate_contact(contacts, &colliders[own], &other);
        }
        self.player_contact(contacts, own, &other);
        if Mark::OneWay.is_on(other.collider) && !self.tuning.one_way_filter {
            let steepest = self.tuning.max_slope.to_radians() as f32;
            context.update_as_oneway_platform(narrow(UP) * outward, steepest);
        }
    }
}
