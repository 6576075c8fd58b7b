//! How deep the body is in rock, measured from the merged outlines and not by any backend.

use crate::game::Game;
use crate::geometry::{Point, Rect, clip_edge, encloses};
use crate::map::Role;

/// The deepest that the body is in solid terrain, in tuned pixels.
pub(super) fn with_rock(game: &Game) -> f64 {
    at(game, game.player().position)
}

/// The same, if its soles were at this point of the map.
pub(super) fn at(game: &Game, soles: Point) -> f64 {
    let (shape, scale) = (game.shape(), game.level().scale());
    let soles = soles / scale;
    let (whole, torso) = (
        shape.bounds(soles).scaled(scale),
        shape.torso(soles).scaled(scale),
    );
    let (ankle, radius) = (shape.ankle(soles) * scale, shape.radius * scale);

    let (mut deepest, mut is_buried) = (0.0_f64, false);
    let outlines = game.terrain().outlines().iter();
    for outline in outlines.filter(|outline| outline.role == Role::Solid) {
        is_buried ^= outline.closed && encloses(&outline.points, whole.centre());
        for edge @ [a, b] in outline
            .edges()
            .filter(|edge| clip_edge(*edge, whole).is_some())
        {
            let share = ((ankle - a).dot(&(b - a)) / (b - a).norm_squared()).clamp(0.0, 1.0);
            deepest = deepest
                .max(radius - (ankle - a.lerp(&b, share)).norm())
                .max(depth_in(torso, edge));
        }
    }
    (if is_buried {
        whole.size().x / 2.0
    } else {
        deepest
    }) / scale
}

/// By how much a rectangle must shrink to be clear of an edge.
fn depth_in(rect: Rect, edge: [Point; 2]) -> f64 {
    let (mut touching, mut clear) = (0.0, rect.size().min() / 2.0);
    for _ in 0..16 {
        let middle = (touching + clear) / 2.0;
        match clip_edge(edge, rect.grown(-middle)) {
            Some(_) => touching = middle,
            None => clear = middle,
        }
    }
    touching
}
