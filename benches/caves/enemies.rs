//! Times a tick with many walking enemies, against a bare rapier step of the same bodies.

use std::sync::Arc;

use rapier2d::prelude::Vector;
use surefoot::game::{Backend, Game, Input};
use surefoot::map::{Level, LoadOptions, Role, Storage};
use surefoot::tuning::Tuning;

use crate::course::{Course, TILE};
use crate::job::fastest;
use crate::{heading, rivals, row, time, times};

const ENEMIES: usize = 100;
const TICKS: u32 = 600;

/// An enemy's speed, in tiles a second, which are the rival's metres.
const SPEED: f32 = 1.5;

/// A row of pens, each with an enemy of the player's size. The floor is a belt that hardly moves,
/// since an enemy on a belt keeps its body however far it is from the player.
fn pens() -> Arc<Level> {
    let mut course = Course::new(12, 9);
    for _ in 0..ENEMIES {
        course.put("solid", [0.0, -TILE, TILE, TILE], "");
        course.put("enemy", [3.0 * TILE, -56.0, 32.0, 56.0], "");
        course.surface(6.0 * TILE, "conveyor=0.001");
    }
    level_of(course)
}

/// So many enemies in one pen of ten tiles, where they pass through each other.
fn herd(count: usize) -> Arc<Level> {
    let mut course = Course::new(12, 9);
    course.put("solid", [0.0, -TILE, TILE, TILE], "");
    for share in (0..count).map(|it| it as f64 / count as f64) {
        course.put("enemy", [(1.5 + 8.0 * share) * TILE, -56.0, 32.0, 56.0], "");
    }
    course.surface(11.0 * TILE, "");
    level_of(course)
}

fn level_of(mut course: Course) -> Arc<Level> {
    let map = course.put("solid", [0.0, -TILE, TILE, TILE], "").finish();
    let options =
        LoadOptions::default().storage(Storage::from_files([("pens.tmx", map.into_bytes())]));
    Arc::new(Level::load_with("pens.tmx", &options).unwrap())
}

fn ours(level: &Arc<Level>, backend: Backend) -> f64 {
    let mut game = Game::new(level.clone(), Tuning::default(), backend);
    let seconds = fastest(|| (0..TICKS).for_each(|_| game.step(Input::default())));
    assert!((0..ENEMIES).all(|enemy| game.is_present(enemy)) && game.deaths() == 0);
    seconds / f64::from(TICKS)
}

/// Each body is given its speed in every tick, and turns round once a wall has stopped it.
fn bare(level: &Level) -> f64 {
    let (mut world, metres) = (rivals::merged_world(level), rivals::metres(level));
    rivals::insert_runner(&mut world, Vector::ZERO);
    let enemies = level.things().iter().filter(|it| it.role == Role::Enemy);
    let insert = |soles| {
        (
            rivals::insert_runner(&mut world, Vector::from(metres(soles))),
            SPEED,
        )
    };
    let soles = enemies.map(|it| [it.bounds.centre().x, it.bounds.max.y].into());
    let mut walkers: Vec<_> = soles.map(insert).collect();
    let mut tick = || {
        for (body, speed) in &mut walkers {
            let body = &mut world.bodies[*body];
            if body.linvel().x.abs() < SPEED / 2.0 {
                *speed = -*speed;
            }
            body.set_linvel(Vector::new(*speed, body.linvel().y), true);
        }
        world.step();
    };
    fastest(|| (0..TICKS).for_each(|_| tick())) / f64::from(TICKS)
}

pub fn table() {
    heading(&[
        "A tick with 100 walking enemies",
        "Target",
        "Engine / bare rapier",
        "Stepper",
    ]);
    let level = pens();
    let pair = [ours(&level, Backend::Engine), bare(&level)];
    row([
        "Each with its body",
        "3× at most",
        &times(pair, time),
        &time(ours(&level, Backend::Stepper)),
    ]);

    heading(&["Enemies in one pen", "Target", "Engine", "Stepper"]);
    let herds = [1000, 100].map(herd);
    let growth = |backend| times([0, 1].map(|it| ours(&herds[it], backend)), time);
    row([
        "1,000 / 100",
        "In proportion",
        &growth(Backend::Engine),
        &growth(Backend::Stepper),
    ]);
}
