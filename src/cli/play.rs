//! `surefoot play`: a map or a whole game in the window.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::options::{GameFlags, Inputs};
use super::outputs::{OutputKind, Outputs};
use super::subject::Subject;
use crate::app::level_view::{Setup, Source, refuse_oversize};
use crate::app::{self, Launch};
use crate::compare::Scene;
use crate::game::{Backend, Replay};
use crate::map::Level;
use crate::project::Project;

/// What Tiled passes for `%objectid` when no object is selected.
const NO_OBJECT: [&str; 2] = ["", "%objectid"];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot play my-game
  surefoot play level.tmx
  surefoot play level.tmx --ghost stepper --record run.txt
  surefoot play level.tmx --replay run.txt
  surefoot play --scene crest --ghost tutorial

Saving the map or the tuning changes the running game. In the window, F1 lists the keys.")]
pub(super) struct Play {
    /// A Tiled map, as TMX or JSON; or a game: a folder with a surefoot.toml, or its zip
    #[arg(value_name = "MAP|GAME", required_unless_present = "scene")]
    map: Option<PathBuf>,
    /// Open a scene of `surefoot compare` by its name, and play its run
    #[arg(long, value_name = "NAME", conflicts_with_all = ["map", "spawn", "from_object"])]
    scene: Option<String>,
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
        let outputs = Outputs::check(
            &[("--record", &self.record, OutputKind::Recording)],
            [&self.map, &self.replay, &self.game.tuning.tuning]
                .into_iter()
                .flatten(),
        )?;
        if let Some(game) = self.map.as_deref().filter(|it| Project::is_named_by(it)) {
            return self.play_game(game);
        }
        let inputs = self.replay.as_deref().map(Inputs::read).transpose()?;
        let mut subject = self.map.as_deref().map(Subject::find).transpose()?;
        // A recording says all that it was made with.
        let header = inputs.as_ref().map(|it| it.replay.header.clone());
        let header = header.unwrap_or_default();
        if let Some(subject) = subject.as_mut().filter(|_| !header.is_recorded) {
            let options = self.game.map.options(subject, &header)?;
            subject.guess = super::adopt::guess_for_one_run(&subject.map, &options);
        }
        let mut setup = match &subject {
            Some(subject) => self.open_map(subject, inputs.unwrap_or_default(), &outputs)?,
            None => self.open_scene(inputs.map(|inputs| inputs.replay))?,
        };
        if subject.as_ref().is_some_and(|it| it.guess.is_some()) {
            let guessed = "Nothing was solid, so the ground is a guess. `surefoot adopt` keeps it.";
            setup.greeting.push(guessed.to_owned());
        }
        (setup.ghost, setup.record) = (self.ghost, self.record);
        let project = subject.and_then(|subject| subject.project().cloned());
        app::run(Launch::Level(Box::new(setup), project))?;
        Ok(ExitCode::SUCCESS)
    }

    /// A whole game keeps best times, so it plays only as its files say.
    fn play_game(&self, game: &Path) -> anyhow::Result<ExitCode> {
        let project = Project::open(game)?;
        let is_plain = self.from_object.is_none()
            && self.ghost.is_none()
            && self.replay.is_none()
            && self.record.is_none()
            && self.game == GameFlags::default();
        anyhow::ensure!(
            is_plain,
            "{}: flags apply to one map, and this is a whole game\n  \
             help: leave them out, or name one of its maps in its place",
            game.display()
        );
        app::run(Launch::Game(project))?;
        Ok(ExitCode::SUCCESS)
    }

    fn open_map(
        &self,
        subject: &Subject,
        inputs: Inputs,
        outputs: &Outputs,
    ) -> anyhow::Result<Setup> {
        let (mut game, replay) = self.game.start(subject, &inputs, outputs)?;
        let map = &subject.map;
        refuse_oversize(game.level())?;
        let id = self.from_object.as_deref().unwrap_or_default().trim();
        if !NO_OBJECT.contains(&id) {
            let soles = id.parse().ok().and_then(|id| game.level().foothold(id));
            game.spawn_at(soles.with_context(|| {
                let help = "save the map; an object's id is in Tiled's Properties";
                format!("{}: no object {id}\n  help: {help}", map.display())
            })?);
        }
        // Each looks for the project anew, since its surefoot.toml may be what was saved.
        let find = {
            let (map, guess) = (map.clone(), subject.guess.clone());
            move || {
                let mut subject = Subject::find(&map)?;
                subject.guess.clone_from(&guess);
                anyhow::Ok(subject)
            }
        };
        let level = {
            let (map, flags, header) = (map.clone(), self.game.map.clone(), replay.header.clone());
            let find = find.clone();
            move || Ok(Level::load_with(&map, &flags.options(&find()?, &header)?)?)
        };
        let flags = self.game.clone();
        let source = Source {
            level: Box::new(level),
            tuning_file: (flags.tuning.tuning.clone()).or(subject.tuning_files().pop()),
            tuning: Box::new(move || flags.tuning(&find()?, &inputs)),
        };
        Ok(Setup {
            playback: self.replay.is_some().then(|| replay.playback()),
            tuning_file: source.tuning_file.clone(),
            source: Some(source),
            ..Setup::new(game)
        })
    }

    /// A scene plays its own run, unless it is given another.
    fn open_scene(&self, replay: Option<Replay>) -> anyhow::Result<Setup> {
        let scene = Scene::named(self.scene.as_deref().unwrap_or_default())?;
        let mut replay = replay.unwrap_or_else(|| scene.replay());
        let header = &mut replay.header;
        let preset = self.game.tuning.preset()?;
        let base = preset.map_or(header.tuning, |preset| scene.tuning(preset.tuning()));
        header.tuning = self.game.tuning.over(base)?;
        header.physics = self.game.physics.unwrap_or(header.physics);
        let mut setup = Setup::new(replay.start(scene.level()));
        setup.playback = Some(replay.playback());
        setup.greeting.push(scene.about.to_owned());
        Ok(setup)
    }
}
