//! How much of a map the window shows, and how large.

use crate::geometry::{Point, Rect, Vector};
use crate::map::Level;

// Lengths are pixels of a map with 64 px tiles, as the tuning's are.

/// The least that the view shows, whatever the window's shape.
const LEAST_VIEW: Vector = Vector::new(640.0, 720.0);
/// How much closer the camera may come to fill the window with a small map.
const MOST_FILL: f64 = 1.6;
/// From the touch controls to the player's soles, at the least: over half the body's width.
const THUMB_GAP: f64 = 40.0;
/// Tiles up to this many pixels high are taken for pixel art.
const PIXEL_ART_TILE: f64 = 32.0;

pub(crate) fn is_pixel_art(level: &Level) -> bool {
    level.tile_size().y <= PIXEL_ART_TILE
}

/// The window, in the screen's own pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub size: Vector,
    /// The side of the squares in the bottom corners that touch controls cover, or 0.
    pub thumb_room: f64,
}

impl Window {
    fn pixels(self) -> Vector {
        self.size.sup(&Vector::repeat(1.0))
    }

    /// The screen's own pixels for each pixel of the map.
    pub(super) fn zoom(self, level: &Level) -> f64 {
        let usual = self.pixels().component_div(&LEAST_VIEW).min() / level.scale();
        let filling = self.pixels().component_div(&level.bounds().size()).max();
        match filling.clamp(usual, usual * MOST_FILL) {
            zoom if !is_pixel_art(level) || zoom <= 2.0 => zoom,
            zoom if zoom.round() < filling => zoom.ceil(),
            zoom => zoom.round(),
        }
    }

    /// The width and height of what is in view, in map pixels.
    pub(super) fn in_view(self, level: &Level) -> Vector {
        self.pixels() / self.zoom(level)
    }

    /// What may be shown: `bounds`, and as much beyond them as keeps the soles clear of the thumbs.
    /// A wide window has room to spare at its sides, and a tall one at its bottom.
    pub(super) fn limits(self, level: &Level, bounds: Rect, soles: Point) -> Rect {
        if self.thumb_room == 0.0 {
            return bounds;
        }
        let soles = soles.sup(&bounds.min).inf(&bounds.max);
        let room = self.thumb_room / self.zoom(level) + THUMB_GAP * level.scale();
        bounds.union(match self.size.x > self.size.y {
            true => Rect::new(soles.x - room, soles.y, 2.0 * room, 0.0),
            false => Rect::new(soles.x, soles.y, 0.0, room),
        })
    }
}

/// The part of the map that fills the window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    pub area: Rect,
    /// The screen's own pixels for each pixel of the map.
    pub zoom: f64,
}

impl Viewport {
    /// Moved by under half a screen pixel, so that the map's pixels fall on the screen's.
    pub fn snapped(self) -> Self {
        let corner = self.area.min.map(|v| (v * self.zoom).round() / self.zoom);
        Self {
            area: self.area.moved(corner - self.area.min),
            ..self
        }
    }

    /// Where a point of the map lies, in the screen's own pixels.
    pub fn to_screen(self, point: Point) -> Vector {
        (point - self.area.min) * self.zoom
    }
}
