//! The outline that the stepper sweeps against slabs: a box, or a box on round feet.
//!
//! Round feet meet a slab's top as a circle does. At a ledge they are square, so that they do not
//! roll off it. Walls and ceilings always meet the box.

use crate::controller::{CRUSH_DEPTH, Slope};
use crate::geometry::{Point, Rect, Vector};
use crate::physics::PieceId;
use crate::physics::slab::{self, SLACK, Separation, Slab};

#[derive(Clone, Copy)]
pub(super) struct Hull {
    /// The rectangle around the whole.
    pub rect: Rect,
    /// The feet's radius, and the ground that they can stand on. A plain box has none.
    pub feet: Option<(f64, Slope)>,
    /// Which of the scenery's pieces it is, if it is a crate.
    pub piece: Option<PieceId>,
}

/// Where a moving hull meets one slab.
#[derive(Clone, Copy)]
pub(super) struct Impact {
    /// The share of the move that is free.
    pub fraction: f64,
    /// With the gap that the hull had at the start of the move.
    pub side: Separation,
    /// What was met: the slab, or one corner of it.
    pub slab: Slab,
    /// Whether the hit is on a corner that was treated as a ledge. If the corner is not really a
    /// ledge, the hit would be later, or not happen.
    pub is_on_ledge: bool,
}

impl Impact {
    /// Whether the hull was far behind the side that it met. Then it started a little way in the
    /// slab, and is moving out of it or along it.
    pub fn is_on_the_way_out(&self) -> bool {
        self.side.gap < -CRUSH_DEPTH
    }
}

/// Says whether the ground ends in a drop at this end of a slab's top: 0 is its left end.
pub(super) type IsLedge<'a> = &'a dyn Fn(usize) -> bool;

impl Hull {
    pub fn plain(rect: Rect) -> Self {
        let (feet, piece) = (None, None);
        Self { rect, feet, piece }
    }

    /// Whether it is the player's or an enemy's, and neither a crate's nor a point.
    pub fn is_character(self) -> bool {
        self.piece.is_none() && self.rect.min != self.rect.max
    }

    pub fn moved(self, by: Vector) -> Self {
        let rect = self.rect.moved(by);
        Self { rect, ..self }
    }

    /// Smaller by this much all round.
    pub fn shrunk(self, by: f64) -> Self {
        Self {
            rect: self.rect.grown(-by),
            feet: self.feet.map(|(radius, slope)| (radius - by, slope)),
            ..self
        }
    }

    /// The point of a slab's top that bears it, where the surface between them has this normal.
    pub fn foothold(self, slab: &Slab, normal: Vector) -> Point {
        match self.feet {
            Some((radius, _)) => slab.top_at(self.rect.centre().x - normal.x * radius),
            None => slab.top_under(self.rect),
        }
    }

    /// How far it is from each side of a slab, the top first. It takes each corner to be square.
    pub fn sides(self, slab: &Slab) -> [Separation; 6] {
        let mut sides = slab.sides(self.rect);
        if let Some((radius, _)) = self.feet.filter(|_| slab.top[0] != slab.top[1]) {
            sides[0].gap = sides[0]
                .normal
                .dot(&(self.ankle(radius) - slab.corners()[0]))
                - radius;
        }
        if self.feet.is_some() && slab.bottom[0] != slab.bottom[1] {
            // A head that meets either end of a sloped ceiling meets the slope, which wins a tie
            // by coming before the upright sides.
            sides[2..].rotate_right(1);
        }
        sides
    }

    pub fn sweep(self, slab: &Slab, by: Vector, is_ledge: IsLedge) -> Option<Impact> {
        let whole = slab::first_crossing(self.sides(slab), by).and_then(|(fraction, side)| {
            let impact = |(fraction, side), is_on_ledge| Impact {
                fraction,
                side,
                slab: *slab,
                is_on_ledge,
            };
            let there = self.moved(by * fraction);
            match there.corner_under(slab) {
                None => Some(impact((fraction, side), false)),
                Some(end) if there.stands_square(slab, end, is_ledge) => {
                    Some(impact((fraction, side), true))
                }
                Some(end) => Some(impact(self.sweep_feet(slab.corners()[end], by)?, false)),
            }
        });
        let is_first = |it: &Impact| whole.is_none_or(|whole| it.fraction < whole.fraction - SLACK);
        self.sweep_low_ledge(slab, by, is_ledge)
            .filter(is_first)
            .or(whole)
    }

