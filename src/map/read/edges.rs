//! Finds the level's edges, from the map's rectangle and from what is placed outside it.

use crate::geometry::{Point, Rect};
use crate::map::{Act, Level};

/// The rectangles around the kinds of a map's content. Each is `None` until there is some.
#[derive(Default)]
pub(super) struct Extents {
    /// All that has a fixed place, decor too.
    pub content: Option<Rect>,
    /// The terrain, and the things that can be stood on.
    pub ground: Option<Rect>,
    /// The other things.
    pub things: Option<Rect>,
    /// The terrain and things of layers that have an offset.
    pub dragged: Option<Rect>,
}

pub(super) fn widen(extent: &mut Option<Rect>, area: Rect) {
    *extent = Some(extent.map_or(area, |so_far| so_far.union(area)));
}

impl Extents {
    /// Grows a finite map's bounds to include playable content that lies outside them.
    ///
    /// Content moved by a layer's offset always counts. Content drawn outside the map may be a
    /// boundary wall or a spare piece, so it counts only if the spawn or an exit is out there.
    pub fn grow(&self, level: &mut Level) {
        let mut grown = self.dragged.into_iter().fold(level.bounds, Rect::union);
        let holds = |area: Rect, soles: Point| {
            (area.min.x..=area.max.x).contains(&soles.x) && soles.y <= area.max.y
        };
        let exits = level.things.those(|it| it.parts.act == Act::Win);
        let mut ends = exits.map(|it| it.1.bounds.foot()).chain(level.spawn);
        if ends.any(|it| !holds(grown, it) && self.ground.is_some_and(|area| holds(area, it))) {
            grown = (self.ground.into_iter().chain(self.things)).fold(grown, Rect::union);
        }
        level.bounds = grown;
    }
}
