//! A coarse picture of a level, and the distances across it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::locks::Lock;
use super::moves::{JumpReach, Way};
use crate::check::prospects;
use crate::game::Game;
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Act, Body, Rig, Role};

/// The side of a cell, in tuned pixels, unless the map is too big for that.
pub(super) const CELL: f64 = 32.0;

/// The most cells, which bounds the grid's memory and time on any map.
const MOST_CELLS: f64 = 1_000_000.0;

/// What a cell holds, from the easiest to pass to the hardest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fill {
    /// Open, and too far above any support to jump to.
    Sky,
    /// Open, and within a jump of some support.
    Open,
    /// A ladder, a one-way, water, an updraft, or where a body can be.
    Support,
    Hazard,
    /// Rock that can be broken.
    Brittle,
    Rock,
}

impl Fill {
    /// The cost of entering such a cell by a step this far down, against 1 for a walk.
    fn cost(self, down: isize, grid: &CoarseGrid) -> u32 {
        match (self, down) {
            (Self::Sky, ..0) if grid.is_strict => 100,
            (Self::Sky | Self::Brittle, ..0) => 8,
            (Self::Sky, 0) => 3,
            (Self::Brittle, 0) if grid.hits_aside => 3,
            // It takes a falling crate, or a blow from another side first.
            (Self::Brittle, _) => 100,
            (Self::Hazard, _) => 12,
            // More than the way round the end of a long corridor, or its roof would seem a short cut.
            (Self::Rock, _) => 1000,
            _ => 1,
        }
    }
}

/// In place of a lock's number or a cell's index.
const NONE: u32 = u32::MAX;

/// The way from every cell to the nearest of some goals, as if every lock were open.
#[derive(Default)]
pub(super) struct DistanceField {
    /// In cells of easy walking.
    distances: Vec<u32>,
    /// The next cell on the way that lies in another lock. Empty if the level has no locks.
    ahead: Vec<u32>,
}

pub(super) struct CoarseGrid {
    /// The top left corner, in tuned pixels.
    origin: Point,
    side: f64,
    columns: usize,
    fills: Vec<Fill>,
    /// For each cell, the lock that must be on to pass it. Empty if the level has no locks.
    locks: Vec<u32>,
    /// How far over some support a cell can be jumped to, in tuned pixels.
    headroom: f64,
    /// Whether the player has a dash or an attack, or can gain one.
    hits_aside: bool,
    /// Whether climbs too high to jump get a heavy cost. If not, the heuristic assumes that a crate
    /// or a spring will help.
    pub is_strict: bool,
}

impl CoarseGrid {
    /// What is switched is left out, until [`add_lock`](Self::add_lock).
    pub fn new(game: &Game) -> Self {
        let (bounds, jump_reach) = (game.tuned_bounds(), JumpReach::of(game));
        let tunings = prospects::tunings(game.level(), game.tuning());
        let headroom = jump_reach.height.min(1024.0) + game.tuning().body_height;
        let area = bounds.union(bounds.moved(-Vector::y() * headroom));
        let size = area.size();
        let side = CELL
            .max((size.product() / MOST_CELLS).sqrt())
            .max(size.max() / MOST_CELLS);
        // A column beyond the map's side would seem a way round every wall that reaches that side.
        let [columns, rows] = [size.x, size.y].map(|it| (it / side).ceil().max(1.0) as usize);
        let mut grid = Self {
            // Align the rows with the map's bottom. A partial row below that would look like a way
            // under all the rock, and rows out of line with the tiles would leave a way under
            // spikes.
            origin: Point::new(area.min.x, area.max.y - rows as f64 * side),
            side,
            columns,
            fills: vec![Fill::Sky; columns * rows],
            locks: Vec::new(),
            headroom,
            is_strict: false,
            hits_aside: tunings
                .iter()
                .any(|it| it.dash_speed > 0.0 || it.uses_attack()),
        };
        for slab in game.still_terrain() {
            let fill = match slab.role {
                Role::Solid => Fill::Rock,
                Role::Hazard => Fill::Hazard,
                _ => Fill::Support,
            };
            // The margin keeps a tile out of the cells that it only borders.
            grid.paint(slab.bounds(), |cell| match fill {
                _ if slab.overlaps(cell.grown(-side * 0.3)) => fill,
                Fill::Rock | Fill::Support if slab.overlaps(cell.grown(-0.1)) => Fill::Support,
                _ => Fill::Sky,
            });
        }
        let things = &game.level().things;
        let switched: BTreeSet<_> = game.level().circuits.iter().flatten().collect();
        let area = |thing| game.reach_of(thing).grown(-side * 0.3);
        for index in things.indices(|it| !it.merged.is_empty()) {
            for cell in grid.under(area(index)) {
                if grid.fills[cell] == Fill::Rock {
                    grid.fills[cell] = Fill::Brittle;
                }
            }
        }
        let fillers =
            things.indices(|it| it.parts.is_field() || (it.parts.opens && !it.is_driven()));
        for index in fillers.filter(|it| !switched.contains(it)) {
            let fill = match things.original(index).parts.body {
                Body::Wind(push) if push.y >= 0.0 => Fill::Open,
                Body::Wind(_) | Body::Water => Fill::Support,
                _ => Fill::Rock,
            };
            grid.paint(area(index), |_| fill);
        }
        for piece in game.piece_views() {
            let (parts, rest) = (piece.parts(), piece.rest());
            let is_springboard = parts.act == Act::Fight { spiky: false };
            let is_switched = switched.contains(&piece.thing());
            let swept = match () {
                _ if parts.rig() == Some(Rig::Rope) => rest.grown(CELL),
                _ if !piece.bears() && !is_springboard => continue,
                _ if parts.opens => Rect::new(rest.min.x, rest.min.y, rest.size().x, 0.0),
                _ if is_switched && things.original(piece.thing()).appears() => continue,
                _ if is_switched => rest,
                _ => piece.undisturbed_reach(),
            };
            grid.paint(swept, |_| Fill::Support);
        }
        if tunings.iter().any(|it| it.wall_jump_speed > 0.0) {
            grid.make_walls_support(jump_reach.length + game.tuning().body_width);
        }
        for column in 0..columns {
            let mut height = f64::INFINITY;
            for fill in grid.fills[column..].iter_mut().step_by(columns).rev() {
                height = match fill {
                    Fill::Rock | Fill::Brittle | Fill::Support => 0.0,
                    Fill::Hazard => f64::INFINITY,
                    _ => height + side,
                };
                if *fill == Fill::Sky && height <= headroom.max(side) {
                    *fill = Fill::Open;
                }
            }
        }
        grid
    }

