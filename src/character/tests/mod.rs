//! The character as an outsider has it: rapier's defaults, metres, y up, and their own shapes.

mod embedding;
mod forces;

use std::sync::atomic::{AtomicU32, Ordering};

use rapier2d::parry::math::IVector;
use rapier2d::prelude::*;

use super::{Characters, MoveEvent, State, Surface, Units};
use crate::game::{Backend, Game};
use crate::sketch::Sketch;
use crate::tuning::{Preset, Tuning};

/// The height of a full jump, in tiles.
const JUMP: f32 = 139.03 / 64.0;

struct Yard {
    world: PhysicsWorld,
    characters: Characters,
    hero: RigidBodyHandle,
}

impl Yard {
    /// With the hero's soles at (0, `y`).
    fn new(y: f32) -> Self {
        let mut world = PhysicsWorld::new();
        let mut characters = Characters::new(&world, Units::default());
        let hero = characters.insert(&mut world, Tuning::default(), Vector::new(0.0, y));
        Self {
            world,
            characters,
            hero,
        }
    }

    /// With a floor whose top is at y = 0.
    fn floored() -> Self {
        let mut yard = Self::new(0.0);
        yard.add(ColliderBuilder::cuboid(40.0, 0.5), 0.0, -0.5);
        yard.play("", 2);
        yard
    }

    fn add(&mut self, collider: ColliderBuilder, x: f32, y: f32) -> ColliderHandle {
        self.world
            .insert_collider(collider.translation(Vector::new(x, y)), None)
    }

    fn play(&mut self, buttons: &str, steps: u32) -> Vec<Vector> {
        self.play_with(&(), buttons, steps)
    }

    fn play_with(&mut self, hooks: &dyn PhysicsHooks, buttons: &str, steps: u32) -> Vec<Vector> {
        self.characters[self.hero].input = buttons.parse().unwrap();
        let step = |_| {
            self.characters
                .step_with_events(&mut self.world, hooks, &());
            self.at()
        };
        (0..steps).map(step).collect()
    }

    fn at(&self) -> Vector {
        self.world.bodies[self.hero].translation()
    }

    fn state(&self) -> State {
        self.characters[self.hero].state()
    }
}

fn top(path: &[Vector]) -> f32 {
    path.iter().map(|at| at.y).fold(f32::MIN, f32::max)
}

#[track_caller]
fn assert_near(value: f32, expected: f32, within: f32, what: &str) {
    assert!(
        (value - expected).abs() <= within,
        "{what}: {value} is not within {within} of {expected}"
    );
}

fn v(x: f32, y: f32) -> Vector {
    Vector::new(x, y)
}

/// One of each kind of shape, about `2 × half` across, each with its top at y = `half` over x = 0.
fn shapes(half: f32) -> Vec<(&'static str, ColliderBuilder)> {
    let square = [
        v(-half, -half),
        v(half, -half),
        v(half, half),
        v(-half, half),
    ];
    let inner = square.map(|corner| corner * 0.75);
    let [a, b, c] = [v(-half, half), v(half, -half), v(half, half)];
    let halves = [-0.5, 0.5].map(|side| {
        (
            Pose::translation(side * half, 0.0),
            SharedShape::cuboid(half / 2.0, half),
        )
    });
    let cells = (-2..2).flat_map(|x| (-2..2).map(move |y| IVector::new(x, y)));
    let ring = vec![[0, 1], [1, 2], [2, 3], [3, 0]];
    vec![
        ("cuboid", ColliderBuilder::cuboid(half, half)),
        ("ball", ColliderBuilder::ball(half)),
        (
            "capsule",
            ColliderBuilder::capsule_y(half / 4.0, half * 0.75),
        ),
        ("triangle", ColliderBuilder::triangle(a, b, c)),
        ("polygon", ColliderBuilder::convex_hull(&square).unwrap()),
        (
            "round cuboid",
            ColliderBuilder::round_cuboid(half * 0.75, half * 0.75, half / 4.0),
        ),
        (
            "round polygon",
            ColliderBuilder::round_convex_hull(&inner, half / 4.0).unwrap(),
        ),
        ("compound", ColliderBuilder::compound(halves.to_vec())),
        (
            "mesh",
            ColliderBuilder::trimesh(square.to_vec(), vec![[0, 1, 2], [0, 2, 3]]).unwrap(),
        ),
        (
            "voxels",
            ColliderBuilder::voxels(Vector::splat(half / 2.0), &cells.collect::<Vec<_>>()),
        ),
        (
            "polyline",
            ColliderBuilder::polyline(square.to_vec(), Some(ring)),
        ),
        (
            "skin",
            ColliderBuilder::cuboid(half * 0.9, half * 0.9).contact_skin(half * 0.1),
        ),
    ]
}

