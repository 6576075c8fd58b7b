//! What fills one cell. Each distinct filling is cleaned and welded once, however often it is placed.

use rustc_hash::FxHashMap;

use super::fixed_point::{self, Corner, DirectedEdge, FixedPoint, MaterialId, Ring};
use super::overlay;
use super::weld::Welder;
use crate::map::TileLayer;
use crate::sorting;

/// The number of the filling with nothing in it.
pub(super) const EMPTY: u32 = 0;

/// The most cells that a stamp is cut into. A bigger one is cheaper to place whole.
const MOST_CELLS: i64 = 16;

/// The step to the neighbour across each side: top, right, bottom and left.
pub(super) const ACROSS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// A stretch of a cell's side that is filled, measured rightwards or downwards.
#[derive(Clone, Copy)]
struct Span {
    low: i64,
    high: i64,
    material_id: MaterialId,
}

/// The shapes in a cell, with the edges that a neighbour can cancel set apart.
#[derive(Default)]
struct Filling {
    rings: Vec<Ring>,
    /// The edges that lie on no side.
    inner: Vec<DirectedEdge>,
    /// In the order of [`ACROSS`], each from low to high.
    sides: [Vec<Span>; 4],
    /// Whether each side is filled from end to end.
    covers: [bool; 4],
}

impl Filling {
    fn new(rings: Vec<Ring>, cell: FixedPoint) -> Self {
        let mut filling = Self::default();
        for edge in rings.iter().flat_map(|ring| fixed_point::edges(ring)) {
            let DirectedEdge {
                from,
                to,
                material_id,
            } = edge;
            let (level, upright) = (from.y == to.y, from.x == to.x);
            let (side, low, high) = match from {
                FixedPoint { y: 0, .. } if level => (0, from.x, to.x),
                FixedPoint { x, .. } if upright && x == cell.x => (1, from.y, to.y),
                FixedPoint { y, .. } if level && y == cell.y => (2, to.x, from.x),
                FixedPoint { x: 0, .. } if upright => (3, to.y, from.y),
                _ => (0, 0, 0),
            };
            if low < high {
                filling.sides[side].push(Span {
                    low,
                    high,
                    material_id,
                });
            } else {
                filling.inner.push(edge);
            }
        }
        for (side, spans) in filling.sides.iter_mut().enumerate() {
            sorting::sort_by_key(spans, |span| span.low);
            let filled: i64 = spans.iter().map(|span| span.high - span.low).sum();
            filling.covers[side] = filled == [cell.x, cell.y][side % 2];
        }
        Self { rings, ..filling }
    }
}

/// One cell's part of a stamp: the cell's offset from the stamp's own, and its filling's number.
pub(super) type Share = ((i32, i32), u32);

/// Numbers the distinct fillings of one grid's cells.
pub(super) struct Fillings {
    all: Vec<Filling>,
    /// Where the top left of cell (0, 0) lands.
    origin: FixedPoint,
    cell: FixedPoint,
    welder: Welder,
    numbers: FxHashMap<Vec<Ring>, u32>,
    unions: FxHashMap<(u32, u32), u32>,
}

impl Fillings {
    /// For the grid that a layer lies on.
    pub fn new(layer: &TileLayer, welder: Welder) -> Self {
        let cell = fixed_point::from_pixels(layer.cell.into());
        Self {
            origin: fixed_point::from_pixels(layer.origin),
            all: vec![Filling::default()],
            cell,
            welder: welder.within(cell),
            numbers: [(Vec::new(), EMPTY)].into_iter().collect(),
            unions: FxHashMap::default(),
        }
    }

    fn number(&mut self, mut rings: Vec<Ring>) -> u32 {
        for ring in &mut rings {
            let first = (0..ring.len()).min_by_key(|&i| ring[i]);
            ring.rotate_left(first.unwrap_or(0));
        }
        sorting::sort_by(&mut rings, Ord::cmp);
        *self.numbers.entry(rings).or_insert_with_key(|rings| {
            self.all.push(Filling::new(rings.clone(), self.cell));
            self.all.len() as u32 - 1
        })
    }

