//! Finds room for the body: out of rock and pieces, and on ground where the map names no start.

use super::cells::{Cells, profile};
use super::level_state::LevelState;
use super::piece_ref::PieceRef;
use super::pose::Pose;
use super::prepared::Filing;
use super::slab::Slab;
use crate::body::BodyShape;
use crate::controller::{Slope, TICK};
use crate::geometry::{Point, Rect, RectIndex, Vector, encloses};
use crate::map::{Level, Role, Shape, limits};
use crate::sorting;
use crate::tuning::Tuning;

/// A rigid body may be this deep in rock and stay where it is, in px. The engine lets it sink less.
const IN_ROCK: f64 = 0.5;

/// Any body may be this deep in a piece that gives way, in px. Contacts between bodies are softer.
const IN_PIECE: f64 = 2.0;

/// How far under a roof a floor is looked for, in tiles.
const ROOF_DEPTH: f64 = 128.0;

/// How far to the right of a roof or a wall a start inside is looked for, in px.
const SEARCH_WIDTH: f64 = 2048.0;

/// Ground that is no further than this under a start is what it stands on, in px.
const HOLE_DEPTH: f64 = 96.0;

/// A wall's top is at most this wide, in tiles.
const WALL_WIDTH: f64 = 2.0;

/// A wall rises at least this far from the floor beside it, in tiles.
const WALL_HEIGHT: f64 = 4.0;

/// What a touch does to the player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Harm {
    /// The health that it takes. With none it kills.
    pub damage: Option<u32>,
    /// The middle of what does it.
    pub from: Point,
}

impl Harm {
    pub fn worse(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let weight = |it: Option<Self>| it.map(|it| it.damage.unwrap_or(u32::MAX));
        if weight(second) > weight(first) {
            second
        } else {
            first
        }
    }
}

impl LevelState {
    /// Whether the body is clear of the map's sides, of rock and of the pieces.
    /// With `lenient`, it may have sunk in as far as it would by itself.
    fn fits(&self, shape: BodyShape, soles: Point, lenient: bool) -> bool {
        let (body, map) = (shape.bounds(soles), self.prepared.bounds);
        let firm = if shape.radius > 0.0 { IN_ROCK } else { 0.0 };
        let is_in_piece = |(piece, pose): (PieceRef, Pose)| {
            let depth = if piece.is_free() {
                f64::from(lenient) * IN_PIECE
            } else {
                firm
            };
            let solids = piece.shapes.iter().filter(|it| it.role == Role::Solid);
            let mut slabs = solids.flat_map(|it| profile(it, piece.placer(&pose)));
            slabs.any(|slab| reaches(&slab, shape, soles, depth))
        };
        let has_bodies = self.prepared.has.free_bodies;
        let bodies = has_bodies.then(|| self.awake_in(body).chain(self.waiting_in(body)));
        let mut pieces = (self.present(Filing::Blocking, body)).chain(bodies.into_iter().flatten());
        let is_over_an_edge = || {
            let mut walls = self.cells.side_walls().iter();
            body.max.x > map.min.x
                && body.min.x < map.max.x
                && !walls.any(|it| it.touches(body.grown(-IN_ROCK)))
        };
        let has_neighbours = !self.prepared.level.ways.neighbours.is_empty();
        let is_inside = body.min.x + firm >= map.min.x && body.max.x - firm <= map.max.x;
        (is_inside || (has_neighbours && is_over_an_edge()))
            && !self.cells.reaches(Role::Solid, shape, soles, firm)
            && !pieces.any(is_in_piece)
    }

    /// The worst of the hazards that reach further than `depth` into a body, or have just passed
    /// through it. Those that walkers carry and those that fly harm only the player. Those that move
    /// meet round feet on every backend.
    pub fn harm(
        &self,
        shape: BodyShape,
        soles: Point,
        depth: f64,
        is_player: bool,
    ) -> Option<Harm> {
        let (body, tick, mut worst) = (shape.bounds(soles), self.tick, None);
        let mut note = |slab: Slab| {
            let damage = Some(slab.material.damage).filter(|it| *it > 0);
            worst = Harm::worse(
                worst,
                Some(Harm {
                    damage,
                    from: slab.bounds().centre(),
                }),
            );
        };
        self.cells.visit(body, &[Role::Hazard], |slab| {
            if reaches(&slab, shape, soles, depth) {
                note(slab);
            }
        });
        let near =
            (self.prepared.has.media).then(|| self.media_in(body.grown(limits::SPEED * TICK)));
        let counts = |it: &PieceRef| {
            it.has(Role::Hazard) && (is_player || (it.gait().is_none() && !it.flies()))
        };
        for (piece, pose) in near.into_iter().flatten().filter(|it| counts(&it.0)) {
            let way = piece.travel([tick.saturating_sub(1), tick], soles);
            let is_fast = way.norm() > shape.size.min() / 2.0;
            let hits = |slab: &Slab| {
                reaches(slab, shape.rounded(), soles, depth)
                    || (is_fast && slab.sweep(body.grown(-depth), way).is_some())
            };
            if piece.extent(&pose).touches(body.swept(way)) {
                let hazards = piece.slabs(&pose).filter(|it| it.role == Role::Hazard);
                hazards.filter(hits).for_each(&mut note);
            }
        }
        worst
    }

