//! The files that a command writes, checked before any work so that none of them destroys another.
//!
//! An output may replace only an earlier output of its kind, and never a file that the command
//! reads. Two outputs may not share a file. Each is judged by where its path really leads.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use same_file::Handle;

use super::pieces;
use crate::atomic;
use crate::page::PLAYTEST_MARK;
use crate::real_path::real_path;

/// How much of a file is read to tell its kind, in bytes.
const HEAD_BYTES: u64 = 64 << 10;

/// The real path of an output folder, which is the only path that the command checks and writes. To
/// keep messages short, it is relative if `named` was and it lies inside the current folder.
pub(super) fn folder(named: &Path) -> anyhow::Result<PathBuf> {
    let real = real_path(named).map_err(|error| {
        let named = named.display();
        anyhow::anyhow!("{named}: cannot be written: {error}\n  help: name a new or empty folder")
    })?;
    let here = real_path(Path::new("."))
        .ok()
        .filter(|_| named.is_relative());
    Ok(match here.and_then(|here| real.strip_prefix(here).ok()) {
        Some(inside) if inside.as_os_str().is_empty() => ".".into(),
        Some(inside) => inside.into(),
        None => real,
    })
}

/// What an output holds. A command has at most one output of each kind.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OutputKind {
    Drawing,
    Page,
    Playtest,
    Recording,
    Pieces,
}

impl OutputKind {
    fn name(self) -> &'static str {
        match self {
            Self::Drawing => "a drawing of a map",
            Self::Page => "a comparison page",
            Self::Playtest => "a playtest report",
            Self::Recording => "a recording",
            Self::Pieces => "a table of pieces",
        }
    }

    /// Whether a file that starts like this is such an output. The classes in the style sheet
    /// tell our pictures and pages from the user's own.
    fn starts(self, head: &str) -> bool {
        let is_page = head.starts_with("<!doctype html>") && head.contains(".stepper { stroke:");
        match self {
            Self::Drawing => head.starts_with("<svg ") && head.contains(".one_way{stroke:"),
            Self::Page => is_page && !head.contains(PLAYTEST_MARK),
            Self::Playtest => is_page && head.contains(PLAYTEST_MARK),
            Self::Recording => head.starts_with("#@ format "),
            Self::Pieces => head.lines().next() == Some(pieces::HEADER),
        }
    }
}

struct OutputFile {
    flag: &'static str,
    path: PathBuf,
    kind: OutputKind,
}

impl fmt::Display for OutputFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.flag, self.path.display())
    }
}

impl OutputFile {
    /// The file that it replaces or makes. A pipe or a device has none.
    fn file(&self) -> Option<Identity> {
        Identity::of(&self.path).filter(|_| !atomic::is_stream(&self.path))
    }

    /// Refuses a place that cannot be written, or a file there of another kind.
    fn check_place(&self) -> anyhow::Result<()> {
        let head = self.probe().map_err(|error| self.unwritable(error))?;
        let head = head.trim_start_matches('\u{feff}');
        ensure!(
            head.is_empty() || self.kind.starts(head),
            "{self}: this file exists and is not {} made by Surefoot, so nothing was written\n  \
             help: put a new file's name after {}, or delete this file first",
            self.kind.name(),
            self.flag
        );
        Ok(())
    }

    /// The start of what the file holds now, if it can be replaced or made.
    fn probe(&self) -> io::Result<String> {
        let path = real_path(&self.path)?;
        if path.is_dir() || (self.path.to_string_lossy()).ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        tempfile::tempfile_in(path.parent().unwrap_or(&path))?;
        let file = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(String::new()),
            opened => opened?,
        };
        if file.metadata()?.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let mut head = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut head)?;
        Ok(String::from_utf8_lossy(&head).into_owned())
    }

    fn unwritable(&self, error: io::Error) -> anyhow::Error {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return error.into();
        }
        let help = "name a file in a folder that exists, has room and can be written";
        anyhow::anyhow!("{self}: cannot be written: {error}\n  help: {help}")
    }
}

/// A key that is equal for all names of one file, including links and other spellings of its path.
#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    Missing(PathBuf),
}

impl Identity {
    fn of(path: &Path) -> Option<Self> {
        let path = real_path(path).ok()?;
        // Only a plain file is opened, since opening a pipe waits for its other end.
        if path.is_file() {
            return Handle::from_path(path).ok().map(Self::Existing);
        }
        Some(Self::Missing(if cfg!(any(windows, target_os = "macos")) {
            path.to_string_lossy().to_lowercase().into()
        } else {
            path
        }))
    }

    /// The same for a file that is read, where `-` is standard input.
    fn of_input(path: &Path) -> Option<Self> {
        match path.to_str() {
            Some("-") => Handle::stdin().ok().map(Self::Existing),
            _ => Self::of(path),
        }
    }
}

/// The outputs that a command was asked for.
pub(super) struct Outputs(Vec<OutputFile>);

impl Outputs {
    /// Checks each flag that names a file, against the others and the `inputs` on the command line.
    pub fn check<'a>(
        flags: &[(&'static str, &Option<PathBuf>, OutputKind)],
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<Self> {
        let given = flags.iter().filter_map(|&(flag, path, kind)| {
            let path = path.clone()?;
            Some(OutputFile { flag, path, kind })
        });
        let outputs = Self(given.collect());
        outputs.keep_off(inputs)?;
        let printed = Handle::stdout().ok().map(Identity::Existing);
        if let Some(output) = outputs.writing_to(printed) {
            bail!("{output}: standard output goes there too\n  help: give each a file of its own");
        }
        for output in &outputs.0 {
            let first = outputs.writing_to(output.file());
            if let Some(first) = first.filter(|first| first.flag != output.flag) {
                bail!("{first} and {output} are one file\n  help: give each a file of its own");
            }
            if !atomic::is_stream(&output.path) {
                output.check_place()?;
            }
        }
        Ok(outputs)
    }

    /// Refuses if an output is one of these files. A map's tilesets, templates and pictures are
    /// known only once it has loaded.
    pub fn keep_off<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<()> {
        for input in inputs.into_iter().take_while(|_| !self.is_empty()) {
            if let Some(output) = self.writing_to(Identity::of_input(input)) {
                bail!(
                    "{output}: this command reads that file, so nothing was written\n  \
                     help: put a new file's name after {}",
                    output.flag
                );
            }
        }
        Ok(())
    }

    fn writing_to(&self, file: Option<Identity>) -> Option<&OutputFile> {
        (self.0.iter()).find(|output| file.is_some() && output.file() == file)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes the output of this kind, whole or not at all. If none was asked for, `fill` is not called.
    pub fn write(
        &self,
        kind: OutputKind,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let Some(output) = self.0.iter().find(|output| output.kind == kind) else {
            return Ok(());
        };
        atomic::write_with(&output.path, fill).map_err(|error| output.unwritable(error))
    }
}
