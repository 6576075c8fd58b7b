//! A whole game in macroquad, with a trigger of its own: objects of class `portal`.
//!
//! `cargo run --example own_game`, then the arrows and space.

use macroquad::prelude::*;
use surefoot::game::{Backend, Event, Game, Input, TICK};
use surefoot::map::Level;
use surefoot::tuning::Tuning;

#[macroquad::main("Portals")]
async fn main() {
    let level = Level::load("examples/portals.tmx").unwrap_or_else(|error| panic!("{error}"));
    let mut game = Game::new(level.into(), Tuning::default(), Backend::Engine);
    let level = game.level().clone();
    let mut owed = 0.0;
    loop {
        let mut input = Input::default();
        [input.left, input.right, input.jump] =
            [KeyCode::Left, KeyCode::Right, KeyCode::Space].map(is_key_down);
        owed += f64::from(get_frame_time().min(0.1));
        while owed >= TICK {
            owed -= TICK;
            game.step(input);
            for event in game.events().to_vec() {
                if let Event::Entered { object, .. } = event
                    && let portal = &level.objects()[object]
                    && portal.class == "portal"
                    && let Some(to) = portal.properties.get("to").and_then(|to| to.as_str())
                    && let Some(target) = level.objects().iter().find(|other| other.name == to)
                {
                    game.teleport(target.position);
                }
            }
        }

        clear_background(SKYBLUE);
        for [a, b] in game
            .terrain()
            .outlines()
            .iter()
            .flat_map(|outline| outline.edges())
        {
            draw_line(
                a.x as f32, a.y as f32, b.x as f32, b.y as f32, 3.0, DARKGREEN,
            );
        }
        for object in level.objects() {
            let (corner, size) = (object.bounds.min.cast(), object.bounds.size().cast());
            draw_rectangle(corner.x, corner.y, size.x, size.y, VIOLET);
        }
        let (soles, size) = (
            game.player().position.cast::<f32>(),
            game.player().size.cast::<f32>(),
        );
        draw_rectangle(
            soles.x - size.x / 2.0,
            soles.y - size.y,
            size.x,
            size.y,
            RED,
        );
        next_frame().await;
    }
}