    /// `soles` if the body fits there, or else the nearest place where the box around it does.
    pub fn nearest_free(&self, shape: BodyShape, soles: Point) -> Point {
        if self.fits(shape, soles, true) {
            return soles;
        }
        let (map, half) = (self.prepared.bounds, shape.size.x / 2.0);
        let x = soles.x.min(map.max.x - half).max(map.min.x + half);
        let start = Point::new(x, soles.y);
        let free =
            |at: Point| at.y <= map.max.y.max(soles.y) && self.fits(shape.squared(), at, false);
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

impl Cells {
    /// Whether any terrain with this role reaches further than `depth` into a body.
    pub fn reaches(&self, role: Role, shape: BodyShape, soles: Point, depth: f64) -> bool {
        let mut found = false;
        self.visit(shape.bounds(soles), &[role], |slab| {
            found |= reaches(&slab, shape, soles, depth);
        });
        found
    }
}

fn reaches(slab: &Slab, shape: BodyShape, soles: Point, depth: f64) -> bool {
    let mut torso = shape.torso(soles).grown(-depth);
    if shape.radius == 0.0 {
        return slab.overlaps(torso);
    }
    let ankle = shape.ankle(soles);
    torso.max.y = ankle.y;
    let corners = slab.corners();
    let mut edges = crate::geometry::edges(&corners, true);
    slab.overlaps(torso)
        || edges.any(|edge| {
            (crate::geometry::nearest(edge, ankle) - ankle).norm() < shape.radius - depth
        })
}

/// The leftmost, then lowest, ground with room for the body inside the map and no hazard. If that
/// is the level's roof or the top of its outer wall, it is the first such ground inside.
pub(crate) fn leftmost_ground(state: &LevelState, tuning: &Tuning) -> Point {
    let prepared = &state.prepared;
    let search = StartSearch {
        state,
        shape: BodyShape::square(tuning),
        slope: Slope::new(tuning),
        tile: prepared.level.tile_size().x / prepared.scale,
        hollow_ground: hollow_ground(&prepared.level),
    };
    let mut best: Option<Point> = None;
    for slab in state.cells.all() {
        let is_better = |at: &Point| best.is_none_or(|best| rank(*at) < rank(best));
        let mut spots = search.spots_on(slab).take_while(is_better);
        best = spots.find(|&at| search.is_safe(at)).or(best);
    }
    let corner = prepared.bounds.min + Vector::x() * tuning.body_width.max(search.tile) / 2.0;
    best.map_or(corner, |first| search.inside(first).unwrap_or(first))
}

/// Returns `soles`, or the nearest safe ground beside it if edits have removed the ground under it.
pub(super) fn beside_hole(state: &LevelState, tuning: &Tuning, soles: Point) -> Point {
    let shape = BodyShape::square(tuning);
    let ground = |cells: &Cells, x: f64| {
        let (under, mut top) = (
            Rect::new(x, soles.y - HOLE_DEPTH / 2.0, 0.0, HOLE_DEPTH * 1.5),
            None::<f64>,
        );
        cells.visit(under, &[Role::Solid, Role::OneWay], |slab| {
            let y = slab.top_at(x).y;
            top = top
                .into_iter()
                .chain((under.min.y..=under.max.y).contains(&y).then_some(y))
                .reduce(f64::min);
        });
        top.map(|y| Point::new(x, y))
    };
    if state.edits_digest == 0
        || ground(&state.prepared.cells, soles.x).is_none()
        || ground(&state.cells, soles.x).is_some()
    {
        return soles;
    }
    let (step, half) = (shape.size.x / 2.0, shape.size.x / 2.0);
    let steps = (1..=(SEARCH_WIDTH / step) as i32).flat_map(|it| [-it, it]);
    let is_safe = |at: &Point| {
        [-half, half]
            .iter()
            .all(|it| ground(&state.cells, at.x + it).is_some())
            && (state.nearest_free(shape, *at) - at).norm() < shape.size.x
            && state.harm(shape, *at, 0.0, true).is_none()
    };
    let spots = steps.filter_map(|it| ground(&state.cells, soles.x + f64::from(it) * step));
    spots.into_iter().find(is_safe).unwrap_or(soles)
}

/// Ground that is drawn as a polyline which comes back to its start, as Box2D's chains are, in map
/// pixels. A loop that has something in it, or is all that the map has, is a room and not ground.
fn hollow_ground(level: &Level) -> RectIndex<&[Point]> {
    let is_loop = |it: &&Shape| !it.is_closed() && it.points.first() == it.points.last();
    if !level.loose.iter().any(|it| is_loop(&it)) {
        return RectIndex::default();
    }
    let shapes = level.loose.iter().map(Shape::bounds);
    let all = shapes.chain((0..level.things.len()).map(|it| level.things.bounds(it)));
    let all: RectIndex<Rect> = all.map(|bounds| (bounds, bounds)).collect();
    let has_more = level.loose.len() + level.things.len() > 1;
    let is_ground = |line: &&Shape| {
        let holds = |other: &Rect| other.corners().iter().all(|at| encloses(&line.points, *at));
        let mut others = all
            .touching(line.bounds())
            .filter(|it| **it != line.bounds());
        has_more && !others.any(holds)
    };
    let loops = level.loose.iter().filter(is_loop).filter(is_ground);
    (loops.map(|line| (line.bounds(), &line.points[..]))).collect()
}

fn rank(at: Point) -> (f64, f64) {
    (at.x, -at.y)
}

/// Looks for ground to start on.
struct StartSearch<'a> {
    state: &'a LevelState,
    shape: BodyShape,
    slope: Slope,
    /// A tile's width, in px.
    tile: f64,
    hollow_ground: RectIndex<&'a [Point]>,
}

impl StartSearch<'_> {
    /// Places for the soles along a floor, a tile apart.
    fn spots_on(&self, slab: Slab) -> impl Iterator<Item = Point> {
        let is_floor = matches!(slab.role, Role::Solid | Role::OneWay)
            && self.slope.is_walkable(slab.top_normal());
        let edge = self.state.prepared.bounds.min.x;
        let left = slab.x[0].max(edge);
        let first = left + (slab.x[1] - left).min(self.tile) / 2.0;
        let first = is_floor.then_some(first.max(edge + self.shape.size.x / 2.0));
        std::iter::successors(first, |x| Some(x + self.tile))
            .take_while(move |&x| x <= slab.x[1])
            .map(move |x| Point::new(x, slab.top_under(self.shape.bounds(Point::new(x, 0.0))).y))
    }

