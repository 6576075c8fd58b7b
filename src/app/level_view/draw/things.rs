//! Draws the things in view: each with its own picture or a built-in look, bent to show its state.

use std::f64::consts::TAU;

use nalgebra::{Affine2, Matrix3};

use super::canvas::Canvas;
use super::flows;
use super::instant::Instant;
use super::looks;
use super::pen::{Pen, disc, heading, unit};
use super::sight::{Seen, ThingState, is_in_planks, rig};
use crate::app::level_view::pictures::Pictures;
use crate::app::level_view::scenery::Quad;
use crate::app::paint::{INK, LIME, PEBBLE, SLATE, SOIL, STONE, TAN, WHITE};
use crate::game::{Entity, Game};
use crate::geometry::{self, Point, Vector};
use crate::map::{Layer, Level, Look, Rig, Thing};

// Lengths are pixels of a map with 64 px tiles.

/// The distance between the dots of a track.
const DOT_PITCH: f64 = 20.0;
/// How far down a checkpoint's picture its lantern hangs, as a share.
const LANTERN: f64 = 0.25;
/// The opacity of a thing that is away but may come back, such as an open gate.
const FAINT: f64 = 0.14;
/// The share of its height that a pressed plate keeps.
const PRESSED: f64 = 0.4;

/// What its state does to a thing's picture, whether that is its own or built in.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bend {
    /// About the middle of its bottom edge. A negative width flips it.
    stretch: Vector,
    shift: Vector,
    opacity: f64,
}

impl Bend {
    /// `seconds` is 0 when nothing is to bob or shake.
    fn of(look: Look, state: ThingState, seconds: f64) -> Self {
        let ThingState { present, on, .. } = state;
        let (mut stretch, mut shift) = (Vector::repeat(1.0), Vector::zeros());
        let faint = if state.is_leaving { 0.0 } else { FAINT };
        let mut opacity = faint + (1.0 - faint) * present;
        match look {
            Look::Key | Look::Gem => shift.y = 3.0 * (seconds * 3.0).sin(),
            Look::Creature => (stretch.y, opacity) = (0.2 + 0.8 * present, present.sqrt()),
            Look::Lever if on > 0.0 => stretch.x = -1.0,
            Look::Plate => stretch.y = 1.0 - (1.0 - PRESSED) * on,
            Look::Earth => {
                shift.x = 2.0 * on * present * (seconds * 11.0 * TAU).sin();
                opacity *= 1.0 - 0.2 * on * present;
            }
            _ => {}
        }
        Self {
            stretch,
            shift,
            opacity,
        }
    }
}

/// How opaque its look, its object and its layer make a thing.
pub(super) fn opacity(level: &Level, thing: &Thing) -> f32 {
    let of_layer = |layer: &Layer| f32::from(layer.visible) * layer.tint[3];
    let of_look = f32::from(thing.role.kind().look != Look::Hidden);
    of_look * thing.opacity * level.layers.get(thing.layer).map_or(1.0, of_layer)
}

/// Whether a thing is plain terrain that stays still, and so is drawn with the rest of the ground.
pub(super) fn is_ground(thing: &Thing) -> bool {
    thing.role.is_terrain() && thing.is_still() && thing.is_in_play && thing.sprite.is_none()
}

/// A thing's own picture at some time, where the map puts it and in its layer's tint.
pub(super) fn picture(level: &Level, thing: &Thing, seconds: f64) -> Option<Quad> {
    let [red, green, blue, _] = level.layers.get(thing.layer).map_or([1.0; 4], |it| it.tint);
    let (milliseconds, tint) = ((seconds * 1000.0) as u64, [red, green, blue, 1.0]);
    Some(Quad::of(thing.sprite.as_ref()?, milliseconds, tint))
}