    /// Marks the cells that depend on a lock: those that its gates, sliding walls and prizes fill,
    /// and those that are in reach only by its lifts, platforms and winds.
    pub fn add_lock(&mut self, game: &Game, number: usize, lock: &Lock) {
        self.locks.resize(self.fills.len(), NONE);
        for &index in &lock.targets {
            let (parts, rest) = (
                game.piece_of(index).parts(),
                game.level().things.bounds(index),
            );
            let rest = rest.scaled(1.0 / game.level().scale());
            let is_wall =
                rest.size().y > rest.size().x && !game.level().things.original(index).appears();
            let lifts = parts.is_field() || game.piece_of(index).bears();
            if parts.opens || (is_wall && !parts.is_field()) || !lifts {
                for cell in self.under(rest.grown(-0.1)) {
                    self.locks[cell] = number as u32;
                }
            }
            if !parts.opens && lifts {
                let swept = game.reach_of(index);
                for cell in self.under(swept.union(swept.moved(-Vector::y() * self.headroom))) {
                    if self.fills[cell] == Fill::Sky {
                        (self.fills[cell], self.locks[cell]) = (Fill::Open, number as u32);
                    }
                }
            }
        }
    }

    /// Makes rock of the gates of a lock that will never be on.
    pub fn bar(&mut self, game: &Game, lock: &Lock) {
        for &gate in lock
            .targets
            .iter()
            .filter(|&&it| game.piece_of(it).parts().opens)
        {
            self.under(game.reach_of(gate).grown(-0.1))
                .for_each(|it| self.fills[it] = Fill::Rock);
        }
    }

    /// Marks the open cells beside rock as places to jump from, where a wall faces them within
    /// this distance. A lone wall cannot be climbed.
    fn make_walls_support(&mut self, distance: f64) {
        let is_wall = |it: &Fill| matches!(it, Fill::Rock | Fill::Brittle);
        let rows = self.fills.chunks_mut(self.columns);
        for gap in rows.flat_map(|row| row.split_mut(is_wall)) {
            if !gap.is_empty() && gap.len() as f64 * self.side <= distance {
                for end in [0, gap.len() - 1] {
                    if gap[end] == Fill::Sky {
                        gap[end] = Fill::Support;
                    }
                }
            }
        }
    }

    pub fn cells(&self) -> usize {
        self.fills.len()
    }

    /// The column and row of the cell nearest to a point.
    fn locate(&self, point: Point) -> [usize; 2] {
        let cell = (point - self.origin) / self.side;
        let rows = self.fills.len() / self.columns;
        [
            (cell.x as usize).min(self.columns - 1),
            (cell.y as usize).min(rows - 1),
        ]
    }

    /// The indices of the cells that a rectangle touches.
    fn under(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let ([left, top], [right, bottom]) = (self.locate(rect.min), self.locate(rect.max));
        let columns = self.columns;
        (top..=bottom).flat_map(move |row| row * columns + left..=row * columns + right)
    }