#[test]
fn it_lands_on_stands_on_and_jumps_from_any_shape() {
    let mut all = shapes(1.0);
    all.push((
        "segment",
        ColliderBuilder::segment(v(1.0, 1.0), v(-1.0, 1.0)),
    ));
    all.push((
        "height field",
        ColliderBuilder::heightfield(vec![1.0; 5], v(4.0, 1.0)),
    ));
    all.push((
        "half space",
        ColliderBuilder::new(SharedShape::halfspace(Vector::Y)),
    ));
    for (name, shape) in all {
        let mut yard = Yard::new(5.0);
        let ground = yard.add(shape, 0.0, f32::from(name == "half space"));
        let fall = yard.play("", 90);
        assert!(fall.iter().all(|at| at.y > 0.99), "{name}: sank");
        assert_near(yard.at().distance(v(0.0, 1.0)), 0.0, 0.01, name);
        assert_eq!(
            (yard.state(), yard.characters[yard.hero].ground()),
            (State::Stand, Some(ground)),
            "{name}"
        );
        assert_near(top(&yard.play("jump", 60)), 1.0 + JUMP, 0.02, name);
    }
}

#[test]
fn it_pushes_any_shape_and_is_shoved_by_it() {
    for (name, shape) in shapes(0.5) {
        let body = || {
            RigidBodyBuilder::dynamic()
                .locked_axes(LockedAxes::ROTATION_LOCKED | LockedAxes::TRANSLATION_LOCKED_Y)
        };
        let mut yard = Yard::floored();
        let (light, _) = yard.world.insert(
            body().translation(v(2.0, 0.52)),
            shape.clone().density(0.0).mass(0.5),
        );
        yard.play("right", 90);
        assert!(
            yard.world.bodies[light].translation().x > yard.at().x + 0.4,
            "{name}: passed"
        );
        assert!(yard.at().x > 4.0, "{name}: pushed to {}", yard.at());

        let mut yard = Yard::floored();
        let thrown = body().translation(v(-3.0, 0.52)).linvel(v(8.0, 0.0));
        let (heavy, _) = yard.world.insert(thrown, shape.density(0.0).mass(20.0));
        yard.play("", 45);
        assert!(yard.at().x > 2.0, "{name}: shoved to {}", yard.at());
        assert!(
            yard.world.bodies[heavy].translation().x < yard.at().x - 0.4,
            "{name}: passed"
        );
    }
}

#[test]
fn it_runs_over_hills_of_any_make_without_leaving_them() {
    let heights = [0.0, 0.0, 0.0, 0.9, 1.3, 0.5, 0.0, 0.8, 0.0, 0.0, 0.0];
    let line: Vec<Vector> = (-1..).zip(heights).map(|(x, y)| v(x as f32, y)).collect();
    let column = |pair: &[Vector]| {
        let corners = [pair[0], pair[1], v(pair[1].x, -1.0), v(pair[0].x, -1.0)];
        (Pose::IDENTITY, SharedShape::convex_hull(&corners).unwrap())
    };
    let outline = line
        .iter()
        .rev()
        .copied()
        .chain([v(-1.0, -1.0), v(9.0, -1.0)]);
    let mesh = TriMesh::from_polygon(outline.collect()).unwrap();
    for (name, hills, x) in [
        (
            "polyline",
            ColliderBuilder::polyline(line.clone(), None),
            0.0,
        ),
        (
            "height field",
            ColliderBuilder::heightfield(heights.to_vec(), v(10.0, 1.0)),
            4.0,
        ),
        (
            "compound",
            ColliderBuilder::compound(line.windows(2).map(column).collect()),
            0.0,
        ),
        ("mesh", ColliderBuilder::new(SharedShape::new(mesh)), 0.0),
    ] {
        let mut yard = Yard::new(0.0);
        yard.add(hills, x, 0.0);
        yard.play("", 2);
        for _ in 0..96 {
            yard.play("right", 1);
            assert_eq!(yard.state(), State::Walk, "{name} at {}", yard.at());
        }
        assert_near(yard.at().x, 8.0, 0.06, name);
    }
}

