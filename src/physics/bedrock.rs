//! Keeps rigid crates out of rock, whatever presses them against it.
//!
//! The solver cannot hold a light crate between the floor and one that is a hundred times heavier,
//! or a mover. The terrain's edges have only a front, so a crate that got through would fall for ever.

use super::Cells;
use super::slab::Slab;
use crate::geometry::{Point, Rect, Vector};
use crate::map::Role;

/// The solver is left to deal with a corner that is no deeper than this in rock, in px. A deeper one
/// is moved back only to this depth, or the crate would hop each time that a load pressed it in.
const SHALLOW: f64 = 1.0;

/// A crate is moved out of this many faces in a tick: a floor and a wall.
const MOST_FACES: usize = 2;

/// The move that takes a crate's corners back out of rock, through the faces that they entered by.
/// `from` is the crate's centre at the start of the tick.
pub(super) fn way_back(cells: &Cells, from: Point, corners: &[Point]) -> Option<Vector> {
    let area = Rect::around(corners.iter().copied().chain([from]))?;
    let mut rock: Vec<Slab> = Vec::new();
    cells.visit(area, &[Role::Solid], |slab| rock.push(slab));
    let dot = |at: Point| Rect { min: at, max: at };
    let entry = |corner: Point| {
        let entries = (rock.iter()).filter_map(|slab| slab.sweep(dot(from), corner - from));
        entries.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    // A fast mover can take a crate right through a wall in one tick.
    let is_through = corners.iter().all(|corner| entry(*corner).is_some());
    let way_out = |corner: Point| {
        let holds = |slab: &Slab| slab.sides(dot(corner)).iter().all(|side| side.gap <= 0.0);
        let (_, face) = (is_through || rock.iter().any(holds)).then(|| entry(corner))??;
        let depth = -face.gap - face.normal.dot(&(corner - from));
        (face.gap >= 0.0 && depth > SHALLOW).then(|| face.normal * (depth - SHALLOW))
    };
    let mut way = None;
    for _ in 0..MOST_FACES {
        let gone = way.unwrap_or_else(Vector::zeros);
        let ways = corners.iter().filter_map(|corner| way_out(corner + gone));
        match ways.max_by(|a, b| a.norm().total_cmp(&b.norm())) {
            Some(more) => way = Some(gone + more),
            None => break,
        }
    }
    way
}
