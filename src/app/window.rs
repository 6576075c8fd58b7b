//! Opens the window, or says why it cannot be opened.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use macroquad::miniquad::conf::{Conf, LinuxBackend};
use macroquad::miniquad::window::set_ime_enabled;

use super::Icon;

/// The window's first size: at this height a 64 px tile is drawn pixel for pixel.
pub(super) const SIZE: [i32; 2] = [1280, 720];
/// A first size larger than this would not fit on most screens.
const LARGEST: [i32; 2] = [1920, 1080];

/// The first size for a game with this `view`: the largest whole multiple of that within the usual.
fn first_size(view: Option<[u32; 2]>) -> [i32; 2] {
    let Some([width, height]) = view.map(|it| it.map(u32::cast_signed)) else {
        return SIZE;
    };
    let times = (SIZE[0] / width).min(SIZE[1] / height).max(1);
    [
        (width * times).min(LARGEST[0]),
        (height * times).min(LARGEST[1]),
    ]
}

fn in_three_sizes(icon: &Icon) -> Option<macroquad::miniquad::conf::Icon> {
    Some(macroquad::miniquad::conf::Icon {
        small: icon.square(16).into_raw().try_into().ok()?,
        medium: icon.square(32).into_raw().try_into().ok()?,
        big: icon.square(64).into_raw().try_into().ok()?,
    })
}

/// Opens the window and runs `frames` in it, until that returns. Closing the window only
/// sets `is_quit_requested`, so that there is time to save.
pub(crate) fn open(
    title: &str,
    fullscreen: bool,
    view: Option<[u32; 2]>,
    icon: Option<Rc<Icon>>,
    frames: impl Future<Output = anyhow::Result<()>> + 'static,
) -> anyhow::Result<()> {
    let [window_width, window_height] = first_size(view);
    let mut conf = Conf {
        window_title: title.to_owned(),
        window_width,
        window_height,
        high_dpi: true,
        fullscreen,
        ..Conf::default()
    };
    if let Some(icon) = icon.filter(|_| cfg!(not(target_arch = "wasm32"))) {
        conf.icon = in_three_sizes(&icon);
    }
    if std::env::var_os("DISPLAY").is_none() && std::env::var_os("WAYLAND_DISPLAY").is_some() {
        conf.platform.linux_backend = LinuxBackend::WaylandOnly;
    }

    // miniquad reports a missing display or GL driver by panicking, so panics are
    // silent until the first frame.
    let loud = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = Rc::new(Cell::new(None));
    let report = Rc::clone(&outcome);
    let ran = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async move {
            panic::set_hook(loud);
            report.set(Some(Ok(())));
            macroquad::input::prevent_quit();
            // Otherwise, on Windows, miniquad opens the input method, which takes the letter keys.
            set_ime_enabled(false);
            report.set(Some(frames.await));
        });
    }));
    match (ran, outcome.take()) {
        // In a browser the call returns at once, and the frames follow.
        (Ok(()), outcome) => outcome.unwrap_or(Ok(())),
        (Err(bug), Some(_)) => panic::resume_unwind(bug),
        (Err(_), None) => {
            drop(panic::take_hook());
            let help = match cfg!(any(windows, target_os = "macos")) {
                true => "update the graphics driver",
                false => {
                    "check DISPLAY; `surefoot run`, `check`, `bake` and `compare` need no display"
                }
            };
            anyhow::bail!(
                "cannot open a window: there is no display, or it has no OpenGL\n  help: {help}"
            )
        }
    }
}
