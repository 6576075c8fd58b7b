//! How the player's torso, feet and sole touch an edge, at rest and on the move.

use super::edge::{Edge, Limb};
use crate::body::BodyShape;
pub(super) use crate::controller::GRAZE;
use crate::controller::{ONE_WAY_DEPTH, Slope, UP};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

/// Gaps and overlaps under this are left to the solver, in px.
pub(super) const SETTLED: f64 = GRAZE / 2.0;

/// Faces this near on both sides of the body hold it, in px.
pub(super) const WEDGE_GAP: f64 = 0.3;

/// Two ways out of an overlap that differ by less than this are as good as each other, in px.
const CORNER_TIE: f64 = 0.5;

/// How far up the torso's side the sole makes contacts too, as a share of the feet's radius.
/// Without this overlap, a corner exactly level with the ankle would graze both and be stopped by
/// neither.
const SHARED: f64 = 0.25;

/// The limbs, and their bits in a set of them.
const LIMBS: [Limb; 4] = [Limb::Sole(0), Limb::Sole(1), Limb::Feet, Limb::Torso];
const SOLES: u8 = 0b0011;
const FEET: u8 = 0b0100;
const TORSO: u8 = 0b1000;

/// A flat boundary that the body must stay in front of.
#[derive(Clone, Copy, Debug)]
pub(super) struct LimbTouch {
    pub normal: Vector,
    /// How far in front the body is. Negative is an overlap.
    pub gap: f64,
    /// On the edge.
    pub point: Point,
}

/// The body's shape, and the rules by which its limbs meet edges.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limbs {
    pub shape: BodyShape,
    pub sensor_depth: f64,
    pub slope: Slope,
    flat_sole: bool,
}

impl Limbs {
    pub fn new(tuning: &Tuning) -> Self {
        Self {
            shape: BodyShape::round(tuning),
            sensor_depth: tuning.sensor_depth,
            slope: Slope::new(tuning),
            flat_sole: tuning.flat_sole,
        }
    }

    /// Whether the flat sole is over a corner by more than a graze.
    pub fn overhangs(&self, corner: Point, soles: Point) -> bool {
        (soles.x - corner.x).abs() < self.shape.radius - GRAZE
    }

    /// Orders floors, the least first: the nearest, then a solid one, then the one straight below.
    pub fn floor_rank(&self, touch: &LimbTouch, one_way: bool, soles: Point) -> f64 {
        let aside = (touch.point.x - soles.x).abs() / self.shape.radius;
        touch.gap / -touch.normal.y + GRAZE * (2.0 * f64::from(one_way) + aside)
    }

    /// Works out an edge's corners, and which limbs can meet it.
    pub fn prepare(&self, edge: &mut Edge) {
        edge.convex = [0, 1].map(|end| edge.sticks_out(end));
        edge.ledges = [0, 1].map(|end| self.ledge(edge, end));
        let is_floor = |normal| self.slope.is_walkable(normal);
        let is_open_ground = is_floor(edge.normal)
            && (0..2).all(|end| !edge.convex[end] || is_floor(edge.neighbours[end]));
        let [first, second] = edge.ledges.map(|it| u8::from(it != 0));
        edge.limbs = match edge.tangent_to {
            Some(Limb::Torso) => TORSO,
            Some(_) => FEET,
            None => first | (second << 1) | FEET | (u8::from(!is_open_ground) * TORSO),
        };
    }

    /// If ground ends in a drop at this end of the edge, which way the drop is: -1 or 1. Otherwise 0.
    fn ledge(&self, edge: &Edge, end: usize) -> i8 {
        let [before, after] = edge.corner(end);
        let is_ledge = self.flat_sole
            && !edge.seamless
            && self.slope.is_ledge(before, after)
            && edge.convex[end];
        match self.slope.is_walkable(before) {
            true => i8::from(is_ledge),
            false => -i8::from(is_ledge),
        }
    }

