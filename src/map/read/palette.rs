//! Keeps what it takes to place one more tile in a layer, after the map has been read.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use super::cells::FLIPS;
use super::site::Inherited;
use super::tags::{Scope, Tags};
use super::{MapReader, PictureIndices, Sources};
use crate::geometry::{Point, Rect, Vector};
use crate::map::error::{MapError, Result};
use crate::map::fill::{StampedTile, Tilesets, no_tileset};
use crate::map::{Level, Spot};

pub(super) struct Palette {
    pub sources: Sources,
    pub tile_size: Vector,
    pub player_scale: f64,
    pub pictures: PictureIndices,
    /// For each tile layer, its own tags and those of its groups, from the nearest out.
    pub layers: BTreeMap<usize, (Vec<Tags>, Inherited)>,
    /// By layer and gid.
    pub stamped: Mutex<BTreeMap<(usize, u32), StampedTile>>,
}

impl fmt::Debug for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("Palette")
    }
}

fn within<T>(tags: &[Tags], outer: Option<&Scope>, then: impl FnOnce(&Scope) -> T) -> T {
    let (outermost, inner) = tags.split_last().expect("a layer has tags");
    let scope = Scope {
        tags: outermost,
        outer,
    };
    match inner.is_empty() {
        true => then(&scope),
        false => within(inner, Some(&scope), then),
    }
}

impl Tilesets for Palette {
    fn stamp(&self, layer: usize, tileset: &str, id: u32, flips: [bool; 3]) -> Result<StampedTile> {
        let mut sets = self.sources.first_gids.iter().zip(&self.sources.tilesets);
        let (first, set) =
            (sets.find(|it| it.1.name == tileset)).ok_or_else(|| no_tileset(tileset))?;
        if id >= set.tilecount && set.get_tile(id).is_none() {
            let help = "give the id that Tiled shows in the tile's properties";
            return Err(MapError::new(
                format_args!("{tileset:?} has no tile {id}"),
                help,
            ));
        }
        let bits = FLIPS.iter().zip(flips).filter(|it| it.1).map(|it| it.0);
        let key = (layer, first + id + bits.sum::<u32>());
        let mut stamped = self.stamped.lock().unwrap_or_else(|it| it.into_inner());
        if let Some(known) = stamped.get(&key) {
            return Ok(known.clone());
        }

        let mut level = Level::empty(self.tile_size, Rect::new(0.0, 0.0, 0.0, 0.0));
        level.player_scale = self.player_scale;
        let mut reader = MapReader::new(&self.sources, level);
        reader.known_pictures = Some(&self.pictures);
        let (tags, own) = &self.layers[&layer];
        let site = own.site(Spot::Cell(0, 0), Point::origin());
        let (stamp, additions) = within(tags, None, |scope| reader.stamp(key.1, scope, &site))?;
        let things = additions.things.into_iter().map(|it| it.thing).collect();
        Ok(stamped
            .entry(key)
            .or_insert((Arc::new(stamp), things))
            .clone())
    }
}
