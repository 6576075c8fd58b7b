//! The trace that `surefoot run` prints: the player in each tick, as CSV.

use std::io::{self, Write};

use crate::game::Game;

pub(super) const HEADER: &str = "tick,x,y,vx,vy,on_ground,state,coins,deaths,health,map";

/// To the four decimals that are printed. Adding zero keeps "-0.0000" out of a table.
pub(super) fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}

/// Text as a field of a table, which a spreadsheet does not take for a formula.
fn field(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        "'"
    } else {
        ""
    };
    match text.contains([',', '"', '\n', '\r']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}

pub(super) fn write_row(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let player = game.player();
    let (position, velocity) = (player.position, player.velocity);
    let [x, y, vx, vy] = [position.x, position.y, velocity.x, velocity.y].map(rounded);
    writeln!(
        out,
        "{},{x:.4},{y:.4},{vx:.4},{vy:.4},{},{},{},{},{},{}",
        game.tick(),
        u8::from(player.on_ground),
        player.state.name(),
        game.coins(),
        game.deaths(),
        player.health,
        field(
            &game
                .level()
                .source
                .path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
        )
    )
}
