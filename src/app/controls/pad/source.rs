//! No gamepads, on platforms that have no reader for them.

use crate::app::controls::buttons::Reading;

pub(crate) struct Pads;

impl Pads {
    pub fn new() -> Self {
        Self
    }

    pub fn read(&mut self) -> Reading {
        Reading::default()
    }
}
