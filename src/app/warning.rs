//! Warnings for the terminal.

use std::io::Write;

/// Writes a warning to stderr, which may be closed.
pub(super) fn warn(message: &str) {
    let _ = writeln!(std::io::stderr(), "warning: {message}");
}
