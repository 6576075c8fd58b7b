//! Draws all the water in view as one region, however it was drawn, and keeps it off the ground.
//!
//! Each water is made of convex patches. What a higher patch or the ground covers is cut out of them.

use std::f64::consts::TAU;

use macroquad::color::Color;

use super::canvas::Canvas;
use super::flows::faces_up;
use super::instant::Instant;
use super::pen::Pen;
use super::sight::Seen;
use super::things;
use crate::app::level_view::index::Index;
use crate::app::level_view::pictures::Pictures;
use crate::app::paint::{AZURE, COBALT, FROST, SKY};
use crate::game::Game;
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Blend, Look, Role, Thing};
use crate::physics::{Filing, Slab};
use crate::sorting;

// Lengths are pixels of the tuning.

const OPACITY: f32 = 0.42;
/// Water or ground that is this near above water hides its surface.
const TOUCHING: f64 = 1.0;
const WAVE_LENGTH: f64 = 48.0;
/// Water is worked out this far beyond the view, which is further than a wave reaches.
const MARGIN: f64 = 16.0;
/// Rectangles that overlap by less than this only meet.
const ROUNDING: f64 = 1e-9;

/// A convex polygon whose corners run clockwise.
type Convex = Vec<Point>;

/// What is drawn of one convex part of a water.
struct Patch {
    /// The water's place among the things in view.
    seen: usize,
    open: Vec<Convex>,
    /// What lies in the ground.
    buried: Vec<Convex>,
    /// Its edges that have air above them, from left to right. A picture brings its own.
    surface: Vec<[Point; 2]>,
}

#[derive(Default)]
pub(super) struct Water(Vec<Patch>);

impl Water {
    pub fn new(game: &Game, things: &[Seen], view: Rect) -> Self {
        let level = game.level();
        let (area, mut wholes) = (view.grown(MARGIN * level.scale()), Vec::new());
        let thing_of = |seen: &Seen| level.things.original(seen.piece.thing);
        for (place, seen) in things.iter().enumerate() {
            let thing = thing_of(seen);
            if thing.role.kind().look == Look::Water && things::opacity(level, thing) > 0.0 {
                let parts = convex_parts(thing, seen).into_iter();
                let parts = parts.map(|it| match area.holds(around(&it)) {
                    true => it,
                    false => geometry::clip_polygon(&it, &area.corners()),
                });
                wholes.extend(
                    parts
                        .filter(|it| has_area(it))
                        .map(|it| (place, around(&it), it)),
                );
            }
        }
        // Where two overlap the higher is drawn, so a picture's own surface does not show under water.
        sorting::sort_by(&mut wholes, |a, b| a.1.min.y.total_cmp(&b.1.min.y));
        let index = Index::new(wholes.iter().map(|it| it.1));
        let up = Vector::y() * -TOUCHING * level.scale();
        let patches = wholes
            .iter()
            .enumerate()
            .map(|(own, (seen, bounds, whole))| {
                let (near, ground) = (
                    index.within(bounds.swept(2.0 * up)),
                    ground_in(game, bounds.swept(2.0 * up)),
                );
                let (mut open, mut buried, mut surface) =
                    (vec![whole.clone()], Vec::new(), Vec::new());
                let overlaps = |other: usize| wholes[other].1.touches(bounds.grown(-ROUNDING));
                for &higher in near.iter().filter(|&&it| it < own && overlaps(it)) {
                    cut_out(&mut open, &wholes[higher].2);
                }
                for rock in &ground {
                    buried.extend(cut_out(&mut open, rock));
                }
                let edges = open.iter().flat_map(|it| geometry::edges(it, true));
                let is_plain = thing_of(&things[*seen]).sprite.is_none();
                for top @ [from, to] in edges.filter(|&it| is_plain && faces_up(it)) {
                    // What is left of a thin strip just above the edge is in the air.
                    let mut air = vec![vec![from + 1.01 * up, to + 1.01 * up, to + up, from + up]];
                    for cover in near.iter().map(|&it| &wholes[it].2).chain(&ground) {
                        cut_out(&mut air, cover);
                    }
                    surface.extend(air.iter().map(|it| around(it)).map(|Rect { min, max }| {
                        let [left, right] = geometry::heights(top, [min.x, max.x]);
                        [Point::new(min.x, left), Point::new(max.x, right)]
                    }));
                }
                Patch {
                    seen: *seen,
                    open,
                    buried,
                    surface,
                }
            });
        Self(patches.collect())
    }

