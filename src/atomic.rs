//! Writes a file so that a crash leaves either the old one or the new one.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use same_file::Handle;
use tempfile::SpooledTempFile;

use crate::real_path::real_path;

/// The bytes that are held in memory. More than this waits in a file that has no name.
const HELD_BYTES: usize = 16 << 20;

pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, |out| out.write_all(bytes))
}

/// Writes what `fill` gives. If that fails, nothing is written.
pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // All is gathered first. So a stream gets it in one piece, apart from what `fill` prints, and a
    // command that is stopped during a long `fill` leaves no file behind.
    let gather = |mut held: SpooledTempFile| {
        let mut out = BufWriter::new(&mut held);
        fill(&mut out).and_then(|()| out.flush())?;
        drop(out);
        held.rewind().map(|()| held)
    };
    if is_stream(path) {
        let mut held = gather(tempfile::spooled_tempfile(HELD_BYTES))?;
        let mut stream = standard_stream(path).map_or_else(|| File::create(path), Ok)?;
        return io::copy(&mut held, &mut stream).map(drop);
    }
    let path = real_path(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut held = gather(tempfile::spooled_tempfile_in(HELD_BYTES, folder))?;
    let mut file = tempfile::Builder::new().make_in(folder, |at| File::create_new(at))?;
    if let Ok(existing) = path.metadata() {
        file.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut held, &mut file)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// Whether this names a pipe, a device or the program's own output. Those are written to, not replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_special = |found: std::fs::Metadata| !found.is_file() && !found.is_dir();
    let found = path.metadata().or_else(|_| real_path(path)?.metadata());
    found.is_ok_and(is_special) || standard_stream(path).is_some()
}

/// Standard output or error, if a name such as `/dev/stdout` leads to the file that the shell sent it to.
fn standard_stream(path: &Path) -> Option<File> {
    if !((path.starts_with("/dev") || path.starts_with("/proc")) && path.is_file()) {
        return None;
    }
    let named = Handle::from_path(path).ok()?;
    let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    let stream = streams.find(|stream| *stream == named)?;
    stream.as_file().try_clone().ok()
}
