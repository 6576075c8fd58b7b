//! What each cell holds: its flags, and the height profile of what is in it.

use std::sync::Arc;

use super::slab::Slab;
use crate::controller::LANDING_GAP;
use crate::geometry::{Point, Rect, RectIndex, Vector};
use crate::map::{Level, Role, Shape, Stamp};
use crate::terrain::{WELD, snapped_to_cell};

/// A set of roles, as bits.
#[derive(Clone, Copy, Default)]
struct Flags(u32);

impl Flags {
    fn of(roles: impl IntoIterator<Item = Role>) -> Self {
        Self(
            roles
                .into_iter()
                .fold(0, |bits, role| bits | 1 << role as u32),
        )
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What every cell that shows one tile in one flip holds.
struct StampProfile {
    flags: Flags,
    profile: Vec<Slab>,
}

/// The level's solids, one-ways, ladders and hazards, looked up by cell.
///
/// Each tile layer keeps its own grid, so offsets cost nothing and no memory is spent on a cell.
#[derive(Clone)]
pub(crate) struct Cells(Arc<Inner>, crate::map::Edits, Arc<Level>);
impl std::ops::Deref for Cells {
    type Target = Inner;
    fn deref(&self) -> &Inner {
        &self.0
    }
}
impl Cells {
    pub fn new(level: &Arc<Level>) -> Self {
        Self(
            Arc::new(Inner::new(level)),
            Default::default(),
            level.clone(),
        )
    }
    pub fn edits(&self) -> &crate::map::Edits {
        &self.1
    }
    pub fn terrain(&self) -> &crate::terrain::Terrain {
        self.0
            .terrain
            .get_or_init(|| crate::terrain::Terrain::merge(&self.0.level))
    }
    pub fn apply(&mut self, edit: &crate::map::Edit) {
        self.1.apply(edit);
        let mut level = (*self.2).clone();
        for edit in self.1.iter().collect::<Vec<_>>().into_iter().rev() {
            match edit {
                crate::map::Edit::RemoveShape(i) => {
                    level.loose.remove(i);
                }
                crate::map::Edit::Cell { layer, cell, stamp } => {
                    if let crate::map::LayerContent::Tiles(t) = &mut level.layers[layer].content {
                        let v = stamp.map_or(0, |s| {
                            t.stamps.push((*s).clone());
                            t.stamps.len() as u32
                        });
                        t.grid.set(cell.0, cell.1, v);
                    }
                }
            }
        }
        self.0 = Arc::new(Inner::new(&Arc::new(level)));
    }
    pub(super) fn side_walls(&self) -> [Rect; 2] {
        let b = self.level.bounds().scaled(1.0 / self.scale);
        [b.min.x - 1024.0, b.max.x]
            .map(|x| Rect::new(x, b.min.y - 262144.0, 1024.0, b.size().y + 2.0 * 262144.0))
    }
}
pub(crate) struct Inner {
    terrain: std::sync::OnceLock<crate::terrain::Terrain>,
    pub level: Arc<Level>,
    pub scale: f64,
    /// The weld distance, in px.
    pub weld: f64,
    /// For each colliding layer, all its flags and a cell for each of its stamps.
    layers: Vec<(usize, Flags, Vec<StampProfile>)>,
    /// The profiles of the shapes on object layers, which follow no grid.
    loose: RectIndex<Slab>,
    loose_flags: Flags,
}

impl Inner {
    pub fn new(level: &Arc<Level>) -> Self {
        let scale = level.scale();
        let size = level.tile_size();
        let cell = |stamp: &Stamp| StampProfile {
            flags: Flags::of(stamp.shapes.iter().map(|shape| shape.role)),
            profile: (stamp.shapes.iter())
                .flat_map(|shape| profile(shape, |point| snapped_to_cell(point, size) / scale))
                .collect(),
        };
        let layers = level
            .layers
            .iter()
            .enumerate()
            .filter_map(|(index, layer)| {
                let cells: Vec<StampProfile> = layer.tiles()?.stamps.iter().map(cell).collect();
                let flags = Flags(cells.iter().fold(0, |bits, cell| bits | cell.flags.0));
                (flags.0 != 0).then_some((index, flags, cells))
            });
        let loose = level.loose.iter();
        let loose = loose.flat_map(|shape| profile(shape, |point| point / scale));
        Self {
            layers: layers.collect(),
            loose: loose.map(|slab| (slab.bounds(), slab)).collect(),
            loose_flags: Flags::of(level.loose.iter().map(|shape| shape.role)),
            weld: size.y * WELD / scale,
            level: level.clone(),
            terrain: Default::default(),
            scale,
        }
    }

    /// Visits the slabs with these roles in the cells that an area spans.
    pub fn visit(&self, area: Rect, roles: &[Role], mut visit: impl FnMut(Slab)) {
        let wanted = Flags::of(roles.iter().copied());
        let mut offer = |slab: Slab| {
            if roles.contains(&slab.role) && slab.bounds().touches(area) {
                visit(slab);
            }
        };
        for (index, _, cells) in self.layers.iter().filter(|layer| layer.1.meets(wanted)) {
            let Some(tiles) = self.level.layers[*index].tiles() else {
                continue;
            };
            let [columns, rows] = tiles.window(area.scaled(self.scale));
            for (x, y, value) in tiles.grid.cells_in(columns, rows) {
                let cell = &cells[value as usize - 1];
                if cell.flags.meets(wanted) {
                    let offset = tiles.offset(x, y) / self.scale;
                    cell.profile
                        .iter()
                        .for_each(|slab| offer(slab.moved(offset)));
                }
            }
        }
        if self.loose_flags.meets(wanted) {
            self.loose.touching(area).copied().for_each(offer);
        }
    }

    /// Every slab of the level.
    pub fn all(&self) -> impl Iterator<Item = Slab> + '_ {
        let tiled = self.layers.iter().flat_map(move |(index, _, cells)| {
            self.level.layers[*index]
                .tiles()
                .into_iter()
                .flat_map(move |tiles| {
                    tiles.grid.cells().flat_map(move |(x, y, value)| {
                        let offset = tiles.offset(x, y) / self.scale;
                        let profile = cells[value as usize - 1].profile.iter();
                        profile.map(move |slab| slab.moved(offset))
                    })
                })
        });
        tiled.chain(self.loose.iter().copied())
    }

    /// Whether anything with this role reaches into the rectangle.
    pub fn holds(&self, role: Role, rect: Rect) -> bool {
        let mut found = false;
        self.visit(rect, &[role], |slab| found |= slab.overlaps(rect));
        found
    }

    /// Whether a box's two ends lie on conveyors that run towards each other.
    pub(super) fn belts_meet_under(&self, rect: Rect) -> bool {
        let belt_at = |x: f64| {
            let (under, mut belt) = (Rect::new(x, rect.max.y, 0.0, LANDING_GAP), 0.0);
            self.visit(under, &[Role::Solid, Role::OneWay], |slab| {
                if slab.material.conveyor != 0.0 && slab.overlaps(under) {
                    belt = slab.material.conveyor;
                }
            });
            belt
        };
        belt_at(rect.min.x) > 0.0 && belt_at(rect.max.x) < 0.0
    }

    /// The rectangle around the stretches of ladder that reach into an area, from the top over it.
    pub fn ladder_in(&self, area: Rect) -> Option<Rect> {
        let mut around: Option<Rect> = None;
        self.visit(area, &[Role::Ladder], |slab| {
            if slab.overlaps(area) {
                let mut own = slab.bounds();
                own.min.y = slab.top_under(area).y;
                around = Some(around.map_or(own, |around| around.union(own)));
            }
        });
        around
    }

    /// Whether a stretch of ladder has no more ladder above it, and so can be stood on.
    pub fn ends_ladder(&self, slab: &Slab) -> bool {
        let above = slab.top_at(slab.bounds().centre().x) - Vector::y() * self.weld;
        !self.holds(Role::Ladder, Rect::new(above.x, above.y, 0.0, 0.0))
    }
}

/// The slabs of a shape whose corners have been through `place`.
pub(super) fn profile(shape: &Shape, place: impl Fn(Point) -> Point) -> Vec<Slab> {
    Slab::cut(&shape.mapped(place))
}
