//! The other ways of merging a map and of playing it, each in its best form.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector};
use surefoot::game::Input;
use surefoot::geometry::{Point, Rect};
use surefoot::map::{Level, Role};
use surefoot::terrain::Terrain;
use surefoot::tuning::Tuning;

/// The engines' unit of length, in pixels.
pub const METRE: f64 = 64.0;

/// Plays one tick.
pub type Ticker = Box<dyn FnMut(Input)>;

/// Unites every shape of a level, and counts the rings.
pub type Uniter = Box<dyn Fn() -> usize>;

/// A row's name, and what builds its world.
pub type World = (&'static str, fn(&Level) -> Ticker);

/// A row's name, and what prepares its union.
pub type Union = (&'static str, fn(&Level) -> Uniter);

/// The plain unions that this build has.
pub fn unions() -> Vec<Union> {
    let overlay: Union = ("`i_overlay`", overlay_union);
    [&[overlay], crate::outside::UNIONS].concat()
}

fn overlay_union(level: &Level) -> Uniter {
    let rings = level
        .shapes()
        .map(|shape| shape.points.iter().map(|&point| point.into()).collect());
    let rings: Vec<Vec<[f64; 2]>> = rings.collect();
    Box::new(move || {
        rings
            .simplify_shape(FillRule::NonZero)
            .iter()
            .map(Vec::len)
            .sum()
    })
}

/// Metres from the spawn, where `f32` is finest.
pub fn metres(level: &Level) -> impl Fn(Point) -> [f32; 2] {
    let spawn = level.spawn().expect("every cave has a spawn");
    move |point| (point - spawn).map(|pixels| (pixels / METRE) as f32).into()
}

/// The default player in metres and seconds.
pub struct Runner {
    pub radius: f32,
    /// Half the height of the torso, which stands on the middle of the feet.
    pub torso: f32,
    pub gravity: f32,
    run: f32,
    jump: f32,
}

impl Runner {
    pub fn new() -> Self {
        let tuning = Tuning::default();
        let metres = |pixels: f64| (pixels / METRE) as f32;
        Self {
            radius: metres(tuning.body_width / 2.0),
            torso: metres(tuning.body_height - tuning.body_width / 2.0) / 2.0,
            gravity: metres(tuning.gravity),
            run: metres(tuning.run_speed),
            jump: metres(tuning.jump_speed),
        }
    }

    /// The velocity that an input asks for. A jump starts when the button goes down.
    pub fn driver(self) -> impl FnMut(Input, f32) -> [f32; 2] {
        let mut held = false;
        move |input, falling| {
            let jumps = !std::mem::replace(&mut held, input.jump) && input.jump;
            let way = f32::from(i8::from(input.right) - i8::from(input.left));
            [way * self.run, if jumps { -self.jump } else { falling }]
        }
    }
}

fn empty_world() -> PhysicsWorld {
    PhysicsWorld {
        gravity: Vector::Y * Runner::new().gravity,
        ..PhysicsWorld::default()
    }
}

/// rapier with its defaults, and one polyline of a level's merged outlines.
pub fn merged_world(level: &Level) -> PhysicsWorld {
    let (mut world, metres) = (empty_world(), metres(level));
    let (mut vertices, mut edges) = (Vec::new(), Vec::new());
    for outline in Terrain::merge(level).outlines() {
        let (first, count) = (vertices.len() as u32, outline.points.len() as u32);
        vertices.extend(
            outline
                .points
                .iter()
                .map(|&point| Vector::from(metres(point))),
        );
        edges.extend((0..count).map(|i| [first + i, first + (i + 1) % count]));
    }
    world.insert(
        RigidBodyBuilder::fixed(),
        ColliderBuilder::oriented_polyline(vertices, Some(edges)),
    );
    world
}

/// Adds a body like the default player's: feet, torso and sensor.
pub fn insert_runner(world: &mut PhysicsWorld, soles: Vector) -> RigidBodyHandle {
    let runner = Runner::new();
    let body = RigidBodyBuilder::dynamic()
        .lock_rotations()
        .translation(soles - Vector::Y * runner.radius);
    let (body, _) = world.insert(body, ColliderBuilder::ball(runner.radius).friction(0.0));
    let torso =
        ColliderBuilder::cuboid(runner.radius, runner.torso).translation(-Vector::Y * runner.torso);
    let sensor = ColliderBuilder::ball(runner.radius).sensor(true);
    for collider in [
        torso.friction(0.0),
        sensor.translation(Vector::Y * (Tuning::default().sensor_depth / METRE) as f32),
    ] {
        world.insert_collider(collider, Some(body));
    }
    body
}

/// rapier with its defaults: one polyline of the merged outlines, or a body for each tile.
pub fn rapier(level: &Level, merged: bool) -> Ticker {
    let metres = metres(level);
    let place = |point| Vector::from(metres(point));
    let mut world = if merged {
        merged_world(level)
    } else {
        empty_world()
    };
    if !merged {
        // Equal tiles share one shape.
        let mut known: Vec<(Vec<Vector>, ColliderBuilder)> = Vec::new();
        for shape in level.shapes() {
            let bounds = Rect::around(shape.points.iter().copied()).unwrap();
            let offsets = shape
                .points
                .iter()
                .map(|point| (point - bounds.centre()) / METRE);
            let hull: Vec<_> = offsets
                .map(|by| Vector::new(by.x as f32, by.y as f32))
                .collect();
            let index = known
                .iter()
                .position(|known| known.0 == hull)
                .unwrap_or_else(|| {
                    let collider =
                        match hull.len() == 4 && hull.iter().all(|by| by.abs() == hull[0].abs()) {
                            true => ColliderBuilder::cuboid(hull[0].x.abs(), hull[0].y.abs()),
                            false => ColliderBuilder::convex_hull(&hull).unwrap(),
                        };
                    known.push((hull, collider));
                    known.len() - 1
                });
            world.insert(
                RigidBodyBuilder::fixed().translation(place(bounds.centre())),
                known[index].1.clone(),
            );
        }
    }
    for thing in level
        .things()
        .iter()
        .filter(|thing| thing.role == Role::Crate)
    {
        let half = thing
            .bounds
            .size()
            .map(|pixels| (pixels / METRE / 2.0) as f32);
        let body = RigidBodyBuilder::dynamic().translation(place(thing.bounds.centre()));
        world.insert(body, ColliderBuilder::cuboid(half.x, half.y));
    }
    let player = insert_runner(&mut world, Vector::ZERO);
    let mut drive = Runner::new().driver();
    Box::new(move |input| {
        let body = &mut world.bodies[player];
        body.set_linvel(drive(input, body.linvel().y).into(), true);
        world.step();
    })
}
