//! One finding of `surefoot check`.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::route::{Spot, Tape};
use crate::geometry::Point;
use crate::map::Level;

/// The most findings of one kind that are listed. One mistake in a tileset can repeat all over a
/// map.
pub(super) const LISTED: usize = 10;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The level cannot be played as it was meant.
    Error,
    /// It is likely to be a mistake.
    Warning,
    /// Worth knowing, but no fault: `--strict` ignores it.
    Note,
}

/// A finding. `Display` gives it as `surefoot check` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// Its kind, which scripts may rely on.
    pub code: &'static str,
    /// The file, the layer and cell or object, and what is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// Where to mark it, in map pixels.
    #[serde(serialize_with = "as_pair")]
    pub position: Option<Point>,
    /// The map that it is in. It is empty for a file of a whole game.
    #[serde(serialize_with = "as_text")]
    pub room: Box<Path>,
    #[serde(skip)]
    pub(crate) evidence: Option<Box<Evidence>>,
}

/// The play that shows a finding.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub tape: Tape,
    /// Whether a retry comes after that.
    pub retries: bool,
    /// Where the finding is best seen, if not at the end of the tape.
    pub focus: Option<Spot>,
    /// The file that it has been saved in.
    pub file: Option<String>,
}

impl Evidence {
    pub fn at(tape: Tape, focus: Spot) -> Self {
        Self {
            focus: Some(focus),
            ..Self::of(tape)
        }
    }

    pub fn of(tape: Tape) -> Self {
        Self {
            tape,
            retries: false,
            focus: None,
            file: None,
        }
    }
}

fn as_text<S: serde::Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(&path.display())
}

fn as_pair<S: serde::Serializer>(position: &Option<Point>, to: S) -> Result<S::Ok, S::Error> {
    position.map(|point| [point.x, point.y]).serialize(to)
}

impl Problem {
    /// A warning whose message is the level's path, then `what`.
    pub(crate) fn warning(
        level: &Level,
        code: &'static str,
        what: impl fmt::Display,
        help: impl fmt::Display,
    ) -> Self {
        Self {
            severity: Severity::Warning,
            code,
            message: format!("{}: {what}", level.source.path.display()),
            help: help.to_string(),
            position: None,
            room: level.source.path.as_path().into(),
            evidence: None,
        }
    }

    pub(crate) fn error(
        level: &Level,
        code: &'static str,
        what: impl fmt::Display,
        help: impl fmt::Display,
    ) -> Self {
        Self {
            severity: Severity::Error,
            ..Self::warning(level, code, what, help)
        }
    }

    pub(crate) fn note(
        level: &Level,
        code: &'static str,
        what: impl fmt::Display,
        help: impl fmt::Display,
    ) -> Self {
        Self {
            severity: Severity::Note,
            ..Self::warning(level, code, what, help)
        }
    }

    /// The file that its recording has been saved in.
    pub(crate) fn replay(&self) -> Option<&str> {
        self.evidence.as_ref()?.file.as_deref()
    }

    pub(crate) fn shown_by(self, evidence: Evidence) -> Self {
        Self {
            evidence: Some(evidence.into()),
            ..self
        }
    }

    pub(crate) fn at(self, position: impl Into<Option<Point>>) -> Self {
        Self {
            position: position.into(),
            ..self
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = self.severity;
        write!(
            f,
            "{severity}[{}]: {}\n  help: {}",
            self.code, self.message, self.help
        )?;
        (self.replay().iter()).try_for_each(|it| write!(f, "\n  recording: {it}"))
    }
}

/// Words the first few findings of one kind. The last of them counts the rest.
pub(super) fn listed<T>(
    found: impl IntoIterator<Item = T>,
    word: impl FnMut(T) -> Problem,
) -> Vec<Problem> {
    let mut found = found.into_iter().fuse();
    let mut problems: Vec<_> = found.by_ref().take(LISTED).map(word).collect();
    if let (Some(last), more @ 1..) = (problems.last_mut(), found.count()) {
        last.message += &format!(" (and {more} more of this kind)");
    }
    problems
}