    fn paint(&mut self, rect: Rect, fill: impl Fn(Rect) -> Fill) {
        for index in self.under(rect) {
            let [x, y] = [index % self.columns, index / self.columns].map(|i| i as f64 * self.side);
            let fill = fill(Rect::new(
                self.origin.x + x,
                self.origin.y + y,
                self.side,
                self.side,
            ));
            if fill > self.fills[index] {
                self.fills[index] = fill;
            }
        }
    }

    /// Measures the distances to the nearest of these goals, in tuned pixels.
    pub fn field(&self, goals: impl Iterator<Item = Rect>) -> DistanceField {
        let mut distances = vec![u32::MAX; self.fills.len()];
        let mut ahead = vec![NONE; self.locks.len()];
        let mut queue = BinaryHeap::new();
        for goal in goals {
            for index in self.under(goal) {
                distances[index] = 0;
                queue.push(Reverse((0, index)));
            }
        }
        while let Some(Reverse((distance, to))) = queue.pop() {
            if distance > distances[to] {
                continue;
            }
            let column = to % self.columns;
            let sources = [
                ((column > 0).then(|| to - 1), 0),
                ((column + 1 < self.columns).then_some(to + 1), 0),
                (to.checked_sub(self.columns), 1),
                (
                    Some(to + self.columns).filter(|&from| from < self.fills.len()),
                    -1,
                ),
            ];
            for (from, down) in sources {
                let further = distance + self.fills[to].cost(down, self);
                if let Some(from) = from.filter(|&from| further < distances[from]) {
                    distances[from] = further;
                    queue.push(Reverse((further, from)));
                    if let Some(&lock) = self.locks.get(to) {
                        let enters = lock != NONE && lock != self.locks[from];
                        ahead[from] = if enters { to as u32 } else { ahead[to] };
                    }
                }
            }
        }
        DistanceField { distances, ahead }
    }

    fn index(&self, point: Point) -> usize {
        let [column, row] = self.locate(point);
        row * self.columns + column
    }

    /// How far a point is from a field's goal, in half tiles of easy walking.
    pub fn distance(&self, field: &DistanceField, point: Point) -> u32 {
        let cells = field.distances.get(self.index(point)).unwrap_or(&u32::MAX);
        (f64::from(*cells) * self.side / CELL) as u32
    }

    /// The way along the ground in which a field's goal seems to lie.
    pub fn onward(&self, field: &DistanceField, point: Point) -> Way {
        let [left, right] =
            [-1.0, 1.0].map(|way| self.distance(field, point + Vector::new(way, -0.5) * self.side));
        if left < right { -1 } else { 1 }
    }

    /// The locks on the way from a point to a field's goal, each with where the way enters it.
    pub fn locks_ahead(
        &self,
        field: &DistanceField,
        point: Point,
    ) -> impl Iterator<Item = (usize, Point)> {
        let next = |&cell: &usize| {
            field
                .ahead
                .get(cell)
                .filter(|&&it| it != NONE)
                .map(|&it| it as usize)
        };
        std::iter::successors(Some(self.index(point)), next).filter_map(|cell| {
            let lock = *self.locks.get(cell).filter(|&&lock| lock != NONE)?;
            let at =
                [cell % self.columns, cell / self.columns].map(|i| (i as f64 + 0.5) * self.side);
            Some((lock as usize, self.origin + Vector::from(at)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Backend;
    use crate::sketch::Sketch;

    #[test]
    fn there_is_no_way_under_the_map() {
        let sketch = Sketch::new("P . . . . \n # . # . # \n # . # . #");
        let game = Game::new(sketch.level(), Default::default(), Backend::Stepper);
        let grid = CoarseGrid::new(&game);
        let field = grid.field([Rect::new(200.0, 170.0, 16.0, 16.0)].into_iter());
        let [top, bottom] = [80.0, 400.0].map(|y| grid.distance(&field, Point::new(96.0, y)));
        assert!(top < bottom);
    }

    #[test]
    fn the_way_to_the_floor_above_is_round_the_open_end_of_a_long_corridor() {
        let (air, rock) = (".".repeat(150), "#".repeat(149));
        let sketch = Sketch::new(&format!("{air}\n.{rock}\n{air}\n#{rock}")).spawn(32.0, 192.0);
        let game = Game::new(sketch.level(), Default::default(), Backend::Stepper);
        let grid = CoarseGrid::new(&game);
        let field = grid.field([Rect::new(149.0 * 64.0, 16.0, 32.0, 32.0)].into_iter());
        let [open_end, middle, under_the_goal] =
            [0.5, 75.0, 149.5].map(|x| grid.distance(&field, Point::new(x * 64.0, 160.0)));
        assert!(open_end < middle && middle < under_the_goal);
    }
}
