//! A map that a command is given, with the project whose tuning and roles it takes.

use std::path::{Path, PathBuf};

use crate::guess::Guess;
use crate::map::{LoadOptions, Storage};
use crate::project::{LevelEntry, MANIFEST, Project, misnamed_manifest_in};
use crate::tuning::{Preset, Tuning};

#[derive(Clone)]
pub(super) struct Subject {
    pub map: PathBuf,
    within: Option<(Project, LevelEntry)>,
    /// What is taken to be meant, where the project says nothing.
    pub guess: Option<Guess>,
}

impl Subject {
    /// A map on the disk, under the nearest `surefoot.toml` if there is one.
    pub fn find(map: &Path) -> anyhow::Result<Self> {
        anyhow::ensure!(
            !Project::is_named_by(map),
            "{}: this command takes one map, and not a folder or a whole game\n  \
             help: name a map file, such as level.tmx",
            map.display()
        );
        let project = Project::above(map)?;
        let entry = project.as_ref().map(|project| project.entry_for(map));
        Ok(Self {
            map: map.to_owned(),
            within: project.zip(entry),
            guess: None,
        })
    }

    /// One of a game's own levels.
    pub fn of(project: &Project, level: &LevelEntry) -> Self {
        Self {
            map: level.map.path.clone(),
            within: Some((project.clone(), level.clone())),
            guess: None,
        }
    }

    /// A game as a whole: it has the project's tuning, and no level's own.
    pub fn whole(project: &Project) -> Self {
        Self::of(project, &project.entry_for(project.file()))
    }

    pub fn project(&self) -> Option<&Project> {
        self.within.as_ref().map(|within| &within.0)
    }

    /// The project's roles and `player_scale`.
    pub fn options(&self) -> LoadOptions {
        let own = self.project().map(Project::load_options);
        match &self.guess {
            Some(guess) => guess.added_to(own.unwrap_or_default()),
            None => own.unwrap_or_default(),
        }
    }

    /// The project's tuning for this map, over a preset or the defaults.
    pub fn tuning(&self, preset: Option<Preset>) -> anyhow::Result<Tuning> {
        Ok(match &self.within {
            Some((project, level)) => project.tuning_from(preset, level)?,
            None => (preset.map(Preset::tuning))
                .or(self.guess.as_ref().map(Guess::tuning))
                .unwrap_or_default(),
        })
    }

    /// The project's tuning file, and then the level's own.
    pub fn tuning_files(&self) -> Vec<PathBuf> {
        let files = (self.within.iter()).flat_map(|(project, level)| project.tuning_files(level));
        files.map(|file| file.path.clone()).collect()
    }

    /// The project's files, which no output may replace.
    pub fn project_files(&self) -> Vec<PathBuf> {
        self.project()
            .map(Project::files_on_disk)
            .unwrap_or_default()
    }

    /// A note of which project is in use, or of a file beside the map that was meant to make one.
    pub fn note(&self) -> Option<String> {
        if let Some(project) = self.project() {
            return Some(format!("note: using {}", project.file().display()));
        }
        let file = misnamed_manifest_in(&Storage::default(), &self.map.with_file_name(""))?;
        let file = file.display();
        Some(format!(
            "note: {file} is not in use\n  help: rename it to {MANIFEST}"
        ))
    }
}
