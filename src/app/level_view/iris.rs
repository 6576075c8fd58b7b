//! The iris that hides every cut: a change of scene, a restart, a respawn or a new blind round.
//!
//! It opens by the frames' time and not by ticks, so no pause can leave it half shut.

use macroquad::prelude::{Color, Vec2, draw_arc, draw_rectangle};

use super::card::window;

/// How long it takes to close or to open, in seconds.
pub(super) const IRIS_TIME: f64 = 0.3;

pub(super) struct Iris {
    /// From 0, with the scene in full view, to 1.
    shut: f64,
    /// Whether it has been shut by a cut that no frame has shown yet.
    is_fresh: bool,
}

impl Iris {
    /// An iris that has just shut, and that opens from the next frame on.
    pub fn shut() -> Self {
        Self {
            shut: 1.0,
            is_fresh: true,
        }
    }

    pub fn is_shut(&self) -> bool {
        self.shut == 1.0
    }

    /// Lets a frame pass. Unless it `closes` it opens, but stays shut by the share `least`.
    pub fn advance(&mut self, seconds: f64, closes: bool, least: f64) {
        if !std::mem::take(&mut self.is_fresh) {
            let way = if closes { 1.0 } else { -1.0 };
            self.shut = (self.shut + way * seconds / IRIS_TIME).clamp(least, 1.0);
        }
    }

    /// Darkens all but a circle round a point of the window. When `calm` it is a plain fade.
    pub fn draw(&self, centre: Vec2, calm: bool, colour: Color) {
        let (size, shut) = (window().size(), self.shut as f32);
        if shut <= 0.0 {
        } else if calm || self.is_shut() {
            draw_rectangle(0.0, 0.0, size.x, size.y, colour.with_alpha(shut));
        } else {
            let centre = centre.clamp(Vec2::ZERO, size);
            let corner = centre.max(size - centre).length();
            let hole = corner * (1.0 - shut).powf(1.8);
            draw_arc(
                centre.x,
                centre.y,
                96,
                hole,
                0.0,
                corner * 1.1,
                360.0,
                colour,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_is_hidden_for_one_whole_frame_and_then_opens_with_no_tick_played() {
        let mut iris = Iris::shut();
        iris.advance(0.1, false, 0.0);
        assert!(iris.is_shut());
        (0..4).for_each(|_| iris.advance(0.1, false, 0.0));
        assert_eq!(iris.shut, 0.0);

        iris.advance(0.1, false, 0.5);
        assert_eq!(iris.shut, 0.5);
        (0..2).for_each(|_| iris.advance(0.1, true, 0.0));
        assert!(iris.is_shut());
    }
}
