//! How a box moves among the obstacles: in x, then in y.

use super::box_body::BoxBody;
use super::hull::Hull;
use super::obstacles::{Meeting, Obstacles, Passing};
use crate::controller::{CRUSH_DEPTH, GRAZE, LANDING_GAP, LEAVING_SPEED, OFF_GRID, TICK, UP};
use crate::controller::{Ground, Motion, along, glance, may_duck, nearer_zero};
use crate::geometry::{Point, Vector};
use crate::physics::slab::SLACK;

/// How many changes of slope one move follows. A curve has a few in a tick's travel.
pub(super) const MOST_TURNS: usize = 8;

impl BoxBody {
    pub fn place(&mut self, around: &Obstacles, soles: Point, velocity: Vector) {
        self.motion = Motion::new(soles, velocity);
        if self.has_round_feet() {
            self.get_clear(around);
        }
        self.yield_to_pieces(around, None);
        (self.motion.crushed, self.motion.knocked) = (false, None);
        self.probe(around, 0.0, Passing::NOTHING);
    }

    /// Moves the box out of all overlaps, if `MOST_TURNS` moves are enough. A body taken over from
    /// the engine may have sunk in a little, or be in a gap that its box does not fit.
    pub(super) fn get_clear(&mut self, around: &Obstacles) {
        let mut soles = self.motion.position;
        for _ in 0..MOST_TURNS {
            match around.way_out(self.hull_at(soles)) {
                Some(way) => soles += way,
                None => return self.motion.position = soles,
            }
        }
    }

    /// Casts the box. Returns a small sideways step that clears a grazed corner, if one is needed,
    /// and the first obstacle after that step.
    fn meet(
        &self,
        around: &Obstacles,
        body: Hull,
        by: Vector,
        passing: Passing,
    ) -> (Vector, Option<Meeting>) {
        let first = |body, by| around.first(body, by, passing);
        let meeting = first(body, by);
        match meeting.and_then(|it| it.way_round(body.rect, by)) {
            Some(aside) if first(body, aside).is_none_or(|it| it.fraction > 1.0 - SLACK) => {
                let next = first(body.moved(aside), by);
                // If the step aside meets something at the same distance, this is a wall of several
                // cells and not a corner, so stay in line.
                let is_same = next
                    .zip(meeting)
                    .is_some_and(|(a, b)| (a.fraction, a.normal) == (b.fraction, b.normal));
                (if is_same { Vector::zeros() } else { aside }, next)
            }
            _ => (Vector::zeros(), meeting),
        }
    }

    /// Moves as far as is free, and says what was in the way.
    fn clip(&mut self, around: &Obstacles, by: Vector, passing: Passing) -> Option<Meeting> {
        let (aside, meeting) = self.meet(around, self.hull(), by, passing);
        self.motion.position += aside + by * meeting.map_or(1.0, |meeting| meeting.fraction);
        // Rounding must not show: a box on a flat top is exactly on it.
        if let Some(meeting) = meeting.filter(|meeting| meeting.normal == UP) {
            let top = meeting.slab.bounds().min.y;
            if (top - self.motion.position.y).abs() < SLACK {
                self.motion.position.y = top;
            }
        }
        meeting
    }

    /// Goes with the mover underfoot, and says how far that was.
    pub(super) fn ride(&mut self, around: &Obstacles, walking: bool) -> Vector {
        let Some((mover, ground)) = self.riding.zip(self.motion.ground).filter(|_| walking) else {
            return Vector::zeros();
        };
        let by = around.last_move(mover, ground.point);
        self.shove(around, by, Passing::through(mover));
        by
    }

    pub(super) fn shove(&mut self, around: &Obstacles, by: Vector, passing: Passing) {
        let lip = if self.tuning.step_up {
            self.tuning.step_height + 0.01
        } else {
            0.0
        };
        self.walk(around, UP, by.x, lip, passing);
        self.clip(around, Vector::new(0.0, by.y), passing);
    }