/// Draws what stays where it is while a layer's things move: the track of ground or of a hazard,
/// and a pivot.
pub(super) fn draw_fixtures(canvas: &mut Canvas, now: &Instant, layer: usize) {
    let (level, state) = (now.game.level(), now.game.state());
    for &entity in now.fixtures {
        let Some(thing) = state.original(entity).filter(|it| it.layer == layer) else {
            continue;
        };
        let shift = state.made(entity).map_or(Vector::zeros(), |it| it.shift);
        let middle = thing.bounds.centre() + shift;
        canvas.opacity = opacity(level, thing);
        match &thing.track {
            _ if canvas.opacity == 0.0 => {}
            Some(_) if !now.shows_paths => {}
            Some(track) if thing.parts.is_solid() || thing.role.is_terrain() => {
                let points = track
                    .points
                    .iter()
                    .map(|it| middle + (it - track.points[0]));
                dots(
                    canvas,
                    &points.collect::<Vec<_>>(),
                    track.closed,
                    unit(level),
                );
            }
            Some(_) => {}
            None => pivot(&mut Pen::new(canvas, middle, unit(level))),
        }
    }
    canvas.opacity = 1.0;
}

/// Draws the arrows of the winds among some things. They are drawn apart from the pictures, so
/// that a wind of many cells takes two draw calls and not two a cell.
pub(super) fn draw_gusts(canvas: &mut Canvas, now: &Instant, things: &[Seen]) {
    for seen in things {
        let thing = now.thing(seen);
        canvas.opacity = seen.state.present as f32 * opacity(now.game.level(), thing);
        if canvas.opacity > 0.0 {
            flows::gusts(&mut Pen::on_map(canvas), now, thing, &seen.motion);
        }
    }
    canvas.opacity = 1.0;
}

pub(super) fn draw(canvas: &mut Canvas, pictures: &mut Pictures, now: &Instant, seen: &Seen) {
    let (level, thing) = (now.game.level(), now.thing(seen));
    let (look, opacity, unit) = (thing.role.kind().look, opacity(level, thing), unit(level));
    if opacity == 0.0 {
        return;
    }
    let still = canvas.view;
    let made = now.game.state().made(seen.piece.entity);
    if !thing.is_still() || made.is_some_and(|it| it.velocity != Vector::zeros()) {
        canvas.view = now.view;
    }
    canvas.opacity = opacity * seen.state.present as f32;
    for ends in &seen.piece.ropes {
        rope(&mut Pen::on_map(canvas), *ends, unit);
    }
    let bend = Bend::of(look, seen.state, now.lively_seconds());
    let (place, flash) = (placement(thing, seen, bend, unit), seen.state.flash as f32);
    canvas.opacity = opacity * bend.opacity as f32;
    match picture(level, thing, now.seconds).map(|it| it.mapped(|at| place * at)) {
        _ if bend.opacity == 0.0 => {}
        // Water is drawn all together.
        Some(_) if look == Look::Water => {}
        Some(quad) => {
            canvas.quad(pictures, quad);
            canvas.brighten(pictures, quad, flash);
        }
        None if is_ground(thing) && made.is_none() => {}
        None if look == Look::Rope => link(&mut Pen::on_map(canvas), thing, seen, unit),
        None => looks::draw(canvas, now, seen, &place),
    }
    canvas.opacity = opacity * seen.state.present as f32;
    if seen.state.present > 0.0 {
        let mut pen = Pen::carried(canvas, &nalgebra::convert(seen.motion));
        trimmings(&mut pen, now, seen);
        flows::belts_of(&mut pen, now, thing);
    }
    (canvas.view, canvas.opacity) = (still, 1.0);
}

/// Takes a point of a thing's picture from where the map puts it to where it is drawn.
fn placement(thing: &Thing, seen: &Seen, bend: Bend, unit: f64) -> Affine2<f64> {
    let (from, mut to, mut stretch) = (thing.bounds.foot(), thing.bounds.foot(), bend.stretch);
    // A bridge is drawn whole on each plank, and a rope on each link.
    if is_in_planks(thing) {
        let along = usize::from(rig(thing) == Some(Rig::Rope));
        to[along] = seen.piece.rest.foot()[along];
        stretch[along] *= seen.piece.rest.size()[along] / thing.bounds.size()[along].max(1e-9);
    }
    if seen.piece.mirrored {
        stretch.x = -stretch.x;
    }
    let bent = Matrix3::new_nonuniform_scaling_wrt_point(&stretch, &from)
        .append_translation(&(to - from + bend.shift * unit));
    Affine2::from_matrix_unchecked(seen.motion.to_homogeneous() * bent)
}

