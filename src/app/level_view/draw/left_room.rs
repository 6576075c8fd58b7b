//! A still picture of the room that the player has walked out of, for the view to slide away from.

use macroquad::prelude::Texture2D;

use super::canvas::Canvas;
use crate::app::level_view::camera::Viewport;
use crate::app::surface;
use crate::geometry::{Rect, Vector};

/// Places are in the pixels of the room that the player goes into.
pub(crate) struct LeftRoom {
    picture: Texture2D,
    /// What the picture shows.
    pub view: Viewport,
    bounds: Rect,
}

impl LeftRoom {
    /// Copies the room that has just been drawn. `origin` is the next room's origin, in this room's
    /// pixels.
    pub fn copy(mut view: Viewport, bounds: Rect, origin: Vector) -> Self {
        view.area = view.area.moved(-origin);
        Self {
            picture: surface::copy(None),
            view,
            bounds: bounds.moved(-origin),
        }
    }

    /// Draws the room and the sky over it, as far up as the room of these `bounds` if that is above.
    pub fn draw(&self, canvas: &mut Canvas, bounds: Rect) {
        let mut own = self.bounds;
        if bounds.max.y > own.min.y {
            own.min.y = f64::MIN;
        }
        let (shown, height) = (self.view.area.confined_to(own), self.picture.height());
        let source = Rect {
            min: self.view.to_screen(shown.min).into(),
            max: self.view.to_screen(shown.max).into(),
        };
        let (size, flipped) = (source.size(), f64::from(height) - source.max.y);
        let mut corners = shown.corners();
        corners.reverse();
        if size.min() > 0.0 {
            let source = Rect::new(source.min.x, flipped, size.x, size.y);
            canvas.picture(&self.picture, source, corners, [1.0; 4]);
        }
    }
}
