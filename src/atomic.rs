//! Writes a file so that a crash leaves either the old one or the new one.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The most symbolic links that are followed in a row, as on Linux.
const MOST_LINKS: usize = 40;

/// The bytes for a stream that are held in memory. More than this waits in a temporary file.
const HELD_BYTES: usize = 16 << 20;

pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, |out| out.write_all(bytes))
}

/// Writes what `fill` gives. If that fails, nothing is written.
pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        fill(&mut out).and_then(|()| out.flush())
    };
    if is_stream(path) {
        // It is sent in one piece, so that it does not mix with what `fill` prints meanwhile.
        let mut held = tempfile::spooled_tempfile(HELD_BYTES);
        fill(&mut held)?;
        held.rewind()?;
        let mut stream = standard_stream(path).map_or_else(|| File::create(path), Ok)?;
        return io::copy(&mut held, &mut stream).map(drop);
    }
    let path = destination(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |at| File::create_new(at))?;
    if let Ok(existing) = path.metadata() {
        file.as_file().set_permissions(existing.permissions())?;
    }
    fill(&mut file)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// Whether this names a pipe, a device or the program's own output. Those are written to, not replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_special = |found: std::fs::Metadata| !found.is_file() && !found.is_dir();
    path.metadata().is_ok_and(is_special) || standard_stream(path).is_some()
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

/// The whole path of the file that is meant, behind any links. Its folder must exist, but it need not.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = Path::new(".").join(path);
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        match folder.join(name).read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its links lead round in a circle"))
}