#[test]
fn a_one_way_is_jumped_through_stood_on_and_dropped_through_and_holds_a_ball() {
    let mut yard = Yard::floored();
    let shelf = yard.add(ColliderBuilder::cuboid(3.0, 0.1), 0.0, 1.4);
    yard.characters
        .set_surface(&mut yard.world, shelf, Surface::one_way());
    let thrown = RigidBodyBuilder::dynamic()
        .translation(v(2.0, 0.3))
        .linvel(v(0.0, 6.5));
    let (ball, _) = yard.world.insert(thrown, ColliderBuilder::ball(0.25));

    assert_near(top(&yard.play("jump", 120)), JUMP, 0.01, "jump");
    assert_near(yard.at().y, 1.5, 0.005, "on it");
    assert_near(
        yard.world.bodies[ball].translation().y,
        1.75,
        0.02,
        "the ball",
    );
    yard.play("", 1);
    yard.play("down jump", 40);
    assert_near(yard.at().y, 0.0, 0.005, "below it");
}

#[test]
fn it_rides_a_lift_that_is_moved_by_position() {
    let mut yard = Yard::new(0.25);
    let lift = RigidBodyBuilder::kinematic_position_based();
    let (lift, _) = yard.world.insert(lift, ColliderBuilder::cuboid(1.0, 0.25));
    yard.play("", 2);
    for step in 0..200 {
        let to = v(0.04, 0.05) * (30 - (step % 60 - 30_i32).abs()) as f32;
        yard.world.bodies[lift].set_next_kinematic_translation(to);
        yard.play("", 1);
        assert_near(yard.at().distance(to + v(0.0, 0.25)), 0.0, 0.005, "slip");
        assert_eq!(yard.state(), State::Stand);
    }
}

#[test]
fn characters_share_a_world_and_stand_on_each_other() {
    let mut yard = Yard::floored();
    let [rider, runner] = [v(0.0, 2.0), v(-3.0, 0.0)].map(|at| {
        yard.characters
            .insert(&mut yard.world, Tuning::default(), at)
    });
    yard.characters[runner].input.left = true;
    yard.play("", 60);
    let at = |yard: &Yard, body: RigidBodyHandle| yard.world.bodies[body].translation();
    assert_near(at(&yard, rider).y, 0.875, 0.02, "on the head");
    assert_eq!(yard.characters[rider].state(), State::Stand);
    assert_near(at(&yard, runner).x, -8.0, 0.1, "its own run");

    yard.world.remove_body(rider);
    yard.play("left", 200);
    assert!(yard.characters.get(rider).is_none());
    yard.characters[runner].input.left = false;
    yard.play("left", 150);
    assert_near(yard.at().x - at(&yard, runner).x, 0.5, 0.05, "side by side");
}

/// Lets everything through colliders whose user data is 1, and counts the calls for the rest.
#[derive(Default)]
struct Ghosts {
    unasked: AtomicU32,
}

impl PhysicsHooks for Ghosts {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let pair = [context.collider1, context.collider2];
        if pair.iter().all(|it| context.colliders[*it].user_data != 1) {
            self.unasked.fetch_add(1, Ordering::Relaxed);
        }
        None
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let pair = [context.collider1, context.collider2];
        if pair.iter().all(|it| context.colliders[*it].user_data != 1) {
            self.unasked.fetch_add(1, Ordering::Relaxed);
        }
        context.rigid_mut().unwrap().solver_contacts.clear();
    }
}

#[test]
fn it_passes_what_the_owners_hooks_groups_and_sensors_let_through() {
    let wall = || ColliderBuilder::cuboid(0.2, 2.0).user_data(1);
    let (mut yard, hooks) = (Yard::floored(), Ghosts::default());
    yard.add(
        wall().active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS),
        1.0,
        2.0,
    );
    yard.add(
        wall().active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS),
        2.0,
        2.0,
    );
    yard.add(wall().collision_groups(InteractionGroups::none()), 3.0, 2.0);
    yard.add(wall().solver_groups(InteractionGroups::none()), 4.0, 2.0);
    yard.add(wall().sensor(true), 5.0, 2.0);
    yard.add(wall(), 7.0, 2.0);
    assert_near(
        yard.play_with(&hooks, "right", 72)[71].x,
        6.0,
        0.01,
        "not slowed",
    );
    assert_near(
        yard.play_with(&hooks, "right", 30)[29].x,
        6.55,
        0.005,
        "stopped",
    );
    assert_eq!(hooks.unasked.into_inner(), 0);
}

