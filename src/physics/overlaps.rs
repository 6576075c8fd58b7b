//! Deals with pieces that a map has lying in rock or in each other, which no solver settles quietly.

use super::cells::{Cells, profile};
use super::pieces::{Movement, PieceDef};
use super::slab::Slab;
use crate::geometry::{self, Point, Rect, RectIndex, Vector};
use crate::map::{Role, Shape};

/// A seesaw that is no deeper than this in something only touches it, in px.
const TOUCHING: f64 = 0.5;

/// The solver frees a crate that is no deeper than this in something, in px.
const SHALLOW: f64 = 8.0;

/// Only this many crates are moved, each by at most this many of their own sizes, so that a
/// map with a great pile in one spot still loads at once.
const MOST_MOVED: usize = 256;
const FURTHEST: f64 = 4.0;

/// Gives the platforms that may be in an area, each with how far it is from its definition.
type Platforms<'a> = dyn Fn(Rect) -> Vec<(&'a PieceDef, Vector)> + 'a;

pub(super) fn resolve(pieces: &mut [PieceDef], cells: &Cells, platforms: &Platforms) {
    let free = pieces.iter().enumerate().filter(|it| it.1.is_free());
    let placed: RectIndex<usize> = free.map(|(i, piece)| (piece.rest, i)).collect();
    let mut moved = Vec::new();
    for index in 0..pieces.len() {
        let piece = &pieces[index];
        pieces[index].movement = match piece.movement {
            Movement::Seesaw { .. } => Movement::Seesaw {
                lies_in: fulcrums(pieces, index, &placed, cells, platforms),
                is_swept: !platforms(piece.room()).is_empty(),
            },
            Movement::Crate { .. } if moved.len() < MOST_MOVED => {
                let crowd = Crowd {
                    pieces,
                    index,
                    placed: &placed,
                    moved: &moved,
                    cells,
                };
                let core = 1.0 - (2.0 * SHALLOW / piece.rest.size().min()).min(0.5);
                if crowd.fits(Vector::zeros(), core) {
                    continue;
                }
                let start = crowd.way_out().unwrap_or_default();
                moved.push(index);
                Movement::Crate { start }
            }
            _ => continue,
        };
    }
}

/// The bounding boxes of the rock, and of the pieces other than crates, that a seesaw overlaps.
fn fulcrums(
    pieces: &[PieceDef],
    index: usize,
    placed: &RectIndex<usize>,
    cells: &Cells,
    platforms: &Platforms,
) -> Vec<Rect> {
    let (seesaw, mut found) = (&pieces[index], Vec::new());
    let (inside, size) = (seesaw.rest.grown(-TOUCHING), seesaw.rest.size());
    // A fulcrum that the seesaw only rests on would block it as soon as it tips, so look around the
    // hinge too.
    let hinge = Rect::around([seesaw.rest.centre()])
        .unwrap_or(inside)
        .grown(size.min() * 0.7);
    cells.visit(inside.union(hinge), &[Role::Solid, Role::OneWay], |slab| {
        let is_pointed = slab.top[0] != slab.top[1] || slab.bounds().size().x < size.x / 4.0;
        let lies_in = slab.overlaps(inside) && meets(&seesaw.shapes[0], &slab);
        if lies_in || (is_pointed && slab.overlaps(hinge)) {
            found.push(slab.bounds());
        }
    });
    let others = placed.touching(inside).filter(|other| **other != index);
    let held = others.filter(|other| !matches!(pieces[**other].movement, Movement::Crate { .. }));
    found.extend(held.map(|other| pieces[*other].rest));
    let solid = platforms(inside)
        .into_iter()
        .filter(|it| it.0.has(Role::Solid));
    found.extend(
        solid
            .map(|it| it.0.rest.moved(it.1))
            .filter(|it| it.touches(inside)),
    );
    found
}

/// What one crate must be clear of: rock, seesaws, and the crates before it.
struct Crowd<'a> {
    pieces: &'a [PieceDef],
    index: usize,
    placed: &'a RectIndex<usize>,
    /// The crates that are no longer where `placed` has them.
    moved: &'a [usize],
    cells: &'a Cells,
}

impl Crowd<'_> {
    /// Whether the crate, moved by `by` and shrunk to `share` of its size, is clear.
    fn fits(&self, by: Vector, share: f64) -> bool {
        let own = &self.pieces[self.index];
        own.shapes.iter().all(|shape| {
            let middle = shape.bounds().centre();
            let shape = shape.mapped(|point| middle + (point - middle) * share + by);
            let (area, mut is_clear) = (shape.bounds(), true);
            (self.cells).visit(area, &[Role::Solid], |slab| {
                is_clear &= !meets(&shape, &slab)
            });
            let mut others = self.placed.touching(area).chain(self.moved);
            is_clear && !others.any(|&other| self.blocks(other, &shape, area))
        })
    }

    fn blocks(&self, index: usize, shape: &Shape, area: Rect) -> bool {
        let piece = &self.pieces[index];
        let shift = match piece.movement {
            Movement::Crate { start } if index < self.index => start,
            Movement::Seesaw { .. } => Vector::zeros(),
            _ => return false,
        };
        let mut slabs = (piece.shapes.iter()).flat_map(|it| profile(it, |point| point + shift));
        piece.rest.moved(shift).touches(area) && slabs.any(|slab| meets(shape, &slab))
    }

    /// The shortest move along an axis that frees it, upwards for choice.
    fn way_out(&self) -> Option<Vector> {
        const STEPS: u32 = 64;
        let size = self.pieces[self.index].rest.size().max().max(64.0);
        let ways = [(0.0, -1.0), (0.5, 0.0), (-0.5, 0.0), (0.0, 0.25)];
        let distances =
            (1..=STEPS).map(|step| size * FURTHEST * f64::from(step) / f64::from(STEPS));
        let mut moves = distances.flat_map(|far| ways.map(|(x, y)| Vector::new(x, y) * far));
        moves.find(|by| self.fits(*by, 0.99))
    }
}

/// Whether a closed shape reaches into a slab.
fn meets(shape: &Shape, slab: &Slab) -> bool {
    let dot = |at: Point| Rect { min: at, max: at };
    let crosses = |[a, b]: [Point; 2]| slab.overlaps(dot(a)) || slab.sweep(dot(a), b - a).is_some();
    shape.edges().any(crosses)
        || geometry::encloses(&shape.points, slab.top_at(slab.bounds().centre().x))
}
