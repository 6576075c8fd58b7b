//! The folders that a build leaves in a program, such as the builder's home, and their removal.
//!
//! The compiler keeps the path of each library's source for the messages of panics, and stable
//! Rust has no setting in `Cargo.toml` against it. `build.rs` uses this file too.

use std::cmp::Reverse;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folders that a build on this computer reads from or writes to, the longest first.
pub fn of(package: &Path, target: &Path) -> Vec<String> {
    let home = env::home_dir();
    let libraries = (env::var_os("CARGO_HOME").map(PathBuf::from))
        .or_else(|| Some(home.as_ref()?.join(".cargo")));
    let own = [package, target].map(|folder| Some(folder.to_owned()));
    let folders = [home, libraries, standard_library(package)]
        .into_iter()
        .chain(own);
    let spellings = folders
        .flatten()
        .flat_map(|it| [it.canonicalize().ok(), Some(it)]);
    // A folder at the top of a disk names nobody, and so short a text may mean something else in
    // a program. What the build uses inside such a folder is on the list by itself.
    let is_deep = |folder: &PathBuf| folder.is_absolute() && folder.ancestors().count() > 2;
    let mut names: Vec<_> = (spellings.flatten().filter(is_deep))
        .map(|folder| folder.components().as_path().display().to_string())
        .collect();
    names.sort_by_key(|name| (Reverse(name.len()), name.clone()));
    names.dedup();
    names
}

/// The compiler's folder that holds the standard library, and may hold its source.
fn standard_library(package: &Path) -> Option<PathBuf> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.args(["--print", "sysroot"]).current_dir(package);
    let printed = String::from_utf8(rustc.output().ok()?.stdout).ok()?;
    Some(Path::new(printed.trim_end()).join("lib/rustlib"))
}