/// What is drawn over a thing, whatever its picture: a light, a dial, a flame, cracks, a pin or a wish to talk.
fn trimmings(pen: &mut Pen, now: &Instant, seen: &Seen) {
    let level = now.game.level();
    let (thing, entity, unit) = (now.thing(seen), seen.piece.entity, unit(level));
    match (thing.role.kind().look, &thing.sprite) {
        (Look::Lantern, Some(sprite)) if now.game.is_taken(entity) => {
            let place = sprite.bounds();
            let lantern = Point::new(place.centre().x, place.min.y + place.size().y * LANTERN);
            looks::flame(&mut pen.at(lantern, unit), now.lively_seconds());
        }
        (Look::Bricks, _) if seen.state.health < thing.parts.health => {
            let left = f64::from(seen.state.health) / f64::from(thing.parts.health);
            looks::cracks(pen, &thing.shapes[0], 1.0 - left, unit);
        }
        (Look::Friend, _) if !thing.text.is_empty() && !is_addressed(now.game, entity) => {
            let place = thing.sprite.as_ref().map_or(thing.bounds, |it| it.bounds());
            let top = Point::new(place.centre().x, place.min.y);
            looks::murmur(&mut pen.at(top, level.scale()), now.lively_seconds());
        }
        _ if rig(thing) == Some(Rig::Seesaw) => {
            let mut pen = pen.at(thing.bounds.centre(), unit);
            pen.blob(&[disc(0.0, 0.0, 5.0)], SLATE);
            pen.blob(&[disc(0.0, 0.0, 2.5)], PEBBLE);
        }
        // A flip alone would not show on a picture whose two sides are alike.
        (Look::Lever | Look::Plate, _) if seen.state.on > 0.0 => {
            let light = LIME.with_alpha(0.3 * seen.state.on as f32);
            (pen.at(thing.bounds.foot(), unit)).glow(disc(0.0, -12.0, 64.0), light);
            if let (Some(left), Some(time)) = (now.game.time_left(entity), thing.parts.time()) {
                let top = Point::new(thing.bounds.centre().x, thing.bounds.min.y);
                dial(&mut pen.at(top, level.scale()), left / time);
            }
        }
        _ => {}
    }
}

/// Whether someone is talking, or would at `up`.
fn is_addressed(game: &Game, entity: Entity) -> bool {
    game.talk().map(|it| it.entity).or_else(|| game.listener()) == Some(entity)
}

/// The share of a lever's time that is left, as an arc above the pen's origin.
fn dial(pen: &mut Pen, share: f64) {
    const STEPS: u8 = 32;
    let middle = Vector::y() * -28.0;
    pen.blob(&[(middle, 15.0)], INK.with_alpha(0.72));
    let turns = (0..=STEPS).map(|step| share * f64::from(step) / f64::from(STEPS));
    let arc = turns.map(|turn| middle + heading(-TAU * (turn + 0.25)) * 9.0);
    pen.line(arc, 6.0, LIME);
}

/// One link of a swinging rope. The first has the pin, and the last a knot.
fn link(pen: &mut Pen, thing: &Thing, seen: &Seen, unit: f64) {
    let (rest, whole) = (seen.piece.rest, thing.bounds);
    let ends = [rest.min.y, rest.max.y].map(|y| Point::new(rest.centre().x, y));
    let [top, bottom] = ends.map(|end| (seen.piece.motion * end).coords);
    pen.line([top, bottom], 8.0 * unit, SOIL);
    pen.line([top, bottom], 5.0 * unit, TAN);
    let middle = rest.size().y / 2.0;
    if rest.min.y < whole.min.y + middle {
        pen.blob(&[(top, 7.0 * unit)], SLATE);
        pen.blob(&[(top, 3.5 * unit)], PEBBLE);
    }
    if rest.max.y > whole.max.y - middle {
        pen.blob(&[(bottom, 7.5 * unit)], SOIL);
        pen.blob(&[(bottom, 6.0 * unit)], TAN);
    }
}

