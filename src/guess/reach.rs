//! Finds quickly, on the map's grid, roughly how much of a level a player could get to.

use std::sync::Arc;

use super::mask::{Cell, Mask};
use crate::game::{Backend, Game, TICK};
use crate::map::{Act, Body, Level, Role, TUNED_TILE};
use crate::tuning::Tuning;

/// How tall a player is and how far they jump, in cells.
pub(super) struct JumpRange {
    height: i32,
    /// The highest step that a jump clears.
    rise: i32,
    /// How many columns a jump crosses, for each row that it can end in. The first entry is for
    /// `rise` rows above its start, and each next one for a row lower.
    across: Vec<i32>,
}

/// How many rows under its start a jump is followed. From there it falls straight.
const DROP: i32 = 6;

impl JumpRange {
    pub fn new(tuning: &Tuning, scale: f64) -> Self {
        let cells = |pixels: f64| pixels * scale / TUNED_TILE;
        let jump = tuning.jump_shape(TICK).unwrap_or_default();
        let rise = cells(jump.height) as i32;
        let across = (-DROP..=rise).rev().map(|up| {
            let fall = (jump.height - f64::from(up) / cells(1.0)).max(0.0);
            let time = jump.time + (2.0 * fall / tuning.gravity).sqrt();
            // The gap that it clears, and the step onto the cell beyond.
            cells(tuning.run_speed * time + tuning.body_width) as i32 + 1
        });
        Self {
            height: cells(tuning.body_height).ceil() as i32,
            rise,
            across: across.collect(),
        }
    }
}

/// How much a player gets to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    floors: usize,
    pub has_exit: bool,
}

impl Reach {
    /// Whether this is nearly as good as `other`: it has the exit, or else neither has and it gets
    /// to at least `share` of the other's floors.
    pub fn rivals(self, other: Self, share: f64) -> bool {
        self.has_exit || (!other.has_exit && self.floors as f64 >= share * other.floors as f64)
    }
}

/// What blocks, what carries, what kills, and what wins.
pub(super) struct Plan {
    start: Cell,
    solid: Mask,
    floors: Mask,
    hazards: Mask,
    exits: Mask,
    blank: Mask,
}

impl Plan {
    pub fn of(level: &Arc<Level>) -> Self {
        let mask = |wants: fn(Role) -> bool| Mask::of_shapes(level, wants, None);
        let bears = |it: Role| {
            (it.is_footing() && !it.parts().opens)
                || it == Role::Ladder
                || it.parts().body == Body::Water
        };
        let game = Game::new(level.clone(), Tuning::default(), Backend::Engine);
        let blank = Mask::empty(level);
        Self {
            start: blank.cell_over(game.player().position),
            solid: mask(|it| it == Role::Solid),
            floors: mask(bears),
            hazards: mask(|it| it == Role::Hazard),
            exits: mask(|it| it.parts().act == Act::Win),
            blank,
        }
    }

    /// A flood fill from the start over the cells that can be stood in. Each jump is simplified to
    /// three straight moves: up, across and down.
    pub fn reach(&self, range: &JumpRange) -> Reach {
        let (columns, rows) = self.solid.size;
        let fits = |x: i32, y: i32| {
            (0..columns).contains(&x) && (0..range.height).all(|up| !self.solid.has((x, y - up)))
        };
        let [mut passed, mut stood_on] = [self.blank.clone(), self.blank.clone()];
        let mut fall_from = |x: i32, y: i32| {
            let mut way = (y.max(0)..rows).take_while(|&y| passed.insert((x, y)));
            way.find(|&y| self.floors.has((x, y + 1))).map(|y| (x, y))
        };
        let (x, y) = self.start;
        let starts = [(x, y), (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)];
        let start = starts.into_iter().find(|&(x, y)| fits(x, y));
        let mut open = Vec::from_iter(start.and_then(|(x, y)| fall_from(x, y)));
        while let Some((x, y)) = open.pop() {
            if self.hazards.has((x, y)) || !stood_on.insert((x, y)) {
                continue;
            }
            let headroom = (1..=range.rise).take_while(|up| fits(x, y - up)).count() as i32;
            for way in [-1, 1] {
                // Try crossing at each height. A row above the jump's start is entered straight up
                // from it. A lower row is entered where the crossing of the row above it ended.
                let mut first = 0;
                for top in y - headroom..=y + DROP {
                    let most = range.across[(top - y + range.rise) as usize];
                    let steps = (first..=most).take_while(|step| fits(x + way * step, top));
                    let mut last = None;
                    for step in steps {
                        open.extend(fall_from(x + way * step, top));
                        last = Some(step);
                    }
                    match last {
                        Some(last) if top >= y => first = last,
                        None if top >= y => break,
                        _ => {}
                    }
                }
            }
        }
        let is_touched = |&(x, y): &Cell| (0..=range.height).any(|down| passed.has((x, y + down)));
        Reach {
            floors: stood_on.cells().count(),
            has_exit: self.exits.cells().any(|cell| is_touched(&cell)),
        }
    }
}
