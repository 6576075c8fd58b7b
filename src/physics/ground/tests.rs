//! Edited terrain in a bare rapier world, against a fresh merge.

use fastrand::Rng;
use rapier2d::prelude::{self as rapier, Ray, RigidBodyHandle};

use rapier2d::prelude::RigidBodyBuilder;

use super::*;
use crate::character::{Units, clone_world, narrow, widen};
use crate::geometry::Point;
use crate::map::{Grid, Layer, LayerContent, Material, TileLayer};
use crate::tuning::Tuning;

fn tile(mark: char) -> Option<Shape> {
    let block = |role| Shape::rectangle(role, Rect::new(0.0, 0.0, 64.0, 64.0));
    let rise = Shape::polygon(Role::Solid, [[0.0, 64.0], [64.0, 0.0], [64.0, 64.0]]);
    Some(match mark {
        '#' => block(Role::Solid),
        '-' => block(Role::OneWay),
        'H' => block(Role::Ladder),
        '/' => rise,
        '\\' => rise.flipped_horizontally(Vector::repeat(64.0)),
        '_' => Shape::line(Role::Solid, [[0.0, 0.0], [64.0, 0.0]]),
        'i' => Shape {
            material: Material::SMOOTH,
            ..block(Role::Solid)
        },
        _ => return None,
    })
}

fn edit(x: i32, y: i32, mark: char) -> Edit {
    Edit::of_shapes(0, (x, y), tile(mark).as_slice())
}

fn edits<'a>(rows: &'a [&str]) -> impl Iterator<Item = Edit> + 'a {
    let rows = (0..).zip(rows);
    rows.flat_map(|(y, row)| {
        (0..)
            .zip(row.chars())
            .map(move |(x, mark)| edit(x, y, mark))
    })
}

fn level(rows: &[&str]) -> Level {
    let cell = Vector::repeat(64.0);
    let mut level = Level::empty(cell, Rect::new(-640.0, 0.0, 6400.0, 640.0));
    let tiles = TileLayer::new(Point::origin(), cell, Grid::default(), Vec::new());
    level
        .layers
        .push(Layer::plain("Ground", LayerContent::Tiles(tiles)));
    let mut drawn = crate::map::Edits::default();
    edits(rows).for_each(|edit| drawn.apply(&edit));
    drawn.applied_to(&level)
}

struct Scene {
    world: PhysicsWorld,
    characters: Characters,
    cells: Cells,
    bodies: TerrainBodies,
}

impl Scene {
    fn new(rows: &[&str], merge: bool) -> Self {
        Self::of(Cells::new(&Arc::new(level(rows))), merge)
    }

    fn of(cells: Cells, merge: bool) -> Self {
        let mut world = PhysicsWorld {
            gravity: rapier::Vector::Y * 2000.0,
            ..PhysicsWorld::default()
        };
        world.integration_parameters.length_unit = 64.0;
        world.integration_parameters.max_ccd_substeps = 0;
        let units = Units {
            tile: 64.0,
            mass: 1.0,
            friction: 1.0,
        };
        let mut characters = Characters::new(&world, units);
        let bodies = TerrainBodies::insert(&mut world, &mut characters, &cells, merge);
        world.step();
        Self {
            world,
            characters,
            cells,
            bodies,
        }
    }

    fn copy(&self) -> Self {
        Self {
            world: clone_world(&self.world),
            characters: self.characters.clone(),
            cells: self.cells.clone(),
            bodies: self.bodies.clone(),
        }
    }

    fn apply(&mut self, edit: &Edit) {
        (self.bodies).apply(&mut self.world, &mut self.characters, &mut self.cells, edit);
    }

    fn step(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.characters.step(&mut self.world));
    }

    fn hero(&mut self, x: f32, y: f32) -> RigidBodyHandle {
        (self.characters).insert(
            &mut self.world,
            Tuning::default(),
            rapier::Vector::new(x, y),
        )
    }

    /// A box of 48 px, with the middle of its bottom at a point.
    fn add_box(&mut self, x: f32, y: f32, friction: f32) -> RigidBodyHandle {
        let body = RigidBodyBuilder::dynamic().translation(rapier::Vector::new(x, y - 24.0));
        let collider = ColliderBuilder::cuboid(24.0, 24.0).friction(friction);
        self.world.insert(body, collider).0
    }

    fn at(&self, body: RigidBodyHandle) -> Vector {
        widen(self.world.bodies[body].translation())
    }

    /// The y at which a ray from above first meets something.
    fn floor(&self, x: f64) -> Option<f32> {
        let ray = Ray::new(narrow(Vector::new(x, -1000.0)), rapier::Vector::Y);
        let hit = (self.characters.live_edges()).cast_ray(
            &self.world,
            &ray,
            2000.0,
            QueryFilter::only_fixed(),
        );
        Some((hit?.time_of_impact - 1000.0).round())
    }
}

