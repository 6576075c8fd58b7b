//! The built-in look of each thing that has no picture.

mod figures;
mod shapes;

use nalgebra::Affine2;

pub(super) use figures::{flame, murmur};
pub(super) use shapes::{BRICK, cracks};

use super::canvas::Canvas;
use super::instant::Instant;
use super::pen::{Pen, unit};
use super::sight::Seen;
use crate::app::paint::{WHITE, gem_colour};
use crate::geometry::Vector;
use crate::map::{Act, Form, Look, Role};

/// `place` takes the thing from where the map puts it to where it is drawn.
pub(super) fn draw(canvas: &mut Canvas, now: &Instant, seen: &Seen, place: &Affine2<f64>) {
    let level = now.game.level();
    let (thing, unit) = (now.thing(seen), unit(level));
    // A hazard that is only there to be copied is a bullet, unless it was given a shape or a spin.
    let is_plain =
        thing.spin.is_none() && matches!(thing.shapes[0].form, Form::Rectangle | Form::Ellipse);
    if thing.role == Role::Hazard && !thing.is_in_play && is_plain {
        let made = now.game.state().made(seen.piece.entity);
        let way = made
            .and_then(|it| it.velocity.try_normalize(0.0))
            .unwrap_or_default();
        let (mut pen, bounds) = (Pen::carried(canvas, place), thing.bounds);
        return figures::bullet(
            &mut pen.part(bounds.centre().coords, 0.0, bounds.size() / 2.0),
            way,
        );
    }
    for shape in &thing.shapes {
        shapes::draw(canvas, thing, shape, place, unit);
    }
    let (bounds, seconds) = (thing.bounds, now.lively_seconds());
    let mut pen = Pen::carried(canvas, place);
    let pickup = (bounds.size().min() / 32.0).clamp(0.7 * unit, unit);
    let (foot, fit) = (bounds.foot(), |size| bounds.size().component_div(&size));
    let look = thing.role.kind().look;
    match look {
        Look::Coin => figures::coin(&mut pen.at(bounds.centre(), pickup), seconds),
        Look::Key => figures::key(&mut pen.at(bounds.centre(), pickup)),
        Look::Gem => match &thing.gives {
            Some(gives) => figures::gem(&mut pen.at(bounds.centre(), pickup), gem_colour(gives)),
            None => figures::heart(&mut pen.at(bounds.centre(), pickup)),
        },
        Look::Friend => {
            let height = bounds.size().y / figures::FRIEND_HEIGHT;
            figures::friend(&mut pen.at(foot, height.min(2.0 * level.scale())), seconds);
        }
        Look::Flag | Look::Lantern | Look::Board => {
            let taken = now.game.is_taken(seen.piece.entity);
            figures::post(&mut pen.at(foot, level.scale()), look, taken, seconds);
        }
        Look::Door if thing.parts.act == (Act::Lead { on_touch: false }) => {
            figures::door(&mut pen.part(foot.coords, 0.0, fit(figures::DOOR)));
        }
        Look::Lever => figures::lever(&mut pen.at(foot, level.scale())),
        Look::Plate => {
            let stretch = Vector::new(bounds.size().x / figures::PLATE_WIDTH, level.scale());
            figures::plate(&mut pen.part(foot.coords, 0.0, stretch));
        }
        Look::Creature => {
            let mut pen = pen.part(foot.coords, 0.0, fit(figures::ENEMY));
            figures::enemy(&mut pen, thing.parts.is_spiky(), seconds);
        }
        _ => {}
    }
    if seen.state.flash > 0.0 {
        let light = WHITE.with_alpha(seen.state.flash as f32);
        let mut pen = pen.part(bounds.centre().coords, 0.0, bounds.size());
        pen.glow((Vector::zeros(), 1.0), light);
    }
}
