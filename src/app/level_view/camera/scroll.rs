//! Rounds the view to whole pixels, so that neither the ground nor the hero ever steps back.
//!
//! If the view and the hero were rounded separately, a hero whom the camera follows would shake by
//! a pixel. So the view moves by a pixel in the same frames as the hero does.

use crate::app::surface::NUDGE;
use crate::geometry::Point;

/// A length that is taken for none, in map pixels.
const NEGLIGIBLE: f64 = 1e-4;

/// The nearest whole number, by the one rule of all that is put on the grid.
pub(crate) fn whole(length: f64) -> f64 {
    (length + f64::from(NUDGE)).round()
}

/// From the last frame: the view's true corner, the hero's position, and the rounded corner.
#[derive(Default)]
pub(crate) struct Scroll(Option<[Point; 3]>);

impl Scroll {
    /// The corner to draw this frame from, which is less than a pixel from the true one.
    pub fn round(&mut self, corner: Point, hero: Point) -> Point {
        let [last_corner, last_hero, last] = self.0.unwrap_or([corner, hero, corner.map(whole)]);
        let rounded = Point::from([0, 1].map(|axis| {
            let (at, last) = (corner[axis], last[axis]);
            let (moved, walked) = (at - last_corner[axis], hero[axis] - last_hero[axis]);
            let wanted = match moved {
                _ if moved.abs() < NEGLIGIBLE => last,
                _ if walked * moved.signum() > NEGLIGIBLE => {
                    last + whole(hero[axis]) - whole(last_hero[axis])
                }
                ..0.0 => whole(at).min(last),
                _ => whole(at).max(last),
            };
            (wanted.max((at + NEGLIGIBLE).floor())).min((at - NEGLIGIBLE).ceil())
        }));
        self.0 = Some([corner, hero, rounded]);
        rounded
    }
}
