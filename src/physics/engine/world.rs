//! rapier's world as a value that can be cloned, and the one place where its `f32` meets our `f64`.

use rapier2d::prelude as rapier;
use rapier2d::prelude::{ColliderHandle, PhysicsHooks, PhysicsWorld, RigidBody};

use crate::geometry::{Point, Vector};
use crate::physics::TICK;
use crate::tuning::Tuning;

/// rapier's tolerances are for things about a metre long. A tile is our metre.
const PIXELS_A_METRE: f32 = 64.0;

/// How far the player may get from the world's origin before the origin follows, in px.
/// Within it, `f32` resolves a thousandth of a pixel.
const WANDER: f64 = 8192.0;

pub(super) struct World {
    pub rapier: PhysicsWorld,
    /// Where rapier's (0, 0) is. Always a round number, so that moving it loses nothing.
    pub origin: Vector,
}

impl Clone for World {
    fn clone(&self) -> Self {
        let from = &self.rapier;
        // The pipelines hold only scratch space, and there are no multibodies or soft bodies.
        let rapier = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            impulse_joints: from.impulse_joints.clone(),
            ..PhysicsWorld::default()
        };
        Self { rapier, ..*self }
    }
}

pub(super) fn narrow(vector: Vector) -> rapier::Vector {
    rapier::Vector::new(vector.x as f32, vector.y as f32)
}

pub(super) fn widen(vector: rapier::Vector) -> Vector {
    Vector::new(vector.x.into(), vector.y.into())
}

/// A nearby point whose coordinates `f32` holds exactly.
pub(super) fn round_point(near: Point) -> Vector {
    near.coords.map(|value| (value / 1024.0).round() * 1024.0)
}

impl World {
    pub fn new(tuning: &Tuning, near: Point) -> Self {
        let mut rapier = PhysicsWorld {
            gravity: narrow(Vector::y() * tuning.gravity),
            ..PhysicsWorld::default()
        };
        let parameters = &mut rapier.integration_parameters;
        parameters.dt = TICK as f32;
        parameters.length_unit = PIXELS_A_METRE;
        parameters.warmstart_joints = true;
        if tuning.predict_contacts {
            // The sweep that runs after the solver knows nothing of the contact hook, so it
            // would stop jumps at one-way platforms. Predicted contacts do its job.
            parameters.max_ccd_substeps = 0;
        }
        if tuning.stiff_contacts {
            parameters.static_contact_softness = rapier::SpringCoefficients::new(1000.0, 1.0);
            parameters.contact_softness = rapier::SpringCoefficients::new(60.0, 5.0);
            // Otherwise friction comes a substep late, and a body that lands on a slope skids.
            parameters.friction_in_bias_pass = true;
        }
        Self {
            rapier,
            origin: round_point(near),
        }
    }

    pub fn to_local(&self, point: Point) -> rapier::Vector {
        narrow(point.coords - self.origin)
    }

    pub fn to_point(&self, local: rapier::Vector) -> Point {
        Point::from(widen(local) + self.origin)
    }

    pub fn position(&self, body: &RigidBody) -> Point {
        self.to_point(body.translation())
    }

    /// The share of a tick's gravity that shows in that tick's movement.
    ///
    /// rapier adds gravity in substeps, so it is 5/8 with four of them. In the stepper it is 1.
    pub fn gravity_share(&self) -> f64 {
        let substeps = self.rapier.integration_parameters.num_solver_iterations as f64;
        (substeps + 1.0) / (2.0 * substeps)
    }

    /// The colliders that have a contact with this one, each with the normal towards it.
    pub fn touching(&self, own: ColliderHandle) -> impl Iterator<Item = (ColliderHandle, Vector)> {
        let pairs = self.rapier.narrow_phase.contact_pairs_with(own);
        pairs.filter_map(move |pair| {
            let mut manifolds = pair.manifolds().iter().map(|manifold| &manifold.data);
            let normal = widen(
                manifolds
                    .find(|data| !data.solver_contacts.is_empty())?
                    .normal,
            );
            Some(match pair.collider1 == own {
                true => (pair.collider2, normal),
                false => (pair.collider1, -normal),
            })
        })
    }

    pub fn is_mover(&self, collider: ColliderHandle) -> bool {
        let parent = self.rapier.colliders[collider].parent();
        parent.is_some_and(|body| self.rapier.bodies[body].is_kinematic())
    }

    pub fn step(&mut self, hooks: &dyn PhysicsHooks) {
        self.rapier.step_with_events(hooks, &());
    }

    /// Makes queries see bodies that were added or put somewhere. No time passes.
    pub fn refresh(&mut self, hooks: &dyn PhysicsHooks) {
        self.rapier.integration_parameters.dt = 0.0;
        self.step(hooks);
        // A step of no length can return with the broad phase's tree still lent to the pipeline's
        // optimiser, where neither a query nor a clone finds it. The next step takes it back.
        if self.rapier.query_pipeline().bvh.is_empty() {
            self.step(hooks);
        }
        self.rapier.integration_parameters.dt = TICK as f32;
    }

    /// Moves the origin to the player if they have wandered far from it. Says whether it did.
    pub fn follow(&mut self, player: Point) -> bool {
        if (player.coords - self.origin).amax() < WANDER {
            return false;
        }
        let origin = round_point(player);
        let shift = narrow(self.origin - origin);
        for (_, body) in self.rapier.bodies.iter_mut() {
            body.set_translation(body.translation() + shift, false);
        }
        self.origin = origin;
        true
    }
}