#[test]
fn an_impulse_is_a_push_and_a_new_translation_a_teleport() {
    let mut yard = Yard::floored();
    yard.world.bodies[yard.hero].apply_impulse(v(4.0, 20.0), true);
    let stone = 20.0 * 20.0 / (2.0 * 2200.0 / 64.0);
    let flight = yard.play("", 60);
    assert_near(top(&flight), stone, 0.05 * stone, "height");
    assert_near(flight[59].x, 4.0, 0.01, "reach");

    yard.play("", 40);
    yard.world.bodies[yard.hero].set_translation(v(-9.0, 1.0), true);
    let landed = (0..30).find_map(|_| {
        yard.play("", 1);
        yard.characters[yard.hero].events().first().copied()
    });
    assert!(matches!(landed, Some(MoveEvent::Landed { speed }) if (speed - 8.3).abs() < 0.5));
    assert_near(yard.at().distance(v(-9.0, 0.0)), 0.0, 0.005, "teleported");
}

#[test]
fn a_velocity_of_zero_stops_it_and_does_not_send_it_back() {
    for push in [0.0, 12.0] {
        let mut yard = Yard::floored();
        yard.world.bodies[yard.hero].apply_impulse(v(push, 0.0), true);
        yard.play("right jump", 10);
        let body = &mut yard.world.bodies[yard.hero];
        body.set_translation(v(-5.0, 2.0), true);
        body.set_linvel(Vector::ZERO, true);
        assert!(top(&yard.play("", 60)) <= 2.0);
        assert_near(
            yard.at().distance(v(-5.0, 0.0)),
            0.0,
            0.005,
            "straight down",
        );
    }
}

#[test]
fn the_feel_is_the_same_whatever_the_worlds_gravity_units_and_step() {
    for (gravity, tile, rate) in [
        (v(0.0, 0.0), 1.0, 60),
        (v(0.0, -1.0), 2.0, 60),
        (v(0.0, 9.81), 64.0, 60),
        (v(0.0, 900.0), 32.0, 120),
    ] {
        let mut world = PhysicsWorld::new();
        world.gravity = gravity;
        world.integration_parameters.dt = 1.0 / rate as f32;
        let up = if gravity.y < 0.0 { 1.0 } else { -1.0 };
        world.insert_collider(
            ColliderBuilder::cuboid(20.0 * tile, tile).translation(v(0.0, -up * tile)),
            None,
        );
        let mut characters = Characters::new(&world, Units::with_tile(tile));
        let hero = characters.insert(&mut world, Tuning::default(), Vector::ZERO);
        let mut yard = Yard {
            world,
            characters,
            hero,
        };
        yard.play("", 2);
        let path: Vec<_> = yard
            .play("right jump", rate)
            .iter()
            .map(|at| *at * v(1.0, up) / tile)
            .collect();
        assert_near(top(&path), JUMP, 0.06, "height");
        assert_near(
            path[path.len() - 1].distance(v(5.0, 0.0)),
            0.0,
            0.01,
            "a second later",
        );
    }
}

#[test]
fn on_our_terrain_it_goes_where_the_games_player_does() {
    let level = Sketch::new(
        r"
        . . . . . . . . . H # #
        . . . . . . . . . H . .
        . . . = . . . . . H . .
        P . . . . / \ . . H . #
        # # ~ ~ # # # # # # # #",
    )
    .level_at(16.0, [3.0, -2.0].into());
    let mut game = Game::new(level.clone(), Tuning::default(), Backend::Engine);
    let mut yard = Yard::new(0.0);
    yard.characters.insert_terrain(&mut yard.world, &level);
    let place = |yard: &Yard, game: &Game| {
        yard.characters
            .to_world(game.player().position / level.scale())
    };
    let start = place(&yard, &game);
    yard.world.bodies[yard.hero].set_translation(start, true);
    yard.play("", 3);
    for (buttons, steps) in [
        ("right", 36),
        ("jump", 2),
        ("left", 1),
        ("right jump", 20),
        ("right", 50),
        ("up", 100),
    ] {
        for _ in 0..steps {
            game.step(buttons.parse().unwrap());
            yard.play(buttons, 1);
            assert_near(yard.at().distance(place(&yard, &game)), 0.0, 0.02, buttons);
        }
    }
    assert_near(yard.at().y - start.y, 4.0, 0.01, "at the top of the ladder");
}
