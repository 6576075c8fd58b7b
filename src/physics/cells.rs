//! A game's current terrain: the height profile of each cell's shapes, and the merged outlines.

use std::sync::{Arc, OnceLock};

use rpds::RedBlackTreeMapSync;

use super::merged::MergedShapes;
use super::slab::Slab;
use crate::controller::LANDING_GAP;
use crate::geometry::{Point, Rect, RectIndex, Vector};
use crate::map::{Edit, Edits, Level, Place, Role, Shape, Stamp};
use crate::terrain::{Changes, EditableTerrain, Terrain, WELD, snapped_to_cell};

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

    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The roles and the height profile shared by all cells that show one tile with one flip.
struct StampProfile {
    flags: Flags,
    profile: Vec<Slab>,
}

impl StampProfile {
    fn new(stamp: &Stamp, level: &Level) -> Self {
        let (size, scale) = (level.tile_size(), level.scale());
        Self {
            flags: Flags::of(stamp.shapes.iter().map(|shape| shape.role)),
            profile: (stamp.shapes.iter())
                .flat_map(|shape| profile(shape, |point| snapped_to_cell(point, size) / scale))
                .collect(),
        }
    }
}

/// The level's solids, one-ways, ladders and hazards after a game's edits, looked up by cell.
///
/// Each tile layer keeps its own grid, so offsets cost nothing and no memory is spent on a cell
/// until it is edited. Clones share the level, and all the edits that they have in common.
#[derive(Clone)]
pub(crate) struct Cells {
    loaded: Arc<Loaded>,
    /// The weld distance, in px.
    pub weld: f64,
    edits: Edits,
    /// The profiles of the cells that edits have filled, and the union of every role ever placed.
    placed: RedBlackTreeMapSync<Place, StampProfile>,
    placed_flags: Flags,
    /// The merge with the edits in it, from when it is first needed.
    edited: OnceLock<EditableTerrain>,
}

/// The level before any edit.
struct Loaded {
    level: Arc<Level>,
    scale: f64,
    /// For each tile layer, its index, all its flags and a profile for each of its stamps.
    layers: Vec<(usize, Flags, Vec<StampProfile>)>,
    /// The profiles of the shapes on object layers, which follow no grid, each with its shape's index.
    loose: RectIndex<(usize, Slab)>,
    loose_flags: Flags,
    side_walls: Vec<Rect>,
    terrain: OnceLock<EditableTerrain>,
    merged: OnceLock<MergedShapes>,
}

impl Loaded {
    fn terrain(&self) -> &EditableTerrain {
        (self.terrain).get_or_init(|| EditableTerrain::new(self.level.clone()))
    }
}

impl Cells {
    pub fn new(level: &Arc<Level>) -> Self {
        let scale = level.scale();
        let layers = level
            .layers
            .iter()
            .enumerate()
            .filter_map(|(index, layer)| {
                let stamps = layer.tiles()?.stamps.iter();
                let cells: Vec<_> = stamps.map(|it| StampProfile::new(it, level)).collect();
                let flags = cells.iter().fold(Flags(0), |all, cell| all.or(cell.flags));
                Some((index, flags, cells))
            });
        let loose = level.loose.iter().enumerate().flat_map(|(index, shape)| {
            let slabs = profile(shape, |point| point / scale).into_iter();
            slabs.map(move |slab| (slab.bounds(), (index, slab)))
        });
        Self {
            loaded: Arc::new(Loaded {
                layers: layers.collect(),
                loose: loose.collect(),
                loose_flags: Flags::of(level.loose.iter().map(|shape| shape.role)),
                side_walls: side_walls(level),
                level: level.clone(),
                scale,
                terrain: OnceLock::new(),
                merged: OnceLock::new(),
            }),
            weld: level.tile_size().y * WELD / scale,
            edits: Edits::default(),
            placed: RedBlackTreeMapSync::default(),
            placed_flags: Flags::default(),
            edited: OnceLock::new(),
        }
    }

    /// The level as it was loaded.
    pub fn level(&self) -> &Arc<Level> {
        &self.loaded.level
    }

    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    /// Applies an edit, without the parts that [`Edit::checked`] refuses. Returns the changes to
    /// the merged edges, which are empty if the terrain has not been merged yet.
    pub fn apply(&mut self, edit: &Edit) -> Changes {
        let Some(edit) = edit.checked(self.level()) else {
            return Changes::default();
        };
        if self.loaded.terrain.get().is_some() {
            self.edited();
        }
        self.edits.apply(&edit);
        if let Edit::Cell {
            stamp: Some(stamp), ..
        } = &edit
        {
            let profile = StampProfile::new(stamp, self.level());
            self.placed_flags = self.placed_flags.or(profile.flags);
            self.placed.insert_mut(edit.place(), profile);
        }
        let terrain = self.edited.get_mut();
        terrain.map_or_else(Changes::default, |it| {
            it.follow(self.edits.clone(), edit.place())
        })
    }

    /// Merged on first use: the stepper and the tutorial never ask.
    pub fn terrain(&self) -> &Terrain {
        match self.edits.is_empty() {
            true => self.loaded.terrain().terrain(),
            false => self.edited().terrain(),
        }
    }

    fn edited(&self) -> &EditableTerrain {
        self.edited.get_or_init(|| {
            let mut terrain = self.loaded.terrain().clone();
            for edit in self.edits.iter() {
                terrain.apply(&edit);
            }
            terrain
        })
    }

