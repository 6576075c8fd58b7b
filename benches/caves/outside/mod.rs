//! The rivals that only the benchmark compiles: Box2D, `geo` and `macroquad-platformer`.

mod platformer;

use boxdd::{
    BodyBuilder, BodyType, Foundation, MotionLocks, Position, ShapeDef, Vec2, WorldBuilder,
};
use surefoot::game::TICK;
use surefoot::geometry::Point;
use surefoot::map::Level;
pub use surefoot::outsiders_table as scenes;
use surefoot::terrain::Terrain;

use crate::rivals::{Runner, Ticker, Union, Uniter, World, metres};

pub const WORLDS: &[World] = &[
    ("Box2D v3, a body for each tile", |level| {
        box2d(level, false).unwrap()
    }),
    ("Box2D v3, chains", |level| box2d(level, true).unwrap()),
];

pub const STEPPERS: &[World] = &[("`macroquad-platformer`", platformer::world)];

pub const UNIONS: &[Union] = &[("`geo`", geo_union)];

/// Prepares the union of every shape by `geo`.
fn geo_union(level: &Level) -> Uniter {
    let polygon = |points: &[Point]| {
        geo::Polygon::new(points.iter().map(|p| (p.x, p.y)).collect(), Vec::new())
    };
    let polygons: Vec<_> = level.shapes().map(|shape| polygon(&shape.points)).collect();
    Box::new(move || {
        geo::unary_union(&polygons)
            .iter()
            .map(|area| 1 + area.interiors().len())
            .sum()
    })
}

/// Box2D v3 with its defaults: chains of the merged outlines, or a body for each tile.
fn box2d(level: &Level, merged: bool) -> boxdd::Result<Ticker> {
    /// What Box2D's manual recommends.
    const SUBSTEPS: i32 = 4;

    let (runner, metres) = (Runner::new(), metres(level));
    let foundation = Foundation::initialize_default().expect("Box2D starts once in each process");
    let gravity = Vec2::new(0.0, runner.gravity);
    let mut world = foundation.create_world(
        WorldBuilder::from(foundation.world_def())
            .gravity(gravity)
            .build()?,
    )?;
    let body = || BodyBuilder::from(foundation.body_def());
    if merged {
        let ground = world.create_body(body().build()?)?;
        for outline in Terrain::merge(level).outlines() {
            let mut points: Vec<_> = outline.points.iter().map(|&point| metres(point)).collect();
            // A loop needs four points.
            if let [a, b, _] = points[..] {
                points.insert(1, [a[0].midpoint(b[0]), a[1].midpoint(b[1])]);
            }
            let chain = boxdd::ChainDef::builder()
                .points(points)
                .is_loop(true)
                .build()?;
            world.body(ground)?.create_chain(&chain)?;
        }
    } else {
        // Box2D's manual advises this for a great many static shapes.
        let tile = ShapeDef::builder().invoke_contact_creation(false).build()?;
        for shape in level.shapes() {
            let [x, y] = metres(shape.points[0]);
            let hull = shape
                .points
                .iter()
                .map(|&point| metres(point))
                .map(|at| [at[0] - x, at[1] - y]);
            let id = world.create_body(body().position(Position::new(x, y)).build()?)?;
            world
                .body(id)?
                .create_polygon_from_points(&tile, hull, 0.0)?;
        }
    }
    let upright = MotionLocks {
        angular_z: true,
        ..MotionLocks::default()
    };
    let player = body().body_type(BodyType::Dynamic).motion_locks(upright);
    let player = world.create_body(
        player
            .position(Position::new(0.0, -runner.radius))
            .build()?,
    )?;
    let (flesh, radius, top) = (
        ShapeDef::builder().density(1.0).build()?,
        runner.radius,
        -2.0 * runner.torso,
    );
    let torso = [[-radius, top], [radius, top], [radius, 0.0], [-radius, 0.0]];
    world
        .body(player)?
        .create_circle(&flesh, &boxdd::shapes::circle([0.0, 0.0], radius)?)?;
    world
        .body(player)?
        .create_polygon_from_points(&flesh, torso, 0.0)?;
    let mut drive = runner.driver();
    Ok(Box::new(move |input| {
        let mut body = world.body(player).unwrap();
        let falling = body.linear_velocity().unwrap().y;
        body.set_linear_velocity(drive(input, falling)).unwrap();
        let _events = world.step(TICK as f32, SUBSTEPS).unwrap();
    }))
}