    /// Goes onto a moving one-way that was under the soles when they were at `before`, and is now above them.
    pub(super) fn rise_with_one_ways(&mut self, around: &Obstacles, before: Point) {
        if let Some((piece, way)) = around.risen(self.hull_at(before), self.hull()) {
            self.shove(around, way, Passing::through(piece));
            self.motion.velocity.y = 0.0;
        }
    }

    /// Steps out of any mover that has run into the box, or through it, since it was at `before`.
    /// With no room for that, it is crushed.
    pub(super) fn yield_to_pieces(&mut self, around: &Obstacles, before: Option<Point>) {
        let before = before.map(|soles| self.hull_at(soles));
        for _ in 0..MOST_TURNS {
            let Some((piece, way_out)) = around.intruder(before, self.hull()) else {
                return;
            };
            self.shove(around, way_out, Passing::through(piece));
            // A player who is pushed no faster than they run can stop as they would from a run.
            let speed = around.last_move(piece, self.hull().rect.centre()).x / TICK;
            if speed * way_out.x > 0.0 && speed.abs() > self.tuning.run_speed {
                self.motion.knocked = Some(Vector::x() * speed);
            }
        }
        let left = around.intruder(before, self.hull());
        self.motion.crushed = left.is_some_and(|(_, way_out)| way_out.norm() > CRUSH_DEPTH);
    }

    /// `shoved` is how far a mover has already taken the box in this tick, and `ground` is what
    /// it walks on. A plain box sets off level, and round feet along that ground.
    pub(super) fn move_x(
        &mut self,
        around: &Obstacles,
        shoved: f64,
        ground: Option<Ground>,
        passing: Passing,
    ) {
        let conveyor = ground.map_or(0.0, |it| it.conveyed().x);
        let own = self.motion.velocity.x * TICK;
        let dx = own - nearer_zero(own, shoved) + conveyor * TICK;
        let followed = ground.filter(|_| self.has_round_feet());
        let got_there = self.walk(
            around,
            followed.map_or(UP, |it| it.normal),
            dx,
            0.0,
            passing,
        );
        self.motion.blocked = !got_there && (conveyor == 0.0 || own * dx > 0.0);
        self.motion.velocity.x = if got_there {
            self.motion.velocity.x + conveyor
        } else {
            0.0
        };
    }

    /// Moves sideways from along a surface, up any walkable profile and any lip under `step`.
    /// Says whether it got all the way.
    fn walk(
        &mut self,
        around: &Obstacles,
        mut surface: Vector,
        dx: f64,
        step: f64,
        passing: Passing,
    ) -> bool {
        let goal = self.motion.position.x + dx;
        for turn in 0..MOST_TURNS {
            let left = goal - self.motion.position.x;
            let Some(meeting) = self.clip(around, along(surface, left), passing) else {
                return true;
            };
            if self.slope.is_walkable(meeting.normal) {
                surface = meeting.normal;
                continue;
            }
            if turn == 0 && may_duck(surface, dx, meeting.normal) {
                surface = UP;
                continue;
            }
            // Under a low ceiling, the box must follow the ground down and not leave it for the snap.
            let downhill = self
                .motion
                .ground
                .filter(|ground| ground.normal.x * left > 0.0);
            if let Some(ground) = downhill.filter(|_| meeting.normal.y > 0.0 && surface == UP) {
                surface = ground.normal;
                continue;
            }
            // To a box on the ground, a seam between two freehand tiles is no wall.
            let lip = self.motion.position.y - meeting.slab.top_at(self.motion.position.x).y;
            let is_seam =
                meeting.normal.y == 0.0 && lip > 0.0 && lip < around.cells().weld.max(step);
            if !is_seam
                || self.motion.ground.is_none()
                || self.clip(around, UP * lip, passing).is_some()
            {
                break;
            }
        }
        false
    }

