//! The interface's colours, and its smooth-edged shapes in screen coordinates.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use macroquad::models::Vertex;
use macroquad::prelude::{Color, Mesh, Rect, Texture2D, Vec2, draw_mesh, vec2};

use super::surface;

// These are named as in `assets/art/palette.gpl`.
pub(crate) const INK: Color = Color::from_hex(0x2b2340);
pub(crate) const NIGHT: Color = Color::from_hex(0x3a3158);
pub(crate) const PLUM: Color = Color::from_hex(0x524270);
pub(crate) const LILAC: Color = Color::from_hex(0xa48fc4);
pub(crate) const MIST: Color = Color::from_hex(0xd9cdea);
pub(crate) const CREAM: Color = Color::from_hex(0xfff6e0);
pub(crate) const GOLD: Color = Color::from_hex(0xffcb47);
pub(crate) const AMBER: Color = Color::from_hex(0xf59e38);
pub(crate) const POPPY: Color = Color::from_hex(0xe5404f);
pub(crate) const BERRY: Color = Color::from_hex(0xa82f55);
pub(crate) const LIME: Color = Color::from_hex(0xc4e36b);
pub(crate) const AQUA: Color = Color::from_hex(0x5fdcd0);
pub(crate) const WHITE: Color = Color::from_hex(0xffffff);
pub(crate) const SAND: Color = Color::from_hex(0xf6dcae);
pub(crate) const EMBER: Color = Color::from_hex(0xf2683c);
pub(crate) const ROSE: Color = Color::from_hex(0xff9db0);
pub(crate) const GRASS: Color = Color::from_hex(0x86c957);
pub(crate) const LEAF: Color = Color::from_hex(0x4fa65a);
pub(crate) const FROST: Color = Color::from_hex(0xe3f5fb);
pub(crate) const SKY: Color = Color::from_hex(0xa5ddf2);
pub(crate) const AZURE: Color = Color::from_hex(0x6db8e8);
pub(crate) const COBALT: Color = Color::from_hex(0x4a7fc8);
pub(crate) const NAVY: Color = Color::from_hex(0x34508f);
pub(crate) const TAN: Color = Color::from_hex(0xe0a868);
pub(crate) const CLAY: Color = Color::from_hex(0xb9764c);
pub(crate) const SOIL: Color = Color::from_hex(0x8f553f);
pub(crate) const BARK: Color = Color::from_hex(0x633c3a);
pub(crate) const PEBBLE: Color = Color::from_hex(0xc3bdc4);
pub(crate) const STONE: Color = Color::from_hex(0x938ca3);
pub(crate) const SLATE: Color = Color::from_hex(0x666482);

/// The colour of a pickup that has no picture. It follows from what that gives, so that most
/// gains of a level differ.
pub(crate) fn gem_colour(gives: &str) -> Color {
    let colours = [AQUA, LIME, LILAC, AZURE, EMBER];
    colours[gives.bytes().map(usize::from).sum::<usize>() % colours.len()]
}

/// A rectangle with round corners.
pub(crate) fn panel(rect: Rect, radius: f32, colour: Color) {
    draw_mesh(&panel_mesh(rect, radius, colour));
}

/// A picture with round corners. It keeps its shape, and loses its edges to fit.
pub(crate) fn picture(rect: Rect, radius: f32, picture: &Texture2D, opacity: f32) {
    let mut mesh = panel_mesh(rect, radius, WHITE.with_alpha(opacity));
    let whole = picture.size() * (rect.size() / picture.size()).max_element();
    for vertex in &mut mesh.vertices {
        vertex.uv = (vertex.position.truncate() - rect.center()) / whole + 0.5;
    }
    mesh.texture = Some(picture.clone());
    draw_mesh(&mesh);
}

fn panel_mesh(rect: Rect, radius: f32, colour: Color) -> Mesh {
    let [corner, size] = [rect.point(), rect.size()].map(|it| surface::current().snap(it));
    let rect = Rect::new(corner.x, corner.y, size.x, size.y);
    let radius = radius.min(rect.size().min_element() / 2.0).max(0.0);
    let (near, far) = (rect.point() + radius, rect.point() + rect.size() - radius);
    let centres = [far, vec2(near.x, far.y), near, vec2(far.x, near.y)];
    let corners = [0, 1, 2, 3].map(|i| (centres[i], i as f32 * FRAC_PI_2));
    rounded(&corners, FRAC_PI_2, radius, colour)
}

/// A line with round ends.
pub(crate) fn stroke(from: Vec2, to: Vec2, width: f32, colour: Color) {
    let (from, to, width) = (middle(from, width), middle(to, width), thickness(width));
    let angle = (to.y - from.y).atan2(to.x - from.x);
    let ends = [(to, angle - FRAC_PI_2), (from, angle + FRAC_PI_2)];
    draw_mesh(&rounded(&ends, PI, width / 2.0, colour));
}

/// A regular polygon with slightly round corners, one of which is at `tip` from its middle.
pub(crate) fn polygon(centre: Vec2, tip: Vec2, sides: u8, colour: Color) {
    let (centre, sweep) = (middle(centre, 0.0), TAU / f32::from(sides));
    let angles = (0..sides).map(|side| tip.to_angle() + f32::from(side) * sweep);
    let corner = |angle: f32| {
        (
            centre + Vec2::from_angle(angle) * tip.length() * 0.85,
            angle - sweep / 2.0,
        )
    };
    draw_mesh(&rounded(
        &Vec::from_iter(angles.map(corner)),
        sweep,
        tip.length() * 0.15,
        colour,
    ));
}

/// A width as it is drawn: on a coarse grid, whole pixels and at least one.
fn thickness(width: f32) -> f32 {
    let surface = surface::current();
    match surface.is_coarse {
        true => (width * surface.density).round().max(1.0) / surface.density,
        false => width,
    }
}

/// The middle of something this wide, moved so that its edges are on those of the grid's pixels.
fn middle(at: Vec2, width: f32) -> Vec2 {
    let half = thickness(width) / 2.0;
    surface::current().snap(at - half) + half
}

/// The convex shape within some arcs, each a centre and a first angle. Its edge fades out
/// over one pixel, unless the grid is coarse.
fn rounded(arcs: &[(Vec2, f32)], sweep: f32, radius: f32, colour: Color) -> Mesh {
    let surface = surface::current();
    let pixel = 1.0 / surface.density;
    let fade = if surface.is_coarse { 0.0 } else { pixel };
    // Keeps each chord within an eighth of a pixel of its arc.
    let steps = (sweep * (radius / pixel).sqrt()).clamp(2.0, 96.0) as u16;
    let mut vertices = Vec::new();
    for &(centre, start) in arcs {
        for step in 0..=steps {
            let outward = Vec2::from_angle(start + sweep * f32::from(step) / f32::from(steps));
            for (reach, colour) in [(-0.5, colour), (0.5, colour.with_alpha(0.0))] {
                let at = centre + outward * (radius + reach * fade).max(0.0);
                vertices.push(Vertex::new(at.x, at.y, 0.0, 0.0, 0.0, colour));
            }
        }
    }
    let count = vertices.len() as u16;
    let triangles = (0..count).step_by(2).flat_map(|a| {
        let b = (a + 2) % count;
        [0, a, b, a, a + 1, b, b, a + 1, b + 1]
    });
    Mesh {
        vertices,
        indices: triangles.collect(),
        texture: None,
    }
}
