//! The parts of a rapier world that the characters need, whoever holds them.

use rapier2d::prelude::{
    self as rapier, BroadPhaseBvh, ColliderHandle, ColliderSet, ContactManifold, ImpulseJointSet,
    IntegrationParameters, IslandManager, NarrowPhase, PhysicsWorld, RigidBodySet,
};

/// A world that is kept in separate sets, as game engines keep theirs.
///
/// Borrow them for each call. Every method that takes a [`World`] takes this.
pub struct Sets<'a> {
    /// The gravity that the next step is given.
    pub gravity: rapier::Vector,
    /// The parameters of the next step. Their speed limit is raised if it would slow a character.
    pub integration_parameters: &'a mut IntegrationParameters,
    /// The rigid bodies, including those of the characters.
    pub bodies: &'a mut RigidBodySet,
    /// The colliders, including those of the characters.
    pub colliders: &'a mut ColliderSet,
    /// Says what a character hangs from.
    pub impulse_joints: &'a ImpulseJointSet,
    /// Says which bodies are awake.
    pub islands: &'a IslandManager,
    /// Finds what is near a character.
    pub broad_phase: &'a BroadPhaseBvh,
    /// Says what has pushed a character.
    pub narrow_phase: &'a NarrowPhase,
}

/// The sets, for reading.
#[derive(Clone, Copy)]
pub struct SetsRef<'a> {
    pub(super) gravity: rapier::Vector,
    pub(super) parameters: &'a IntegrationParameters,
    pub(super) bodies: &'a RigidBodySet,
    pub(super) colliders: &'a ColliderSet,
    pub(super) impulse_joints: &'a ImpulseJointSet,
    pub(super) islands: &'a IslandManager,
    pub(super) broad_phase: &'a BroadPhaseBvh,
    pub(super) narrow_phase: &'a NarrowPhase,
}

/// Where characters can live: a [`PhysicsWorld`], or [`Sets`].
pub trait World {
    /// Borrows its parts.
    fn sets(&mut self) -> Sets<'_>;

    #[doc(hidden)]
    fn read(&self) -> SetsRef<'_>;
}

/// Both kinds of world have the same names for their parts.
macro_rules! world {
    ($kind:ty) => {
        impl World for $kind {
            fn sets(&mut self) -> Sets<'_> {
                Sets {
                    gravity: self.gravity,
                    integration_parameters: &mut self.integration_parameters,
                    bodies: &mut self.bodies,
                    colliders: &mut self.colliders,
                    impulse_joints: &self.impulse_joints,
                    islands: &self.islands,
                    broad_phase: &self.broad_phase,
                    narrow_phase: &self.narrow_phase,
                }
            }

            fn read(&self) -> SetsRef<'_> {
                SetsRef {
                    gravity: self.gravity,
                    parameters: &self.integration_parameters,
                    bodies: &self.bodies,
                    colliders: &self.colliders,
                    impulse_joints: &self.impulse_joints,
                    islands: &self.islands,
                    broad_phase: &self.broad_phase,
                    narrow_phase: &self.narrow_phase,
                }
            }
        }
    };
}

world!(PhysicsWorld);
world!(Sets<'_>);

/// Copies a world, for looking ahead or rolling back. Stepping the copy gives bit-identical
/// results.
///
/// rapier's own type is not `Clone`, since its pipelines are not. They hold only scratch space.
pub fn clone_world(world: &PhysicsWorld) -> PhysicsWorld {
    PhysicsWorld {
        gravity: world.gravity,
        integration_parameters: world.integration_parameters,
        physics_pipeline: Default::default(),
        collision_pipeline: Default::default(),
        islands: world.islands.clone(),
        broad_phase: world.broad_phase.clone(),
        narrow_phase: world.narrow_phase.clone(),
        bodies: world.bodies.clone(),
        colliders: world.colliders.clone(),
        impulse_joints: world.impulse_joints.clone(),
        multibody_joints: world.multibody_joints.clone(),
        soft_bodies: world.soft_bodies.clone(),
        ccd_solver: Default::default(),
    }
}

/// A contact that the solver had with a collider.
pub(crate) struct Touching<'a> {
    pub other: ColliderHandle,
    /// Towards the other, in the world's frame.
    pub normal: rapier::Vector,
    pub manifold: &'a ContactManifold,
}

impl Touching<'_> {
    pub fn has_pushed(&self) -> bool {
        (self.manifold.points.iter()).any(|point| point.data.impulse > 0.0)
    }
}

/// The contacts that the solver had with a collider in the last step.
pub(crate) fn touching(
    narrow_phase: &NarrowPhase,
    own: ColliderHandle,
) -> impl Iterator<Item = Touching<'_>> {
    narrow_phase.contact_pairs_with(own).flat_map(move |pair| {
        let (other, way) = match pair.collider1 == own {
            true => (pair.collider2, 1.0),
            false => (pair.collider1, -1.0),
        };
        let manifolds = pair.manifolds().iter();
        let solved = manifolds.filter(|manifold| !manifold.data.solver_contacts.is_empty());
        solved.map(move |manifold| Touching {
            other,
            normal: manifold.data.normal * way,
            manifold,
        })
    })
}