    /// `climbed` is the height that a slope has already given in this tick.
    pub(super) fn move_y(&mut self, around: &Obstacles, climbed: f64, passing: Passing) {
        let mut dy = self.motion.velocity.y * TICK;
        if dy < 0.0 {
            dy = (dy + climbed).min(0.0);
        }
        let Some(meeting) = self.clip(around, Vector::new(0.0, dy), passing) else {
            return;
        };
        if self.has_round_feet()
            && let Some((slide, kept)) = glance(meeting.normal, dy * (1.0 - meeting.fraction))
        {
            let is_free = self.clip(around, slide, passing).is_none();
            self.motion.velocity.y *= f64::from(is_free) * kept;
            return;
        }
        let is_steep = dy > 0.0 && !self.slope.is_walkable(meeting.normal);
        let slid = is_steep && {
            let left = dy * (1.0 - meeting.fraction);
            let downhill = Vector::new(-left * meeting.normal.y / meeting.normal.x, left);
            self.clip(around, downhill, passing).is_none()
        };
        if !slid {
            self.motion.velocity.y = 0.0;
        }
    }

    /// Ends a rise that has `moved` round feet into a slope, or along it.
    pub(super) fn land_on_the_way_up(
        &mut self,
        around: &Obstacles,
        moved: Vector,
        passing: Passing,
    ) {
        if !self.has_round_feet() || self.motion.velocity.y >= 0.0 {
            return;
        }
        let below = around.first(self.hull(), Vector::y() * LANDING_GAP, passing);
        let is_slope = |it: &Meeting| it.normal != UP && self.slope.is_walkable(it.normal);
        if let Some(slope) = below.filter(is_slope) {
            let carried = slope
                .piece
                .map(|it| around.last_move(it, self.motion.position));
            let leaving = (moved - carried.unwrap_or_default()).dot(&slope.normal) / TICK;
            self.motion.velocity.y *= f64::from(leaving > LEAVING_SPEED);
        }
    }

    /// Looks for ground a pixel below the soles, or `reach` if that is more, and stands on it.
    pub(super) fn probe(&mut self, around: &Obstacles, reach: f64, passing: Passing) {
        (self.motion.ground, self.riding) = (None, None);
        if self.motion.velocity.y < 0.0 {
            return;
        }
        let down = Vector::y() * reach.max(LANDING_GAP);
        let Some(found) = around.first(self.hull(), down, passing) else {
            return;
        };
        let normal = match self.slope.is_walkable(found.normal) {
            true => found.normal,
            false if self.is_wedged(around, found, passing) => UP,
            false => return,
        };
        self.clip(around, down, passing);
        self.motion.velocity.y = 0.0;
        self.riding = found.piece;
        let point = self.hull().foothold(&found.slab, found.normal);
        let mut material = found.slab.material;
        // On the very joint between two surfaces, the one on the right says what the belt does.
        let beside = Point::new(self.motion.position.x + OFF_GRID, point.y - GRAZE);
        if found.slab.x[1] < beside.x
            && let Some(next) = around.ray(beside, Vector::y() * 2.0 * GRAZE, passing)
        {
            material.conveyor = next.slab.material.conveyor;
        }
        let is_conveyed_crate = self.piece.is_some() && material.conveyor != 0.0;
        if is_conveyed_crate && around.cells().belts_meet_under(self.hull().rect) {
            material.conveyor = 0.0;
        }
        let moved = found.piece.map(|piece| around.last_move(piece, point));
        self.motion.ground = Some(Ground {
            normal,
            point,
            gap: 0.0,
            material,
            velocity: moved.unwrap_or_default() / TICK + material.conveyed(normal),
            one_way: found.is_one_way(),
        });
    }

    /// Whether the box rests on a steep face and something else stops it sliding.
    fn is_wedged(&self, around: &Obstacles, steep: Meeting, passing: Passing) -> bool {
        let downhill = Vector::new(
            steep.normal.y.abs().copysign(steep.normal.x),
            steep.normal.x.abs(),
        );
        let stopped = around.first(self.hull(), downhill * 0.01, passing);
        steep.fraction < SLACK && stopped.is_some()
    }
}
