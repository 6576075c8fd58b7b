//! Drives the player with no window: runs right, and jumps when a look ahead says so.
//!
//! `cargo run --example headless -- [MAP]`

use surefoot::game::{Backend, Event, Game, Input, State};
use surefoot::map::Level;
use surefoot::tuning::Tuning;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1);
    let level = Level::load(path.as_deref().unwrap_or("maps/1-meadow.tmx"))?;
    let mut game = Game::new(level.into(), Tuning::default(), Backend::Engine);

    let mut input = Input::default();
    input.right = true;
    while game.tick() < 20 * 60 && game.player().state != State::Won {
        // The state is a value, so trying a future is a clone.
        let (mut future, player) = (game.clone(), game.player());
        (0..3).for_each(|_| future.step(input));
        let in_trouble = future.player().pushing || !future.player().on_ground;
        input.jump = if input.jump {
            player.velocity.y < 0.0
        } else {
            player.on_ground && in_trouble
        };
        game.step(input);

        let (tick, x) = (game.tick(), game.player().position.x);
        for event in game.events() {
            match event {
                Event::Landed { speed, .. } => {
                    println!("{tick}: landed at x = {x:.0}, {speed:.0} px/s")
                }
                Event::Coin { .. } => println!("{tick}: coin number {}", game.coins()),
                Event::Died => println!("{tick}: died at x = {x:.0}"),
                _ => {}
            }
        }
    }
    println!("{:?} at {:.0}", game.player().state, game.player().position);
    Ok(())
}
