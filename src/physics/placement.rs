//! Finds room for the body: out of rock, and on ground where the map names no start.

use super::slab::Slab;
use super::{Kind, Scenery, Slope};
use crate::geometry::{Point, Rect, Vector};
use crate::map::Role;
use crate::tuning::Tuning;

/// The room that a body needs, as rectangles measured from its soles.
pub(crate) struct BodyOutline(Vec<Rect>);

impl BodyOutline {
    /// The stepper's box.
    pub fn square(tuning: &Tuning) -> Self {
        Self(vec![tuning.body_at(Point::origin())])
    }

    /// Rectangles just inside the engine's torso and round feet.
    pub fn round(tuning: &Tuning) -> Self {
        /// More than the engine lets a body sink, in px.
        const MARGIN: f64 = 0.5;
        let body = tuning.body_at(Point::origin());
        let radius = body.max.x;
        // Points of the feet's circle, as shares of its radius across and down from its centre.
        let corners = [(1.0, 0.0), (0.8, 0.6), (0.6, 0.8), (0.28, 0.96)];
        let inside = |(across, down): (f64, f64)| Rect {
            min: Point::new(-across * radius, body.min.y),
            max: Point::new(across * radius, (down - 1.0) * radius),
        };
        Self(corners.map(|corner| inside(corner).grown(-MARGIN)).to_vec())
    }

    /// Whether the body is clear of the map's sides, of rock, and of the movers at this tick.
    fn fits(&self, scenery: &Scenery, soles: Point, tick: u64) -> bool {
        let (own, map) = (self.0[0].moved(soles.coords), scenery.bounds);
        let is_taken =
            |rect: Rect| scenery.cells.holds(Role::Solid, rect) || holds_mover(scenery, rect, tick);
        own.min.x >= map.min.x
            && own.max.x <= map.max.x
            && !self.0.iter().any(|rect| is_taken(rect.moved(soles.coords)))
    }

    /// `soles` if the body fits there, or else the nearest place where the whole box does.
    pub fn nearest_free(
        &self,
        scenery: &Scenery,
        tuning: &Tuning,
        soles: Point,
        tick: u64,
    ) -> Point {
        if self.fits(scenery, soles, tick) {
            return soles;
        }
        let (map, half) = (scenery.bounds, tuning.body_width / 2.0);
        let x = soles.x.min(map.max.x - half).max(map.min.x + half);
        let start = Point::new(x, soles.y);
        let square = Self::square(tuning);
        let free = |at: Point| at.y <= map.max.y.max(soles.y) && square.fits(scenery, at, tick);
        if free(start) {
            return start;
        }
        // Up comes first and is favoured, since a spawn on a slope means "standing here".
        let ways = [
            (0., -2.),
            (1., 0.),
            (-1., 0.),
            (0., 1.),
            (0.7, -0.7),
            (-0.7, -0.7),
            (0.7, 0.7),
            (-0.7, 0.7),
        ];
        let (mut blocked, mut distance) = (0.0, 1.0);
        // The map's top is open, so the way up ends the search.
        while distance < start.y - map.min.y + map.size().y {
            let mut ways = ways.into_iter().map(|(x, y)| Vector::new(x, y));
            if let Some(way) = ways.find(|way| free(start + way * distance)) {
                for _ in 0..32 {
                    let middle = (blocked + distance) / 2.0;
                    match free(start + way * middle) {
                        true => distance = middle,
                        false => blocked = middle,
                    }
                }
                return start + way * distance;
            }
            blocked = distance;
            distance += (distance / 16.0).max(1.0);
        }
        start
    }
}

fn holds_mover(scenery: &Scenery, rect: Rect, tick: u64) -> bool {
    scenery.parts.iter().any(|part| {
        let Kind::Mover(route) = &part.kind else {
            return false;
        };
        let rect = rect.moved(-route.shift(tick));
        let mut slabs = part.shapes.iter().flat_map(Slab::cut);
        part.rest.touches(rect) && slabs.any(|slab| slab.overlaps(rect))
    })
}

/// The leftmost, then lowest, ground with room for the body inside the map and no hazard.
pub(crate) fn leftmost_ground(scenery: &Scenery, tuning: &Tuning) -> Point {
    let (square, slope) = (BodyOutline::square(tuning), Slope::new(tuning));
    let (map, half) = (scenery.bounds, tuning.body_width / 2.0);
    let tile = scenery.level.tile_size().x / scenery.scale;
    let rank = |at: Point| (at.x, -at.y);
    let mut best: Option<Point> = None;
    let floors = scenery.cells.all().filter(|slab| {
        matches!(slab.role, Role::Solid | Role::OneWay) && slope.is_walkable(slab.top_normal())
    });
    for slab in floors {
        let left = slab.x[0].max(map.min.x);
        let mut x = (left + (slab.x[1] - left).min(tile) / 2.0).max(map.min.x + half);
        while x <= slab.x[1] {
            let body = tuning.body_at(Point::new(x, 0.0));
            let at = Point::new(x, slab.top_under(body).y);
            if best.is_some_and(|best| rank(best) <= rank(at)) {
                break;
            }
            let body = tuning.body_at(at);
            if map.contains(body.min)
                && square.fits(scenery, at, 0)
                && !scenery.cells.holds(Role::Hazard, body)
            {
                best = Some(at);
            }
            x += tile;
        }
    }
    best.unwrap_or(map.min + Vector::x() * half.max(tile / 2.0))
}
