//! No gamepads, on platforms that have no reader for them.

use super::Reading;

pub(in super::super) struct Pads;

impl Pads {
    pub fn new() -> Self {
        Self
    }

    pub fn read(&mut self) -> Reading {
        Reading::default()
    }
}
