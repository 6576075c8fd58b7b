//! The program of a desktop export: a copy of this one, which plays the game that goes with it.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::Context;

use super::blanking::blank;
use super::folder::ExportFile;
use super::{mac_app, names};
use crate::project::{PACKED, Project};
use crate::real_path::canonicalize;

/// The folders that this program was built in, one to a line, from `build.rs`.
const BUILD_FOLDERS: &str = include_str!(concat!(env!("OUT_DIR"), "/build-folders.txt"));

/// What an exported program ends in, so that it knows what it is under any name and in any folder.
/// The system's loader ignores bytes after a program's end.
const MARK: [u8; 32] = *b"\nThis plays the game beside it.\n";

/// Adds the program to the game's files, and gives the name of what a player opens.
pub(super) fn add_to(files: &mut Vec<ExportFile>, project: &Project) -> anyhow::Result<String> {
    let program = std::env::current_exe().and_then(fs::read);
    let mut program = program.context("cannot read this program's own file")?;
    blank(&mut program, BUILD_FOLDERS.lines());
    let name = names::program(project.title());
    if cfg!(target_os = "macos") {
        let app = format!("{name}.app");
        mac_app::wrap(files, &app, project, program)?;
        mac_app::sign(files, &app, std::process::Command::new(mac_app::SIGNER))?;
        return Ok(app);
    }
    #[cfg(windows)]
    super::icons::put_in_program(&mut program, project)?;
    if cfg!(windows) {
        do_without_console(&mut program).context("this program's own file is damaged")?;
    }
    if !program.ends_with(&MARK) {
        program.extend(MARK);
    }
    let name = name + EXE_SUFFIX;
    files.push(ExportFile::new(&name, program).executable());
    Ok(name)
}

/// Windows opens a console for a program unless its header says that it has windows of its own.
/// The places are those of Microsoft's PE format.
fn do_without_console(program: &mut [u8]) -> Option<()> {
    /// Where the file says where its header is.
    const HEADER_OFFSET: usize = 0x3c;
    /// Where the header names the subsystem: after 4 bytes of signature and 20 of file header.
    const SUBSYSTEM: usize = 4 + 20 + 68;
    const WINDOWS_GUI: u16 = 2;
    let header = u32::from_le_bytes(*program.get(HEADER_OFFSET..)?.first_chunk()?);
    *program
        .get_mut(header as usize + SUBSYSTEM..)?
        .first_chunk_mut()? = WINDOWS_GUI.to_le_bytes();
    Some(())
}

/// The game that this program was exported with, if it was.
pub(in crate::cli) fn game_of_program() -> anyhow::Result<Option<Project>> {
    let Ok(program) = std::env::current_exe() else {
        return Ok(None);
    };
    let program = canonicalize(&program).unwrap_or(program);
    let in_app = mac_app::game_of(&program);
    let is_exported = in_app.is_some() || is_marked(&program).unwrap_or(false);
    let game = in_app.unwrap_or_else(|| program.with_file_name(PACKED));
    if game.exists() {
        return Ok(Some(Project::open(game)?));
    }
    anyhow::ensure!(
        !is_exported,
        "{} is not there\n  help: unpack all of the game's folder and keep its files together, or get the game again",
        game.display()
    );
    Ok(None)
}

fn is_marked(program: &Path) -> io::Result<bool> {
    let (mut file, mut end) = (fs::File::open(program)?, [0; MARK.len()]);
    file.seek(SeekFrom::End(-(MARK.len() as i64)))?;
    file.read_exact(&mut end)?;
    Ok(end == MARK)
}