fn rope(pen: &mut Pen, ends: [Point; 2], unit: f64) {
    let ends = ends.map(|end| end.coords);
    pen.line(ends, 4.0 * unit, SOIL);
    pen.line(ends, 2.4 * unit, TAN);
    pen.blob(&[(ends[0], 4.5 * unit)], SLATE);
    pen.blob(&[(ends[0], 2.2 * unit)], PEBBLE);
}

fn dots(canvas: &mut Canvas, points: &[Point], closed: bool, unit: f64) {
    let area = canvas.view.area.grown(DOT_PITCH * unit);
    let mut pen = Pen::on_map(canvas);
    for [from, to] in geometry::edges(points, closed) {
        let Some(seen) = geometry::clip_edge([from, to], area) else {
            continue;
        };
        let length = (to - from).norm();
        let count = (length / (DOT_PITCH * unit)).round().max(1.0);
        let [first, last] = seen.map(|end| ((end - from).norm() / length * count) as u32);
        for dot in first..=last {
            let at = from.lerp(&to, f64::from(dot) / count);
            pen.blob(&[(at.coords, 2.4 * unit)], INK.with_alpha(0.18));
            pen.blob(&[(at.coords, 1.4 * unit)], WHITE.with_alpha(0.45));
        }
    }
}

fn pivot(pen: &mut Pen) {
    let (top, right) = (disc(0.0, 2.0, 6.0), disc(20.0, 40.0, 4.0));
    pen.blob(&[top, right, disc(-20.0, 40.0, 4.0)], STONE);
    pen.blob(&[disc(2.0, 4.0, 4.0), right, disc(9.0, 40.0, 4.0)], SLATE);
}

#[cfg(test)]
mod tests {
    use nalgebra::Isometry2;

    use super::*;
    use crate::game::Piece;
    use crate::geometry::Rect;
    use crate::map::{Role, Shape};

    /// Where the top left corner of a thing of 60 by 40 at (100, 200) is drawn, once it has been
    /// carried 7 to the right, and how opaque it is.
    fn corner(role: Role, [present, on]: [f64; 2], mirrored: bool) -> ([f64; 2], f64) {
        let rest = Rect::new(100.0, 200.0, 60.0, 40.0);
        let thing = Thing::new(role, vec![Shape::rectangle(role, rest)]);
        let (motion, state) = (
            Isometry2::translation(7.0, 0.0),
            ThingState {
                present,
                on,
                ..ThingState::default()
            },
        );
        let piece = Piece {
            entity: 0.into(),
            thing: 0,
            rest,
            motion,
            mirrored,
            ropes: Vec::new(),
        };
        let seen = Seen {
            piece,
            motion,
            state,
        };
        let bend = Bend::of(role.kind().look, state, 0.0);
        let at = placement(&thing, &seen, bend, 1.0) * rest.min;
        ([at.x.round(), at.y.round()], bend.opacity)
    }

    #[test]
    fn any_picture_follows_its_piece_and_shows_its_state() {
        let (off, on, away) = ([1.0, 0.0], [1.0, 1.0], [0.0, 1.0]);
        for role in Role::all() {
            assert_eq!(corner(role, off, false).0, [107.0, 200.0], "{role}");
        }
        assert_eq!(corner(Role::Enemy, off, true), ([167.0, 200.0], 1.0));
        assert_eq!(corner(Role::Lever, on, false), ([167.0, 200.0], 1.0));
        assert_eq!(corner(Role::Plate, on, false), ([107.0, 224.0], 1.0));
        for role in [Role::Gate, Role::Crumbling, Role::Wind] {
            assert_eq!(corner(role, away, false).1, FAINT, "{role}");
        }
        assert_eq!(corner(Role::Enemy, away, false).1, 0.0);
    }
}
