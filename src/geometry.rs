//! Points and rectangles in Tiled's map pixels, y down.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// A position in map pixels.
pub type Point = nalgebra::Point2<f64>;

/// A displacement in map pixels, or a velocity in map pixels a second.
pub type Vector = nalgebra::Vector2<f64>;

/// A rectangle whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Rect {
    /// The rectangle with this top left corner and size.
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self {
            min: Point::new(x, y),
            max: Point::new(x + width, y + height),
        }
    }

    /// The smallest rectangle that holds the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points
            .into_iter()
            .map(|point| Self {
                min: point,
                max: point,
            })
            .reduce(Self::union)
    }

    /// The width and height.
    pub fn size(self) -> Vector {
        self.max - self.min
    }

    /// The middle.
    pub fn centre(self) -> Point {
        nalgebra::center(&self.min, &self.max)
    }

    /// Whether the point is inside or on the border.
    pub fn contains(self, point: Point) -> bool {
        self.min <= point && point <= self.max
    }

    /// Whether the two overlap or touch.
    pub fn touches(self, other: Self) -> bool {
        self.min <= other.max && other.min <= self.max
    }

    /// How far the point is from the rectangle: 0 inside it.
    pub(crate) fn distance(self, point: Point) -> f64 {
        (point - point.sup(&self.min).inf(&self.max)).norm()
    }

    /// The middle of the bottom edge, where something this size would stand.
    pub(crate) fn foot(self) -> Point {
        Point::new(self.centre().x, self.max.y)
    }

    /// The corners from the top left, clockwise on screen.
    pub(crate) fn corners(self) -> [Point; 4] {
        [
            self.min,
            Point::new(self.max.x, self.min.y),
            self.max,
            Point::new(self.min.x, self.max.y),
        ]
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: self.min.inf(&other.min),
            max: self.max.sup(&other.max),
        }
    }

    /// The part of it that lies in `limits`, or the nearest piece of their border if none does.
    pub(crate) fn confined_to(self, limits: Self) -> Self {
        let confined = |corner: Point| corner.sup(&limits.min).inf(&limits.max);
        Self {
            min: confined(self.min),
            max: confined(self.max),
        }
    }

    /// Grown by `margin` on every side.
    pub(crate) fn grown(self, margin: f64) -> Self {
        Self {
            min: self.min - Vector::repeat(margin),
            max: self.max + Vector::repeat(margin),
        }
    }

    /// With every coordinate multiplied by `factor`.
    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self {
            min: self.min * factor,
            max: self.max * factor,
        }
    }

    /// All that it covers on its way, moved by `by`.
    pub(crate) fn swept(self, by: Vector) -> Self {
        let back = by.map(|it| if it < 0.0 { it } else { 0.0 });
        Self {
            min: self.min + back,
            max: self.max + (by - back),
        }
    }

    /// Whether the other lies wholly in it.
    pub(crate) fn holds(self, other: Self) -> bool {
        (0..2).all(|i| self.min[i] <= other.min[i] && other.max[i] <= self.max[i])
    }

    pub(crate) fn moved(self, by: Vector) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }
}

/// Items filed under rectangles, to find those near a place without looking at the rest.
#[derive(Clone)]
pub(crate) struct RectIndex<T>(RTree<GeomWithData<Rectangle<[f64; 2]>, T>>);

impl<T> RectIndex<T> {
    /// The items whose rectangles overlap or touch an area.
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = &T> {
        let area = AABB::from_corners(area.min.into(), area.max.into());
        let found = self.0.locate_in_envelope_intersecting(&area);
        found.map(|item| &item.data)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|item| &item.data)
    }

    pub fn is_empty(&self) -> bool {
        self.0.size() == 0
    }
}

impl<T: Copy + PartialEq> RectIndex<T> {
    pub fn insert(&mut self, rect: Rect, item: T) {
        self.0.insert(filed(rect, item));
    }

    pub fn remove(&mut self, rect: Rect, item: T) {
        self.0.remove(&filed(rect, item));
    }
}

fn filed<T>(rect: Rect, item: T) -> GeomWithData<Rectangle<[f64; 2]>, T> {
    GeomWithData::new(
        Rectangle::from_corners(rect.min.into(), rect.max.into()),
        item,
    )
}

