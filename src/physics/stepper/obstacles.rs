//! What the stepper's box can meet: cells, the map's sides, movers, crates, and pieces that stand still.

use std::sync::Arc;

use super::crates::{Crate, Crates};
use super::hull::{self, Hull, Impact};
use crate::controller::{GRAZE, LANDING_GAP, ONE_WAY_DEPTH, TICK, UP};
use crate::geometry::{Point, Rect, RectIndex, Vector};
use crate::map::{Material, Role, limits};
use crate::physics::slab::{SLACK, Separation, Slab};
use crate::physics::{Cells, Filing, LevelState, PieceId, Pose};

const BLOCKING: [Role; 3] = [Role::Solid, Role::OneWay, Role::Ladder];

/// What a move goes through.
#[derive(Clone, Copy)]
pub(super) struct Passing {
    /// The one-way platforms underfoot.
    pub one_ways: bool,
    /// A moving piece whose one-ways were not under the box when the tick began.
    pub overtaking: Option<PieceId>,
    pub piece: Option<PieceId>,
    /// The player and the enemies, which only a crate meets.
    pub characters: bool,
}

impl Passing {
    pub const NOTHING: Self = Self {
        one_ways: false,
        overtaking: None,
        piece: None,
        characters: false,
    };

    pub fn through(piece: PieceId) -> Self {
        Self {
            piece: Some(piece),
            ..Self::NOTHING
        }
    }
}

/// Where a moving box is stopped.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub fraction: f64,
    pub normal: Vector,
    pub slab: Slab,
    /// The piece that the slab belongs to.
    pub piece: Option<PieceId>,
}

impl Meeting {
    fn new(piece: Option<PieceId>, impact: Impact) -> Self {
        Self {
            fraction: impact.fraction,
            normal: impact.side.normal,
            slab: impact.slab,
            piece,
        }
    }

    pub fn is_one_way(&self) -> bool {
        self.slab.role != Role::Solid
    }

    /// If a box that is moving along an axis has only grazed a corner, the step aside that clears it.
    pub fn way_round(&self, body: Rect, by: Vector) -> Option<Vector> {
        let (across, bounds) = (1 - by.iamax(), self.slab.bounds());
        let ways = [
            bounds.min[across] - body.max[across],
            bounds.max[across] - body.min[across],
        ];
        let is_overhead = across == 0 && self.normal.y > 0.0;
        let is_square = by[across] == 0.0 && (self.normal[across] == 0.0 || is_overhead);
        let way = ways
            .into_iter()
            .find(|way| is_square && way.abs() < GRAZE)?;
        Some(Vector::ith(across, way))
    }

    /// A point at which a box that has stopped here touches the slab.
    pub fn point(&self, hull: Hull) -> Point {
        if self.normal.y < 0.0 {
            return hull.foothold(&self.slab, self.normal);
        }
        let body = hull.rect;
        let (bounds, half) = (self.slab.bounds(), body.size() / 2.0);
        let way = self
            .normal
            .map(|it| if it == 0.0 { 0.0 } else { it.signum() });
        (body.centre() - half.component_mul(&way))
            .sup(&bounds.min)
            .inf(&bounds.max)
    }
}

#[derive(Clone)]
pub(in crate::physics) struct Obstacles {
    pub state: LevelState,
    /// The profiles of the seesaws, bridges and swings that are awake. The stepper has no joints,
    /// so they stand as it found them.
    frozen: Arc<RectIndex<(PieceId, Vec<Slab>)>>,
    frozen_ids: Vec<PieceId>,
    pub(super) crates: Arc<Crates>,
    /// The player and the enemies, each with the piece that it rides, while the crates move.
    pub(super) characters: Vec<(Hull, Option<PieceId>)>,
}

impl Obstacles {
    /// With no free body yet.
    pub fn new(state: &LevelState) -> Self {
        Self {
            state: state.clone(),
            frozen: Arc::default(),
            frozen_ids: Vec::new(),
            crates: Arc::default(),
            characters: Vec::new(),
        }
    }

