//! On Windows and macOS and in a browser, miniquad gives keys by their places already.

use macroquad::input::KeyCode;

pub(crate) struct KeyboardLayout;

impl KeyboardLayout {
    pub fn new() -> Self {
        Self
    }

    pub fn refresh(&mut self) {}

    pub fn pressed(&self, key: KeyCode, _typed: Option<char>) -> KeyCode {
        // In a browser miniquad has no codes for these, so `assets/web/page.js` borrows two.
        match key {
            KeyCode::F23 if cfg!(target_arch = "wasm32") => KeyCode::World2,
            KeyCode::F24 if cfg!(target_arch = "wasm32") => KeyCode::GraveAccent,
            _ => key,
        }
    }

    pub fn released(&self, key: KeyCode) -> Vec<KeyCode> {
        vec![self.pressed(key, None)]
    }

    pub fn symbol(&self, _place: KeyCode) -> Option<char> {
        None
    }
}
