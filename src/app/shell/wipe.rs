//! Hides a scene behind a closing iris, or a plain fade. The next stage opens by itself.

use macroquad::prelude::*;

use crate::app::paint::INK;

/// In seconds.
const CLOSING: f32 = 0.3;

pub(super) struct Wipe<T> {
    /// From 0, with the scene in full view, to 1.
    shut: f32,
    /// What to do once the scene is hidden.
    next: Option<T>,
}

impl<T> Wipe<T> {
    pub fn new() -> Self {
        Self {
            shut: 0.0,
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
        if self.next.is_none() || self.shut == 1.0 {
            self.shut = 0.0;
            return self.next.take();
        }
        self.shut = (self.shut + seconds / CLOSING).min(1.0);
        None
    }

    pub fn draw(&self, calm: bool) {
        if self.next.is_none() {
            return;
        }
        let screen = vec2(screen_width(), screen_height());
        if calm || self.shut == 1.0 {
            draw_rectangle(0.0, 0.0, screen.x, screen.y, INK.with_alpha(self.shut));
        } else {
            let (middle, corner) = (screen / 2.0, screen.length() / 2.0);
            let hole = corner * (1.0 - self.shut).powf(1.6);
            draw_arc(middle.x, middle.y, 96, hole, 0.0, corner * 1.1, 360.0, INK);
        }
    }
}
