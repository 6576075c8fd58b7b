//! The flags that several commands share.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::outputs::Outputs;
use super::subject::Subject;
use crate::game::{Backend, Game, Replay, ReplayHeader, parse_player_scale, parse_point};
use crate::geometry::Point;
use crate::map::{Level, LoadOptions, Role};
use crate::tuning::{Preset, Tuning};

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(super) struct MapFlags {
    /// Treat this layer name, class or bool property as that role. Repeatable
    #[arg(long, value_name = "NAME=ROLE")]
    role: Vec<String>,
    /// Multiply the player's size and speeds, as the map property player_scale does
    #[arg(long, value_name = "N", value_parser = parse_player_scale)]
    player_scale: Option<f64>,
}

impl MapFlags {
    /// The project's options, then the header's, then the flags. A recording's header says all
    /// that it was made with, so the project adds nothing to it.
    pub fn options(&self, subject: &Subject, header: &ReplayHeader) -> anyhow::Result<LoadOptions> {
        let mut options = subject.options();
        if header.is_recorded {
            options.project_scale = None;
        }
        options.player_scale = self.player_scale.or(header.player_scale);
        options.roles = parse_roles(&self.role)?;
        if self.role.is_empty() {
            let named = parse_roles(&header.roles)?.into_iter();
            let (of_project, own) = named.partition(|role| options.project_roles.contains(role));
            options.roles = own;
            if header.is_recorded {
                options.project_roles = of_project;
            }
        }
        Ok(options)
    }

    /// Loads the map, checks that no output is one of its files or its project's, and prints its
    /// warnings.
    pub fn load(
        &self,
        subject: &Subject,
        header: &ReplayHeader,
        outputs: &Outputs,
    ) -> anyhow::Result<Level> {
        let level = Level::load_with(&subject.map, &self.options(subject, header)?)?;
        outputs.keep_off(&subject.project_files())?;
        outputs.keep_off(&level.files())?;
        for warning in level.warnings() {
            super::say(format_args!("warning: {warning}"));
        }
        Ok(level)
    }
}

