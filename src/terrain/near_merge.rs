//! Merges the shapes of one role that lie near an area, as the merge of the whole level would.
//!
//! It keeps each stamp that it has cleaned and cut, so tiles that it has seen need no polygon library.

use rustc_hash::FxHashMap;

use super::filling::{ACROSS, EMPTY, Fillings, Share};
use super::fixed_point::{self, Region};
use super::merger::Merger;
use super::snap::Snapper;
use super::{Outline, chain};
use crate::geometry::Rect;
use crate::map::{Edits, Grid, Level, Material, Role, Shape};
use crate::sorting;

/// After this many stamps all are forgotten, since a program may make a new one for every edit.
const MOST_STAMPS: usize = 4096;

/// A stamp's shapes of the role, ready to place.
struct Prepared {
    /// Its share of each cell that it covers.
    shares: Vec<Share>,
    /// What is placed whole: one-ways, or a stamp that is too big to cut up.
    whole: Vec<Region>,
    lines: Region,
}

struct LayerOnGrid {
    /// Its index among the level's layers.
    index: usize,
    snapper: Snapper,
    /// An index into the grids, and which of that grid's cells is the layer's cell (0, 0).
    grid: usize,
    shift: (i32, i32),
}

/// Merges one role near an edit. Its caches only save time, and never change a result.
pub(super) struct NearMerge {
    merger: Merger,
    layers: Vec<LayerOnGrid>,
    grids: Vec<Fillings>,
    stamps: Vec<Prepared>,
    /// Indices into those, by all the numbers that describe a stamp on its layer.
    numbers: FxHashMap<Vec<u64>, usize>,
    description: Vec<u64>,
}

/// A filled cell: an index into the layers, a column, a row and the shapes.
type Filled<'a> = (usize, i32, i32, &'a [Shape]);

impl NearMerge {
    pub fn new(level: &Level, role: Role, materials: Vec<Material>) -> Self {
        let merger = Merger::new(level, role, materials);
        let (mut layers, mut grids) = (Vec::new(), Vec::<Fillings>::new());
        for (index, layer) in level.layers.iter().enumerate() {
            let Some(tiles) = layer.tiles() else {
                continue;
            };
            let mut known = grids.iter().enumerate();
            let found = known.find_map(|(grid, it)| Some((grid, it.shift_of(tiles)?)));
            let (grid, shift) = found.unwrap_or_else(|| {
                grids.push(Fillings::new(tiles, merger.welder));
                (grids.len() - 1, (0, 0))
            });
            let snapper = Snapper::on(tiles, role, merger.welder);
            layers.push(LayerOnGrid {
                index,
                snapper,
                grid,
                shift,
            });
        }
        Self {
            merger,
            layers,
            grids,
            stamps: Vec::new(),
            numbers: FxHashMap::default(),
            description: Vec::new(),
        }
    }

    /// Outlines that match the whole level's inside `area`, and are arbitrary outside it. `loose`
    /// has the role's shapes from object layers in that area.
    pub fn outlines(
        &mut self,
        level: &Level,
        edits: &Edits,
        loose: &[&Shape],
        area: Rect,
    ) -> Vec<Outline> {
        let cells = self.cells_near(level, edits, area);
        let shapes = cells
            .iter()
            .flat_map(|cell| cell.3)
            .chain(loose.iter().copied());
        self.make_room_for(level, &mut shapes.map(|shape| shape.material));
        let stamps: Vec<usize> = cells
            .iter()
            .map(|cell| self.stamp(cell.0, cell.3))
            .collect();

        let (mut whole, mut lines) = (Vec::new(), Vec::new());
        let mut shares = vec![Vec::new(); self.grids.len()];
        for (&(layer, x, y, _), stamp) in cells.iter().zip(stamps) {
            let (LayerOnGrid { grid, shift, .. }, stamp) =
                (&self.layers[layer], &self.stamps[stamp]);
            let (x, y) = (x + shift.0, y + shift.1);
            let corner = self.grids[*grid].corner(x, y);
            lines.extend(fixed_point::moved_region(&stamp.lines, corner));
            whole.extend((stamp.whole.iter()).map(|it| fixed_point::moved_region(it, corner)));
            for &(by, filling) in &stamp.shares {
                shares[*grid].push(((layer, by != (0, 0)), ((x + by.0, y + by.1), filling)));
            }
        }
        let mut regions = Vec::new();
        for (fillings, mut shares) in self.grids.iter_mut().zip(shares) {
            // The order of a cell's unions can change a weld, so it is that of the whole merge.
            if !shares.is_sorted_by_key(|share| share.0) {
                sorting::sort_by_key(&mut shares, |share| share.0);
            }
            regions.push(boundary(fillings, shares.into_iter().map(|share| share.1)));
        }
        regions.retain(|region| !region.is_empty());

        let (merger, snapper) = (&self.merger, Snapper::loose(self.merger.welder));
        let objects = |closed| merger.prepare(loose.iter().copied(), closed, snapper);
        lines.extend(objects(false).concat());
        // Of two corners that are welded and equally firm, the earlier stays. So this order too is the whole merge's.
        regions.extend(match merger.role {
            Role::OneWay => objects(true).into_iter().chain(whole),
            _ => whole.into_iter().chain(objects(true)),
        });
        merger.outlines(regions, lines)
    }

