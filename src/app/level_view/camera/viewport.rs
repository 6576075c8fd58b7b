//! How much of a map the window shows, and how large.

use crate::app::surface::Surface;
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Level, USUAL_VIEW};

// Lengths are pixels of a map with 64 px tiles, as the tuning's are.

/// The least that the view shows, whatever the window's shape.
const LEAST_VIEW: Vector = Vector::new(USUAL_VIEW[0] / 2.0, USUAL_VIEW[1]);
/// How much closer the camera may come to fill the window with a small map.
const MOST_FILL: f64 = 1.6;
/// From the touch controls to the player's soles, at the least: over half the body's width.
const THUMB_GAP: f64 = 40.0;
/// Tiles up to this many pixels high are taken for pixel art.
const PIXEL_ART_TILE: f64 = 32.0;

pub(crate) fn is_pixel_art(level: &Level) -> bool {
    level.tile_size().y <= PIXEL_ART_TILE
}

/// The part of the window that shows the map, in the surface's pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub size: Vector,
    /// The side of the squares in the bottom corners that touch controls cover, or 0.
    pub thumb_room: f64,
    /// The width and height in view, in map pixels, if the game sets them.
    pub view: Option<Vector>,
}

impl Window {
    /// `thumb_room` is in logical pixels.
    pub fn new(view: Option<[u32; 2]>, thumb_room: f32) -> Self {
        let Surface { stage, density, .. } = Surface::of_window(view);
        Self {
            size: Vector::new(stage.w.into(), stage.h.into()),
            // A game that sets a `view` shows every player the same area, so no room is made for
            // thumbs.
            thumb_room: view.map_or((thumb_room * density).into(), |_| 0.0),
            view: view.map(|it| it.map(f64::from).into()),
        }
    }

    fn pixels(self) -> Vector {
        self.size.sup(&Vector::repeat(1.0))
    }

    /// The surface's pixels for each pixel of the map.
    pub(super) fn zoom(self, level: &Level) -> f64 {
        if let Some(view) = self.view {
            return self.pixels().x / view.x;
        }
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
        self.view.unwrap_or(self.pixels() / self.zoom(level))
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

/// The part of the map that is shown, and where.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    pub area: Rect,
    /// The surface's pixels for each pixel of the map.
    pub zoom: f64,
    /// Where the area starts on the surface.
    pub corner: Vector,
}

impl Viewport {
    /// The same area on a surface's stage.
    pub fn on(self, Surface { stage, .. }: Surface) -> Self {
        let zoom = f64::from(stage.w) / self.area.size().x;
        Self {
            area: self.area,
            // A zoom that is whole stays so, to its last bit.
            zoom: if (zoom - self.zoom).abs() < 1e-6 {
                self.zoom
            } else {
                zoom
            },
            corner: Vector::new(stage.x.into(), stage.y.into()),
        }
    }

    /// Moved by under half a screen pixel, so that the map's pixels fall on the screen's.
    pub fn snapped(self) -> Self {
        let corner = self.area.min.map(|v| (v * self.zoom).round() / self.zoom);
        Self {
            area: self.area.moved(corner - self.area.min),
            ..self
        }
    }

    /// Where a point of the map lies, in the surface's pixels.
    pub fn to_screen(self, point: Point) -> Vector {
        (point - self.area.min) * self.zoom + self.corner
    }
}
