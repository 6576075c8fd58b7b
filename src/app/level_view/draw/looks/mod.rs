//! The built-in look of each thing that has no picture.

mod figures;
mod shapes;

use nalgebra::Affine2;

pub(super) use figures::flame;

use super::canvas::Canvas;
use super::instant::Instant;
use super::pen::{Pen, unit};
use super::sight::Seen;
use crate::geometry::Vector;
use crate::map::Role;

/// `place` takes the thing from where the map puts it to where it is drawn.
pub(super) fn draw(canvas: &mut Canvas, now: &Instant, seen: &Seen, place: &Affine2<f64>) {
    let level = now.game.level();
    let (thing, unit) = (&level.things()[seen.index], unit(level));
    for shape in &thing.shapes {
        shapes::draw(canvas, thing, shape, place, unit);
    }
    let (bounds, seconds) = (thing.bounds, now.lively_seconds());
    let mut pen = Pen::carried(canvas, place);
    let pickup = (bounds.size().min() / 32.0).clamp(0.7 * unit, unit);
    let (foot, fit) = (bounds.foot(), |size| bounds.size().component_div(&size));
    match thing.role {
        Role::Coin => figures::coin(&mut pen.at(bounds.centre(), pickup), seconds),
        Role::Key => figures::key(&mut pen.at(bounds.centre(), pickup)),
        Role::Exit | Role::Checkpoint | Role::Sign => {
            let taken = now.game.is_taken(seen.index);
            figures::post(&mut pen.at(foot, level.scale()), thing.role, taken, seconds);
        }
        Role::Lever => figures::lever(&mut pen.at(foot, level.scale())),
        Role::Plate => {
            let stretch = Vector::new(bounds.size().x / figures::PLATE_WIDTH, level.scale());
            figures::plate(&mut pen.part(foot.coords, 0.0, stretch));
        }
        Role::Enemy => {
            let mut pen = pen.part(foot.coords, 0.0, fit(figures::ENEMY));
            figures::enemy(&mut pen, thing.parts.is_spiky(), seconds);
        }
        _ => {}
    }
}
