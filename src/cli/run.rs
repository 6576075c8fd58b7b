//! `surefoot run`: plays inputs with no window and prints the trace.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::options::{GameFlags, read_replay};
use crate::game::{Game, Replay, State};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot run level.tmx --inputs moves.txt
  echo '45 right' | surefoot run level.tmx --inputs - --physics stepper")]
pub(super) struct Run {
    /// A Tiled map, as TMX or JSON
    map: PathBuf,
    /// Lines of a tick count and the buttons held, or a recording; - is standard input
    #[arg(long, value_name = "FILE", visible_alias = "replay")]
    inputs: PathBuf,
    /// Save the run as a recording, with its state hashes
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
}

impl Run {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let replay = read_replay(&self.inputs)?;
        let mut game = self.game.start(&self.map, Some(&replay))?;
        let mut recording = self.record.map(|path| (path, Replay::of(&game)));
        let mut playback = replay.playback();

        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "tick,x,y,vx,vy,on_ground,state,coins,deaths")?;
        write_row(&mut out, &game)?;
        while game.player().state != State::Won {
            let played = match &mut recording {
                Some((_, recording)) => playback.step_into(&mut game, recording),
                None => playback.step(&mut game),
            };
            if played.is_none() {
                break;
            }
            write_row(&mut out, &game)?;
        }
        out.flush()?;

        if let Some(difference) = playback.difference() {
            super::say(format_args!(
                "warning: {}: {difference}",
                self.inputs.display()
            ));
        }
        if let Some((path, recording)) = recording {
            let saved = recording.save(&path);
            saved.with_context(|| format!("{}: cannot save the recording", path.display()))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn write_row(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let player = game.player();
    // Adding zero after rounding keeps "-0.0000" out of the trace.
    let [x, y, vx, vy] = [
        player.position.x,
        player.position.y,
        player.velocity.x,
        player.velocity.y,
    ]
    .map(|value| (value * 1e4).round() / 1e4 + 0.0);
    writeln!(
        out,
        "{},{x:.4},{y:.4},{vx:.4},{vy:.4},{},{},{},{}",
        game.tick(),
        u8::from(player.on_ground),
        player.state.name(),
        game.coins(),
        game.deaths()
    )
}
