//! Rolls a world back when an input arrives late, as a networked game does, and ends in the same
//! bits as a world that had it in time. The hero swings on a rope, and jumps off it into a crate.
//!
//! `cargo run --example rollback`

use surefoot::character::rapier2d::prelude::*;
use surefoot::character::{Characters, Units, clone_world};
use surefoot::tuning::Tuning;

struct Game {
    world: PhysicsWorld,
    characters: Characters,
    hero: RigidBodyHandle,
    rope: ImpulseJointHandle,
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self {
            world: clone_world(&self.world),
            characters: self.characters.clone(),
            ..*self
        }
    }
}

impl Game {
    fn new() -> Self {
        let (mut world, at) = (PhysicsWorld::new(), Vector::new);
        world.insert_collider(ColliderBuilder::cuboid(40.0, 0.5), None);
        let block = RigidBodyBuilder::dynamic().translation(at(15.0, 1.5));
        world.insert(block, ColliderBuilder::cuboid(0.5, 1.0));
        let mut characters = Characters::new(&world, Units::default());
        let hero = characters.insert(&mut world, Tuning::default(), at(-4.0, 5.0));
        let anchor = world.insert_body(RigidBodyBuilder::fixed().translation(at(0.0, 5.0)));
        Self {
            rope: world.insert_impulse_joint(anchor, hero, RopeJointBuilder::new(4.0)),
            world,
            characters,
            hero,
        }
    }

    fn play(&mut self, jump: bool, steps: u32) -> Vector {
        self.characters[self.hero].input.jump = jump;
        if jump {
            self.world.remove_impulse_joint(self.rope);
        }
        (0..steps).for_each(|_| self.characters.step(&mut self.world));
        self.world.bodies[self.hero].translation()
    }
}

fn main() {
    let mut in_time = Game::new();
    in_time.play(false, 38);
    let due = in_time.play(true, 120);

    let mut late = Game::new();
    late.play(false, 38);
    let saved = late.clone();
    println!("guessing no jump: {}", late.play(false, 10));
    late = saved;
    let got = late.play(true, 120);

    println!("in time:          {due}\nrolled back:      {got}");
    assert_eq!(
        got.to_array().map(f32::to_bits),
        due.to_array().map(f32::to_bits)
    );
}