    /// Whether the sole, not the circle, meets the corner at this end.
    fn is_past_ledge(&self, edge: &Edge, end: usize, soles: Point) -> bool {
        let side = f64::from(edge.ledges[end]);
        side != 0.0 && side * (soles.x - edge.ends[end].x) >= 0.0
    }

    /// The least gap between a limb and an edge, and the end that it is measured to, if any.
    /// It is convex in `soles`, which [`Self::sweep`] relies on.
    fn measure(&self, limb: Limb, edge: &Edge, soles: Point) -> Option<(LimbTouch, Option<usize>)> {
        let ankle = self.shape.ankle(soles);
        let touch = |normal, gap, point| LimbTouch { normal, gap, point };
        let widest =
            |a: (LimbTouch, _), b: (LimbTouch, _)| if b.0.gap > a.0.gap + 1e-9 { b } else { a };
        Some(match limb {
            Limb::Feet => {
                let [a, b] = edge.ends;
                let share = (ankle - a).dot(&(b - a)) / (b - a).norm_squared();
                if (0.0..=1.0).contains(&share) {
                    let ahead = (ankle - a).dot(&edge.normal);
                    let normal = edge.normal * 1.0_f64.copysign(ahead);
                    (
                        touch(normal, ahead.abs() - self.shape.radius, a + (b - a) * share),
                        None,
                    )
                } else {
                    let end = usize::from(share > 1.0);
                    let away = ankle - edge.ends[end];
                    let gap = away.norm() - self.shape.radius;
                    (
                        touch(away.try_normalize(0.0)?, gap, edge.ends[end]),
                        Some(end),
                    )
                }
            }
            Limb::Sole(end) => {
                let end = usize::from(end);
                let (side, corner) = (f64::from(edge.ledges[end]), edge.ends[end]);
                let aside = side * (soles.x - corner.x) - self.shape.radius;
                widest(
                    (touch(UP, corner.y - soles.y, corner), Some(end)),
                    (touch(Vector::x() * side, aside, corner), Some(end)),
                )
            }
            Limb::Torso => {
                let point = edge.nearest(ankle);
                let towards = |normal: Vector| {
                    let (gap, end) = self.torso_gap(edge, soles, normal);
                    (touch(normal, gap, point), Some(end))
                };
                let face = |normal| (towards(normal).0, None);
                let faces = widest(face(edge.normal), face(-edge.normal));
                let axes = [-UP, Vector::x(), -Vector::x(), UP].into_iter();
                axes.map(towards).fold(faces, widest)
            }
        })
    }

    /// How far the torso is from an edge in one direction, and from which of its ends.
    fn torso_gap(&self, edge: &Edge, soles: Point, normal: Vector) -> (f64, usize) {
        let half = self.shape.half_torso();
        let middle = self.shape.ankle(soles) + UP * half.y;
        let end = usize::from(normal.dot(&(edge.ends[1] - edge.ends[0])) > 0.0);
        let gap = normal.dot(&(middle - edge.ends[end])) - normal.abs().dot(&half);
        (gap, end)
    }

    /// Which of [`LIMBS`] could come `within` a distance of an edge during a move, as bits.
    ///
    /// These quick tests spare nearly every edge the exact ones.
    #[inline(always)]
    fn near(&self, edge: &Edge, from: Point, by: Vector, within: f64) -> u8 {
        let (normal, ankle, radius) = (edge.normal, self.shape.ankle(from), self.shape.radius);
        let ahead = normal.dot(&(ankle - edge.ends[0]));
        let closing = normal.dot(&by);
        let is_behind = |end: usize| {
            let (next, first) = (edge.neighbours[end], ankle - edge.ends[end]);
            !edge.convex[end] || (next.dot(&first) < 0.0 && next.dot(&(first + by)) < 0.0)
        };
        if ahead < 0.0 && ahead + closing < 0.0 && is_behind(0) && is_behind(1) {
            return edge.limbs & SOLES;
        }
        let spare = if closing < 0.0 {
            ahead + closing
        } else {
            ahead
        } - within;
        // Past the normal of the next edge, it is that edge which the feet meet.
        let is_past = |end: usize, way: f64| {
            let (first, next) = (ankle - edge.ends[end], edge.neighbours[end]);
            let is_beyond =
                |it: Vector| way * it.perp(&first) > GRAZE && way * it.perp(&(first + by)) > GRAZE;
            ahead > 0.0 && is_beyond(normal) && (!edge.convex[end] || is_beyond(next))
        };
        let feet = spare <= radius && !is_past(0, -1.0) && !is_past(1, 1.0);
        let depth = if normal.y > 0.0 {
            normal.y * (self.shape.size.y - radius)
        } else {
            0.0
        };
        let torso = spare <= normal.x.abs() * radius + depth;
        edge.limbs & (SOLES | (u8::from(feet) * FEET) | (u8::from(torso) * TORSO))
    }