    /// The colliders of the level before any edit.
    pub(super) fn merged(&self) -> &MergedShapes {
        let loaded = &*self.loaded;
        (loaded.merged).get_or_init(|| MergedShapes::new(&loaded.level, loaded.terrain().terrain()))
    }

    pub(super) fn side_walls(&self) -> &[Rect] {
        &self.loaded.side_walls
    }

    /// Visits the slabs with these roles in the cells that an area spans.
    pub fn visit(&self, area: Rect, roles: &[Role], mut visit: impl FnMut(Slab)) {
        self.visit_places(area, roles, |_, slab| visit(slab));
    }

    /// Like `visit`, but also gives the cell or object that each slab comes from.
    pub(super) fn visit_places(
        &self,
        area: Rect,
        roles: &[Role],
        mut visit: impl FnMut(Place, Slab),
    ) {
        let (loaded, wanted) = (&*self.loaded, Flags::of(roles.iter().copied()));
        let mut offer = |place: Place, slab: Slab| {
            if roles.contains(&slab.role) && slab.bounds().touches(area) {
                visit(place, slab);
            }
        };
        let layers = loaded.layers.iter();
        for (layer, _, cells) in layers.filter(|it| it.1.or(self.placed_flags).meets(wanted)) {
            let Some(tiles) = loaded.level.layers[*layer].tiles() else {
                continue;
            };
            let stamps = self
                .edits
                .stamps_near(*layer, tiles, area.scaled(loaded.scale));
            stamps.for_each(|(x, y, _, value)| {
                let place = Place::Cell(*layer, x, y);
                let cell = value.map_or_else(|| &self.placed[&place], |it| &cells[it as usize - 1]);
                if cell.flags.meets(wanted) {
                    let offset = tiles.offset(x, y) / loaded.scale;
                    (cell.profile.iter()).for_each(|slab| offer(place, slab.moved(offset)));
                }
            });
        }
        if loaded.loose_flags.meets(wanted) {
            for &(index, slab) in loaded.loose.touching(area) {
                if !self.edits.has_removed(index) {
                    offer(Place::Loose(index), slab);
                }
            }
        }
    }

    /// Every slab of the level.
    pub fn all(&self) -> impl Iterator<Item = Slab> + '_ {
        self.all_places().map(|(_, slab)| slab)
    }

    /// Like `all`, but also gives the cell or object that each slab comes from.
    pub(super) fn all_places(&self) -> impl Iterator<Item = (Place, Slab)> + '_ {
        let loaded = &*self.loaded;
        let tiled = loaded
            .layers
            .iter()
            .flat_map(move |&(layer, flags, ref cells)| {
                loaded.level.layers[layer]
                    .tiles()
                    .into_iter()
                    .flat_map(move |tiles| {
                        let kept = (tiles.grid.cells().take_while(move |_| flags.0 != 0))
                            .filter(move |&(x, y, _)| self.edits.cell(layer, x, y).is_none())
                            .map(move |(x, y, value)| (x, y, &cells[value as usize - 1]));
                        let everywhere = [i32::MIN..=i32::MAX, i32::MIN..=i32::MAX];
                        let placed = (self.edits.filled_in(layer, everywhere))
                            .map(move |(x, y, _)| (x, y, &self.placed[&Place::Cell(layer, x, y)]));
                        kept.chain(placed).flat_map(move |(x, y, cell)| {
                            let offset = tiles.offset(x, y) / loaded.scale;
                            (cell.profile.iter())
                                .map(move |it| (Place::Cell(layer, x, y), it.moved(offset)))
                        })
                    })
            });
        let loose = loaded
            .loose
            .iter()
            .filter(|it| !self.edits.has_removed(it.0));
        tiled.chain(loose.map(|&(index, slab)| (Place::Loose(index), slab)))
    }

    /// Whether the level has, or has had, anything with this role.
    pub(super) fn may_have(&self, role: Role) -> bool {
        let layers = self.loaded.layers.iter().map(|layer| layer.1);
        let all = layers.fold(self.placed_flags.or(self.loaded.loose_flags), Flags::or);
        all.meets(Flags::of([role]))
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

    /// The bounding box of the ladder slabs that overlap an area. A sloped top is measured over the
    /// area only.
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

/// The map's two sides, as blocks that reach far above and below it. They are open where another room is.
fn side_walls(level: &Level) -> Vec<Rect> {
    const THICKNESS: f64 = 1024.0;
    const REACH: f64 = 262_144.0;
    let (shrink, mut walls) = (1.0 / level.scale(), Vec::new());
    let bounds = level.bounds().scaled(shrink);
    for (x, beyond) in [
        (bounds.min.x - THICKNESS, bounds.min.x - 2.0),
        (bounds.max.x, bounds.max.x + 2.0),
    ] {
        let rooms = level
            .ways
            .neighbours
            .iter()
            .map(|it| it.bounds.scaled(shrink));
        let beside = rooms.filter(|it| (it.min.x..it.max.x).contains(&beyond));
        let mut gaps = Vec::from_iter(beside.map(|it| [it.min.y, it.max.y]));
        crate::sorting::sort_by(&mut gaps, |a, b| a[0].total_cmp(&b[0]));
        let mut top = bounds.min.y - REACH;
        for [from, to] in gaps.into_iter().chain([[bounds.max.y + REACH; 2]]) {
            walls.extend((from > top).then(|| Rect::new(x, top, THICKNESS, from - top)));
            top = top.max(to);
        }
    }
    walls
}

/// The slabs of a shape whose corners have been through `place`.
pub(super) fn profile(shape: &Shape, place: impl Fn(Point) -> Point) -> Vec<Slab> {
    Slab::cut(&shape.mapped(place))
}
