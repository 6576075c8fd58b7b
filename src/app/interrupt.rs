//! Holds back Ctrl+C and TERM until what would be lost has been saved.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The number of the signal that has come, or 0.
pub(crate) struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// From now on the signals only set [`Interrupt::has_come`].
    pub fn hold_back() -> io::Result<Self> {
        let come = Arc::<AtomicUsize>::default();
        let hold =
            |signal| signal_hook::flag::register_usize(signal, come.clone(), signal as usize);
        hold(SIGINT)?;
        hold(SIGTERM)?;
        // The terminal being closed. Under `nohup` stderr is no terminal, and HUP stays ignored.
        #[cfg(unix)]
        if io::IsTerminal::is_terminal(&io::stderr()) {
            hold(signal_hook::consts::SIGHUP)?;
        }
        Ok(Self(come))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Ends the program by the signal, if one has come, so that a script that ran it stops too.
    pub fn obey(&self) -> io::Result<()> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as c_int),
        }
    }
}