    /// Takes in the bodies on joints that are awake, and stops them. A rope hangs straight, as a ladder.
    pub(super) fn freeze_jointed_bodies(&mut self) {
        let state = &mut self.state;
        let jointed = (state.roamers.awake.iter())
            .filter(|it| !it.is_walker && !state.piece(it.id).is_crate());
        let jointed: Vec<(PieceId, Pose)> = jointed
            .map(|it| match state.piece(it.id) {
                link if link.is_link() => (it.id, link.first_pose()),
                _ => (it.id, it.pose),
            })
            .collect();
        (jointed.iter())
            .for_each(|&(id, pose)| state.roamers.report(id, pose.at_rest(), true, false));
        if !jointed.iter().map(|it| &it.0).eq(&self.frozen_ids) {
            let profiles = jointed.iter().filter_map(|(id, pose)| {
                let slabs = state.piece(*id).solid_slabs(pose);
                Some((
                    slabs.iter().map(Slab::bounds).reduce(Rect::union)?,
                    (*id, slabs),
                ))
            });
            self.frozen = Arc::new(profiles.collect());
            self.frozen_ids = jointed.iter().map(|it| it.0).collect();
        }
    }

    pub(super) fn crate_of(&self, piece: PieceId) -> Option<&Crate> {
        self.crates.get(piece)
    }

    pub fn cells(&self) -> &Cells {
        &self.state.cells
    }

    /// How far a point of a piece went in the latest tick.
    pub fn last_move(&self, piece: PieceId, at: Point) -> Vector {
        let tick = self.state.tick;
        self.travel(piece, [tick.saturating_sub(1), tick], at)
    }

    /// How far it will go in the next.
    pub fn next_move(&self, piece: PieceId, at: Point) -> Vector {
        let tick = self.state.tick;
        self.travel(piece, [tick, tick + 1], at)
    }

    /// A crate is taken to go on as it has just gone.
    fn travel(&self, piece: PieceId, ticks: [u64; 2], at: Point) -> Vector {
        match self.crate_of(piece) {
            Some(it) => it.moved,
            None => self.state.piece(piece).travel(ticks, at),
        }
    }

    /// The slabs of the pieces that a hull could meet in an area. A crate meets another as a box.
    fn piece_slabs(&self, hull: Hull, area: Rect) -> std::vec::IntoIter<(PieceId, Slab)> {
        let (state, mut found) = (&self.state, Vec::new());
        if state.prepared.has.platforms {
            // A fast one counts even if it has gone past, since it may have run over the hull.
            let near = state.scheduled(Filing::Blocking, area);
            near.filter(|it| state.is_present(it.id.entity))
                .for_each(|piece| {
                    let slabs = piece.slabs(&state.pose(&piece));
                    found.extend(
                        slabs
                            .filter(|it| BLOCKING.contains(&it.role))
                            .map(|it| (piece.id, it)),
                    );
                });
        }
        if state.prepared.has.free_bodies {
            for (piece, slabs) in self.frozen.touching(area) {
                found.extend(slabs.iter().map(|slab| (*piece, *slab)));
            }
            for (piece, it) in self
                .crates
                .touching(area)
                .filter(|it| Some(it.0) != hull.piece)
            {
                found.extend(it.slabs(hull.piece.is_some()).map(|slab| (piece, slab)));
            }
        }
        found.into_iter()
    }

    /// Whether the ground ends in a drop at this end of the top of a slab of the terrain or a piece.
    fn is_ledge(&self, hull: Hull, piece: Option<PieceId>, slab: &Slab, end: usize) -> bool {
        let (Some((_, slope)), weld) = (hull.feet, self.cells().weld) else {
            return true;
        };
        !self.any_beside(hull, piece, slab, end, |other| {
            hull::fills_ledge(slab, end, other, slope, weld)
        })
    }

    /// Whether round feet have met a corner inside a run of one-ways. They can reach it only from
    /// below the next slab's top, so they are on their way through.
    fn is_on_seam(&self, hull: Hull, piece: Option<PieceId>, impact: &Impact) -> bool {
        let (slab, normal, weld) = (&impact.slab, impact.side.normal, self.cells().weld);
        let lean = normal.x - slab.top_normal().x;
        if hull.feet.is_none() || impact.is_on_ledge || lean.abs() <= SLACK {
            return false;
        }
        let end = usize::from(lean > 0.0);
        let (corner, out) = (slab.corners()[end], hull::outwards(end));
        self.any_beside(hull, piece, slab, end, |next| {
            (next.corners()[1 - end] - corner).norm() <= weld
                && out * (normal.x - next.top_normal().x) > SLACK
        })
    }

