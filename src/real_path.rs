//! Where a path really leads. Every output is judged by this, and then written there.

#[cfg(not(windows))]
pub(crate) use std::fs::canonicalize;
use std::io;
use std::path::{Component, Path, PathBuf};

// On Windows the standard library puts `\\?\` in front, which no path that a user typed starts with.
#[cfg(windows)]
pub(crate) use dunce::canonicalize;

/// The most links to missing files that are followed for one path, as on Linux.
const MOST_LINKS: usize = 40;

/// The whole path of what is meant, with no link and no `..` in it. Nothing on the way need exist:
/// `build/../site` is `site`, as it would be once `build` had been made.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut links_left = MOST_LINKS;
    follow(
        &std::path::absolute(Path::new(".").join(path))?,
        &mut links_left,
    )
}

fn follow(path: &Path, links_left: &mut usize) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(part);
        if !matches!(part, Component::Normal(_)) {
            continue;
        }
        if let Ok(existing) = canonicalize(&real) {
            real = existing;
        } else if let Ok(target) = real.read_link() {
            *links_left = (links_left.checked_sub(1))
                .ok_or_else(|| io::Error::other("its links lead round in a circle"))?;
            real = follow(&real.with_file_name(target), links_left)?;
        }
    }
    Ok(real)
}
