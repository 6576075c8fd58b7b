//! Turns a tile layer's gids into stamps, and lifts its things and its spawn out of the grid.

use std::collections::HashMap;

use tiled::TileRenderSize;

use super::additions::{Additions, Draft};
use super::raw_shape::Transform;
use super::spawns::Claim;
use super::tags::{Scope, Tags};
use super::tile::TileRef;
use super::{Inherited, MapReader, Site};
use crate::geometry::{Point, Rect, Vector};
use crate::map::error::{MapError, Result};
use crate::map::{Body, Grid, Role, Spot, Stamp, TileLayer, limits};

/// A gid's flip bits, in the order of [`TileRef::flips`].
pub(super) const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];

/// Gids remembered in front of the hash map, so that nearly every cell costs one comparison.
/// A prime, so that a tile's flips fall in different slots.
const RECENT: usize = 4093;

impl<'m> MapReader<'m> {
    pub(super) fn tile_layer(
        &mut self,
        mut grid: Grid,
        scope: &Scope,
        layer: &Inherited,
    ) -> Result<TileLayer> {
        let tags = scope.outwards().cloned().collect();
        self.tile_layers.insert(layer.index, (tags, layer.clone()));
        let cell = self.level.tile_size;
        let corner =
            |x: i32, y: i32| layer.offset + Vector::new(x.into(), y.into()).component_mul(&cell);
        let mut stamps = Vec::new();
        // For each stamp: the things and the spawn that each of its cells adds, and for each still
        // thing, the index of the original that those cells share.
        let mut extras = Vec::new();
        let mut known = HashMap::new();
        let mut recent = vec![(0, 0); RECENT];
        let (mut first, mut last) = ([i32::MAX; 2], [i32::MIN; 2]);
        grid.rewrite(|x, y, gid| {
            // Tiled reads flips with no tile as an empty cell.
            if gid.is_multiple_of(FLIPS[2]) {
                return Ok(0);
            }
            let site = || layer.site(Spot::Cell(x, y), (corner(x, y) + cell / 2.0).into());
            let slot = &mut recent[gid as usize % RECENT];
            if slot.0 != gid {
                let index = *known.entry(gid).or_insert(stamps.len());
                if index == stamps.len() {
                    let (stamp, additions) = self.stamp(gid, scope, &site())?;
                    stamps.push(stamp);
                    let adds = additions.spawn.is_some() || !additions.things.is_empty();
                    let originals = vec![None; additions.things.len()];
                    extras.push(adds.then(|| Box::new((additions, originals))));
                }
                *slot = (gid, index);
            }
            first = [first[0].min(x), first[1].min(y)];
            last = [last[0].max(x), last[1].max(y)];
            let index = slot.1;
            if let Some((additions, originals)) = extras[index].as_deref_mut() {
                for (draft, shared) in additions.things.iter().zip(originals) {
                    let original = shared.unwrap_or_else(|| {
                        let thing = draft.thing.moved(corner(x, y));
                        self.add_original(
                            Draft {
                                thing,
                                ..draft.clone()
                            },
                            &site(),
                        )
                    });
                    *shared = draft.thing.is_still().then_some(original);
                    self.place(original, &site())?;
                }
                let is_first = self.spawns.is_empty();
                if let Some(soles) = additions.spawn {
                    let claim = match scope.role() {
                        Some(Role::Spawn) => Claim::Layer,
                        _ => Claim::Own,
                    };
                    self.add_spawn(soles + corner(x, y), claim, &site())?;
                }
                let stamp: &Stamp = &stamps[index];
                // The player takes the place of the spawn's picture.
                let unseen =
                    stamp.sprite.is_none() || (is_first && additions.role == Some(Role::Spawn));
                if unseen && stamp.shapes.is_empty() {
                    return Ok(0);
                }
            }
            Ok(index as u32 + 1)
        })?;
        let tiles = TileLayer::new(layer.offset.into(), cell, grid, stamps);
        if first <= last {
            let [min, max] =
                [first, last.map(|edge| edge + 1)].map(|[x, y]| Point::from(corner(x, y)));
            self.check_reach(
                Rect {
                    min: min + tiles.reach.min.coords,
                    max: max + (tiles.reach.max.coords - cell),
                },
                &layer.whole(),
            )?;
            match tiles.collides() {
                true => self.cover_played(Rect { min, max }, true, &layer.whole())?,
                false => self.cover(Rect { min, max }, &layer.whole())?,
            }
        }
        Ok(tiles)
    }

    pub(super) fn stamp(
        &mut self,
        gid: u32,
        scope: &Scope,
        site: &Site,
    ) -> Result<(Stamp, Additions)> {
        let Some(tile) = self.tile(gid) else {
            return Err(site.refuse(MapError::new(
                format_args!("tile {} is in none of the map's tilesets", gid % FLIPS[2]),
                "add its tileset with Map > Add External Tileset, or erase the tile",
            )));
        };
        let cell = self.level.tile_size;
        let size = match tile.set.tile_render_size {
            TileRenderSize::Tile => tile.size(),
            TileRenderSize::Grid => cell,
        };
        // A tile stands on its cell's bottom left corner.
        let transform =
            Transform::shifted(Vector::new(0.0, cell.y - size.y)).after(tile.fitted(size));
        let mut additions = self.tile_additions(tile, transform, &Tags::default(), scope, site)?;
        if self.keeps_sightings() {
            let none = Tags::default();
            let of_tile = self.tile_tags(tile, &none, site);
            self.sight([&none, &of_tile], Some(tile), additions.role, (None, None));
        }
        for Draft { thing, .. } in &mut additions.things {
            thing.gid = gid;
            if thing.parts.body == Body::Merged && thing.is_still() {
                let first = additions.terrain.len();
                additions.terrain.extend(thing.surfaces());
                thing.merged = first..additions.terrain.len();
            }
        }
        let stamp = Stamp {
            sprite: additions.sprite.take(),
            shapes: std::mem::take(&mut additions.terrain),
            tileset: tile.set.name.as_str().into(),
            tile: tile.id,
            has_role: additions.role.is_some() || site.inert,
        };
        Ok((stamp, additions))
    }

    fn tile(&self, gid: u32) -> Option<TileRef<'m>> {
        let plain = gid % FLIPS[2];
        let sets = self.sources.first_gids.iter().zip(&self.sources.tilesets);
        let (first, set) = sets
            .filter(|(first, _)| **first <= plain)
            .max_by_key(|(first, _)| **first)?;
        let tile = TileRef {
            set,
            id: plain - first,
            flips: FLIPS.map(|bit| gid & bit != 0),
        };
        (tile.id < limits::TILES || tile.data().is_some()).then_some(tile)
    }
}
