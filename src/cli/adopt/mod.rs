//! `surefoot adopt`: a `surefoot.toml` for maps that were made for another engine.

mod levels;
mod text;
mod verdict;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::new::{create, missing_tiled_files};
use super::subject::Subject;
use crate::check::shell_word;
use crate::guess::Guess;
use crate::map::{Level, LoadOptions, Storage};
use crate::project::{MANIFEST, Project, files_in};

/// The tuning file for a map that needs a higher jump. Other engines' games have no file so named.
const TUNING: &str = "adopted-tuning.toml";

#[derive(clap::Args)]
#[command(after_help = "Example:
  surefoot adopt assets/level1.tmx
  surefoot play assets

It changes no map and overwrites no file. Correct a wrong guess in surefoot.toml.")]
pub(super) struct Adopt {
    /// A Tiled map or world. The maps beside it become levels too, or their rooms
    map: PathBuf,
}

impl Adopt {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (map, shown) = (&self.map, self.map.display());
        ensure!(
            !Project::is_named_by(map),
            "{shown}: this command takes one map, and not a folder or a whole game\n  \
             help: name a map file, such as level.tmx"
        );
        let manifest = map.with_file_name(MANIFEST);
        let folder = map.with_file_name("");
        let taken = files_in(&Storage::default(), &folder, |name| name == MANIFEST).pop();
        if let Some(taken) = taken.or(exists(&manifest).then(|| manifest.clone())) {
            anyhow::bail!(
                "{} already exists, so nothing was written\n  help: edit it, or delete it to guess again",
                taken.display()
            );
        }
        let mut guess = Guess::of(map, &LoadOptions::default())?;
        ensure!(
            Level::load_with(map, &guess.added_to(LoadOptions::default()))?.has_footing(),
            "{shown}: nothing in it looks like ground, so nothing was written\n  \
             help: name the layer to walk on \"Solid\", or give its tiles collision shapes"
        );
        let maps = levels::maps_beside(map);
        guess.extend_to(&maps, map);
        let tried = verdict::of_maps(&levels::among(&maps, map, &guess), &mut guess);
        let above = Subject::find(map)
            .ok()
            .and_then(|it| Some(it.project()?.file().to_owned()));

        // The manifest comes last, so that it never names a file that could not be written.
        let mut files = missing_tiled_files(map);
        files.extend(text::tuning(&guess).map(|text| (folder.join(TUNING), text.into_bytes())));
        files.push((manifest, text::manifest(&guess, &tried).into_bytes()));
        let (kept, new): (Vec<_>, Vec<_>) = files.iter().partition(|file| exists(&file.0));
        for (path, bytes) in &new {
            create(path, bytes)
                .with_context(|| format!("{}: cannot be written", path.display()))?;
        }

        let mut out = io::stdout().lock();
        write!(out, "{}", text::report(&guess, &tried))?;
        for (heading, files) in [("Wrote", new), ("Kept as they were", kept)] {
            let paths = files.iter().map(|file| file.0.to_string_lossy());
            write!(out, "{}", text::section(heading, paths))?;
        }
        if let Some(above) = above {
            writeln!(out, "These maps no longer use {}.", above.display())?;
        }
        let map = shell_word(&map.to_string_lossy());
        writeln!(
            out,
            "\nPlay it with `surefoot play {map}`, and correct a wrong guess in {MANIFEST}."
        )?;
        Ok(ExitCode::SUCCESS)
    }
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The guess for a map that has nothing solid, if that gives it ground. Says so on stderr.
#[cfg(feature = "window")]
pub(super) fn guess_for_one_run(map: &Path, options: &LoadOptions) -> Option<Guess> {
    Level::load_with(map, options)
        .ok()
        .filter(|level| !level.has_footing())?;
    let guess = Guess::of(map, options).ok()?;
    let level = Level::load_with(map, &guess.added_to(options.clone()));
    level.ok().filter(Level::has_footing)?;
    let map = map.to_string_lossy();
    super::say(format_args!(
        "note: {map}: nothing is solid, so this run plays a guess\n{}  \
         help: `surefoot adopt {}` keeps it in a {MANIFEST}, where you can correct it",
        text::guessed(&guess),
        shell_word(&map)
    ));
    Some(guess)
}
