//! Characters in a world that something else holds, steps and rolls back.

use super::*;
use crate::character::{Depth, Sets, clone_world};
use crate::geometry::{Point, Vector as Pixels};

/// A hill, a one-way shelf and a heap of bodies, with a hero who is tied to one of them.
fn busy() -> Yard {
    let mut yard = Yard::floored();
    yard.add(ColliderBuilder::cuboid(3.0, 0.5).rotation(0.4), -5.0, 0.0);
    let shelf = yard.add(ColliderBuilder::cuboid(1.0, 0.1), 1.0, 1.4);
    (yard.characters).set_surface(&mut yard.world, shelf, Surface::one_way());
    for (i, (_, shape)) in shapes(0.3).into_iter().take(8).enumerate() {
        let body = RigidBodyBuilder::dynamic().translation(v(i as f32 - 3.3, 3.0));
        let (body, _) = yard.world.insert(body, shape);
        if i == 1 {
            (yard.world).insert_impulse_joint(body, yard.hero, RopeJointBuilder::new(4.0));
        }
    }
    yard
}

fn buttons(step: u32) -> &'static str {
    ["right", "right jump", "left", "", "left jump", "down jump"][step as usize / 17 % 6]
}

fn bits(bodies: &RigidBodySet) -> Vec<[u32; 2]> {
    let vectors = bodies
        .iter()
        .flat_map(|(_, it)| [it.translation(), it.linvel()]);
    vectors.map(|it| it.to_array().map(f32::to_bits)).collect()
}

#[test]
fn the_step_in_parts_over_separate_sets_gives_the_same_bits() {
    let (mut whole, parts) = (busy(), busy());
    let (mut characters, hero) = (parts.characters, parts.hero);
    let PhysicsWorld {
        gravity,
        mut integration_parameters,
        mut islands,
        mut broad_phase,
        mut narrow_phase,
        mut bodies,
        mut colliders,
        mut impulse_joints,
        mut multibody_joints,
        mut soft_bodies,
        ..
    } = parts.world;
    macro_rules! sets {
        () => {
            &mut Sets {
                gravity,
                integration_parameters: &mut integration_parameters,
                bodies: &mut bodies,
                colliders: &mut colliders,
                impulse_joints: &impulse_joints,
                islands: &islands,
                broad_phase: &broad_phase,
                narrow_phase: &narrow_phase,
            }
        };
    }
    let (mut pipeline, mut ccd) = (PhysicsPipeline::new(), CCDSolver::new());
    for step in 0..400 {
        whole.play(buttons(step), 1);
        characters[hero].input = buttons(step).parse().unwrap();
        characters.before_step(sets!(), &());
        pipeline.step(
            gravity,
            &integration_parameters,
            &mut islands,
            &mut broad_phase,
            &mut narrow_phase,
            &mut bodies,
            &mut colliders,
            &mut impulse_joints,
            &mut multibody_joints,
            &mut soft_bodies,
            &mut ccd,
            &characters.hooks(&()),
            &(),
        );
        characters.after_step(sets!(), &());
    }
    assert!(whole.at().length() > 0.5);
    assert_eq!(bits(&bodies), bits(&whole.world.bodies));
}

#[test]
fn a_world_that_is_rolled_back_at_any_step_ends_in_the_same_bits() {
    let (mut straight, mut rolled) = (busy(), busy());
    for step in 0..300 {
        straight.play(buttons(step), 1);
        let saved = (clone_world(&rolled.world), rolled.characters.clone());
        rolled.play("left jump", 3);
        (rolled.world, rolled.characters) = saved;
        rolled.play(buttons(step), 1);
        assert_eq!(
            bits(&rolled.world.bodies),
            bits(&straight.world.bodies),
            "{step}"
        );
    }
}

#[test]
fn each_terrain_has_its_ladders_for_as_long_as_it_is_in_the_world() {
    let mut yard = Yard::new(0.0);
    let tower = Sketch::new("H\nH\nH\n#");
    let terrains = [0.0, 10.0].map(|x| {
        let level = tower.clone().level_at(64.0, [x, -3.0].into());
        yard.characters.insert_terrain(&mut yard.world, &level)
    });
    let climbs = |yard: &mut Yard, x: f32| {
        yard.world.bodies[yard.hero].set_translation(v(x + 0.5, 0.0), true);
        yard.play("", 3);
        top(&yard.play("up", 30)) > 1.0
    };
    assert!(climbs(&mut yard, 0.0) && climbs(&mut yard, 10.0));
    for &collider in &terrains[0] {
        yard.world.remove_collider(collider);
    }
    assert!(!climbs(&mut yard, 0.0) && climbs(&mut yard, 10.0));
}

#[test]
fn it_can_be_retuned_placed_bounced_blown_and_put_in_water() {
    let mut yard = Yard::floored();
    let hero = yard.hero;
    let small = Tuning {
        body_height: 32.0,
        run_speed: 128.0,
        ..Tuning::default()
    };
    yard.characters.retune(&mut yard.world, hero, small);
    yard.add(ColliderBuilder::cuboid(0.5, 0.5), 1.0, 1.1);
    assert_near(yard.play("right", 60)[59].x, 2.0, 0.01, "under a low roof");

    (yard.characters).place(
        &mut yard.world,
        hero,
        Point::new(-640.0, -0.5),
        Pixels::zeros(),
    );
    assert_near(yard.at().distance(v(-10.0, 0.0)), 0.0, 1e-6, "placed");
    assert!(yard.characters[hero].ground().is_some());

    yard.characters[hero].controller.stomp();
    assert_near(top(&yard.play("", 60)), 0.76, 0.01, "a stomp's bounce");

    yard.characters[hero].medium.wind = Pixels::x() * 600.0;
    assert_near(yard.play("", 60)[59].x, -8.7, 0.1, "wind");

    yard.characters[hero].medium = Default::default();
    yard.characters[hero].medium.depth = Depth::Under;
    assert_near(yard.play("jump", 120)[119].y, 7.5, 0.3, "a swim");
}

#[test]
fn one_that_hides_when_alone_walks_the_same_and_still_pushes_a_crate() {
    let walk = |hides: bool| {
        let mut yard = Yard::floored();
        yard.characters[yard.hero].hides_when_alone = hides;
        let body = RigidBodyBuilder::dynamic()
            .translation(v(6.0, 0.5))
            .lock_rotations();
        let (block, _) = yard.world.insert(body, ColliderBuilder::cuboid(0.5, 0.5));
        let alone = yard.play("right jump", 50);
        let feet = yard.characters[yard.hero].colliders().feet;
        assert_eq!(yard.world.colliders[feet].is_enabled(), !hides);
        yard.play("right", 60);
        assert!(yard.world.bodies[block].translation().x > 7.5);
        alone
    };
    for (hidden, shown) in walk(true).into_iter().zip(walk(false)) {
        assert_near(hidden.distance(shown), 0.0, 0.001, "place");
    }
}