    /// Whether the torso stays more than `within` outside the box around an edge during a move.
    fn torso_misses(&self, edge: &Edge, from: Point, by: Vector, within: f64) -> bool {
        !edge.touches(self.shape.torso(from).swept(by).grown(within))
    }

    /// The boundary that a measured touch stands for, if this is the limb that should make that
    /// contact.
    fn boundary(
        &self,
        limb: Limb,
        edge: &Edge,
        soles: Point,
        (mut touch, end): (LimbTouch, Option<usize>),
    ) -> Option<LimbTouch> {
        match (limb, end) {
            (Limb::Sole(end), _) => {
                let end = usize::from(end);
                let is_low =
                    edge.ends[end].y >= self.shape.ankle(soles).y - self.shape.radius * SHARED;
                // The end of a level line has no side face, so a touch there is given to the line's
                // top.
                let is_tip = edge.normal == UP && edge.neighbours[end] == -UP;
                let is_own = touch.normal.dot(&edge.normal) > 0.0 || is_tip;
                return (is_low && is_own && self.is_past_ledge(edge, end, soles)).then_some(touch);
            }
            (_, None) if touch.normal.dot(&edge.normal) < 0.0 => return None,
            (_, None) => {}
            (Limb::Feet, Some(end)) if self.is_past_ledge(edge, end, soles) => return None,
            (Limb::Torso, Some(end)) if !edge.corner_faces(end, touch.normal) => {
                // Where the torso's corner meets this edge's corner, the next edge may see only a
                // graze and report nothing. So report the touch against this edge's face.
                let face = LimbTouch {
                    normal: edge.normal,
                    gap: self.torso_gap(edge, soles, edge.normal).0,
                    ..touch
                };
                touch = Some(face)
                    .filter(|face| touch.gap < 0.0 && face.gap > touch.gap - CORNER_TIE)?;
            }
            (_, Some(end)) if !edge.corner_faces(end, touch.normal) => return None,
            (_, Some(_)) => {}
        }
        match limb {
            Limb::Feet if touch.normal.y * self.shape.radius > 2.0 * GRAZE => return None,
            Limb::Torso if touch.normal.y < 0.0 => return None,
            // Put the touch at ankle height. A push at the top of the torso would tip a crate over.
            Limb::Torso => {
                touch.point =
                    edge.nearest(self.shape.ankle(soles) - touch.normal * self.shape.radius)
            }
            _ => {}
        }
        Some(touch)
    }

    /// The touch of each limb that is now `within` a distance of the edge.
    #[inline]
    pub fn touches(
        &self,
        edge: &Edge,
        soles: Point,
        within: f64,
    ) -> impl Iterator<Item = (Limb, LimbTouch)> {
        each(self.near(edge, soles, Vector::zeros(), within))
            .filter_map(move |limb| Some((limb, self.touch(limb, edge, soles, within)?)))
    }

    fn touch(&self, limb: Limb, edge: &Edge, soles: Point, within: f64) -> Option<LimbTouch> {
        if limb == Limb::Torso && self.torso_misses(edge, soles, Vector::zeros(), within) {
            return None;
        }
        let measured = (self.measure(limb, edge, soles)).filter(|it| it.0.gap <= within)?;
        (self.boundary(limb, edge, soles, measured)).filter(|touch| admits(edge, touch))
    }