    fn is_safe(&self, at: Point) -> bool {
        let prepared = &self.state.prepared;
        let middle = self.shape.bounds(at).centre() * prepared.scale;
        let mut loops = (self.hollow_ground).touching(Rect::new(middle.x, middle.y, 0.0, 0.0));
        prepared.bounds.contains(self.shape.bounds(at).min)
            && !loops.any(|line| encloses(line, middle))
            && self.state.fits(self.shape, at, true)
            && !self.state.cells.reaches(Role::Hazard, self.shape, at, 0.0)
    }

    /// Whether there is rock above a spot, no higher than `top`.
    fn is_covered(&self, at: Point, top: f64) -> bool {
        let height = (at.y - self.shape.size.y - top).max(0.0);
        let above = Rect::new(at.x - 1.0, top, 2.0, height);
        self.state.cells.holds(Role::Solid, above)
    }

    /// If `top` is outdoors, on the level's roof or outer wall, a starting place inside the level.
    fn inside(&self, top: Point) -> Option<Point> {
        let prepared = &self.state.prepared;
        let (sky, depth) = (top.y - prepared.bounds.min.y, ROOF_DEPTH * self.tile);
        if sky > depth || self.is_covered(top, prepared.bounds.min.y) {
            return None;
        }
        let area = Rect::new(top.x, top.y - sky, SEARCH_WIDTH, sky + depth);
        let mut spots = Vec::new();
        (self.state.cells).visit(area, &[Role::Solid, Role::OneWay], |slab| {
            let near = self.spots_on(slab).take_while(|at| at.x <= area.max.x);
            spots.extend(near.filter(|&at| self.is_safe(at)));
        });
        sorting::sort_by(&mut spots, |a, b| {
            a.x.total_cmp(&b.x).then(b.y.total_cmp(&a.y))
        });
        (self.under_roof(top, sky, &spots)).or_else(|| self.beside_wall(top, sky, &spots))
    }

    /// The first indoor spot, if `top` is on a roof: if the spots that are covered, and more than
    /// `sky` below `top`, number over half of the outdoor spots. `sky` is the distance from `top`
    /// to the top of the map, which is larger for a field with a cave under it.
    fn under_roof(&self, top: Point, sky: f64, spots: &[Point]) -> Option<Point> {
        let outdoors = spots
            .iter()
            .filter(|&&at| !self.is_covered(at, top.y - sky));
        let is_indoors =
            |at: &&Point| at.y - top.y > sky && self.is_covered(**at, top.y - self.tile);
        let mut indoors = spots.iter().filter(is_indoors);
        let is_roof = 2 * indoors.clone().count() > outdoors.count();
        indoors.next().copied().filter(|_| is_roof)
    }

    /// The floor beside `top`, if `top` is on a wall: one that is narrow, and taller than both
    /// `sky` and `WALL_HEIGHT`.
    fn beside_wall(&self, top: Point, sky: f64, spots: &[Point]) -> Option<Point> {
        let foot = spots.iter().find(|at| at.y - top.y > self.tile / 2.0)?;
        let height = foot.y - top.y;
        let base = Rect::new(top.x - 1.0, foot.y - self.tile / 2.0, 2.0, 1.0);
        let is_wall = foot.x - top.x < (WALL_WIDTH + 0.5) * self.tile
            && height >= sky.max(WALL_HEIGHT * self.tile)
            && self.state.cells.holds(Role::Solid, base);
        is_wall.then_some(*foot)
    }
}
