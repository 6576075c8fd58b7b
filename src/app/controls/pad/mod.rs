//! Gamepads: every one that is plugged in, merged into one set of buttons.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(any(windows, target_os = "macos"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod source;

pub(super) use source::Pads;
