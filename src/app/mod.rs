//! The window: camera, drawing, menus and sound.

mod controls;
mod menu;
#[cfg(target_arch = "wasm32")]
pub(crate) mod page;
mod paint;
mod saves;
mod shell;
mod sound;
pub(crate) mod stage;
mod text;
mod window;

use std::io::Write;

use macroquad::prelude::{is_quit_requested, next_frame};

use saves::Saves;
use shell::Shell;
use stage::Setup;

/// What the window opens with.
pub(crate) enum Launch {
    Demo,
    Level(Box<Setup>),
}

/// Opens the window and plays until it is closed.
pub(crate) fn run(launch: Launch) -> anyhow::Result<()> {
    let map = match launch {
        Launch::Level(setup) => Some(*setup),
        Launch::Demo => None,
    };
    let mut saves = Saves::new();
    let mut settings = saves.load_settings();
    // A browser goes fullscreen only in answer to a key or a tap.
    settings.fullscreen &= cfg!(not(target_arch = "wasm32"));
    // Reported now, in case the window does not open.
    let notices = saves.take_problems().to_vec();
    notices.iter().for_each(|notice| warn(notice));
    window::open(settings.fullscreen, async move {
        let mut shell = Shell::new(map, saves, settings)?;
        shell.notices = notices;
        while !is_quit_requested() && !shell.is_quitting() {
            shell.frame()?;
            next_frame().await;
        }
        shell.finish()
    })
}

/// Writes a warning to stderr, which may be closed.
fn warn(message: &str) {
    let _ = writeln!(std::io::stderr(), "warning: {message}");
}
