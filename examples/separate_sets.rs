//! The character in a world that a game engine holds and steps, laid out as bevy_rapier2d's is.
//!
//! `cargo run --example separate_sets`

use surefoot::character::rapier2d::prelude::*;
use surefoot::character::{Characters, Sets, Units};
use surefoot::tuning::Tuning;

/// The engine's four components, which know nothing of characters.
#[derive(Default)]
struct Engine {
    bodies: (RigidBodySet, SoftBodySet),
    colliders: ColliderSet,
    joints: (ImpulseJointSet, MultibodyJointSet),
    simulation: Simulation,
}

#[derive(Default)]
struct Simulation {
    islands: IslandManager,
    broad_phase: DefaultBroadPhase,
    narrow_phase: NarrowPhase,
    ccd_solver: CCDSolver,
    pipeline: PhysicsPipeline,
    integration_parameters: IntegrationParameters,
}

const GRAVITY: Vector = Vector::new(0.0, -9.81);

impl Engine {
    fn step(&mut self, hooks: &dyn PhysicsHooks) {
        let simulation = &mut self.simulation;
        simulation.pipeline.step(
            GRAVITY,
            &simulation.integration_parameters,
            &mut simulation.islands,
            &mut simulation.broad_phase,
            &mut simulation.narrow_phase,
            &mut self.bodies.0,
            &mut self.colliders,
            &mut self.joints.0,
            &mut self.joints.1,
            &mut self.bodies.1,
            &mut simulation.ccd_solver,
            hooks,
            &(),
        );
    }
}

/// All the glue that the characters need.
fn sets(engine: &mut Engine) -> Sets<'_> {
    Sets {
        gravity: GRAVITY,
        integration_parameters: &mut engine.simulation.integration_parameters,
        bodies: &mut engine.bodies.0,
        colliders: &mut engine.colliders,
        impulse_joints: &engine.joints.0,
        islands: &engine.simulation.islands,
        broad_phase: &engine.simulation.broad_phase,
        narrow_phase: &engine.simulation.narrow_phase,
    }
}

fn main() {
    let mut engine = Engine::default();
    let floor = ColliderBuilder::cuboid(20.0, 0.5).translation(Vector::new(0.0, -0.5));
    engine.colliders.insert(floor);
    engine
        .colliders
        .insert(ColliderBuilder::cuboid(1.0, 1.0).translation(Vector::new(4.0, 0.0)));

    let mut characters = Characters::new(&sets(&mut engine), Units::default());
    let hero = characters.insert(&mut sets(&mut engine), Tuning::default(), Vector::ZERO);
    for step in 0..54 {
        let input = &mut characters[hero].input;
        (input.right, input.jump) = (true, (10..30).contains(&step));

        characters.before_step(&mut sets(&mut engine), &());
        engine.step(&characters.hooks(&()));
        characters.after_step(&mut sets(&mut engine), &());
    }
    let soles = engine.bodies.0[hero].translation();
    println!("{:?} on the block, at {soles:.2}", characters[hero].state());
}
