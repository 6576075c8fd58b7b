//! `surefoot new`: a game that is ready to edit in Tiled, play and export.

mod grid;
#[cfg(test)]
mod role_table;
mod templates;
mod tiled;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use path_clean::PathClean;

use self::grid::{DRAWN_FOR, TileSize};
use self::tiled::PROJECT;
pub(super) use self::tiled::missing_tiled_files;
use crate::bundle;
use crate::check::shell_word;
use crate::map::USUAL_VIEW;
use crate::project::MANIFEST;
use crate::project::words::Words;
use crate::tuning::Tuning;

/// The folder of the bundle that holds the starter's levels and templates.
const STARTER: &str = "assets/starter";
const MAPS: [&str; 3] = ["level.tmx", "cellar.tmx", "level2.tmx"];

#[derive(clap::Args)]
#[command(after_help = "Example:
  surefoot new my-game --tile-size 16
  tiled my-game/game.tiled-project")]
pub(super) struct New {
    /// Where to write it. The folder may exist, but no file is ever overwritten
    #[arg(
        required_unless_present = "words",
        default_value = ".",
        hide_default_value = true
    )]
    folder: PathBuf,
    /// The side of a tile, from 8 to 256. The art and templates are made to fit
    #[arg(long, value_name = "PX", default_value_t = DRAWN_FOR, value_parser = clap::value_parser!(u32).range(8..=256))]
    tile_size: u32,
    /// Write no game, but print every word that a player can see, as a table for surefoot.toml
    #[arg(long, exclusive = true)]
    words: bool,
}

/// A file of the project: its path in the folder, and its bytes.
type NewFile = (PathBuf, Vec<u8>);

impl New {
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        if self.words {
            write!(io::stdout(), "{}", Words::table(""))?;
            return Ok(ExitCode::SUCCESS);
        }
        self.folder = super::outputs::folder(&self.folder)?;
        let grid = TileSize(self.tile_size);
        let texts = [
            (MANIFEST, self.manifest(grid)),
            ("tuning.toml", Tuning::default().to_toml_for(grid.scale())),
        ];
        // The manifest comes first, so that it is what an error names in a folder that has a game.
        let mut files = Vec::from(texts.map(|(name, text)| (name.into(), text.into())));
        files.extend(starter_files(grid)?);
        files.extend(tiled::for_starter(grid.scale()));
        for (path, _) in &mut files {
            *path = self.folder.join(&path);
            if let Some(taken) = obstacle(path) {
                bail!(
                    "{} already exists, so nothing was written\n  help: name a new or empty folder",
                    taken.display()
                );
            }
        }
        for (path, bytes) in &files {
            create(path, bytes)
                .with_context(|| format!("{}: cannot be written", path.display()))?;
        }
        let [project, game] = [self.folder.join(PROJECT), self.folder.clone()]
            .map(|path| shell_word(&path.to_string_lossy()));
        writeln!(
            io::stdout(),
            "Made a game of two levels in {}.\n\n  Edit:  tiled {project}\n  Play:  surefoot play {game}\n  \
             Ship:  surefoot export {game} --to FOLDER --web\n\n\
             In Tiled, click Enable Extensions. Then F5 plays the map, F6 checks it, and F7 draws its route.",
            self.folder.display(),
        )?;
        Ok(ExitCode::SUCCESS)
    }

    /// The starter's `surefoot.toml`, with the folder's name as its title, and a view that suits the grid.
    fn manifest(&self, grid: TileSize) -> String {
        let folder = std::path::absolute(&self.folder)
            .unwrap_or_default()
            .clean();
        let title = folder.file_name().unwrap_or_default().to_string_lossy();
        let title = toml::Value::from(title.replace(char::is_control, " "));
        // What the window shows without one, as far as the limit on a view's size allows.
        let view = USUAL_VIEW.map(|side| (side * grid.scale().min(3.0)) as u32);
        include_str!("../../../assets/starter/surefoot.toml")
            .replace("[320, 180]", &format!("{view:?}"))
            .replace("\"Starter\"", &title.to_string())
            + &Words::table("# ")
    }
}

/// What is in the way of a new file: anything at its path, or a file in the place of a folder.
fn obstacle(path: &Path) -> Option<&Path> {
    let taken = path.symlink_metadata().is_ok().then_some(path);
    taken.or_else(|| path.ancestors().skip(1).find(|folder| folder.is_file()))
}

/// Writes a new file, and the folders that it lies in.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::create_new(path)?.write_all(bytes)
}

/// The starter's levels and templates, and the tilesets and pictures that they use.
///
/// In the bundle the starter lies inside `assets`; in a project `assets` lies beside the levels.
fn starter_files(grid: TileSize) -> anyhow::Result<Vec<NewFile>> {
    let (starter, storage) = (Path::new(STARTER), bundle::storage());
    let mut files = BTreeMap::from_iter(templates::all()?);
    for level in MAPS {
        for path in bundle::level(&starter.join(level))?.files() {
            let bytes = storage.read(&path)?.into_owned();
            files.insert(path, bytes);
        }
    }
    let fit = |(path, bytes): NewFile| {
        let bytes = match path.extension().is_some_and(|kind| kind == "png") {
            _ if grid == TileSize(DRAWN_FOR) => bytes,
            true => grid.picture(&bytes)?,
            false => grid.document(str::from_utf8(&bytes)?)?,
        };
        let Ok(inside) = path.strip_prefix(STARTER) else {
            return Ok((path, bytes));
        };
        let to_top = "../".repeat(inside.components().count() - 1);
        let text = str::from_utf8(&bytes)?
            .replace(&format!("\"{to_top}../"), &format!("\"{to_top}assets/"));
        Ok((inside.to_owned(), text.into()))
    };
    files.into_iter().map(fit).collect()
}
