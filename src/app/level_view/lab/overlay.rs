//! Draws what the physics sees over the game: outlines, the body, trails and jump arcs.

use macroquad::color::Color;
use macroquad::prelude::{Vec2, vec2};

use crate::app::level_view::backend_colour::colour_of;
use crate::app::level_view::card::text_size;
use crate::app::level_view::draw::{Canvas, Instant, Pen, is_in_planks};
use crate::app::level_view::scenery::cells_near;
use crate::app::level_view::session::{Moment, Sample, TRAIL};
use crate::app::paint::{AQUA, AZURE, CREAM, GOLD, INK, LIME, POPPY, ROSE, SKY, TAN, WHITE};
use crate::app::text::{Font, Style};
use crate::check::JumpArc;
use crate::game::Backend;
use crate::geometry::{Point, Vector};
use crate::map::{Act, Material, Role};

/// The length of a contact's normal, in line widths.
const NORMAL: f64 = 13.0;

/// A pen whose lines are the same width on screen at any zoom, and show on any background.
struct Marker<'a> {
    pen: Pen<'a>,
    width: f64,
}

impl<'a> Marker<'a> {
    fn new(canvas: &'a mut Canvas) -> Self {
        Self {
            width: canvas.view.area.size().y / 360.0,
            pen: Pen::on_map(canvas),
        }
    }

    fn line(&mut self, points: &[Point], closed: bool, colour: Color) {
        let shadow = INK.with_alpha(0.55 * colour.a);
        for (width, colour) in [(self.width * 2.0, shadow), (self.width, colour)] {
            let points = points.iter().map(|point| point.coords);
            if closed {
                self.pen.ring(points, width, colour);
            } else {
                self.pen.line(points, width, colour);
            }
        }
    }

    fn dot(&mut self, at: Point, colour: Color) {
        self.pen.blob(&[(at.coords, self.width * 2.0)], INK);
        self.pen.blob(&[(at.coords, self.width * 1.4)], colour);
    }
}

fn colour_for(role: Role, material: Material) -> Color {
    match role {
        Role::Hazard => POPPY,
        _ if matches!(role.parts().act, Act::Fight { .. }) => POPPY,
        Role::Ladder => TAN,
        _ if role.parts().is_field() => AZURE,
        _ if role.parts().is_switch() => LIME,
        _ if material.bounce > 0.0 => ROSE,
        _ if material.is_ice() => SKY,
        Role::OneWay => GOLD,
        _ => WHITE,
    }
}

/// The colliders, and the body with its sensor and contacts. `lag` takes the body from where
/// the last tick left it to where it is drawn.
pub(super) fn physics(canvas: &mut Canvas, font: &Font, now: &Instant, lag: Vector) {
    let game = now.game;
    let (level, area) = (game.level(), canvas.view.area);
    let mut marker = Marker::new(canvas);
    let merged = match game.backend() {
        Backend::Tutorial => false,
        Backend::Engine => game.tuning().merge,
        Backend::Stepper => true,
    };
    if !merged {
        // The seams that the body can catch on.
        for (index, layer) in level.layers.iter().enumerate() {
            let Some(tiles) = layer.tiles() else { continue };
            for (x, y, stamp, _) in cells_near(level, game.edits(), index, area) {
                for shape in &stamp.shapes {
                    let points = shape.moved(tiles.offset(x, y)).points;
                    marker.line(&points, shape.is_closed(), WHITE.with_alpha(0.6));
                }
            }
        }
    }
    for edge in game.terrain().edges_in(area) {
        let colour = colour_for(edge.role, edge.material);
        marker.line(&edge.ends, false, colour);
        edge.ends.iter().for_each(|&end| marker.dot(end, colour));
    }
    for seen in now.things {
        let (thing, entity) = (now.thing(seen), seen.piece.entity);
        let is_plain_to_see = matches!(
            thing.parts.act,
            Act::Collect { scores: true } | Act::Say | Act::Save | Act::Win
        );
        let is_outlined = game.state().is_merged(entity);
        if is_plain_to_see || is_outlined || thing.role == Role::Decor || !game.is_present(entity) {
            continue;
        }
        if is_in_planks(thing) {
            let corners = seen.piece.rest.corners().map(|it| seen.piece.motion * it);
            marker.line(&corners, true, WHITE);
            continue;
        }
        for shape in &thing.shapes {
            let points = shape.mapped(|point| seen.motion * point).points;
            marker.line(
                &points,
                shape.is_closed(),
                colour_for(shape.role, shape.material),
            );
        }
    }

    let seen = game.inspect();
    let drawn = |points: &[Point]| points.iter().map(|point| point + lag).collect::<Vec<_>>();
    marker.line(&drawn(&seen.sensor), true, LIME);
    for outline in &seen.body {
        marker.line(&drawn(outline), true, AQUA);
    }
    let mut labels = Vec::new();
    for contact in &seen.contacts {
        let at = contact.point + lag;
        let normal = contact.normal * NORMAL * marker.width;
        marker.line(&[at, at + normal], false, POPPY);
        marker.dot(at, POPPY);
        labels.push((at - normal * 0.7, format!("μ {:.2}", contact.friction)));
    }
    let player = game.player();
    let mut caption = format!("{:?}", player.state).to_lowercase();
    if let Some(friction) = seen.friction {
        caption += &format!(", feet μ {friction:.2}");
    }
    let over = player.position + lag - Vector::y() * player.size.y * 1.45;
    labels.push((over, caption));

    canvas.flush();
    let style = Style::new(text_size() * 0.85, CREAM)
        .centred()
        .outlined(INK);
    let mut taken: Vec<Vec2> = Vec::new();
    for (point, label) in labels {
        let mut at = canvas.in_window(point);
        let room = vec2(font.measure(&label, style), style.size * 1.1);
        while taken
            .iter()
            .any(|other| (*other - at).abs().cmplt(room).all())
        {
            at.y += room.y;
        }
        taken.push(at);
        font.draw(&label, at, style);
    }
}

/// Where the player and the ghost have been, fading with age. Each tick has the colour of the
/// physics that played it.
pub(super) fn trails(canvas: &mut Canvas, now: &Moment) {
    if now.ghost.is_none() {
        return;
    }
    let mut marker = Marker::new(canvas);
    let own: Vec<_> = now.trail.iter().map(|pair| Some(pair.0)).collect();
    let its: Vec<_> = now.trail.iter().map(|pair| pair.1).collect();
    // The ghost's is wider, so that both show where they agree.
    for (samples, width) in [(its, 3.0), (own, 1.2)] {
        for (age, pair) in samples.windows(2).rev().enumerate().skip(1) {
            if let [Some(from), Some(to @ Sample { joined: true, .. })] = pair {
                let fresh = (3.0 - 3.0 * age as f32 / TRAIL as f32).min(1.0);
                let colour = colour_of(to.backend).with_alpha(fresh);
                let ends = [from, to].map(|sample| sample.position.coords);
                marker.pen.line(ends, marker.width * width, colour);
            }
        }
    }
}

/// The paths of the soles through some jumps, with a dot where each ends.
pub(super) fn arcs(canvas: &mut Canvas, arcs: &[JumpArc]) {
    let mut marker = Marker::new(canvas);
    marker.width *= 0.75;
    for JumpArc { path, fatal } in arcs {
        let colour = if *fatal { POPPY } else { WHITE };
        marker.line(path, false, colour);
        if let Some(&end) = path.last() {
            marker.dot(end, colour);
        }
    }
}
