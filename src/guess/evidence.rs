//! Judges a choice of ground by where the spawn, the things and the other layers are.

use std::collections::BTreeSet;

use super::candidate::Candidate;
use super::mask::{Cell, Mask, share};
use crate::map::{Act, Level};

/// The places where things stand in the map. The real ground lies under them, and not over them.
pub(super) struct Evidence {
    spawn: Option<Cell>,
    /// The cells at the feet of the spawn, the enemies, the pickups and the exits.
    feet: Vec<Cell>,
    /// How many columns have anything in them.
    width: usize,
}

impl Evidence {
    pub fn of(level: &Level, candidates: &[Candidate], ground: &Mask) -> Self {
        let cell = |soles| ground.cell_over(soles);
        use Act::{Collect, Fight, Save, Win};
        let stands = |act| matches!(act, Fight { .. } | Collect { scores: true } | Win | Save);
        let things = level.things.indices(|it| stands(it.parts.act));
        let feet = (things.map(|it| level.things.bounds(it).foot())).chain(level.spawn());
        let masks = candidates.iter().map(|it| &it.mask).chain([ground]);
        Self {
            spawn: level.spawn().map(cell),
            feet: feet.map(cell).collect(),
            width: columns(masks.flat_map(Mask::cells)).max(1),
        }
    }

    /// Whether making these cells solid would bury the spawn, or most of the things.
    pub fn is_buried_by(&self, mask: &Mask) -> bool {
        let is_buried = |&(x, y): &Cell| mask.has((x, y)) && mask.has((x, y - 1));
        self.spawn.iter().any(is_buried)
            || (self.feet.len() > 3 && share(&self.feet, is_buried) > 0.5)
    }

    /// Whether none of these cells is under the spawn, or under a column next to it.
    pub fn spawn_falls_through(&self, mask: &Mask) -> bool {
        let misses = |(x, y): Cell| (x - 1..=x + 1).all(|x| !mask.is_under((x, y), i32::MAX));
        self.spawn.is_some_and(misses)
    }

    /// Whether several things stand on this layer, and would hang in the air without it.
    pub fn stands_on(&self, layer: &Mask, ground: &Mask) -> bool {
        let rests = |&&(x, y): &&Cell| !layer.has((x, y)) && layer.has((x, y + 1));
        let hanging = self.feet.iter().filter(|&&it| !ground.is_under(it, 2));
        let resting = hanging.clone().filter(rests).count();
        resting >= 2 && 3 * resting >= hanging.count()
    }

    /// The share of the level's width that has a floor.
    pub fn floored(&self, mask: &Mask) -> f64 {
        columns(mask.surface()) as f64 / self.width as f64
    }

    /// A score for how much a layer looks like ground. It gains up to 1 each for wide floors, for
    /// things that stand on it, and for other layers' tiles (trees, say) that rest on it. It loses 1
    /// if the player would fall past it, and up to 1/2 for filling the map as a backdrop does.
    pub fn merit(&self, one: &Candidate, all: &[Candidate]) -> f64 {
        let mask = &one.mask;
        let floors = mask
            .surface()
            .filter(|&(x, y)| mask.has((x + 1, y)) || mask.has((x - 1, y)));
        let carries = |cell: Cell| !mask.has(cell) && mask.is_under(cell, 2);
        let others = all
            .iter()
            .filter(|it| it.index != one.index)
            .map(|it| &it.mask);
        let bases = others.flat_map(|it| it.cells().filter(|&(x, y)| !it.has((x, y + 1))));
        columns(floors) as f64 / self.width as f64
            + share(self.feet.iter().copied(), carries)
            + share(bases, |(x, y)| !mask.has((x, y)) && mask.has((x, y + 1)))
            - f64::from(self.spawn_falls_through(mask))
            - mask.fill() / 2.0
    }
}

fn columns(cells: impl Iterator<Item = Cell>) -> usize {
    cells.map(|cell| cell.0).collect::<BTreeSet<_>>().len()
}