    /// Cuts a stamp's rings along the grid's lines, unless they cover too many cells.
    pub fn cut(&mut self, rings: &[Ring]) -> Option<Vec<Share>> {
        if rings.is_empty() {
            return Some(Vec::new());
        }
        let cell = self.cell;
        let [min, max] = fixed_point::bounds(rings.iter().flatten());
        let [left, right] = [min.x, max.x - 1].map(|x| x.div_euclid(cell.x));
        let [top, bottom] = [min.y, max.y - 1].map(|y| y.div_euclid(cell.y));
        let cells = (right - left + 1) * (bottom - top + 1);
        if cells > MOST_CELLS {
            return None;
        }
        let window = [(0, 0), (cell.x, 0), (cell.x, cell.y), (0, cell.y)].map(|at| Corner {
            at: at.into(),
            material_id: 0,
        });
        let mut shares = Vec::new();
        for (x, y) in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
            let back = FixedPoint::new(-x * cell.x, -y * cell.y);
            let mut region = fixed_point::moved_region(rings, back);
            if cells > 1 {
                region = overlay::clip(&region, &window);
            }
            shares.push(((x as i32, y as i32), self.number(region)));
        }
        shares.retain(|share| share.1 != EMPTY);
        Some(shares)
    }

    /// The filling of a cell that holds both.
    pub fn union(&mut self, a: u32, b: u32) -> u32 {
        if a == EMPTY || a == b {
            return b;
        }
        if let Some(&known) = self.unions.get(&(a, b)) {
            return known;
        }
        let rings = [a, b].map(|number| &self.all[number as usize].rings[..]);
        let united = self.number(self.welder.weld(rings.concat()));
        self.unions.insert((a, b), united);
        united
    }

    /// If the layer is aligned with this grid, the column and row of the layer's cell (0, 0) on it.
    pub fn shift_of(&self, layer: &TileLayer) -> Option<(i32, i32)> {
        let cell = self.cell;
        let by = FixedPoint::from(fixed_point::from_pixels(layer.origin) - self.origin);
        let fits = fixed_point::from_pixels(layer.cell.into()) == cell
            && by.x % cell.x == 0
            && by.y % cell.y == 0;
        fits.then(|| ((by.x / cell.x) as i32, (by.y / cell.y) as i32))
    }

    /// The top left of a cell.
    pub fn corner(&self, x: i32, y: i32) -> FixedPoint {
        let cell = self.cell;
        self.origin + FixedPoint::new(i64::from(x) * cell.x, i64::from(y) * cell.y)
    }

    /// Adds the edges of a cell that its neighbours' fillings, in the order of [`ACROSS`], do not cancel.
    #[inline]
    pub fn add_edges(
        &self,
        own: u32,
        neighbours: [u32; 4],
        corner: FixedPoint,
        edges: &mut Vec<DirectedEdge>,
    ) {
        let filling = &self.all[own as usize];
        edges.extend(filling.inner.iter().map(|edge| DirectedEdge {
            from: edge.from + corner,
            to: edge.to + corner,
            material_id: edge.material_id,
        }));
        for (side, neighbour) in neighbours.into_iter().enumerate() {
            let neighbour = &self.all[neighbour as usize];
            if !neighbour.covers[side ^ 2] {
                self.side_edges(filling, neighbour, side, corner, edges);
            }
        }
    }

    /// Adds the stretches of a cell's side that its neighbour leaves bare.
    fn side_edges(
        &self,
        own: &Filling,
        neighbour: &Filling,
        side: usize,
        corner: FixedPoint,
        edges: &mut Vec<DirectedEdge>,
    ) {
        let cell = self.cell;
        for &Span {
            mut low,
            high,
            material_id,
        } in &own.sides[side]
        {
            let mut bare = |low, high| {
                let [from, to] = match side {
                    0 => [(low, 0), (high, 0)],
                    1 => [(cell.x, low), (cell.x, high)],
                    2 => [(high, cell.y), (low, cell.y)],
                    _ => [(0, high), (0, low)],
                }
                .map(|at| corner + at.into());
                edges.push(DirectedEdge {
                    from,
                    to,
                    material_id,
                });
            };
            for cover in &neighbour.sides[side ^ 2] {
                if cover.low < high && cover.high > low {
                    if cover.low > low {
                        bare(low, cover.low);
                    }
                    low = cover.high;
                }
            }
            if low < high {
                bare(low, high);
            }
        }
    }
}
