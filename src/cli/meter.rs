//! The progress of a search, on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};

/// A line of progress on a terminal, wiped when it is dropped.
pub(super) struct Meter {
    on_terminal: bool,
    /// The percentage that the line shows, and its length.
    shown: Mutex<(u64, usize)>,
}

impl Meter {
    pub fn new() -> Self {
        Self {
            on_terminal: io::stderr().is_terminal(),
            shown: Mutex::default(),
        }
    }

    pub fn show(&self, sought: &str, share: f64) {
        let mut shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        let (percent, (before, width)) = ((100.0 * share.min(1.0)) as u64, *shown);
        if self.on_terminal && (percent != before || width == 0) {
            let line = format!("searching for {sought}: {percent}% of the budget");
            let _ = write!(io::stderr(), "\r{line:width$}");
            *shown = (percent, line.len().max(width));
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Ok(&mut (_, width @ 1..)) = self.shown.get_mut() {
            let _ = write!(io::stderr(), "\r{:width$}\r", "");
        }
    }
}