    /// The boundary that each limb would cross if moved by `by`, with the gap measured at `from`.
    #[inline]
    pub fn sweeps(
        &self,
        edge: &Edge,
        from: Point,
        by: Vector,
    ) -> impl Iterator<Item = (Limb, LimbTouch)> {
        let near = each(self.near(edge, from, by, -GRAZE / 2.0));
        near.filter_map(move |limb| Some((limb, self.sweep(limb, edge, from, by)?)))
    }

    fn sweep(&self, limb: Limb, edge: &Edge, from: Point, by: Vector) -> Option<LimbTouch> {
        /// Newton's method needs two or three for a box, and a few more for a circle.
        const MOST_STEPS: usize = 12;
        if limb == Limb::Torso && self.torso_misses(edge, from, by, 0.0) {
            return None;
        }
        let mut share = 0.0;
        for _ in 0..MOST_STEPS {
            let soles = from + by * share;
            let measured = self.measure(limb, edge, soles)?;
            let closing = -measured.0.normal.dot(&by);
            if closing < 1e-9 {
                return None;
            }
            if measured.0.gap > -GRAZE * 0.99 {
                share += (measured.0.gap + GRAZE) / closing;
                if share > 1.0 {
                    return None;
                }
                continue;
            }
            let touch = self
                .boundary(limb, edge, soles, measured)?
                .seen_from(from - soles);
            return (touch.normal.dot(&by) < 0.0 && admits(edge, &touch)).then_some(touch);
        }
        None
    }
}

impl LimbTouch {
    /// A touch with level ground at `point`, with no gap.
    pub fn level(point: Point) -> Self {
        Self {
            normal: UP,
            gap: 0.0,
            point,
        }
    }

    /// The same boundary, for a body that has moved.
    pub fn seen_from(self, moved: Vector) -> Self {
        Self {
            gap: self.gap + self.normal.dot(&moved),
            ..self
        }
    }

    /// The share of a move that is free.
    pub fn fraction(&self, by: Vector) -> f64 {
        (self.gap / -self.normal.dot(&by)).clamp(0.0, 1.0)
    }
}

/// The limbs whose bits are set.
fn each(mut bits: u8) -> impl Iterator<Item = Limb> {
    std::iter::from_fn(move || {
        let limb = LIMBS.get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(*limb)
    })
}

/// A one-way platform counts only for a body that is above it.
pub(super) fn admits(edge: &Edge, touch: &LimbTouch) -> bool {
    !edge.one_way || (touch.normal.y < 0.0 && touch.gap >= -ONE_WAY_DEPTH)
}

/// Every touch of a limb with an edge that is `within` a distance of it.
pub(super) fn touches<'a>(
    limbs: &'a Limbs,
    edges: impl IntoIterator<Item = &'a Edge>,
    soles: Point,
    within: f64,
) -> impl Iterator<Item = (&'a Edge, LimbTouch)> {
    let touches = move |edge| {
        limbs
            .touches(edge, soles, within)
            .map(move |it| (edge, it.1))
    };
    edges.into_iter().flat_map(touches)
}

/// The first boundary that the body would cross, moved by `by`.
pub(super) fn cast<'a>(
    limbs: &Limbs,
    edges: impl IntoIterator<Item = &'a Edge>,
    from: Point,
    by: Vector,
) -> Option<(&'a Edge, LimbTouch)> {
    let swept = limbs.shape.bounds(from).swept(by);
    let mut first: Option<(&Edge, LimbTouch)> = None;
    for edge in edges.into_iter().filter(|edge| edge.touches(swept)) {
        for (_, touch) in limbs.sweeps(edge, from, by) {
            if first.is_none_or(|first| touch.fraction(by) < first.1.fraction(by)) {
                first = Some((edge, touch));
            }
        }
    }
    first
}