    /// The cells with shapes of the role that count for an area, in the whole merge's order.
    fn cells_near<'a>(&self, level: &'a Level, edits: &'a Edits, area: Rect) -> Vec<Filled<'a>> {
        let mut cells = Vec::with_capacity(16);
        for (layer, &LayerOnGrid { index, .. }) in self.layers.iter().enumerate() {
            let Some(tiles) = level.layers[index].tiles() else {
                continue;
            };
            // All that is in a cell is welded together, but a hair of overhang is trimmed.
            let area = tiles
                .whole_cells(area)
                .grown(-self.merger.welder.pixels() / 2.0);
            for (x, y, stamp, _) in edits.stamps_near(index, tiles, area) {
                if stamp.shapes.iter().any(|it| it.role == self.merger.role) {
                    cells.push((layer, x, y, &stamp.shapes[..]));
                }
            }
        }
        sorting::sort_by_key(&mut cells, |cell| (cell.0, Grid::order(cell.1, cell.2)));
        cells
    }

    /// Clears the caches if they are full, or if a new material would change the other materials'
    /// ids.
    fn make_room_for(&mut self, level: &Level, materials: &mut dyn Iterator<Item = Material>) {
        let mut wanted = Vec::new();
        for material in materials {
            if wanted.last() != Some(&material) {
                wanted.push(material);
            }
        }
        let known = &self.merger.materials;
        let is_full = self.stamps.len() + known.len() > MOST_STAMPS;
        if is_full || !wanted.iter().all(|it| known.contains(it)) {
            wanted.extend(known.iter().filter(|_| !is_full));
            *self = Self::new(level, self.merger.role, wanted);
        }
    }

    /// The number of the stamp with these shapes on one of the layers.
    fn stamp(&mut self, layer: usize, shapes: &[Shape]) -> usize {
        let (merger, description) = (&self.merger, &mut self.description);
        description.clear();
        description.push(layer as u64);
        for shape in shapes.iter().filter(|shape| shape.role == merger.role) {
            let kind = [
                merger.material_id(shape).into(),
                shape.is_closed().into(),
                shape.points.len() as u64,
            ];
            description.extend(kind);
            description.extend(
                shape
                    .points
                    .iter()
                    .flat_map(|it| [it.x.to_bits(), it.y.to_bits()]),
            );
        }
        if let Some(&known) = self.numbers.get(description) {
            return known;
        }
        let LayerOnGrid { snapper, grid, .. } = self.layers[layer];
        let (shares, whole) = if merger.role == Role::OneWay {
            (Vec::new(), merger.prepare(shapes, true, snapper))
        } else {
            let rings = merger.stamp(shapes, snapper);
            match self.grids[grid].cut(&rings) {
                Some(shares) => (shares, Vec::new()),
                None => (Vec::new(), vec![rings]),
            }
        };
        let lines = merger.prepare(shapes, false, snapper).concat();
        self.numbers.insert(description.clone(), self.stamps.len());
        self.stamps.push(Prepared {
            shares,
            whole,
            lines,
        });
        self.stamps.len() - 1
    }
}

/// The rings around some cells of a grid. A cell may be given several fillings.
fn boundary(fillings: &mut Fillings, shares: impl ExactSizeIterator<Item = Share>) -> Region {
    let mut held = FxHashMap::with_capacity_and_hasher(shares.len(), Default::default());
    let mut cells = Vec::with_capacity(shares.len());
    for (cell, filling) in shares {
        let held = held.entry(cell).or_insert_with(|| {
            cells.push(cell);
            EMPTY
        });
        *held = fillings.union(*held, filling);
    }
    let mut edges = Vec::with_capacity(4 * cells.len());
    for (x, y) in cells {
        let at = |(right, down)| held.get(&(x + right, y + down)).map_or(EMPTY, |it| *it);
        fillings.add_edges(
            at((0, 0)),
            ACROSS.map(at),
            fillings.corner(x, y),
            &mut edges,
        );
    }
    chain::rings(&edges)
}
