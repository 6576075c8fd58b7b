//! The contact hooks: which contacts the solver gets, and the friction at each.

use rapier2d::prelude::{
    self as rapier, ActiveHooks, Collider, ColliderHandle, ContactModificationContext,
    ModifiableManifold, PairFilterContext, PhysicsHooks, SolverContact, SolverFlags,
};

use super::colliders::TORSO_FRICTION;
use super::environment::Environment;
use super::frame::{WorldFrame, narrow, widen};
use super::outline;
use super::state::{Character, Plan};
use super::surface::{self, Surface};
use super::touch::LimbTouch;
use crate::controller::UP;
use crate::geometry::Vector;
use crate::material::Material;

/// How far apart two shapes may be and have a contact when nothing is predicted, in px.
/// It is rapier's default, if a tile is a metre.
const UNPREDICTED: f64 = 1.28;

/// A body no deeper than this in a one-way platform rests on it, in px.
const RESTING_DEPTH: f64 = 4.0;

/// The most pull that standing feet hold against on rock, as a multiple of the body's weight.
/// Their friction is there to stand on slopes with, and would anchor the body against any rope,
/// or drag it round the arc of a catapult.
const FIRMEST_HOLD: f64 = 2.0;

/// A contact manifold's pair of colliders, seen from `own`. `collider` and `surface` belong to
/// `other`.
pub(super) struct HookPair<'a> {
    frame: &'a WorldFrame,
    own: ColliderHandle,
    other: ColliderHandle,
    collider: &'a Collider,
    surface: Option<&'a Surface>,
    /// The part of the other that the manifold is for.
    subshape: u32,
    /// What that part is made of, if it is one of the live edges.
    live_material: Option<Material>,
    /// 1 if the manifold's normal points away from the other, else -1.
    outward: f32,
}

impl<'a> HookPair<'a> {
    /// As `own` sees it, which must be one of the two.
    pub fn new(
        environment: &'a Environment,
        context: &ContactModificationContext<'a>,
        own: ColliderHandle,
    ) -> Option<Self> {
        let manifold = context.rigid()?.manifold;
        let (other, subshape, outward) = match own == context.collider2 {
            true => (context.collider1, manifold.subshape1, 1.0),
            false => (context.collider2, manifold.subshape2, -1.0),
        };
        let (shape, side) = (context.colliders[other].shape(), usize::from(outward < 0.0));
        let live = environment.live_edges.touched(shape, manifold, side);
        Some(Self {
            live_material: live.and_then(|edge| edge.material),
            frame: &environment.frame,
            own,
            other,
            collider: &context.colliders[other],
            surface: environment.surfaces.get(other),
            subshape,
            outward,
        })
    }

    pub fn is_one_way(&self) -> bool {
        self.surface.is_some_and(|surface| surface.one_way)
    }

    fn material(&self) -> Material {
        (self.live_material).unwrap_or_else(|| {
            surface::material(self.frame, self.collider, self.surface, self.subshape)
        })
    }

    /// The contacts' normal away from the other, in the tuning's frame.
    fn normal(&self, contacts: &ModifiableManifold) -> Vector {
        (self.frame).direction_to_pixels(widen(*contacts.normal * self.outward))
    }

    /// Up, as a manifold's normal.
    pub fn up(&self) -> rapier::Vector {
        narrow(self.frame.direction_to_world(UP)) * self.outward
    }

    /// Drops the contacts that would not be near even after closing by this much.
    pub fn forget_far(
        &self,
        contacts: &mut ModifiableManifold,
        closing: impl Fn(&SolverContact) -> f32,
    ) {
        let furthest = self.frame.length_to_world(UNPREDICTED);
        (contacts.solver_contacts).retain(|it| it.dist - closing(it).max(0.0) < furthest);
    }

    /// Drops the contacts unless they are of something that rests on the other's top.
    fn keep_if_above(&self, contacts: &mut ModifiableManifold) {
        let deepest = -self.frame.length_to_world(RESTING_DEPTH);
        let is_shallow = contacts.solver_contacts.iter().all(|it| it.dist > deepest);
        if !(self.normal(contacts).y < -0.5 && is_shallow) {
            contacts.solver_contacts.clear();
        }
    }

