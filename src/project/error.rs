//! What is wrong with a game's `surefoot.toml`, or with a file that it names.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

use crate::map::MapError;

/// A game that cannot be loaded: which file, which line, why, and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ProjectError(pub(super) String);

pub(super) type Result<T> = std::result::Result<T, ProjectError>;

impl ProjectError {
    pub(crate) fn new(file: &Path, cause: impl Display, help: impl Display) -> Self {
        Self(format!("{}: {cause}\n  help: {help}", file.display()))
    }

    pub(crate) fn at(file: &Path, line: usize, cause: impl Display, help: impl Display) -> Self {
        Self::new(file, format_args!("line {line}: {cause}"), help)
    }
}

impl From<MapError> for ProjectError {
    fn from(error: MapError) -> Self {
        Self(error.to_string())
    }
}

/// A file's text, or an error that names the file.
pub(super) fn text_of<'a>(file: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    crate::decode::text(bytes).map_err(|it| ProjectError::new(file, it.cause, it.help))
}
