//! Height profiles: a shape cut into upright slabs, each with a straight top and bottom.

use crate::controller::UP;
use crate::geometry::{Point, Rect, Vector, height, heights};
use crate::map::{Material, Role, Shape};
use crate::terrain::{Trapezoid, trapezoids};

/// Overlaps under this are rounding, not contact, in px.
pub(super) const SLACK: f64 = 1e-6;

/// The budget for `cut_through`, in cuts of an edge per corner of the polygon. Typical ground needs
/// two, a top and a bottom. A tall, jagged wall needs as many as it has corners.
const CUTS_PER_CORNER: usize = 16;

/// Extra cuts on top of that budget, enough for any small polygon.
const SPARE_CUTS: usize = 8192;

/// One stretch of a height profile. A full cell is one slab.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slab {
    pub role: Role,
    pub material: Material,
    /// Its left and right sides.
    pub x: [f64; 2],
    /// The top's y at each side.
    pub top: [f64; 2],
    pub bottom: [f64; 2],
}

/// A direction in which a box and a slab may be apart.
#[derive(Clone, Copy)]
pub(super) struct Separation {
    /// From the slab towards the box.
    pub normal: Vector,
    /// Negative where they overlap in this direction.
    pub gap: f64,
}

impl Slab {
    pub fn block(rect: Rect) -> Self {
        Self {
            role: Role::Solid,
            material: Material::default(),
            x: [rect.min.x, rect.max.x],
            top: [rect.min.y; 2],
            bottom: [rect.max.y; 2],
        }
    }

    /// Cuts a shape into slabs. An open line gives slabs of no thickness.
    pub fn cut(shape: &Shape) -> Vec<Self> {
        let rightwards = |[a, b]: [Point; 2]| if a.x <= b.x { [a, b] } else { [b, a] };
        let edges = shape.edges().map(rightwards);
        if !shape.is_closed() {
            let line = |[a, b]: [Point; 2]| match a.x == b.x {
                true => Self::of(shape, [a.x; 2], [a.y.min(b.y); 2], [a.y.max(b.y); 2]),
                false => Self::of(shape, [a.x, b.x], [a.y, b.y], [a.y, b.y]),
            };
            return edges.map(line).collect();
        }
        Self::cut_through(shape, edges.collect()).unwrap_or_else(|| {
            let slab = |trapezoid: Trapezoid| {
                let [top, bottom] = trapezoid.top_and_bottom();
                Self::of(shape, trapezoid.x, top, bottom)
            };
            trapezoids(&shape.points).into_iter().map(slab).collect()
        })
    }

    fn of(shape: &Shape, x: [f64; 2], top: [f64; 2], bottom: [f64; 2]) -> Self {
        Self {
            role: shape.role,
            material: shape.material,
            x,
            top,
            bottom,
        }
    }

    /// Cuts through the whole polygon at each corner, unless that takes too many cuts. It moves no
    /// corner, and the hashes in recordings depend on exactly these slabs.
    fn cut_through(shape: &Shape, mut edges: Vec<[Point; 2]>) -> Option<Vec<Self>> {
        let mut allowance = CUTS_PER_CORNER * shape.points.len() + SPARE_CUTS;
        let mut cuts: Vec<f64> = shape.points.iter().map(|point| point.x).collect();
        cuts.sort_by(|a, b| b.total_cmp(a));
        cuts.dedup();
        let rank = |at: Point| cuts.partition_point(|&x| x > at.x);
        let at_corners = edges.iter().map(|&[a, b]| (rank(a) - rank(b)) as u64);
        if at_corners.sum::<u64>() > allowance as u64 {
            return None;
        }
        edges.sort_by(|a, b| b[0].x.total_cmp(&a[0].x));
        let (mut slabs, mut spanning) = (Vec::new(), Vec::new());
        while let (Some(left), Some(&right)) = (cuts.pop(), cuts.last()) {
            while let Some(edge) = edges.pop_if(|edge| edge[0].x <= left) {
                spanning.push(edge);
            }
            spanning.retain(|edge| edge[1].x > left);
            // A polygon that crosses itself takes more cuts than its corners foretell.
            allowance = allowance.checked_sub(spanning.len())?;
            let lines = spanning.iter().map(|&edge| heights(edge, [left, right]));
            let mut lines: Vec<[f64; 2]> = lines.collect();
            lines.sort_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
            if let Some(x) = lines
                .windows(2)
                .find_map(|pair| crossing([left, right], pair[0], pair[1]))
            {
                cuts.extend([x, left]);
                continue;
            }
            let pairs = lines.chunks_exact(2);
            slabs.extend(pairs.map(|pair| Self::of(shape, [left, right], pair[0], pair[1])));
        }
        Some(slabs)
    }