    /// Whether any slab of the same role and piece, at this end of a slab's top, passes the test.
    fn any_beside(
        &self,
        hull: Hull,
        piece: Option<PieceId>,
        slab: &Slab,
        end: usize,
        test: impl Fn(&Slab) -> bool,
    ) -> bool {
        let (corner, mut is_found) = (slab.corners()[end], false);
        let area = Rect::new(corner.x, corner.y, 0.0, 0.0).grown(self.cells().weld);
        let mut test = |other: Slab| is_found |= other.role == slab.role && test(&other);
        match piece {
            None => self.cells().visit(area, &[slab.role], test),
            Some(piece) => {
                (self.piece_slabs(hull, area).filter(|it| it.0 == piece)).for_each(|it| test(it.1))
            }
        }
        is_found
    }

    fn sweep(&self, hull: Hull, by: Vector, piece: Option<PieceId>, slab: &Slab) -> Option<Impact> {
        hull.sweep(slab, by, &|end| self.is_ledge(hull, piece, slab, end))
    }

    /// Visits the terrain, the map's sides and the pieces in an area.
    fn visit(&self, hull: Hull, area: Rect, mut visit: impl FnMut(Option<PieceId>, Slab)) {
        self.cells()
            .visit(area, &BLOCKING, |slab| visit(None, slab));
        let walls = self.cells().side_walls().iter().copied();
        for wall in walls.filter(|wall| wall.touches(area)) {
            let material = Material::SMOOTH;
            visit(
                None,
                Slab {
                    material,
                    ..Slab::block(wall)
                },
            );
        }
        (self.piece_slabs(hull, area)).for_each(|(piece, slab)| visit(Some(piece), slab));
    }

    /// The first thing in the way of a hull. Among equals, the solid one nearest its middle.
    pub(super) fn first(&self, hull: Hull, by: Vector, passing: Passing) -> Option<Meeting> {
        if by == Vector::zeros() {
            return None;
        }
        let middle = hull.rect.centre().x;
        let rank = |it: &Meeting| (it.is_one_way(), (it.slab.top_at(middle).x - middle).abs());
        // The loser of a tie is overlapped by the difference, which must count as rounding.
        let tie = SLACK / by.norm().max(1.0);
        let beats = |new: &Meeting, old: Option<Meeting>| {
            old.is_none_or(|old| match (new.fraction - old.fraction).abs() < tie {
                true => rank(new) < rank(&old),
                false => new.fraction < old.fraction,
            })
        };
        let offer = |first: &mut Option<Meeting>, piece, impact: Impact| {
            let meeting = Meeting::new(piece, impact);
            if beats(&meeting, *first) && self.stops(hull, piece, &impact, passing) {
                *first = Some(meeting);
            }
        };
        // Testing whether a corner is a ledge takes a search, so corners are left until last, when
        // an earlier hit has ruled most of them out.
        let (mut first, mut corners) = (None, Vec::new());
        let mut test = |piece: Option<PieceId>, slab: Slab| match hull.sweep(&slab, by, &|_| true) {
            _ if piece.is_some() && piece == passing.piece => {}
            Some(impact) if impact.is_on_ledge => corners.push((piece, slab, impact)),
            Some(impact) => offer(&mut first, piece, impact),
            None => {}
        };
        self.visit(hull, hull.rect.union(hull.rect.moved(by)), &mut test);
        if let Some(piece) = hull.piece.filter(|_| !passing.characters) {
            (self.characters_met(piece, hull, by)).for_each(|it| offer(&mut first, None, it));
        }
        for (piece, slab, at_soonest) in corners {
            if beats(&Meeting::new(piece, at_soonest), first)
                && let Some(impact) = self.sweep(hull, by, piece, &slab)
            {
                offer(&mut first, piece, impact);
            }
        }
        first
    }

    /// Where a crate, whose box is at `hull`, meets the player and the enemies. Each is swept the
    /// other way against its outline, so that both agree on where they touch.
    fn characters_met(
        &self,
        piece: PieceId,
        hull: Hull,
        by: Vector,
    ) -> impl Iterator<Item = Impact> {
        // Its rider goes along with it, and so does not hold it back.
        let others = (self.characters.iter()).filter(move |it| it.1 != Some(piece) || by.y != 0.0);
        let near = others.filter(move |it| it.0.rect.touches(hull.rect.union(hull.rect.moved(by))));
        near.filter_map(move |(character, _)| {
            let own = self.crate_of(piece)?;
            let seen = character.moved(own.bounds().min - hull.rect.min);
            let impacts = own
                .slabs(false)
                .filter_map(|it| self.sweep(seen, -by, Some(piece), &it));
            let impacts = impacts.filter(|it| !it.is_on_the_way_out());
            let first = impacts.min_by(|a, b| a.fraction.total_cmp(&b.fraction))?;
            let normal = Vector::ith(by.iamax(), -by[by.iamax()].signum());
            Some(Impact {
                side: Separation {
                    normal,
                    ..first.side
                },
                slab: Slab::block(character.rect),
                ..first
            })
        })
    }

