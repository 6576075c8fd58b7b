//! Shows a failure in a box on the screen, for a game that was started by a double click.

use std::fmt::Display;

const HEADING: &str = "The game cannot run";

/// Shows the message and waits for a click, unless it can be read on standard error.
pub(super) fn show_if_unseen(message: impl Display) {
    system::show_if_unseen(&message.to_string());
}

/// From now on, the same is done with the message of a panic.
pub(super) fn show_panics() {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print(panic);
        show_if_unseen(format_args!(
            "It has stopped through a fault of its own.\n\n{panic}"
        ));
    }));
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsRawHandle;
    use std::{io, ptr, thread};

    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW,
    };

    pub fn show_if_unseen(message: &str) {
        // A program without a console has no standard error, unless it was given a file or a pipe.
        // SAFETY: the call takes any handle, and says of a null one that its type is unknown.
        if unsafe { GetFileType(io::stderr().as_raw_handle()) } != FILE_TYPE_UNKNOWN {
            return;
        }
        let [text, heading] =
            [message, super::HEADING].map(|it| Vec::from_iter(it.encode_utf16().chain([0])));
        // The box handles the events of its thread's windows, which would run the broken game.
        let shown = thread::spawn(move || {
            let style = MB_ICONERROR | MB_SETFOREGROUND;
            // SAFETY: both texts end in a zero, and outlive the call.
            unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), heading.as_ptr(), style) }
        });
        shown.join().ok();
    }
}

#[cfg(not(windows))]
mod system {
    use std::process::Command;

    use same_file::Handle;

    /// The texts are arguments of the script, so that nothing in them is run.
    const SCRIPT: &str = "on run texts
        display alert (item 1 of texts) message (item 2 of texts) as critical
    end run";

    /// Finder sends standard error nowhere. Other desktops keep it in the session's log.
    pub fn show_if_unseen(message: &str) {
        let goes_nowhere = || Handle::stderr().ok() == Handle::from_path("/dev/null").ok();
        if cfg!(target_os = "macos") && goes_nowhere() {
            let arguments = ["-e", SCRIPT, super::HEADING, message];
            Command::new("/usr/bin/osascript")
                .args(arguments)
                .output()
                .ok();
        }
    }
}
