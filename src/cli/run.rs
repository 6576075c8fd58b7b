//! `surefoot run`: plays inputs with no window and prints the trace.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::options::{GameFlags, Inputs};
use super::outputs::{OutputKind, Outputs};
use super::subject::Subject;
use super::{pieces, trace};
use crate::check::shell_word;
use crate::game::{Game, Replay, State};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot run level.tmx --inputs moves.txt
  surefoot run level.tmx --inputs moves.txt --pieces pieces.csv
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
    /// Write where each object that can move or vanish is in every tick, as CSV
    #[arg(long, value_name = "FILE")]
    pieces: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
}

impl Run {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let outputs = Outputs::check(
            &[
                ("--record", &self.record, OutputKind::Recording),
                ("--pieces", &self.pieces, OutputKind::Pieces),
            ],
            [&self.map, &self.inputs]
                .into_iter()
                .chain(&self.game.tuning.tuning),
        )?;
        let inputs = Inputs::read(&self.inputs)?;
        let (mut game, replay) = self
            .game
            .start(&Subject::find(&self.map)?, &inputs, &outputs)?;
        if !game.level().has_footing() {
            let map = self.map.to_string_lossy();
            super::say(format_args!(
                "warning: {map}: nothing is solid, so the player only falls\n  \
                 help: `surefoot adopt {}` works out what is ground",
                shell_word(&map)
            ));
        }
        let mut recording = self.record.is_some().then(|| Replay::of(&game));
        let (mut playback, mut faults) = (replay.playback(), BTreeSet::new());

        let mut out = BufWriter::new(io::stdout().lock());
        let mut printed = writeln!(out, "{}", trace::HEADER);
        let mut play = |after_tick: &mut dyn FnMut(&Game) -> io::Result<()>| {
            // If the trace's reader leaves early, as `head` does, the files still get the whole run.
            while printed.is_ok() || !outputs.is_empty() {
                if printed.is_ok() {
                    printed = trace::write_row(&mut out, &game);
                }
                after_tick(&game)?;
                if let Some(fault) = game.door_fault().filter(|it| faults.insert(it.to_string())) {
                    super::say(format_args!("warning: {fault}"));
                }
                let played = match &mut recording {
                    _ if game.player().state == State::Won => None,
                    Some(recording) => playback.step_into(&mut game, recording),
                    None => playback.step(&mut game),
                };
                if played.is_none() {
                    break;
                }
            }
            if printed.is_ok() {
                printed = out.flush();
            }
            Ok(())
        };
        if self.pieces.is_some() {
            outputs.write(OutputKind::Pieces, |table| {
                writeln!(table, "{}", pieces::HEADER)?;
                play(&mut |game| pieces::write_rows(table, game))
            })?;
        } else {
            play(&mut |_| Ok(()))?;
        }

        if let Some(difference) = playback.difference() {
            super::say(format_args!(
                "warning: {}: {difference}",
                self.inputs.display()
            ));
        }
        if let Some(recording) = recording {
            outputs.write(OutputKind::Recording, |out| write!(out, "{recording}"))?;
        }
        printed?;
        Ok(ExitCode::SUCCESS)
    }
}