    /// The first surface on a way from a point.
    pub(super) fn ray(&self, from: Point, by: Vector, passing: Passing) -> Option<Meeting> {
        self.first(
            Hull::plain(Rect::new(from.x, from.y, 0.0, 0.0)),
            by,
            passing,
        )
    }

    /// Whether what a hull has met stops it. A one-way stops only what was above it.
    fn stops(&self, hull: Hull, piece: Option<PieceId>, impact: &Impact, passing: Passing) -> bool {
        let Impact { side, slab, .. } = impact;
        if hull.is_character()
            && (piece.is_some() || impact.is_on_ledge)
            && impact.is_on_the_way_out()
        {
            return false;
        }
        let is_ladder = slab.role == Role::Ladder;
        let was_above = side.normal.y < 0.0 && side.gap >= -SLACK;
        let is_let_through = (passing.one_ways && (side.gap <= LANDING_GAP || is_ladder))
            || (piece.is_some() && piece == passing.overtaking);
        slab.role == Role::Solid
            || (was_above
                && !is_let_through
                && (!is_ladder || (hull.piece.is_none() && self.cells().ends_ladder(slab)))
                && !self.is_on_seam(hull, piece, impact))
    }

    /// The piece that is furthest into a hull, and the move along an axis that gets out of it.
    /// `before` is where the hull was when this tick began.
    pub(super) fn intruder(&self, before: Option<Hull>, hull: Hull) -> Option<(PieceId, Vector)> {
        let overruns = before
            .into_iter()
            .flat_map(|before| self.overruns(before, hull));
        let mut overlapped: Vec<PieceId> = (self.piece_slabs(hull, hull.rect))
            .filter(|(piece, slab)| self.sides_out_of(hull, Some(*piece), slab).is_some())
            .map(|it| it.0)
            .collect();
        overlapped.dedup();
        let overlaps =
            (overlapped.into_iter()).filter_map(|it| Some((it, self.way_out_of_piece(hull, it)?)));
        let deepest =
            |a: &(PieceId, Vector), b: &(PieceId, Vector)| a.1.norm().total_cmp(&b.1.norm());
        overruns
            .max_by(deepest)
            .or_else(|| overlaps.max_by(deepest))
    }

    /// The move along an axis out of whatever a hull is deepest in. A crate leaves it to the
    /// crates above it to get out of its way.
    pub(super) fn way_out(&self, hull: Hull) -> Option<Vector> {
        let mut ways = Vec::new();
        self.visit(hull, hull.rect, |piece, slab| {
            let is_crate = hull
                .piece
                .and(piece)
                .is_some_and(|it| self.crate_of(it).is_some());
            if !is_crate || slab.bounds().max.y.round() >= hull.rect.max.y.round() {
                ways.extend(self.way_out_of(hull, piece, &slab));
            }
        });
        ways.into_iter()
            .max_by(|a, b| a.norm().total_cmp(&b.norm()))
    }

    /// The sides through which a hull could get out of a slab, if that is solid and overlaps it.
    fn sides_out_of(
        &self,
        hull: Hull,
        piece: Option<PieceId>,
        slab: &Slab,
    ) -> Option<[Separation; 6]> {
        let sides = hull.ways_out(slab, &|end| self.is_ledge(hull, piece, slab, end));
        sides.filter(|_| slab.role == Role::Solid)
    }

    /// The shortest move along an axis out of a slab.
    fn way_out_of(&self, hull: Hull, piece: Option<PieceId>, slab: &Slab) -> Option<Vector> {
        let ways = self.sides_out_of(hull, piece, slab)?.into_iter();
        (ways.map(|side| along_an_axis(side.normal, side.gap)))
            .min_by(|a, b| a.norm().total_cmp(&b.norm()))
    }

