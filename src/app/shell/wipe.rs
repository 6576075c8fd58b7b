//! The transition between scenes: an iris that closes and opens, or a plain fade.

use macroquad::prelude::*;

use crate::app::paint::INK;

/// In seconds. Short, since a player meets it at every restart.
const CLOSING: f32 = 0.28;
const OPENING: f32 = 0.4;

pub(super) struct Wipe<T> {
    /// From 0, with the scene in full view, to 1.
    shut: f32,
    /// What to do once the scene is hidden.
    next: Option<T>,
}

impl<T> Wipe<T> {
    /// Shut, and about to open.
    pub fn opening() -> Self {
        Self {
            shut: 1.0,
            next: None,
        }
    }

    /// Replaces whatever it was closing for.
    pub fn close(&mut self, next: T) {
        self.next = Some(next);
    }

    pub fn closing_for(&self) -> Option<&T> {
        self.next.as_ref()
    }

    /// Gives what was waiting, after one frame has been drawn fully shut to hide its loading.
    pub fn advance(&mut self, seconds: f32) -> Option<T> {
        if self.next.is_some() && self.shut == 1.0 {
            return self.next.take();
        }
        let speed = if self.next.is_some() {
            CLOSING
        } else {
            -OPENING
        }
        .recip();
        self.shut = (self.shut + speed * seconds).clamp(0.0, 1.0);
        None
    }

    pub fn draw(&self, calm: bool) {
        let screen = vec2(screen_width(), screen_height());
        if self.shut == 0.0 {
        } else if calm || self.shut == 1.0 {
            draw_rectangle(0.0, 0.0, screen.x, screen.y, INK.with_alpha(self.shut));
        } else {
            let (middle, corner) = (screen / 2.0, screen.length() / 2.0);
            let hole = corner * (1.0 - self.shut).powf(1.6);
            draw_arc(middle.x, middle.y, 96, hole, 0.0, corner * 1.1, 360.0, INK);
        }
    }
}
