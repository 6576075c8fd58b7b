//! A terrain whose cells can be filled and emptied.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use super::box_tree::BoxTree;
use super::merger::ROLES;
use super::near_merge::NearMerge;
use super::weld::Welder;
use super::{Edge, Terrain, fixed_point, splice};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Edit, Edits, Grid, Layer, LayerContent, Level, Place, Shape, Stamp, TileLayer};
use crate::sorting;

/// The width and the height that a plain grid's cells may have.
const CELL_SIDES: std::ops::RangeInclusive<f64> = 1.0 / 16.0..=16_384.0;

/// What one edit did to a terrain's edges. No edge is ever altered: it is removed, and another added.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// The edges that are gone.
    pub removed: Vec<Edge>,
    /// The edges that are new.
    pub added: Vec<Edge>,
}

/// A [`Terrain`] that stays merged while its cells are filled and emptied.
///
/// A clone shares everything that it has not changed, so it is cheap to keep one for each tick.
#[derive(Clone)]
pub struct EditableTerrain {
    shared: Arc<Shared>,
    edits: Edits,
    terrain: Terrain,
}

struct Shared {
    level: Arc<Level>,
    /// Indices into the level's loose shapes.
    loose: BoxTree<usize>,
    /// For each of the [`ROLES`], from its first edit on.
    merges: [Mutex<Option<NearMerge>>; 4],
}

impl EditableTerrain {
    /// Merges a level. Its layers are numbered as in [`Level::layers`].
    pub fn new(level: Arc<Level>) -> Self {
        let boxes = level
            .loose
            .iter()
            .map(|it| fixed_point::box_of(it.bounds()));
        Self {
            terrain: Terrain::merge(&level),
            edits: Edits::default(),
            shared: Arc::new(Shared {
                loose: BoxTree::new(boxes.zip(0..).collect()),
                merges: Default::default(),
                level,
            }),
        }
    }

    /// Merges a plain grid, which becomes layer 0. `tiles` has the shapes of each kind of tile,
    /// measured from the top left of a cell, and `cells` has columns and rows, each with an index into `tiles`.
    ///
    /// Shapes and cells are left out as by [`set_cell`](Self::set_cell), and so is an index past the
    /// last tile. Gives `None` unless both sides of `cell` are from 1/16 to 16,384.
    pub fn from_grid(
        cell: Vector,
        tiles: &[Vec<Shape>],
        cells: impl IntoIterator<Item = ((i32, i32), usize)>,
    ) -> Option<Self> {
        if !cell.iter().all(|side| CELL_SIDES.contains(side)) {
            return None;
        }
        let cell = fixed_point::to_pixels(fixed_point::from_pixels(cell.into())).coords;
        let mut level = Level::empty(cell, Rect::new(0.0, 0.0, cell.x, cell.y));
        let stamp = |shapes: &Vec<Shape>| {
            let sound = shapes
                .iter()
                .filter(|it| level.can_hold(it, Vector::zeros()));
            Stamp {
                shapes: sound.cloned().collect(),
                ..Stamp::default()
            }
        };
        let stamps = tiles.iter().map(stamp).collect();
        let mut layer = TileLayer::new(Point::origin(), cell, Grid::default(), stamps);
        for ((x, y), tile) in cells {
            if tile < tiles.len() && level.is_in_reach(layer.offset(x, y)) {
                layer.grid.set(x, y, tile as u32 + 1);
            }
        }
        level.layers = vec![Layer::plain("", LayerContent::Tiles(layer))];
        Some(Self::new(Arc::new(level)))
    }

    /// The merged terrain, as it is now.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Puts shapes in a cell of a tile layer, in place of what it held. With none, it empties the cell.
    /// They are measured from the cell's top left, and may overhang it.
    ///
    /// Nothing changes if there is no such tile layer, or if the cell is more than 16,384 tile
    /// heights from the origin. A shape is left out if it reaches that far, has a number that is
    /// not finite or a material out of range, or is not a solid, one-way, ladder or hazard.
    pub fn set_cell(&mut self, layer: usize, cell: (i32, i32), shapes: &[Shape]) -> Changes {
        self.apply(&Edit::of_shapes(layer, cell, shapes))
    }

    pub(crate) fn apply(&mut self, edit: &Edit) -> Changes {
        let Some(edit) = edit.checked(&self.shared.level) else {
            return Changes::default();
        };
        let mut edits = self.edits.clone();
        edits.apply(&edit);
        self.follow(edits, edit.place())
    }

    /// Adopts `edits`, which differ from the current edits only at `place`, and merges again there.
    pub(crate) fn follow(&mut self, edits: Edits, place: Place) -> Changes {
        let before = std::mem::replace(&mut self.edits, edits);
        let Shared { level, merges, .. } = &*self.shared;
        let [(old, old_offset), (new, new_offset)] =
            [&before, &self.edits].map(|it| it.shapes_at(level, place));
        let tiles = match place {
            Place::Cell(layer, ..) => level.layers[layer].tiles(),
            Place::Loose(_) => None,
        };
        let mut all = Changes::default();
        for (role, merge) in ROLES.into_iter().zip(merges) {
            let [old, new] = [old, new].map(|it| it.iter().filter(move |shape| shape.role == role));
            let bounds = (old.clone().map(|it| it.bounds().moved(old_offset)))
                .chain(new.clone().map(|it| it.bounds().moved(new_offset)));
            let Some(edited) = bounds.reduce(Rect::union).filter(|_| !old.eq(new)) else {
                continue;
            };
            let mut merge = merge.lock().unwrap_or_else(PoisonError::into_inner);
            let merge = merge.get_or_insert_with(|| NearMerge::new(level, role, Vec::new()));
            let weld = Welder::new(level.tile_size).pixels();
            // A shape can move the corners of any other in the cells that it reaches into.
            let cells = tiles.map(|tiles| tiles.whole_cells(edited.grown(-weld / 2.0)));
            let edited = cells.map_or(edited, |cells| cells.union(edited));
            let mut changes = splice::changes(&self.terrain, role, edited, weld, &mut |area| {
                let mut loose = self.loose_in(area);
                loose.retain(|shape| shape.role == role);
                merge.outlines(level, &self.edits, &loose, area)
            });
            all.removed.append(&mut changes.removed);
            all.added.append(&mut changes.added);
        }
        self.terrain.change(&mut all);
        all
    }

    /// The loose shapes that are left in an area, in the level's order.
    fn loose_in(&self, area: Rect) -> Vec<&Shape> {
        let mut found = Vec::new();
        let _ = self
            .shared
            .loose
            .visit(fixed_point::box_of(area), &mut |&index| {
                found.extend(Some(index).filter(|&it| !self.edits.has_removed(it)));
                ControlFlow::Continue(())
            });
        sorting::sort_by(&mut found, Ord::cmp);
        (found
            .into_iter()
            .map(|index| &self.shared.level.loose[index]))
        .collect()
    }
}