    /// If it overlaps a slab, the sides through which it could get out, each with a negative gap.
    pub fn ways_out(self, slab: &Slab, is_ledge: IsLedge) -> Option<[Separation; 6]> {
        let mut sides = self.sides(slab);
        let overlaps = |sides: &[Separation]| sides.iter().all(|side| side.gap < -SLACK);
        if overlaps(&sides)
            && let Some((end, (radius, _))) = self.corner_under(slab).zip(self.feet)
            && !self.stands_square(slab, end, is_ledge)
        {
            let away = self.ankle(radius) - slab.corners()[end];
            sides[0] = Separation {
                normal: away.normalize(),
                gap: away.norm() - radius,
            };
        }
        overlaps(&sides).then_some(sides)
    }

    /// The centre of the feet's circle.
    fn ankle(self, radius: f64) -> Point {
        self.rect.foot() - Vector::y() * radius
    }

    /// The end of a slab's top that round feet are above and beyond, if any.
    fn corner_under(self, slab: &Slab) -> Option<usize> {
        let (ankle, normal) = (self.ankle(self.feet?.0), slab.top_normal());
        let rightwards = Vector::new(-normal.y, normal.x);
        (0..2).find(|&end| {
            let away = ankle - slab.corners()[end];
            away.y < 0.0 && outwards(end) * away.dot(&rightwards) > 0.0
        })
    }

    /// Whether its middle is past a ledge at this end of a slab's top.
    fn stands_square(self, slab: &Slab, end: usize, is_ledge: IsLedge) -> bool {
        outwards(end) * (self.rect.centre().x - slab.x[end]) >= 0.0
            && self.can_stand_on(slab)
            && is_ledge(end)
    }

    fn can_stand_on(self, slab: &Slab) -> bool {
        (self.feet).is_some_and(|(_, slope)| slope.is_walkable(slab.top_normal()))
    }

    /// When the feet's circle meets a point.
    fn sweep_feet(self, point: Point, by: Vector) -> Option<(f64, Separation)> {
        let radius = self.feet?.0;
        let (from, length) = (self.ankle(radius) - point, by.norm());
        let (ahead, aside) = (-from.dot(&by) / length, from.perp(&by).abs() / length);
        if ahead <= 0.0 || aside >= radius - SLACK {
            return None;
        }
        let fraction = (ahead - (radius * radius - aside * aside).sqrt()).max(0.0) / length;
        let normal = (from + by * fraction).normalize();
        let gap = normal.dot(&from) - radius;
        (fraction <= 1.0).then_some((fraction, Separation { normal, gap }))
    }

    /// Where a slope runs down to a drop, square feet rest on its end as on a level shelf.
    fn sweep_low_ledge(self, slab: &Slab, by: Vector, is_ledge: IsLedge) -> Option<Impact> {
        if slab.top[0] == slab.top[1] || !self.can_stand_on(slab) {
            return None;
        }
        let end = usize::from(slab.top[1] > slab.top[0]);
        let corner = Slab {
            x: [slab.x[end]; 2],
            top: [slab.top[end]; 2],
            bottom: [slab.top[end]; 2],
            ..*slab
        };
        let (fraction, side) = corner.sweep(self.rect, by)?;
        (self.moved(by * fraction).stands_square(slab, end, is_ledge)).then_some(Impact {
            fraction,
            side,
            slab: corner,
            is_on_ledge: true,
        })
    }
}

/// The direction in x that leads off a slab at this end.
pub(super) fn outwards(end: usize) -> f64 {
    [-1.0, 1.0][end]
}

/// Whether another slab keeps this end of a slab's top from being a ledge: it lies over the corner,
/// or the ground goes on along it. Points nearer than `weld` are the same.
pub(super) fn fills_ledge(slab: &Slab, end: usize, other: &Slab, slope: Slope, weld: f64) -> bool {
    let (corner, out) = (slab.corners()[end], outwards(end));
    let top = other.top_at(corner.x);
    let reaches_corner = (top.x - corner.x).abs() <= weld
        && top.y <= corner.y + weld
        && other.bottom_at(corner.x).y >= corner.y - weld;
    if !reaches_corner {
        return false;
    }
    let (own, next) = (slab.top_normal(), other.top_normal());
    let is_higher = top.y < corner.y - weld;
    if out * (other.x[end] - corner.x) > weld {
        let falls_away = out * next.x > 0.0 && slope.is_ledge(own, next);
        is_higher || !falls_away
    } else {
        // It ends at the corner too. Whichever is on top says whether that is a ledge.
        is_higher || out * (next.x - own.x) > SLACK
    }
}
