//! A layer that could be ground, and what it would make solid.

use super::Study;
use super::mask::{Cell, Mask, share};
use super::words::Sense;
use crate::geometry::{Rect, Vector};
use crate::map::{Form, Level, Role, SightedLayer, Sighting, TileLayer, Word};

/// A layer that fills more of the map than this is a backdrop, or has tiles for air.
const FULL: f64 = 0.9;

/// A layer that could be ground.
pub(super) struct Candidate<'a> {
    /// An index into the level's layers.
    pub index: usize,
    pub name: &'a str,
    pub sense: Option<Sense>,
    pub seen: &'a [Sighting],
    pub tiles: Option<&'a TileLayer>,
    /// The cells that would be solid.
    pub mask: Mask,
    /// The words of the tiles that stand for air, in a layer that has no empty cells.
    pub air: Vec<&'a str>,
}

impl<'a> Candidate<'a> {
    pub fn of(level: &'a Level, sighted: &'a SightedLayer) -> Option<Self> {
        let (index, seen) = (sighted.index, &sighted.seen);
        let layer = &level.layers[index];
        let is_open =
            |it: &Sighting| !it.has_own_role && matches!(it.role, None | Some(Role::Decor));
        let (mut mask, mut air) = (Mask::empty(level), Vec::new());
        if let Some(tiles) = layer.tiles() {
            mask.add_tiles(tiles, |stamp| is_open(&seen[stamp]));
            if mask.fill() > FULL {
                let sky = air_stamps(level, tiles);
                mask = Mask::empty(level);
                mask.add_tiles(tiles, |it| is_open(&seen[it]) && !sky.contains(&it));
                let sky = sky.iter().flat_map(|&it| &seen[it].tile);
                air.extend(sky.map(|it| it.word.as_str()));
            }
        } else {
            let open = seen
                .iter()
                .filter(|it| is_open(it) && stray_word(it).is_none());
            open.flat_map(|it| &it.shape)
                .for_each(|it| mask.add_shape(it));
        }
        let is_usable = layer.parallax == Vector::repeat(1.0)
            && mask.cells().next().is_some()
            && mask.fill() <= FULL;
        is_usable.then(|| Self {
            index,
            name: &layer.name,
            sense: Sense::of_layer(sighted),
            seen,
            tiles: layer.tiles(),
            mask,
            air,
        })
    }

    /// Whether it holds only outlines, which no player sees.
    pub fn is_outlines(&self) -> bool {
        self.seen.iter().all(|it| it.tile.is_none())
    }

    /// Whether most of its objects without a role are bare shapes, with no name, class or property.
    pub fn is_nameless(&self) -> bool {
        let idle = self.seen.iter().filter(|it| it.role.is_none());
        share(idle, |it| it.words.is_empty() && it.shape.is_some()) > 0.7
    }

    /// Whether it holds mostly polygons. Slopes are drawn so, and triggers and pickups are not.
    pub fn is_polygons(&self) -> bool {
        share(self.seen, |it| {
            it.shape.as_ref().is_some_and(|it| it.form == Form::Polygon)
        }) > 0.7
    }

    /// Whether the author has marked the solid tiles one by one, with shapes or properties. The
    /// unmarked tiles are then grass, signs and the like, so the layer must not be made solid whole.
    /// `solid` holds the cells that block already.
    pub fn speaks_for_itself(&self, solid: &Mask) -> bool {
        let is_marked = |it: &Sighting| it.has_own_role && it.role == Some(Role::Solid);
        let Some(tiles) = self.tiles.filter(|tiles| tiles.collides()) else {
            return !self.is_outlines() && share(self.seen, is_marked) > 1.0 - FULL;
        };
        let is_bare = |cell: &(i32, i32, u32)| tiles.stamp(cell.2).is_bare();
        let bare = share(tiles.grid.cells(), |cell| is_bare(&cell));
        let holes = self.mask.cells().filter(|&cell| !solid.has(cell));
        let is_buried = |(x, y): Cell| (1..=3).any(|up| solid.has((x, y - up)));
        (self.seen.iter().any(is_marked) && bare < FULL)
            || (bare < 0.5 && share(holes, is_buried) < 0.5)
    }

    /// Whether most of its floors have collision already, so that it is only their picture.
    pub fn is_picture_of(&self, solid: &Mask) -> bool {
        share(self.mask.surface(), |cell| solid.is_under(cell, 1)) > 0.5
    }

    /// Makes it solid, and adds it to `ground`.
    pub fn take(&self, study: &mut Study, ground: &mut Mask, why: &str) {
        if study.give(&study.word_for_layer(self.index), Role::Solid, why) {
            ground.add(&self.mask);
            for word in self.seen.iter().filter_map(stray_word) {
                let why = format!("it lies in layer {:?}, but is no ground", self.name);
                study.give(&word.to_string(), Role::Decor, why);
            }
            for word in &self.air {
                let why = format!("the tile that is air in layer {:?}", self.name);
                study.give(word, Role::Decor, why);
            }
        }
    }
}

/// The word, such as "camera" or "door", which shows that an object in a ground layer is not ground.
fn stray_word(one: &Sighting) -> Option<&Word> {
    let (word, sense) = Sense::of_thing(one, |_| true)?;
    let is_stray = matches!(sense, Sense::Marker | Sense::Scenery | Sense::Doorway);
    (is_stray && one.role.is_none() && one.bounds.is_some()).then_some(word)
}

/// The stamps that are sky in a layer with no empty cells: the commonest one in its upper half, and
/// the one behind the spawn.
fn air_stamps(level: &Level, tiles: &TileLayer) -> Vec<usize> {
    let rows = tiles.grid.cells().map(|cell| cell.1);
    let (top, bottom) = rows.fold((i32::MAX, i32::MIN), |(a, b), y| (a.min(y), b.max(y)));
    let chest = level
        .spawn()
        .map(|soles| soles - Vector::y() * tiles.cell.y / 2.0);
    let (mut counts, mut air) = (vec![0usize; tiles.stamps.len()], Vec::new());
    for (x, y, value) in tiles.grid.cells() {
        let stamp = value as usize - 1;
        counts[stamp] += usize::from(y <= top.midpoint(bottom));
        let cell = Rect::new(0.0, 0.0, tiles.cell.x, tiles.cell.y).moved(tiles.offset(x, y));
        if air.is_empty() && chest.is_some_and(|it| cell.contains(it)) {
            air.push(stamp);
        }
    }
    air.extend((0..counts.len()).max_by_key(|&stamp| counts[stamp]));
    air
}