impl<T> FromIterator<(Rect, T)> for RectIndex<T> {
    fn from_iter<I: IntoIterator<Item = (Rect, T)>>(items: I) -> Self {
        let items = items.into_iter().map(|(rect, item)| filed(rect, item));
        Self(RTree::bulk_load(items.collect()))
    }
}

impl<T> Default for RectIndex<T> {
    fn default() -> Self {
        Self(RTree::new())
    }
}

/// The edges of a chain of points, with the closing edge if it is `closed`.
pub(crate) fn edges(points: &[Point], closed: bool) -> impl Iterator<Item = [Point; 2]> + '_ {
    let count = points.len().saturating_sub(usize::from(!closed));
    (0..count).map(|i| [points[i], points[(i + 1) % points.len()]])
}

/// Twice a polygon's area. It is positive if the corners run clockwise on screen.
pub(crate) fn twice_area(polygon: &[Point]) -> f64 {
    let triangle = |[a, b]: [Point; 2]| (a - polygon[0]).perp(&(b - a));
    edges(polygon, true).map(triangle).sum()
}

/// The middle of a polygon's area, if it has any.
pub(crate) fn centroid(polygon: &[Point]) -> Option<Point> {
    let first = *polygon.first()?;
    let (mut area, mut moment) = (0.0, Vector::zeros());
    for [a, b] in edges(polygon, true).map(|edge| edge.map(|end| end - first)) {
        area += a.perp(&b);
        moment += (a + b) * a.perp(&b);
    }
    (area.abs() > 1e-9).then(|| first + moment / (3.0 * area))
}

/// The part of a polygon that lies in a convex one, whose corners run clockwise on screen.
pub(crate) fn clip_polygon(polygon: &[Point], convex: &[Point]) -> Vec<Point> {
    edges(convex, true).fold(polygon.to_vec(), |polygon, line| right_of(&polygon, line))
}

/// The part of a polygon that lies on the right of a line through two points, as seen on screen.
pub(crate) fn right_of(polygon: &[Point], [from, to]: [Point; 2]) -> Vec<Point> {
    let mut kept = Vec::new();
    for [a, b] in edges(polygon, true) {
        let [depth, next] = [a, b].map(|end| (to - from).perp(&(end - from)));
        kept.extend((depth >= 0.0).then_some(a));
        kept.extend((depth * next < 0.0).then(|| a.lerp(&b, depth / (depth - next))));
    }
    kept
}

/// The point of an edge that is nearest to another.
pub(crate) fn nearest([a, b]: [Point; 2], to: Point) -> Point {
    let length = (b - a).norm_squared().max(f64::MIN_POSITIVE);
    a + (b - a) * ((to - a).dot(&(b - a)) / length).clamp(0.0, 1.0)
}

/// Whether a polygon, filled even-odd, holds the point.
pub(crate) fn encloses(polygon: &[Point], point: Point) -> bool {
    let crosses = |[a, b]: &[Point; 2]| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(polygon, true).filter(crosses).count() % 2 == 1
}

/// The part of an edge that lies inside a rectangle or on its border.
pub(crate) fn clip_edge([a, b]: [Point; 2], rect: Rect) -> Option<[Point; 2]> {
    let along = b - a;
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        if along[axis] == 0.0 {
            if a[axis] < rect.min[axis] || a[axis] > rect.max[axis] {
                return None;
            }
        } else {
            let near = (rect.min[axis] - a[axis]) / along[axis];
            let far = (rect.max[axis] - a[axis]) / along[axis];
            enter = enter.max(near.min(far));
            leave = leave.min(near.max(far));
        }
    }
    (enter <= leave).then(|| [a + along * enter, a + along * leave])
}

/// An edge's y at the two sides of a stretch.
pub(crate) fn heights([a, b]: [Point; 2], sides: [f64; 2]) -> [f64; 2] {
    sides.map(|x| height([a.x, b.x], [a.y, b.y], x))
}

/// The y at `at` of the line through two points, given as their two x and their two y.
pub(crate) fn height(x: [f64; 2], y: [f64; 2], at: f64) -> f64 {
    if y[0] == y[1] || at == x[1] {
        return y[1];
    }
    y[0] + (y[1] - y[0]) * (at - x[0]) / (x[1] - x[0])
}