    /// The shortest move along an axis out of the whole of a piece. The shortest way out of one of
    /// its slabs may lead into the next, and so right through the piece.
    fn way_out_of_piece(&self, hull: Hull, piece: PieceId) -> Option<Vector> {
        let slabs = self.piece_slabs(hull, hull.rect).filter(|it| it.0 == piece);
        let slabs: Vec<Slab> = slabs.map(|it| it.1).collect();
        let way_out = |way: Vector| {
            let mut far = 0.0;
            // Each turn leaves at least one slab behind.
            for _ in &slabs {
                let there = hull.moved(way * far);
                let depths = slabs.iter().filter_map(|slab| {
                    let sides = self.sides_out_of(there, Some(piece), slab)?.into_iter();
                    let ahead = sides.filter(|side| side.normal.dot(&way) > SLACK);
                    (ahead.map(|side| -side.gap / side.normal.dot(&way))).reduce(f64::min)
                });
                match depths.reduce(f64::max) {
                    Some(depth) => far += depth,
                    None => break,
                }
            }
            way * far
        };
        let ways = [UP, -Vector::x(), Vector::x(), -UP].map(way_out);
        (ways.into_iter()).min_by(|a, b| a.norm().total_cmp(&b.norm()))
    }

    /// The fast movers that have hit a hull, each with the move that puts the hull back in front of
    /// the side that hit it. The shortest way out could be through the mover's back, or the mover
    /// may have passed right through.
    fn overruns(&self, before: Hull, hull: Hull) -> impl Iterator<Item = (PieceId, Vector)> {
        /// No mover that goes less than this in a tick gets half way through a box, in px.
        const FAST: f64 = 8.0;
        let ridden = move |slab: &Slab, moved: Vector| {
            (slab.role == Role::Solid && moved.norm() > FAST).then(|| before.moved(moved))
        };
        (self.crossed(before, hull, ridden)).map(|(piece, _, way_back)| (piece, way_back))
    }

    /// A moving one-way whose top has gone up through the soles of a hull, and the way onto it.
    pub(super) fn risen(&self, before: Hull, hull: Hull) -> Option<(PieceId, Vector)> {
        // The box has moved across first, so it is not caught by a ledge that it has left.
        let ridden = |slab: &Slab, moved: Vector| {
            let by = Vector::new(hull.rect.min.x - before.rect.min.x, moved.y);
            (slab.role != Role::Solid && moved.y != 0.0).then(|| before.moved(by))
        };
        let mut crossed = self.crossed(before, hull, ridden);
        let (piece, _, way) =
            crossed.find(|(_, side, _)| side.normal.y < 0.0 && side.gap >= -ONE_WAY_DEPTH)?;
        Some((piece, way))
    }

    /// A moving one-way whose top has just sunk past the hull's soles. It must not catch the hull
    /// in this tick.
    pub(super) fn overtaking(&self, hull: Hull) -> Option<PieceId> {
        let mut near = self.piece_slabs(hull, hull.rect.grown(limits::SPEED * TICK));
        let found = near.find(|(piece, slab)| {
            slab.role != Role::Solid && {
                let (top, [_, _, left, right, ..]) = (hull.sides(slab)[0], slab.sides(hull.rect));
                let before = top.gap + top.normal.dot(&self.last_move(*piece, hull.rect.foot()));
                left.gap.max(right.gap) < hull.rect.size().x
                    && top.gap >= -SLACK
                    && before < -ONE_WAY_DEPTH
            }
        });
        Some(found?.0)
    }

    /// The sides of moving pieces that a hull has crossed since it was at `before`, each with its
    /// piece and the move back. `ridden(slab, moved)` gives where the hull would be had it moved
    /// with the slab, or `None` to ignore that slab.
    fn crossed(
        &self,
        before: Hull,
        hull: Hull,
        ridden: impl Fn(&Slab, Vector) -> Option<Hull>,
    ) -> impl Iterator<Item = (PieceId, Separation, Vector)> {
        let near = self.piece_slabs(hull, hull.rect.union(before.rect));
        // One crate has already pushed another out of its way.
        let near = near.filter(move |it| hull.piece.is_none() || self.crate_of(it.0).is_none());
        near.filter_map(move |(piece, slab)| {
            let moved = self.last_move(piece, before.rect.foot());
            let ridden = ridden(&slab, moved)?;
            let by = hull.rect.min - ridden.rect.min;
            // A piece that turns can leave `ridden` a little way in it, far behind its other side.
            let impact = self.sweep(ridden, by, Some(piece), &slab);
            let side = impact.filter(|it| !it.is_on_the_way_out())?.side;
            let gap = side.gap + side.normal.dot(&by);
            (gap < -SLACK).then(|| (piece, side, along_an_axis(side.normal, gap)))
        })
    }
}

/// The shortest move along an axis that closes a negative gap to a side.
fn along_an_axis(normal: Vector, gap: f64) -> Vector {
    let axis = normal.iamax();
    Vector::ith(axis, -gap / normal[axis])
}