    pub fn moved(&self, by: Vector) -> Self {
        Self {
            x: self.x.map(|x| x + by.x),
            top: self.top.map(|y| y + by.y),
            bottom: self.bottom.map(|y| y + by.y),
            ..*self
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect {
            min: Point::new(self.x[0], self.top[0].min(self.top[1])),
            max: Point::new(self.x[1], self.bottom[0].max(self.bottom[1])),
        }
    }

    /// Clockwise on screen, from the top left.
    pub fn corners(&self) -> [Point; 4] {
        let corners = [
            (0, self.top),
            (1, self.top),
            (1, self.bottom),
            (0, self.bottom),
        ];
        corners.map(|(side, y)| Point::new(self.x[side], y[side]))
    }

    /// The point of the top that is nearest to `x` horizontally.
    pub fn top_at(&self, x: f64) -> Point {
        let x = x.clamp(self.x[0], self.x[1]);
        Point::new(x, height(self.x, self.top, x))
    }

    pub fn bottom_at(&self, x: f64) -> Point {
        let x = x.clamp(self.x[0], self.x[1]);
        Point::new(x, height(self.x, self.bottom, x))
    }

    /// The highest point of the top under a box.
    pub fn top_under(&self, rect: Rect) -> Point {
        self.top_at(match self.top {
            [left, right] if left < right => rect.min.x,
            [left, right] if left > right => rect.max.x,
            _ => rect.centre().x,
        })
    }

    pub fn top_normal(&self) -> Vector {
        self.upward_normal(self.top)
    }

    fn upward_normal(&self, [left, right]: [f64; 2]) -> Vector {
        if left == right {
            return UP;
        }
        Vector::new(right - left, self.x[0] - self.x[1]).normalize()
    }

    /// How far a box is from each side, tops first. They overlap if every gap is negative.
    pub(super) fn sides(&self, rect: Rect) -> [Separation; 6] {
        let bounds = self.bounds();
        let side = |normal, gap| Separation { normal, gap };
        let face = |normal: Vector, y: f64| {
            let nearest = |axis: usize| match normal[axis] > 0.0 {
                true => rect.min[axis],
                false => rect.max[axis],
            };
            let corner = Point::new(nearest(0), nearest(1));
            side(normal, normal.dot(&(corner - Point::new(self.x[0], y))))
        };
        [
            face(self.top_normal(), self.top[0]),
            side(UP, bounds.min.y - rect.max.y),
            side(-Vector::x(), bounds.min.x - rect.max.x),
            side(Vector::x(), rect.min.x - bounds.max.x),
            side(-UP, rect.min.y - bounds.max.y),
            face(-self.upward_normal(self.bottom), self.bottom[0]),
        ]
    }

    pub fn overlaps(&self, rect: Rect) -> bool {
        self.sides(rect).iter().all(|side| side.gap < -SLACK)
    }

    /// When and on which side a moving box meets the slab, as a share of the move.
    pub(super) fn sweep(&self, rect: Rect, by: Vector) -> Option<(f64, Separation)> {
        first_crossing(self.sides(rect), by)
    }
}

/// A swept separating-axis test: the fraction of the move at which the box first overlaps on every
/// side, and the side that it crosses last.
pub(super) fn first_crossing(sides: [Separation; 6], by: Vector) -> Option<(f64, Separation)> {
    let (mut entry, mut leave): (Option<(f64, Separation)>, f64) = (None, f64::INFINITY);
    for side in sides {
        let closing = -side.normal.dot(&by);
        if closing > SLACK {
            let time = side.gap / closing;
            // On a tie the earlier side wins, so a slope's foot is a slope and not a wall.
            if entry.is_none_or(|(latest, _)| (time - latest) * closing > SLACK) {
                entry = Some((time, side));
            }
        } else if side.gap >= -SLACK {
            return None;
        } else if closing < 0.0 {
            leave = leave.min((side.gap + SLACK) / closing);
        }
    }
    // A move that ends exactly at a side meets it, whatever the rounding.
    let (time, side) = entry.filter(|(time, _)| *time <= 1.0 + 1e-9 && *time < leave)?;
    Some((time.clamp(0.0, 1.0), side))
}

/// Where two lines cross, if that is well inside the stretch, as in a crossed polygon.
fn crossing([left, right]: [f64; 2], upper: [f64; 2], lower: [f64; 2]) -> Option<f64> {
    const MARGIN: f64 = 0.01;
    let (start, end) = (lower[0] - upper[0], lower[1] - upper[1]);
    let x = left + (right - left) * start / (start - end);
    (x > left + MARGIN && x < right - MARGIN).then_some(x)
}