#[test]
fn a_run_and_a_slide_over_edited_ground_are_those_over_a_fresh_merge() {
    let before = ["....#.........", "..#.....\\.....", "###..##.#..###"];
    for after in [
        ["..............", "..............", "##############"],
        ["..............", "...../##\\.....", "##############"],
        ["......./\\.....", "....../##\\....", "###ii#########"],
        ["..............", "..............", "##--HH__##----"],
    ] {
        let has_slopes = after[1].contains('/');
        let mut edited = Scene::new(&before, true);
        edits(&after).for_each(|edit| edited.apply(&edit));
        let rebuilt = Scene::of(edited.cells.clone(), true);
        let [fresh, edited, rebuilt] =
            [Scene::new(&after, true), edited, rebuilt].map(|mut scene| {
                let mut slide = scene.copy();
                let (hero, block) = (scene.hero(32.0, 128.0), slide.add_box(32.0, 128.0, 0.0));
                scene.characters[hero].input.right = true;
                slide.world.bodies[block].set_linvel(rapier::Vector::X * 300.0, true);
                // A box that tumbles would make much of the order of its contacts in the solver.
                slide.world.bodies[block].lock_rotations(has_slopes, true);
                let tick = |_| {
                    scene.step(1);
                    slide.step(1);
                    [scene.at(hero), slide.at(block)]
                };
                (0..150).map(tick).collect::<Vec<_>>()
            });
        assert!(fresh[149][0].x > 700.0, "{after:?}");
        for (tick, fresh) in fresh.iter().enumerate() {
            for ours in [edited[tick], rebuilt[tick]] {
                let off = [0, 1].map(|body| (ours[body] - fresh[body]).norm());
                assert!(
                    off[0] < 0.001 && off[1] < 0.1,
                    "{after:?}, tick {tick}: {off:?}"
                );
            }
        }
    }
}

#[test]
fn what_stood_on_a_removed_cell_falls_and_a_clone_keeps_its_floor() {
    for (merge, mark) in [(true, '#'), (true, '-'), (false, '#'), (false, '-')] {
        let mut scene = Scene::new(&[&mark.to_string().repeat(12)], merge);
        let bodies = [scene.hero(96.0, 0.0), scene.add_box(352.0, 0.0, 0.5)];
        scene.step(200);
        assert!(scene.world.bodies[bodies[1]].is_sleeping());
        let mut copy = scene.copy();
        for x in [1, 5] {
            scene.apply(&edit(x, 0, '.'));
        }
        let down = Vector::y() * 10.0;
        let cast = |it: &Scene| {
            it.characters
                .cast(&it.world, bodies[0], Point::new(96.0, -1.0), down)
        };
        assert!(cast(&scene).is_none() && cast(&copy).is_some());
        assert_eq!([scene.floor(96.0), copy.floor(96.0)], [None, Some(0.0)]);
        scene.step(40);
        copy.step(40);
        for body in bodies {
            assert!(
                scene.at(body).y > 128.0 && copy.at(body).y < 1.0,
                "{merge} {mark}"
            );
        }
    }
}

#[test]
fn a_far_pile_on_the_same_floor_neither_wakes_nor_twitches() {
    for ticks in [20, 400] {
        let mut scene = Scene::new(&[&"#".repeat(60), &"#".repeat(60)], true);
        let pile = [0.0, -48.0, -96.0, -144.0].map(|y| scene.add_box(3000.0, y, 0.5));
        scene.step(ticks);
        let is_asleep = |scene: &Scene| scene.world.bodies[pile[0]].is_sleeping();
        assert_eq!(is_asleep(&scene), ticks == 400);
        let mut untouched = scene.copy();
        for (x, y, mark) in [
            (5, 0, '.'),
            (9, 0, 'i'),
            (5, 0, '#'),
            (7, -3, '-'),
            (7, -1, '#'),
        ] {
            scene.apply(&edit(x, y, mark));
            scene.step(1);
            untouched.step(1);
            assert_eq!(is_asleep(&scene), is_asleep(&untouched));
            for body in pile {
                let off = (scene.at(body) - untouched.at(body)).norm();
                assert!(off < 0.005, "after {ticks} ticks and {mark}: {off}");
            }
        }
    }
}

#[test]
fn a_new_material_grips_a_box_as_a_loaded_one_does() {
    let mut edited = Scene::new(&["########"], true);
    edits(&["iiiiiii"]).for_each(|edit| edited.apply(&edit));
    let [ours, fresh, rock] = [
        edited,
        Scene::new(&["iiiiiii#"], true),
        Scene::new(&["########"], true),
    ]
    .map(|mut scene| {
        let block = scene.add_box(32.0, 0.0, 0.5);
        scene.world.bodies[block].set_linvel(rapier::Vector::X * 300.0, true);
        scene.step(60);
        scene.at(block).x
    });
    assert!(
        (ours - fresh).abs() < 0.1 && ours > rock + 200.0,
        "{ours} {fresh} {rock}"
    );
}

#[test]
fn after_any_edits_the_cells_and_the_colliders_are_those_of_a_level_drawn_so() {
    for (seed, merge) in (0..8).zip([true, false].into_iter().cycle()) {
        let random = &mut Rng::with_seed(seed);
        let mut scene = Scene::new(&["..H...", "#/H-##", "######"], merge);
        scene.hero(500.0, -300.0);
        for _ in 0..60 {
            let mark = char::from(*random.choice(b"....#-HH/\\_i").unwrap());
            scene.apply(&edit(random.i32(-1..7), random.i32(-2..4), mark));
            scene.step(random.usize(..3) / 2);
            let drawn = scene.cells.edits().applied_to(scene.cells.level());
            let fresh = Scene::of(Cells::new(&Arc::new(drawn)), merge);
            for x in (-1..7).map(|x| f64::from(x) * 64.0 + 20.0) {
                assert_eq!(scene.floor(x), fresh.floor(x), "seed {seed}, x {x}");
            }
            let area = Rect::new(
                random.f64() * 400.0,
                random.f64() * 200.0 - 100.0,
                90.0,
                90.0,
            );
            let [ours, theirs] = [&scene, &fresh].map(|scene| {
                let mut slabs: Vec<_> = scene.cells.all().map(|it| format!("{it:?}")).collect();
                let roles = [Role::Solid, Role::Ladder];
                (scene.cells).visit(area, &roles, |it| slabs.push(format!("near {it:?}")));
                slabs.sort();
                slabs
            });
            assert_eq!(ours, theirs, "seed {seed}");
            assert!(merge || scene.world.colliders.len() == fresh.world.colliders.len() + 3);
        }
    }
}