    /// Replaces rapier's contacts with ours.
    fn overrule(&self, contacts: &mut ModifiableManifold, touch: Option<LimbTouch>) {
        contacts.solver_contacts.clear();
        // A solver contact keeps its impulse in one of the manifold's points, so there must be one.
        let Some(touch) = touch.filter(|_| !contacts.manifold.points.is_empty()) else {
            return;
        };
        let point = self.frame.to_world(touch.point);
        *contacts.normal = narrow(self.frame.direction_to_world(touch.normal)) * self.outward;
        contacts.solver_contacts.push(SolverContact {
            anchor1: point,
            anchor2: point,
            dist: self.frame.length_to_world(touch.gap),
            tangent_velocity: rapier::Vector::ZERO,
            contact_id: [0],
        });
    }

    /// Applies the other's surface to a body that is no character.
    fn meet_surface(&self, contacts: &mut ModifiableManifold, own: &Collider) {
        if self.surface.is_some_and(|surface| surface.seamless) {
            // A crate slides over the joints between planks.
            let up = self.collider.rotation() * rapier::Vector::Y;
            if contacts.normal.dot(up).abs() < 0.7 {
                contacts.solver_contacts.clear();
            }
        } else if self.is_one_way() {
            self.keep_if_above(contacts);
        }
        let material = self.material();
        let friction = material.friction * f64::from(self.frame.units.friction);
        *contacts.friction = (f64::from(own.friction()) * friction).sqrt() as f32;
        *contacts.restitution = (own.restitution() + material.bounce as f32) / 2.0;
        if material.conveyor != 0.0 {
            // rapier takes it as the velocity of the second collider against the first.
            let belt = material.conveyed(self.normal(contacts));
            let belt = self.frame.vector_to_world(belt) * self.outward;
            (contacts.solver_contacts.iter_mut()).for_each(|it| it.tangent_velocity = belt);
        }
    }
}

/// The characters' physics hooks, which then call the program's own hooks, `theirs`.
pub(super) struct Hooks<'a> {
    pub environment: &'a Environment,
    pub characters: &'a [Character],
    pub theirs: &'a dyn PhysicsHooks,
}

impl Hooks<'_> {
    /// The character whose torso or feet this is.
    fn character(&self, handle: ColliderHandle) -> Option<&Character> {
        Some(&self.characters[*self.environment.limbs.get(&handle)?])
    }

    /// Gives a character its contact with a collider, and the friction there.
    fn meet(
        &self,
        character: &Character,
        pair: &HookPair,
        context: &mut ContactModificationContext,
    ) {
        let (bodies, colliders) = (context.bodies, context.colliders);
        let other = || pair.collider.parent().map(|it| &bodies[it]);
        let Some(contacts) = context.rigid_mut() else {
            return;
        };
        let on_torso = pair.own == character.colliders.torso;
        let is_ours = character.nearby.knows(pair.other).is_some_and(|is_whole| {
            is_whole
                || (self.environment.is_as_shaped(pair.other, pair.collider)
                    && outline::is_straight(pair.collider.shape(), pair.subshape))
        });
        let ours = (character.contacts.iter())
            .filter(|it| {
                (it.collider, it.subshape, it.on_torso) == (pair.other, pair.subshape, on_torso)
            })
            .min_by(|a, b| a.order.total_cmp(&b.order));
        if is_ours {
            pair.overrule(contacts, ours.map(|it| it.touch));
        } else {
            // The skin is there to find contacts, and is not part of the body.
            let (own, body) = (&colliders[pair.own], &bodies[character.colliders.body]);
            let spare = own.contact_skin() - self.environment.solid_skin(pair.own, own);
            (contacts.solver_contacts.iter_mut()).for_each(|it| it.dist += spare);
            let way = *contacts.normal * pair.outward * self.tick_of(character);
            pair.forget_far(contacts, |contact| {
                let coming = other().map(|it| it.velocity_at_point(contact.anchor1));
                (coming.unwrap_or_default() - body.linvel()).dot(way)
            });
            if pair.is_one_way() {
                pair.keep_if_above(contacts);
            }
        }
        let Some(plan) = character
            .plan
            .as_ref()
            .filter(|_| !contacts.solver_contacts.is_empty())
        else {
            return;
        };
        if !character.tuning.predict_contacts {
            pair.forget_far(contacts, |_| 0.0);
        }
        let normal = pair.normal(contacts);
        let is_floor = character.limbs.slope.is_walkable(normal);
        if is_floor && plan.lands_softly && other().is_some_and(|it| it.is_dynamic()) {
            contacts.solver_contacts.clear();
        }
        let grips = is_floor && ours.map_or(!on_torso, |it| it.grips);
        *contacts.friction =
            friction(character, plan, pair.material(), normal, grips, on_torso) as f32;
    }

    fn tick_of(&self, character: &Character) -> f32 {
        character
            .plan
            .as_ref()
            .map_or(0.0, |plan| plan.intent.tick as f32)
    }
}

