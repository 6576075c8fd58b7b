//! The player in a rapier world of your own, among tumbling balls.
//!
//! `cargo run --example character`, then the arrows and space.

use macroquad::prelude::*;
use surefoot::character::rapier2d::prelude as rapier;
use surefoot::character::{Characters, Surface, Units};
use surefoot::tuning::Tuning;

#[macroquad::main("Tumbling balls")]
async fn main() {
    let (at, cuboid) = (rapier::Vector::new, rapier::ColliderBuilder::cuboid);
    let mut world = rapier::PhysicsWorld::new();
    for (x, y, tilt) in [(0.0, -4.5, 0.0), (-7.0, -2.5, -0.5), (8.0, -2.0, 0.7)] {
        world.insert_collider(cuboid(8.0, 0.5).translation(at(x, y)).rotation(tilt), None);
    }
    let shelf = world.insert_collider(cuboid(1.5, 0.1).translation(at(1.0, -2.3)), None);
    for i in (0..14).map(|i| i as f32) {
        let body =
            rapier::RigidBodyBuilder::dynamic().translation(at(-7.0 + i % 3.0, 1.0 + 2.0 * i));
        world.insert(
            body,
            rapier::ColliderBuilder::ball(0.25 + i % 4.0 * 0.15).density(2.0),
        );
    }

    let mut characters = Characters::new(&world, Units::default());
    characters.set_surface(&mut world, shelf, Surface::one_way());
    let hero = characters.insert(&mut world, Tuning::default(), at(1.0, -4.0));

    let mut owed = 0.0;
    loop {
        let input = &mut characters[hero].input;
        [input.left, input.right, input.down, input.jump] =
            [KeyCode::Left, KeyCode::Right, KeyCode::Down, KeyCode::Space].map(is_key_down);
        owed += get_frame_time().min(0.1);
        while owed >= world.integration_parameters.dt {
            owed -= world.integration_parameters.dt;
            characters.step(&mut world);
        }

        clear_background(SKYBLUE);
        let zoom = vec2(1.0, -screen_width() / screen_height()) / 8.0;
        set_camera(&Camera2D {
            zoom,
            ..Camera2D::default()
        });
        for (_, collider) in world.all_colliders().filter(|it| !it.1.is_sensor()) {
            let (centre, rotation) = (collider.translation(), collider.rotation().angle());
            let color = collider
                .parent()
                .map_or(DARKGREEN, |body| if body == hero { RED } else { GOLD });
            if let Some(ball) = collider.shape().as_ball() {
                draw_circle(centre.x, centre.y, ball.radius, color);
            } else if let Some(size) = collider.shape().as_cuboid().map(|it| it.half_extents * 2.0)
            {
                let params = DrawRectangleParams {
                    offset: vec2(0.5, 0.5),
                    rotation,
                    color,
                };
                draw_rectangle_ex(centre.x, centre.y, size.x, size.y, params);
            }
        }
        next_frame().await;
    }
}