    /// Draws the water of some layers.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        pictures: &mut Pictures,
        now: &Instant,
        layers: impl Fn(usize) -> bool,
    ) {
        let own = |it: &&Patch| layers(now.thing(&now.things[it.seen]).layer);
        for patch in self.0.iter().filter(own) {
            fill(canvas, pictures, now, &now.things[patch.seen], &patch.open);
        }
        for patch in self.0.iter().filter(own) {
            canvas.opacity = opacity(now, &now.things[patch.seen]);
            (patch.surface.iter()).for_each(|&edge| wave(&mut Pen::on_map(canvas), now, edge));
        }
        canvas.opacity = 1.0;
        canvas.set_blend(Blend::Normal);
    }

    /// Draws the parts that lie in the ground. They go behind its tiles, and show where those do
    /// not fill their shapes, as at a round corner.
    pub fn draw_buried(&self, canvas: &mut Canvas, pictures: &mut Pictures, now: &Instant) {
        for patch in &self.0 {
            fill(
                canvas,
                pictures,
                now,
                &now.things[patch.seen],
                &patch.buried,
            );
        }
        canvas.opacity = 1.0;
        canvas.set_blend(Blend::Normal);
    }
}

fn around(polygon: &[Point]) -> Rect {
    Rect::around(polygon.iter().copied()).expect("it has corners")
}

/// Whether a clockwise polygon is more than a rounding error.
fn has_area(polygon: &[Point]) -> bool {
    geometry::twice_area(polygon) > 1e-6
}

/// It starts up the left side and down the right, so that what it cuts falls into columns.
fn outline(Slab { x, top, bottom, .. }: Slab) -> Convex {
    let corners = [
        (x[0], bottom[0]),
        (x[0], top[0]),
        (x[1], top[1]),
        (x[1], bottom[1]),
    ];
    corners.map(|(x, y)| Point::new(x, y)).to_vec()
}

/// A water's picture, or else its shapes, where they are drawn.
fn convex_parts(thing: &Thing, seen: &Seen) -> Vec<Convex> {
    if let Some(sprite) = &thing.sprite {
        let mut corners = sprite.quad.map(|at| seen.motion * at).to_vec();
        if !has_area(&corners) {
            corners.reverse();
        }
        return vec![corners];
    }
    let own = (thing.shapes.iter()).filter(|it| it.role == thing.role && it.is_closed());
    let slabs = own.flat_map(|shape| Slab::cut(&shape.mapped(|at| seen.motion * at)));
    slabs.map(outline).collect()
}

/// The solid terrain in an area, and the tiles that pass for it, such as those of a secret gate.
fn ground_in(game: &Game, area: Rect) -> Vec<Convex> {
    let (state, scale, mut slabs) = (game.state(), game.level().scale(), Vec::new());
    let area = area.scaled(1.0 / scale);
    (state.cells).visit(area, &[Role::Solid], |slab| slabs.push(slab));
    for (piece, pose) in state.present(Filing::Blocking, area) {
        if piece.is_fixed() && game.level().things.original(piece.thing).gid != 0 {
            slabs.extend(piece.slabs(&pose).filter(|it| it.role == Role::Solid));
        }
    }
    let on_map = |slab| outline(slab).iter().map(|at| at * scale).collect();
    let all = slabs.into_iter().map(on_map);
    all.filter(|it: &Convex| has_area(it)).collect()
}

/// Takes what a convex polygon covers out of some others, and gives that.
fn cut_out(polygons: &mut Vec<Convex>, cover: &[Point]) -> Vec<Convex> {
    let (inside, mut covered) = (around(cover).grown(-ROUNDING), Vec::new());
    for polygon in std::mem::take(polygons) {
        let shared =
            (around(&polygon).touches(inside)).then(|| geometry::clip_polygon(&polygon, cover));
        let Some(shared) = shared.filter(|it| has_area(it)) else {
            polygons.push(polygon);
            continue;
        };
        covered.push(shared);
        let mut rest = polygon;
        for [from, to] in geometry::edges(cover, true).filter(|[from, to]| from != to) {
            polygons.extend(Some(geometry::right_of(&rest, [to, from])).filter(|it| has_area(it)));
            rest = geometry::right_of(&rest, [from, to]);
        }
    }
    covered
}

fn opacity(now: &Instant, seen: &Seen) -> f32 {
    things::opacity(now.game.level(), now.thing(seen)) * seen.state.present as f32
}

