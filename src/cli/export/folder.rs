//! The folder that an export is written to. Only files that an export wrote are ever replaced,
//! and a text that has been edited since is kept under another name.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{bail, ensure};

use crate::app::interrupt::Interrupt;
use crate::cli::outputs;

/// The file in which an export lists the other files that it wrote. The name of a text file is
/// followed by a tab and its checksum.
const LIST: &str = ".surefoot-export";
const LIST_HEAD: &str = "Written by `surefoot export`, which replaces these files and no others:";

/// The folder in which new files wait until all are written. Only a killed export leaves it behind,
/// in plain sight, and the next export removes it.
const UNFINISHED: &str = "surefoot-export.unfinished";

/// What may lie in a folder that counts as empty. File managers leave all but the first.
const LITTER: [&str; 4] = [UNFINISHED, ".DS_Store", "Thumbs.db", "desktop.ini"];

pub(super) struct ExportFile {
    /// Its path in the export, with `/` between folders.
    pub name: String,
    pub bytes: Vec<u8>,
    #[cfg_attr(not(unix), allow(dead_code))]
    is_executable: bool,
}

impl ExportFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            is_executable: false,
        }
    }

    pub fn executable(self) -> Self {
        Self {
            is_executable: true,
            ..self
        }
    }

    /// Its line in the list.
    fn line(&self) -> String {
        match str::from_utf8(&self.bytes) {
            Ok(_) => format!("{}\t{}\n", self.name, checksum(&self.bytes)),
            Err(_) => format!("{}\n", self.name),
        }
    }

    /// Writes it as a new file under this folder.
    pub fn create_in(&self, folder: &Path) -> io::Result<()> {
        let path = folder.join(&self.name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut options = fs::File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if self.is_executable { 0o777 } else { 0o666 },
        );
        options.open(path)?.write_all(&self.bytes)
    }
}

pub(super) struct ExportFolder {
    /// Where `--to` really leads.
    folder: PathBuf,
    /// The files there that an earlier export wrote, each with its checksum if it is a text.
    earlier: BTreeMap<String, String>,
}

impl ExportFolder {
    /// Refuses a folder that holds anything, unless it is an earlier export. Writes nothing.
    pub fn check(named: &Path) -> anyhow::Result<Self> {
        let folder = outputs::folder(named)?;
        if let Some(file) = folder.ancestors().find(|it| it.is_file()) {
            bail!(
                "--to {}: {} is a file, and an export is a folder\n  help: name a new or empty folder",
                named.display(),
                file.display()
            );
        }
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read
                .and_then(Iterator::collect)
                .map_err(|error| unwritable(named, &error))?,
        };
        let name = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        let list = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
        let mut listed = list.lines();
        if listed.next() != Some(LIST_HEAD)
            && let Some(other) = entries
                .iter()
                .map(name)
                .filter(|it| !LITTER.contains(&&**it))
                .min()
        {
            bail!(
                "--to {}: this folder is not an earlier export, and it holds {other:?}, so nothing was written\n  \
                 help: name a new or empty folder",
                named.display()
            );
        }
        // Only plain files that are really here count, whatever the list has come to say.
        let earlier = listed
            .map(|line| line.split_once('\t').unwrap_or((line, "")))
            .filter(|(name, _)| stays_in(&folder, name) && folder.join(name).is_file())
            .map(|(name, sum)| (name.into(), sum.into()))
            .collect();
        Ok(Self { folder, earlier })
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// Writes the files, and removes those of an earlier export that are no longer wanted.
    /// Gives the old and the new path of each that was edited, and has been moved aside.
    pub fn write(&self, files: &[ExportFile]) -> anyhow::Result<Vec<[PathBuf; 2]>> {
        for ExportFile { name, .. } in files {
            let path = self.folder.join(name);
            let is_earlier = |old: &String| {
                same_file::is_same_file(self.folder.join(old), &path).unwrap_or(false)
            };
            let is_free = (path.try_exists())
                .map_err(|error| unwritable(&self.folder, &error))
                .map(|exists| !exists)?;
            ensure!(
                stays_in(&self.folder, name) && (is_free || self.earlier.keys().any(is_earlier)),
                "{}: no export wrote this, so nothing was written\n  help: move it away, or name another folder",
                path.display()
            );
        }
        let interrupt = Interrupt::hold_back()?;
        let unfinished = self.folder.join(UNFINISHED);
        let replaced = remove_folder(&unfinished).and_then(|()| self.replace(files, &unfinished));
        let tidied = remove_folder(&unfinished);
        interrupt.obey()?;
        (tidied.and(replaced)).map_err(|error| unwritable(&self.folder, &error))
    }

    /// All is written before anything is replaced, so a full disk leaves the earlier export whole.
    ///
    /// Then the old files go, the list changes, and the new files come. In that order the list is
    /// true of every file at every moment, so the next export can go on from wherever this stops.
    fn replace(&self, files: &[ExportFile], unfinished: &Path) -> io::Result<Vec<[PathBuf; 2]>> {
        let lines = files.iter().map(ExportFile::line);
        let list = ExportFile::new(LIST, format!("{LIST_HEAD}\n{}", String::from_iter(lines)));
        let all = || [&list].into_iter().chain(files);
        all().try_for_each(|file| file.create_in(unfinished))?;
        let mut kept = Vec::new();
        for (name, sum) in &self.earlier {
            let path = self.folder.join(name);
            if !sum.is_empty() && checksum(&fs::read(&path)?) != *sum {
                let aside = free_name_beside(&path);
                fs::rename(&path, &aside)?;
                kept.push([path, aside]);
                continue;
            }
            fs::remove_file(&path)?;
            // This fails, as it should, for a folder that still holds anything.
            for above in path.ancestors().skip(1).take_while(|it| *it != self.folder) {
                fs::remove_dir(above).ok();
            }
        }
        for file in all() {
            let path = self.folder.join(&file.name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::rename(unfinished.join(&file.name), path)?;
        }
        Ok(kept)
    }
}

/// Whether this path in the folder goes straight down, through no link.
fn stays_in(folder: &Path, name: &str) -> bool {
    let mut path = folder.to_owned();
    Path::new(name).components().all(|part| {
        path.push(part);
        matches!(part, Component::Normal(_)) && !path.is_symlink()
    })
}

fn remove_folder(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

/// A checksum that ignores carriage returns, since version control may change line endings.
pub(super) fn checksum(text: &[u8]) -> String {
    let mut sum = flate2::Crc::new();
    (text.split(|byte| *byte == b'\r')).for_each(|part| sum.update(part));
    format!("{:08x}", sum.sum())
}

/// For `index.html`, `index.edited-1.html` or the next number that is free.
fn free_name_beside(file: &Path) -> PathBuf {
    let kind = file.extension().unwrap_or_default().display();
    let mut names = (1_u64..).map(|number| file.with_extension(format!("edited-{number}.{kind}")));
    let free = names.find(|name| name.symlink_metadata().is_err());
    free.expect("a folder holds fewer files than there are numbers")
}

fn unwritable(folder: &Path, error: &io::Error) -> anyhow::Error {
    let help =
        "name a folder that has room and can be written, and close the game if it is running";
    anyhow::anyhow!(
        "--to {}: cannot be written: {error}\n  help: {help}",
        folder.display()
    )
}
