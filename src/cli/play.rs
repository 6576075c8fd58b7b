//! `surefoot play`: a map in the window.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::options::{GameFlags, read_replay};
use crate::app::stage::{Setup, Source, refuse_oversize};
use crate::app::{self, Launch};
use crate::game::{Backend, Replay};
use crate::geometry::Point;
use crate::map::{Level, LoadOptions};
use crate::tuning::Tuning;

/// What Tiled passes for `%objectid` when no object is selected.
const NO_OBJECT: [&str; 2] = ["", "%objectid"];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot play level.tmx
  surefoot play level.tmx --ghost stepper --record run.txt
  surefoot play level.tmx --replay run.txt

Saving the map or the tuning changes the running game. In the window, H lists the keys.")]
pub(super) struct Play {
    /// A Tiled map, as TMX or JSON
    map: PathBuf,
    /// Start at the object with this id, as Tiled's commands pass it
    #[arg(long, value_name = "ID")]
    from_object: Option<String>,
    /// Run another physics beside yours, on the same input
    #[arg(long, value_name = "PHYSICS")]
    ghost: Option<Backend>,
    /// Play back a replay or a file of inputs, then hand over the controls
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Save a replay on winning and on quitting
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
}

impl Play {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let replay = self.replay.as_deref().map(read_replay).transpose()?;
        let mut game = self.game.start(&self.map, replay.as_ref())?;
        refuse_oversize(game.level())?;
        if let Some(soles) = self.foothold(game.level())? {
            game.spawn_at(soles);
        }
        if let Some(file) = &self.record {
            check_writable(file)?;
        }
        let (map, tuning) = (self.map, self.game.tuning);
        let options = LoadOptions { roles: game.level().roles.clone(), ..LoadOptions::default() };
        let base = replay.as_ref().map_or_else(Tuning::default, |it| it.header.tuning);
        let source = Source {
            level: Box::new(move || Ok(Level::load_with(&map, &options)?)),
            tuning_file: tuning.tuning.clone(),
            tuning: Box::new(move || tuning.over(base)),
        };
        app::run(Launch::Level(Box::new(Setup {
            ghost: self.ghost,
            playback: replay.map(Replay::playback),
            record: self.record,
            source: Some(source),
            ..Setup::new(game)
        })))?;
        Ok(ExitCode::SUCCESS)
    }

    fn foothold(&self, level: &Level) -> anyhow::Result<Option<Point>> {
        let id = self.from_object.as_deref().unwrap_or_default().trim();
        if NO_OBJECT.contains(&id) {
            return Ok(None);
        }
        let soles = id.parse().ok().and_then(|id| level.foothold(id));
        soles.map(Some).with_context(|| {
            format!(
                "{}: no object {id}\n  help: save the map; an object's id is in Tiled's Properties",
                self.map.display()
            )
        })
    }
}

/// Finds out now, and not after the run, that a recording could not be saved.
fn check_writable(file: &Path) -> anyhow::Result<()> {
    let folder = file.parent().unwrap_or(file).join(".");
    ensure!(
        !file.is_dir() && tempfile::tempfile_in(folder).is_ok(),
        "{}: cannot record here\n  help: name a file in a folder that exists and can be written",
        file.display()
    );
    Ok(())
}