fn parse_roles(flags: &[String]) -> anyhow::Result<Vec<(String, Role)>> {
    let parse = |flag: &String| {
        let Some((name, role)) = flag.rsplit_once('=') else {
            anyhow::bail!(
                "--role {flag}: no \"=\"\n  help: write it as --role Ground=solid, or as --role \"Tile Layer 1=solid\" if it has spaces"
            );
        };
        let role = role.parse().with_context(|| format!("--role {flag}"))?;
        Ok((name.to_owned(), role))
    };
    flags.iter().map(parse).collect()
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(super) struct TuningFlags {
    /// The feel to start from: default, classic, precise or weighty. A tuning file's keys go over it
    #[arg(long, value_name = "NAME")]
    preset: Option<Preset>,
    /// A TOML file of tuning values; missing keys keep the project's, or their defaults
    #[arg(long, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
    /// Change one tuning value. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The text of a `--tuning` that is a pipe, and so can be read only once.
    #[arg(skip)]
    piped: OnceCell<String>,
}

impl TuningFlags {
    /// The preset that is asked for, which takes the place of any that a file names.
    /// `--set preset=NAME` counts as `--preset`, so that it undoes no other setting.
    pub fn preset(&self) -> anyhow::Result<Option<Preset>> {
        let Some((setting, name)) = self
            .set
            .iter()
            .rev()
            .find_map(|it| Some((it, preset_in(it)?)))
        else {
            return Ok(self.preset);
        };
        let preset = name.parse().with_context(|| format!("--set {setting}"))?;
        Ok(Some(preset))
    }

    /// The preset's tuning, or else `own`.
    pub fn preset_or(&self, own: Tuning) -> anyhow::Result<Tuning> {
        Ok(self.preset()?.map_or(own, Preset::tuning))
    }

    /// `base`, which starts from the preset, then the file, then each `--set`.
    pub fn over(&self, mut base: Tuning) -> anyhow::Result<Tuning> {
        if let Some(path) = &self.tuning {
            let read = base.read_toml_over(&self.read(path)?, self.preset()?);
            read.with_context(|| path.display().to_string())?;
        }
        for setting in self.set.iter().filter(|it| preset_in(it).is_none()) {
            let set = base.assign(setting);
            set.with_context(|| format!("--set {setting}"))?;
        }
        base.check()?;
        Ok(base)
    }

    fn read(&self, path: &Path) -> anyhow::Result<String> {
        let text = self
            .piped
            .get()
            .cloned()
            .map_or_else(|| read_text(path), Ok)?;
        if !path.is_file() {
            self.piped.get_or_init(|| text.clone());
        }
        Ok(text)
    }

    /// What to say on stderr of where a map's tuning and roles come from.
    pub fn notes(&self, subject: &Subject) -> impl Iterator<Item = String> + use<> {
        let overruled = self.overruled_preset(subject);
        subject
            .note()
            .into_iter()
            .chain(overruled)
            .chain(self.retired(subject))
    }

    /// A note of the retired keys that the project or the flags change, since that has no effect.
    fn retired(&self, subject: &Subject) -> Option<String> {
        let tuning = self.over(subject.tuning(self.preset().ok()?).ok()?).ok()?;
        let of_presets = Preset::ALL.map(|it| it.tuning().retired.changed()).concat();
        let mut settings = tuning.retired.changed();
        settings.retain(|it| !of_presets.contains(it));
        let settings = settings.join(", ");
        (!settings.is_empty())
            .then(|| format!("note: these tuning keys are retired, and do nothing: {settings}"))
    }

    /// A note of the preset's keys that the project's tuning files override. A file saved by the
    /// panel sets every key, and would otherwise hide the preset silently.
    fn overruled_preset(&self, subject: &Subject) -> Option<String> {
        let preset = self.preset().ok()??;
        let keys = subject
            .tuning(Some(preset))
            .ok()?
            .keys_unlike(preset.tuning());
        let files = subject.tuning_files();
        let files: Vec<_> = files.iter().map(|it| it.to_string_lossy()).collect();
        (!keys.is_empty()).then(|| {
            let (files, keys) = (files.join(" and "), keys.join(", "));
            format!("note: these keys of {files} go over the preset {preset}: {keys}")
        })
    }
}

/// The name in a setting `preset=NAME`.
fn preset_in(setting: &str) -> Option<&str> {
    let (key, name) = setting.split_once('=')?;
    Tuning::is_preset_key(key).then_some(name.trim())
}

/// All that starts a game.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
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
    /// The tuning of the project, then of the inputs' header, then of the flags.
    pub fn tuning(&self, subject: &Subject, inputs: &Inputs) -> anyhow::Result<Tuning> {
        self.tuning
            .over(inputs.under(subject, &self.tuning)?.header.tuning)
    }

    /// Loads the map and starts a game as the project and then the inputs' header say, with the
    /// flags overriding both. Gives the inputs too, to be played on it.
    pub fn start(
        &self,
        subject: &Subject,
        inputs: &Inputs,
        outputs: &Outputs,
    ) -> anyhow::Result<(Game, Replay)> {
        self.tuning.notes(subject).for_each(super::say);
        let replay = inputs.under(subject, &self.tuning)?;
        let (header, map) = (&replay.header, &subject.map);
        let tuning = self.tuning.over(header.tuning)?;
        let level = Arc::new(self.map.load(subject, header, outputs)?);
        let mut game = Game::new(level, tuning, self.physics.unwrap_or(header.physics));
        start_at(&mut game, self.spawn.or(header.spawn), map)?;
        for notice in game.notices() {
            super::say(format_args!("warning: {}: {notice}", map.display()));
        }
        Ok((game, replay))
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
    let text = crate::decode::text(&bytes).with_context(|| name.to_string())?;
    Ok(text.into_owned())
}

/// An input file or a recording. The default is no inputs at all.
#[derive(Clone, Default)]
pub(super) struct Inputs {
    text: String,
    /// As it reads with no project.
    pub replay: Replay,
}

impl Inputs {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let text = read_text(path)?;
        let replay = text.parse().with_context(|| path.display().to_string())?;
        Ok(Self { text, replay })
    }

    /// With its `set` lines over the preset and the project's tuning. A recording keeps its own
    /// tuning, unless a preset takes its place.
    fn under(&self, subject: &Subject, flags: &TuningFlags) -> anyhow::Result<Replay> {
        let mut replay = self.replay.clone();
        if replay.header.is_recorded {
            replay.header.tuning = flags.preset_or(replay.header.tuning)?;
            return Ok(replay);
        }
        match subject.tuning(flags.preset()?)? {
            same if same == Tuning::default() => Ok(replay),
            tuning => Ok(Replay::parse_over(&self.text, tuning)?),
        }
    }
}

/// Moves the start of a game of this map to the point of `--spawn`, if there is one.
pub(super) fn start_at(
    game: &mut Game,
    soles: Option<Point>,
    map: &std::path::Path,
) -> anyhow::Result<()> {
    if let Some(soles) = soles {
        anyhow::ensure!(
            game.is_in_range(soles),
            "the spawn ({}, {}) is too far from {}\n  help: give a point in the map's pixels",
            soles.x,
            soles.y,
            map.display()
        );
        game.spawn_at(soles);
    }
    Ok(())
}