fn fill(
    canvas: &mut Canvas,
    pictures: &mut Pictures,
    now: &Instant,
    seen: &Seen,
    parts: &[Convex],
) {
    let (level, thing) = (now.game.level(), now.thing(seen));
    let blue = Color::from_vec(AZURE.to_vec().midpoint(COBALT.to_vec()));
    canvas.opacity = OPACITY * opacity(now, seen);
    canvas.set_blend((level.layers.get(thing.layer)).map_or(Blend::Normal, |it| it.blend));
    for part in parts {
        match things::picture(level, thing, now.seconds) {
            Some(quad) => canvas.cut_quad(pictures, quad.mapped(|at| seen.motion * at), part),
            None => part[1..].windows(2).for_each(|next| {
                Pen::on_map(canvas).facet([part[0], next[0], next[1]].map(|at| at.coords), blue);
            }),
        }
    }
}

fn wave(pen: &mut Pen, now: &Instant, [from, to]: [Point; 2]) {
    let (scale, seconds) = (now.game.level().scale(), now.lively_seconds());
    let steps = ((to - from).norm() / scale / WAVE_LENGTH * 8.0)
        .ceil()
        .max(1.0);
    for (depth, width, colour) in [(5.0, 7.0, SKY.with_alpha(0.45)), (0.0, 4.0, FROST)] {
        let wave = (0..=steps as u32).map(|step| {
            let at = from.lerp(&to, f64::from(step) / steps).coords;
            let swell = ((at.x / scale / WAVE_LENGTH + seconds * 0.7) * TAU).sin();
            at + Vector::y() * (depth + 1.5 * swell) * scale
        });
        pen.line(wave, width * scale, colour);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::level_view::draw::sight::Sight;
    use crate::game::Backend;
    use crate::map::Shape;
    use crate::sketch::Sketch;
    use crate::tuning::Tuning;

    fn start(sketch: &Sketch) -> Game {
        Game::new(sketch.level(), Tuning::default(), Backend::Stepper)
    }

    /// The area that is tinted, in cells, and the length of the surface at each height that has one.
    fn measure(game: &Game) -> (f64, Vec<[f64; 2]>) {
        let (mut sight, view) = (Sight::new(game.level()), Rect::new(0.0, 0.0, 640.0, 640.0));
        sight.look(game, view, 0.0, 1.0);
        let Water(patches) = Water::new(game, &sight.things, view);
        let open = patches.iter().flat_map(|it| &it.open);
        let area: f64 = open.map(|it| geometry::twice_area(it) / 2.0).sum();
        let mut lengths = std::collections::BTreeMap::new();
        for [from, to] in patches.iter().flat_map(|it| &it.surface) {
            *lengths.entry(from.y.round() as i32).or_insert(0.0) += to.x - from.x;
        }
        let lengths = lengths
            .into_iter()
            .map(|(y, length)| [y.into(), length.round()]);
        (area.round() / 4096.0, lengths.collect())
    }

    #[test]
    fn water_is_one_region_however_it_is_drawn() {
        let cells = Sketch::new("P . . .\n. w . .\nw w w w\nw w w w");
        let mut boxes = Sketch::new("P . . .\n. . . .\n. . . .\n. . . .");
        for [x, y, width, height] in [
            [0., 128., 200., 128.],
            [100., 128., 156., 128.],
            [64., 64., 64., 100.],
        ] {
            boxes = boxes.thing(Role::Water, Rect::new(x, y, width, height));
        }
        let anticlockwise = [[10.0, 140.0], [90.0, 250.0], [240.0, 150.0]];
        let both = (boxes
            .clone()
            .thing(Role::Water, Rect::new(10.0, 140.0, 230.0, 110.0)))
        .with(|it| it.shapes = vec![Shape::polygon(Role::Water, anticlockwise)]);
        for sketch in [cells, boxes, both] {
            assert_eq!(
                measure(&start(&sketch)),
                (9.0, vec![[64.0, 64.0], [128.0, 192.0]])
            );
        }
    }

    #[test]
    fn water_keeps_off_the_ground_until_that_is_broken() {
        let sketch = Sketch::new("P . . .\n# . / X\n# # # #");
        let mut game = start(&sketch.thing(Role::Water, Rect::new(0.0, 64.0, 256.0, 128.0)));
        assert_eq!(measure(&game), (1.5, vec![[64.0, 128.0]]));
        game.hurt(0);
        assert_eq!(measure(&game), (2.5, vec![[64.0, 192.0]]));
    }
}
