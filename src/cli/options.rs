//! The flags that several commands share.

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::game::Backend;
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

    /// Loads the map and prints its warnings.
    pub fn load(&self, map: &Path) -> anyhow::Result<Level> {
        let level = Level::load_with(map, &self.options()?)?;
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
    pub fn over(&self, _base: Tuning) -> anyhow::Result<Tuning> {
        todo!()
    }
}

/// All that starts a game.
#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct GameFlags {
    /// engine, stepper or tutorial [default: engine]
    #[arg(skip)]
    pub physics: Option<Backend>,
    /// Start with the soles at this point, in map pixels
    #[arg(skip)]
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
        _map: &Path,
        _replay: Option<&crate::game::Replay>,
    ) -> anyhow::Result<crate::game::Game> {
        todo!()
    }
}
