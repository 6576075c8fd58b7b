//! Decides which of a map's spawns the player starts at.

use super::{MapReader, Site};
use crate::geometry::{Point, Rect};
use crate::map::error::Result;
use crate::map::{Level, Origin};
use crate::sorting;

/// Why something may be the spawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    /// It has the role itself.
    Own,
    /// Only its layer has the role.
    Layer,
    /// Its layer has the role, but its class says that it is something else.
    Overruled,
}

impl MapReader<'_> {
    pub(super) fn add_spawn(&mut self, soles: Point, claim: Claim, site: &Site) -> Result<()> {
        self.check_reach(Rect::new(soles.x, soles.y, 0.0, 0.0), site)?;
        self.check_count(self.spawns.len(), site)?;
        (self.spawns).extend(site.origin().map(|origin| (claim, soles, origin)));
        Ok(())
    }
}

/// Whether a layer's objects differ in class. Such a layer, if it is named for spawns, holds all
/// that the game spawns. If they do not differ, their class is just a word for the player.
pub(super) fn has_mixed_classes(layer: tiled::ObjectLayer) -> bool {
    let mut classes = layer.objects().map(|object| {
        let tile = object.get_tile().and_then(|tile| tile.get_tile());
        let of_tile = tile.filter(|_| object.user_type.is_empty());
        of_tile.map_or_else(|| object.user_type.clone(), |it| it.user_type.clone())
    });
    (classes.next()).is_some_and(|first| classes.any(|class| class != first))
}

pub(super) fn choose(level: &mut Level, mut found: Vec<(Claim, Point, Origin)>) {
    sorting::sort_by_key(&mut found, |it| it.0 != Claim::Own);
    found.retain(|it| it.0 != Claim::Overruled);
    level.remarks.spawns = found.into_iter().map(|it| (it.1, it.2)).collect();
    level.spawn = level.remarks.spawns.first().map(|spawn| spawn.0);
}
