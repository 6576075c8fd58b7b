//! Filling and emptying cells, each time with the update of the rapier colliders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use surefoot::geometry::{Point, Vector};
use surefoot::map::{Level, Shape};

use crate::cave::Style;
use crate::{HUGE, SMALL, heading, row, time, times};

/// The side of the square in the cave's middle that is edited, in cells. Every cave has the same rock there.
const SIDE: i32 = 96;

/// The side of a chunk that the rival merges again, in cells.
const CHUNK: i32 = 16;

/// How many edits are made in each world, and how many of the first and of the last are averaged.
const EDITS: usize = 20_000;
const BATCH: usize = 1000;

/// The same work is done this many times over, and the fastest time of each edit or chunk counts.
const RUNS: usize = 4;

type Cell = (i32, i32);

/// The shapes of the cells that are edited, each measured from its cell's top left.
fn middle(level: &Level) -> (Cell, BTreeMap<Cell, Vec<Shape>>) {
    let cell_of = |at: Point| at.coords.component_div(&level.tile_size()).map(f64::floor);
    let first = cell_of(level.bounds().centre()).add_scalar(-f64::from(SIDE / 2));
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for mut shape in level.shapes() {
        let sum: Vector = shape.points.iter().map(|it| it.coords).sum();
        let cell = cell_of((sum / shape.points.len() as f64).into());
        if (cell - first)
            .iter()
            .all(|it| (0.0..SIDE.into()).contains(it))
        {
            let corner = cell.component_mul(&level.tile_size());
            (shape.points.iter_mut())
                .for_each(|it| *it = (*it - corner).map(|v| (v * 1e3).round() / 1e3));
            cells
                .entry((cell.x as i32, cell.y as i32))
                .or_default()
                .push(shape);
        }
    }
    ((first.x as i32, first.y as i32), cells)
}

/// The mean seconds of an edit in a fresh world and after many, and of merging a chunk again.
fn measure(map: &Path) -> [f64; 3] {
    let level = Arc::new(Level::load(map).unwrap());
    let (first, cells) = middle(&level);
    let tiles: Vec<_> = cells.values().collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut filled: BTreeSet<_> = cells.keys().copied().collect();
    // Every edit changes something: it empties a filled cell, or fills an empty one.
    let edit = |_| {
        let cell = (first.0 + random.i32(0..SIDE), first.1 + random.i32(0..SIDE));
        match !filled.remove(&cell) && filled.insert(cell) {
            true => (cell, &tiles[random.usize(..tiles.len())][..]),
            false => (cell, &[][..]),
        }
    };
    let edits: Vec<_> = (0..EDITS).map(edit).collect();
    let mut best = vec![f64::INFINITY; EDITS];
    for _ in 0..RUNS {
        let mut set_cell = surefoot::cell_setter(&level);
        for (best, &(cell, shapes)) in best.iter_mut().zip(&edits) {
            *best = best.min(seconds(|| set_cell(cell, shapes)));
        }
    }
    let mut chunks = BTreeMap::<_, Vec<Vec<[f64; 2]>>>::new();
    for (&(x, y), shapes) in &cells {
        let corner = Vector::new(x.into(), y.into()).component_mul(&level.tile_size());
        let rings =
            (shapes.iter()).map(|it| it.points.iter().map(|at| (at + corner).into()).collect());
        chunks
            .entry(((x - first.0) / CHUNK, (y - first.1) / CHUNK))
            .or_default()
            .extend(rings);
    }
    let unite = |rings: &Vec<Vec<[f64; 2]>>| {
        let runs = (0..RUNS).map(|_| seconds(|| rings.simplify_shape(FillRule::NonZero)));
        runs.fold(f64::INFINITY, f64::min)
    };
    let unions: Vec<_> = chunks.values().map(unite).collect();
    [&best[..BATCH], &best[EDITS - BATCH..], &unions]
        .map(|it| it.iter().sum::<f64>() / it.len() as f64)
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed().as_secs_f64()
}

pub fn table(folder: &Path) {
    heading(&["Measure", "Target", "Full tiles", "Freehand"]);
    let figures = Style::TILED
        .map(|style| [SMALL, HUGE].map(|size| measure(&style.cave(size).write(folder))));
    let line = |measure: &str, target: &str, cell: &dyn Fn([[f64; 3]; 2]) -> String| {
        row([measure, target, &cell(figures[0]), &cell(figures[1])]);
    };
    for (index, name) in ["An edit", "After 19,000 edits"].into_iter().enumerate() {
        line(
            &format!("{name}, 2000×2000"),
            "50 µs at most",
            &|[_, huge]| time(huge[index]),
        );
        line("2000×2000 / 100×100", "no growth", &|[small, huge]| {
            times([huge[index], small[index]], time)
        });
    }
    line(
        "A 16×16 chunk with `i_overlay` / an edit",
        "2× or more",
        &|[_, huge]| times([huge[2], huge[0]], time),
    );
}
