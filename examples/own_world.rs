//! Bakes a map into a rapier world of your own, and rolls a ball on it.
//!
//! `cargo run --example own_world -- [MAP]`

use rapier2d::prelude::*;
use surefoot::geometry::Point;
use surefoot::map::{Level, Role};
use surefoot::terrain::Terrain;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1);
    let level = Level::load(path.as_deref().unwrap_or("maps/1-meadow.tmx"))?;

    // A tile is a metre, and y stays down, which is also the winding that rapier expects.
    let tile = level.tile_size().y;
    let metres = |point: &Point| Vector::new((point.x / tile) as f32, (point.y / tile) as f32);
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, 9.81);

    for outline in Terrain::merge(&level).outlines() {
        if outline.role == Role::Solid && outline.closed {
            let count = outline.points.len() as u32;
            let corners = outline.points.iter().map(metres).collect();
            let edges = (0..count).map(|i| [i, (i + 1) % count]).collect();
            let collider = ColliderBuilder::oriented_polyline(corners, Some(edges));
            world.insert_collider(collider, None);
        }
    }
    println!(
        "{} shapes became {} colliders",
        level.shapes().count(),
        world.colliders.len()
    );

    let start = metres(&level.spawn().ok_or("the map has no spawn")?) - Vector::Y;
    let body = RigidBodyBuilder::dynamic()
        .translation(start)
        .linvel(Vector::X * 4.0);
    let (ball, _) = world.insert(body, ColliderBuilder::ball(0.25));
    for second in 1..=3 {
        (0..60).for_each(|_| world.step());
        let at = world.bodies[ball].translation() * tile as f32;
        println!(
            "after {second} s the ball is at ({:.0}, {:.0}) px",
            at.x, at.y
        );
    }
    Ok(())
}
