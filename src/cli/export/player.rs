//! The web player, which is the same for every game: built once and kept, or taken from a folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::blanking::blank;
use super::folder::ExportFile;
use super::function_order::reordered;
use super::source;
use crate::cli::say;
use crate::{atomic, bundle};

const WASM: &str = "surefoot.wasm";
const LOADER: &str = "gl.js";

/// The name of the section that is added to the WebAssembly, and holds its source's version.
const STAMP: &str = "surefoot-source";

pub(super) struct WebPlayer {
    wasm: Vec<u8>,
    loader: Vec<u8>,
}

impl WebPlayer {
    /// The player of this binary's own source, from the cache. The first call builds it.
    pub fn own() -> anyhow::Result<Self> {
        let cache =
            dirs::cache_dir().context("this account has no cache folder\n  help: use --player")?;
        let cache = cache.join("surefoot");
        let kept = cache.join(format!("player-{}", source::version()));
        if let Ok(player) = Self::read(&kept) {
            return Ok(player);
        }
        let unwritable = |error| {
            anyhow!(
                "{}: cannot be written: {error}\n  help: make room there, or use --player",
                cache.display()
            )
        };
        fs::create_dir_all(&cache).map_err(unwritable)?;
        source::check_toolchain(&cache)?;

        // A second export waits here, and then finds the player made.
        let lock = fs::File::create(cache.join("build.lock")).map_err(unwritable)?;
        lock.lock().map_err(unwritable)?;
        if let Ok(player) = Self::read(&kept) {
            return Ok(player);
        }
        say(format_args!(
            "note: building the web player, which takes some minutes. It is kept in {}",
            kept.display()
        ));
        // A build that is cut short leaves its work here, and the next goes on from it.
        let workshop = cache.join("build");
        let built = source::build(&workshop)?;
        let sort = || anyhow::Ok(reordered(&fs::read(&built.wasm)?)?);
        let mut wasm = sort().with_context(|| {
            format!(
                "{}: cannot be read\n  help: use --player",
                built.wasm.display()
            )
        })?;
        blank(&mut wasm, built.folders.iter().map(String::as_str));
        let keep = || {
            fs::create_dir_all(&kept)?;
            let loader = fs::read_to_string(&built.loader)? + &script_stamp(LOADER);
            atomic::write(&kept.join(LOADER), loader.as_bytes())?;
            atomic::write(&kept.join(WASM), &[wasm, stamp()].concat())?;
            fs::remove_dir_all(&workshop)
        };
        keep().map_err(unwritable)?;
        Self::read(&kept)
    }

    /// The player of an earlier web export.
    pub fn in_folder(folder: &Path) -> anyhow::Result<Self> {
        Self::read(folder).map_err(|error| {
            let help = "name a folder that this version's `surefoot export --web` wrote, or leave out --player";
            anyhow!("--player {}: {error:#}\n  help: {help}", folder.display())
        })
    }

    /// The scripts come from this program, so only a player of the same source fits them.
    fn read(folder: &Path) -> anyhow::Result<Self> {
        let read =
            |name| fs::read(folder.join(name)).with_context(|| format!("{name} cannot be read"));
        let (wasm, loader) = (read(WASM)?, read(LOADER)?);
        ensure!(
            wasm.starts_with(b"\0asm") && wasm.ends_with(&stamp()),
            "{WASM} is cut short, or is not the player of Surefoot {}",
            source::version()
        );
        ensure!(
            loader.ends_with(script_stamp(LOADER).as_bytes()),
            "{LOADER} is cut short, or was edited"
        );
        Ok(Self { wasm, loader })
    }

    /// The size of the WebAssembly.
    pub fn bytes(&self) -> usize {
        self.wasm.len()
    }

    pub fn files(self) -> Vec<ExportFile> {
        let web = bundle::ASSETS
            .get_dir("web")
            .into_iter()
            .flat_map(|it| it.files());
        let own = web.filter_map(|file| {
            let (name, text) = (file.path().file_name()?.to_str()?, file.contents_utf8()?);
            (name.ends_with(".js"))
                .then(|| ExportFile::new(name, text.to_owned() + &script_stamp(name)))
        });
        let mut files: Vec<_> = own.collect();
        files.extend([
            ExportFile::new(WASM, self.wasm),
            ExportFile::new(LOADER, self.loader),
        ]);
        files
    }
}

/// The last line of a script, by which `start.js` sees that it came whole and fits the page.
fn script_stamp(name: &str) -> String {
    format!(
        "\n;(window.versions ??= {{}})[{name:?}] = {:?};\n",
        source::version()
    )
}

/// A custom section: id 0, its length, and its name's length, each of which fits in one byte.
fn stamp() -> Vec<u8> {
    let content = STAMP.to_owned() + source::version();
    [
        &[0, content.len() as u8 + 1, STAMP.len() as u8],
        content.as_bytes(),
    ]
    .concat()
}
