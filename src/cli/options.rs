//! The flags that several commands share.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::outputs::Outputs;
use crate::game::{Backend, Game, Replay, parse_point};
use crate::geometry::Point;
use crate::map::{Level, LoadOptions};
use crate::tuning::Tuning;

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct MapFlags {
    /// Treat this layer name, class or bool property as that role. Repeatable
    #[arg(long, value_name = "NAME=ROLE")]
    role: Vec<String>,
}

impl MapFlags {
    pub fn options(&self) -> anyhow::Result<LoadOptions> {
        let mut options = LoadOptions::default();
        for flag in &self.role {
            let Some((name, role)) = flag.rsplit_once('=') else {
                anyhow::bail!("--role {flag}: no \"=\"\n  help: write it as --role Ground=solid");
            };
            let role = role.parse().with_context(|| format!("--role {flag}"))?;
            options = options.role(name, role);
        }
        Ok(options)
    }

    /// Loads the map, checks that no output is one of its files, and prints its warnings.
    pub fn load(&self, map: &Path, outputs: &Outputs) -> anyhow::Result<Level> {
        let level = Level::load_with(map, &self.options()?)?;
        outputs.keep_off(&level.files())?;
        for warning in level.warnings() {
            super::say(format_args!("warning: {warning}"));
        }
        Ok(level)
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct TuningFlags {
    /// A TOML file of tuning values; missing keys keep their defaults
    #[arg(long, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
    /// Change one tuning value. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl TuningFlags {
    /// `base`, then the file, then each `--set`.
    pub fn over(&self, mut base: Tuning) -> anyhow::Result<Tuning> {
        if let Some(path) = &self.tuning {
            let read = base.read_toml(&read_text(path)?);
            read.with_context(|| path.display().to_string())?;
        }
        for setting in &self.set {
            let set = base.assign(setting);
            set.with_context(|| format!("--set {setting}"))?;
        }
        base.check()?;
        Ok(base)
    }
}

/// All that starts a game.
#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct GameFlags {
    /// engine, stepper or tutorial [default: engine]
    #[arg(long)]
    pub physics: Option<Backend>,
    /// Start with the soles at this point, in map pixels
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    pub spawn: Option<Point>,
    #[command(flatten)]
    pub tuning: TuningFlags,
    #[command(flatten)]
    pub map: MapFlags,
}

impl GameFlags {
    /// Loads the map and starts a game as the replay's header says, with the flags overriding it.
    pub fn start(
        &self,
        map: &Path,
        replay: Option<&Replay>,
        outputs: &Outputs,
    ) -> anyhow::Result<Game> {
        let header = replay
            .map(|replay| replay.header.clone())
            .unwrap_or_default();
        let tuning = self.tuning.over(header.tuning)?;
        let mut roles = self.map.clone();
        if roles.role.is_empty() {
            roles.role = header.roles;
        }
        let level = Arc::new(roles.load(map, outputs)?);
        let mut game = Game::new(level, tuning, self.physics.unwrap_or(header.physics));
        if let Some(soles) = self.spawn.or(header.spawn) {
            anyhow::ensure!(
                game.is_in_range(soles),
                "the spawn ({}, {}) is too far from {}\n  help: give a point in the map's pixels",
                soles.x,
                soles.y,
                map.display()
            );
            game.spawn_at(soles);
        }
        for notice in game.notices() {
            super::say(format_args!("warning: {}: {notice}", map.display()));
        }
        Ok(game)
    }
}

/// The largest tuning or input file, in bytes.
const LARGEST_TEXT: u64 = 256 << 20;

/// The text of a file, or of standard input for `-`.
fn read_text(path: &Path) -> anyhow::Result<String> {
    let name = path.display();
    let unreadable = |error| anyhow::anyhow!("{name}: {error}\n  help: check the path");
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(unreadable)?),
    };
    let mut bytes = Vec::new();
    let read = source.take(LARGEST_TEXT + 1).read_to_end(&mut bytes);
    anyhow::ensure!(
        read.map_err(unreadable)? as u64 <= LARGEST_TEXT,
        "{name}: the file is over the limit of 256 MiB"
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Reads an input file or a recording.
pub(super) fn read_replay(path: &Path) -> anyhow::Result<Replay> {
    let replay = read_text(path)?.parse();
    replay.with_context(|| path.display().to_string())
}