/// The friction between a limb and a surface with this normal.
fn friction(
    character: &Character,
    plan: &Plan,
    surface: Material,
    normal: Vector,
    grips: bool,
    on_torso: bool,
) -> f64 {
    let (tuning, feet) = (&character.tuning, plan.intent.friction(&character.tuning));
    let own = match (grips, tuning.slick_walls, on_torso) {
        (true, ..) | (false, false, false) => feet,
        (false, false, true) => TORSO_FRICTION.into(),
        (false, true, _) => 0.0,
    };
    let combined = (own * surface.friction).sqrt();
    match grips && plan.intent.standing && (plan.is_pulled || plan.stride.is_catapulted()) {
        true => combined.min((normal.x / normal.y).abs() + FIRMEST_HOLD * surface.friction),
        false => combined,
    }
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let (first, second) = (context.collider1, context.collider2);
        let mut is_theirs = false;
        for (own, other) in [(first, second), (second, first)] {
            if let Some(character) = self.character(own) {
                if has_no_use_for(character, context, own, other) {
                    return None;
                }
            } else if !context.colliders[own].active_hooks().is_empty() {
                let is_ladder =
                    (self.environment.surfaces.get(own)).is_some_and(|it| it.ladder_top);
                if is_ladder && self.character(other).is_none() {
                    return None;
                }
                let theirs = self.environment.their_hooks(own, &context.colliders[own]);
                is_theirs |= theirs.contains(ActiveHooks::FILTER_CONTACT_PAIRS);
            }
        }
        match is_theirs {
            true => self.theirs.filter_contact_pair(context),
            false => Some(SolverFlags::default()),
        }
    }

    fn filter_intersection_pair(&self, context: &PairFilterContext) -> bool {
        self.theirs.filter_intersection_pair(context)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let (colliders, handles) = (context.colliders, [context.collider2, context.collider1]);
        let characters = handles.map(|it| self.character(it));
        let mut is_theirs = false;
        for (side, own) in handles.into_iter().enumerate() {
            if characters[side].is_none() {
                let theirs = self.environment.their_hooks(own, &colliders[own]);
                is_theirs |= theirs.contains(ActiveHooks::MODIFY_SOLVER_CONTACTS);
                if characters[1 - side].is_some() {
                    continue;
                }
            }
            let Some(pair) = HookPair::new(self.environment, context, own) else {
                continue;
            };
            if let Some(character) = characters[side] {
                self.meet(character, &pair, context);
            } else if pair.surface.is_some_and(|it| !it.hooks().is_empty())
                && let Some(contacts) = context.rigid_mut()
            {
                pair.meet_surface(contacts, &colliders[own]);
            }
        }
        if is_theirs {
            self.theirs.modify_solver_contacts(context);
        }
    }
}

/// Whether rapier can be spared looking for contacts between a limb and a collider that is not free.
fn has_no_use_for(
    character: &Character,
    context: &PairFilterContext,
    own: ColliderHandle,
    other: ColliderHandle,
) -> bool {
    let on_torso = own == character.colliders.torso;
    let mut contacts = character.contacts.iter();
    let is_apart = character.nearby.knows(other) == Some(true)
        && !contacts.any(|it| (it.collider, it.on_torso) == (other, on_torso));
    // rapier's continuous collision pass ignores the contact hook, and so would stop jumps at
    // one-ways. That pass is the caller exactly when the body's next position differs from its
    // position.
    let body = || &context.bodies[character.colliders.body];
    let is_swept = || body().next_position() != body().position();
    let parent = || context.colliders[other].parent();
    (is_apart || is_swept()) && parent().is_none_or(|it| !context.bodies[it].is_dynamic())
}
