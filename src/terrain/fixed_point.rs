//! The whole-number coordinates in which shapes are merged, so that equal corners are exactly equal.

use rstar::AABB;

use crate::geometry::{Point, Rect, Vector};

/// Fixed-point units in a map pixel: 2⁸ × 5⁴, so that four decimals and 1/256 px are both exact.
pub(super) const UNITS: i64 = 160_000;

/// How far rounding to whole units, at a corner and then at a crossing, can move a point.
pub(super) const ROUNDING: f64 = 3.0;

/// A point in whole units.
pub(super) type FixedPoint = i_overlay::i_float::int::point::IntPoint<i64>;

/// An index into the merge's list of materials. Where two edges coincide the higher wins.
pub(super) type MaterialId = u32;

/// A corner, and the material of the edge that leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Corner {
    pub at: FixedPoint,
    pub material_id: MaterialId,
}

/// A closed chain of corners, with the inside on its right as seen on screen.
pub(super) type Ring = Vec<Corner>;

/// The chains of one shape, or of several that are joined. A crossed polygon has more than one.
pub(super) type Region = Vec<Ring>;

/// A directed edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct DirectedEdge {
    pub from: FixedPoint,
    pub to: FixedPoint,
    pub material_id: MaterialId,
}

pub(super) fn from_pixels(point: Point) -> FixedPoint {
    // The same as `round`, which on x86-64 is a call into the C library.
    let rounded = |value: f64| (value + 0.5_f64.next_down().copysign(value)) as i64;
    let units = |pixels: f64| rounded(pixels * UNITS as f64);
    FixedPoint::new(units(point.x), units(point.y))
}

pub(super) fn to_pixels(point: FixedPoint) -> Point {
    Point::new(point.x as f64 / UNITS as f64, point.y as f64 / UNITS as f64)
}

/// In fixed-point units, for a spatial index.
pub(super) fn floats(point: FixedPoint) -> [f64; 2] {
    [point.x as f64, point.y as f64]
}

/// A box, for a spatial index.
pub(super) fn envelope([min, max]: [FixedPoint; 2]) -> AABB<[f64; 2]> {
    AABB::from_corners(floats(min), floats(max))
}

/// The displacement from one point to another, in fixed-point units.
pub(super) fn between(from: FixedPoint, to: FixedPoint) -> Vector {
    Vector::new((to.x - from.x) as f64, (to.y - from.y) as f64)
}

/// Whether it is a whole number of pixels on both axes.
pub(super) fn is_whole(point: FixedPoint) -> bool {
    point.x % UNITS == 0 && point.y % UNITS == 0
}

/// Positive where the path through the three turns right on screen, and 0 where they are in line.
pub(super) fn turn(a: FixedPoint, b: FixedPoint, c: FixedPoint) -> i128 {
    (b - a).cross_product(c - b)
}

/// Whether the edge from `a` goes on through `b` to `c` with no change of direction or material.
pub(super) fn runs_on(a: Corner, b: Corner, c: FixedPoint) -> bool {
    a.material_id == b.material_id
        && turn(a.at, b.at, c) == 0
        && (b.at - a.at).dot_product(c - b.at) >= 0
}

pub(super) fn edges(ring: &[Corner]) -> impl Iterator<Item = DirectedEdge> + '_ {
    let next = ring.iter().skip(1).chain(ring.first());
    ring.iter().zip(next).map(|(from, to)| DirectedEdge {
        from: from.at,
        to: to.at,
        material_id: from.material_id,
    })
}

/// In square fixed-point units: positive for an island and negative for a hole.
pub(super) fn area(ring: &[Corner]) -> f64 {
    let fan = edges(ring).map(|edge| turn(ring[0].at, edge.from, edge.to));
    fan.sum::<i128>() as f64 / 2.0
}

/// The top left and bottom right of the box around some corners.
pub(super) fn bounds<'a>(corners: impl IntoIterator<Item = &'a Corner>) -> [FixedPoint; 2] {
    bounds_of(corners.into_iter().map(|corner| corner.at))
}

/// The same for points.
pub(super) fn bounds_of(points: impl Iterator<Item = FixedPoint>) -> [FixedPoint; 2] {
    let nothing = [
        FixedPoint::new(i64::MAX, i64::MAX),
        FixedPoint::new(i64::MIN, i64::MIN),
    ];
    points.fold(nothing, |[min, max], FixedPoint { x, y }| {
        [
            FixedPoint::new(min.x.min(x), min.y.min(y)),
            FixedPoint::new(max.x.max(x), max.y.max(y)),
        ]
    })
}

/// A box, grown by `margin` on every side.
pub(super) fn grown([min, max]: [FixedPoint; 2], margin: i64) -> [FixedPoint; 2] {
    [
        min + FixedPoint::new(-margin, -margin),
        max + FixedPoint::new(margin, margin),
    ]
}

pub(super) fn moved(ring: &[Corner], by: FixedPoint) -> Ring {
    let shift = |corner: &Corner| Corner {
        at: corner.at + by,
        ..*corner
    };
    ring.iter().map(shift).collect()
}

pub(super) fn moved_region(region: &[Ring], by: FixedPoint) -> Region {
    region.iter().map(|ring| moved(ring, by)).collect()
}

/// A rectangle's top left and bottom right.
pub(super) fn box_of(rect: Rect) -> [FixedPoint; 2] {
    [rect.min, rect.max].map(from_pixels)
}

/// Drops the corners of a ring at which nothing changes.
pub(super) fn drop_idle_corners(ring: &mut Ring) {
    let mut kept = 0;
    for i in 0..ring.len() {
        let (corner, next) = (ring[i], ring[(i + 1) % ring.len()].at);
        if kept == 0 || !runs_on(ring[kept - 1], corner, next) {
            ring[kept] = corner;
            kept += 1;
        }
    }
    ring.truncate(kept);
    if kept > 2 && runs_on(ring[kept - 1], ring[0], ring[1].at) {
        ring.remove(0);
    }
}
