//! Times characters on hills in a world of rapier's own, against rapier's character controller.

use std::time::Instant;

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;
use surefoot::character::{Characters, Units};
use surefoot::tuning::Tuning;

use crate::rivals::{self, Runner};
use crate::{heading, row, time, times};

/// Each runs one way for this many steps, and then back.
const LEG: u32 = 60;

/// How far apart they start, in metres. They all turn together, and so never meet.
const SPACING: f32 = 3.0;

/// In metres a second, as the default tuning runs.
const SPEED: f32 = 5.0;

/// Plays a step in which everyone goes this way: -1 or 1. Gives where the first one is.
type Walk = Box<dyn FnMut(f32) -> Vector>;

fn height(x: f32) -> f32 {
    0.4 * (0.7 * x).sin() + 0.15 * (1.9 * x).sin()
}

/// One polyline of low hills with a corner every metre, and a place above it for each walker.
fn hills(count: usize) -> (PhysicsWorld, Vec<Vector>) {
    let mut world = PhysicsWorld::new();
    let half = (count as f32 * SPACING / 2.0) as i32;
    let corners = (-half - 10..half + 20).map(|x| Vector::new(x as f32, height(x as f32)));
    world.insert_collider(ColliderBuilder::polyline(corners.collect(), None), None);
    world.step();
    let places = (0..count).map(|i| i as f32 * SPACING - half as f32);
    (
        world,
        places.map(|x| Vector::new(x, height(x) + 0.3)).collect(),
    )
}

fn ours(count: usize) -> Walk {
    let (mut world, places) = hills(count);
    let mut characters = Characters::new(&world, Units::default());
    let insert = |at| characters.insert(&mut world, Tuning::default(), at);
    let all: Vec<_> = places.into_iter().map(insert).collect();
    Box::new(move |way| {
        for &body in &all {
            let input = &mut characters[body].input;
            (input.left, input.right) = (way < 0.0, way > 0.0);
        }
        characters.step(&mut world);
        world.bodies[all[0]].translation()
    })
}

/// rapier's controller with its defaults, moving a capsule on a kinematic body as its guide does.
fn kinematic(count: usize) -> Walk {
    let ((mut world, places), runner) = (hills(count), Runner::new());
    let half = runner.torso + runner.radius / 2.0;
    let capsule = Capsule::new_y(half - runner.radius, runner.radius);
    let insert = |at: Vector| {
        let body = RigidBodyBuilder::kinematic_position_based().translation(at + Vector::Y * half);
        (
            world
                .insert(body, ColliderBuilder::new(SharedShape::new(capsule)))
                .0,
            0.0,
        )
    };
    let mut all: Vec<_> = places.into_iter().map(insert).collect();
    let (controller, dt) = (KinematicCharacterController::default(), 1.0 / 60.0);
    Box::new(move |way| {
        for (body, fall) in &mut all {
            *fall += runner.gravity * dt;
            let (pose, by) = (
                *world.bodies[*body].position(),
                Vector::new(way * SPEED, -*fall) * dt,
            );
            let others =
                world.query_pipeline_with_filter(QueryFilter::new().exclude_rigid_body(*body));
            let moved = controller.move_shape(dt, &others, &capsule, &pose, by, |_| {});
            *fall *= f32::from(!moved.grounded);
            world.bodies[*body]
                .set_next_kinematic_translation(pose.translation + moved.translation);
        }
        world.step();
        world.bodies[all[0].0].translation()
    })
}

/// A torso, feet and a sensor whose speed is set, with no controller at all.
fn bare(count: usize) -> Walk {
    let (mut world, places) = hills(count);
    // The runner is built for a world whose y is down.
    let insert = |at: Vector| {
        let body = rivals::insert_runner(&mut world, at);
        world.bodies[body].set_rotation(Rotation::new(std::f32::consts::PI), true);
        body
    };
    let all: Vec<_> = places.into_iter().map(insert).collect();
    world.gravity = Vector::Y * -Runner::new().gravity;
    Box::new(move |way| {
        for &body in &all {
            let body = &mut world.bodies[body];
            body.set_linvel(Vector::new(way * SPEED, body.linvel().y), true);
        }
        world.step();
        world.bodies[all[0]].translation()
    })
}

/// The mean step of a run there and back, in seconds.
fn lap(walk: &mut Walk) -> f64 {
    let began = Instant::now();
    let [there, back] = [1.0, -1.0].map(|way| (0..LEG).map(|_| walk(way)).last().unwrap());
    let seconds = began.elapsed().as_secs_f64() / f64::from(2 * LEG);
    let is_on_the_hills = (back.y - height(back.x)).abs() < 1.0;
    assert!(there.x - back.x > 3.0 && is_on_the_hills, "{there}, {back}");
    seconds
}

pub fn table() {
    heading(&[
        "A step on hills",
        "Target",
        "Ours / rapier's controller",
        "Bare bodies",
    ]);
    for count in [1, 100, 1000] {
        // They take turns, so that a busy moment on the machine is not one side's alone.
        let (mut walks, mut best) = ([ours, kinematic, bare].map(|it| it(count)), [f64::MAX; 3]);
        for _ in 0..(2000 / count).clamp(8, 200) {
            best = std::array::from_fn(|i| best[i].min(lap(&mut walks[i])));
        }
        row([
            count.to_string(),
            (if count > 1 { "0.5× at most" } else { "" }).to_owned(),
            times([best[0], best[1]], time),
            time(best[2]),
        ]);
    }
}
