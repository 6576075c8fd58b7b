//! The hand-rolled stepper: a box moved in x, then in y, against the cells that it spans.

mod obstacles;

use std::sync::Arc;

use super::slab::SLACK;
use super::{CRUSH_DEPTH, LANDING_GAP, TICK, UP, along};
use super::{Contact, Ground, Hit, Inspection, Intent, Motion, Pose, Scenery, Slope, Snapshot};
use crate::geometry::{Point, Rect, Vector};
use crate::tuning::Tuning;
use obstacles::{Meeting, Obstacles, Passing};

/// How many changes of slope one move follows. A curve has a few in a tick's travel.
const MOST_TURNS: usize = 8;

#[derive(Clone)]
pub(crate) struct Stepper {
    pub motion: Motion,
    tuning: Tuning,
    slope: Slope,
    obstacles: Obstacles,
    /// The mover underfoot, as an index into the scenery's parts.
    riding: Option<usize>,
}

impl Stepper {
    pub fn new(scenery: &Arc<Scenery>, tuning: &Tuning, start: &Snapshot) -> Self {
        let mut stepper = Self {
            motion: Motion::new(start.position, start.velocity),
            tuning: *tuning,
            slope: Slope::new(tuning),
            obstacles: Obstacles::new(scenery),
            riding: None,
        };
        stepper.restore(start);
        stepper
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.obstacles.restore(snapshot);
        self.motion = Motion::new(snapshot.position, snapshot.velocity);
        self.yield_to_parts();
        self.motion.crushed = false;
        self.probe(0.0, Passing::NOTHING);
    }

    pub fn step(&mut self, intent: Option<&Intent>) {
        self.obstacles.advance();
        let Some(intent) = intent else { return };
        let passing = Passing {
            one_ways: intent.dropping,
            part: None,
        };
        self.motion.position += intent.nudge;
        let carried = self.ride(intent.walking);
        self.yield_to_parts();

        let start = self.motion.position;
        self.motion.velocity = Vector::new(intent.velocity.x, intent.fall_speed(&self.tuning));
        self.move_x(passing);
        let walked = self.motion.position - start;
        self.move_y(-walked.y, passing);
        let reach = self.slope.snap_reach(&self.tuning, walked);
        self.probe(if intent.walking { reach } else { 0.0 }, passing);
        self.motion.velocity.x += carried.x / TICK;
    }

    fn body(&self) -> Rect {
        self.tuning.body_at(self.motion.position)
    }

    /// Moves as far as is free, and says what was in the way.
    fn clip(&mut self, by: Vector, passing: Passing) -> Option<Meeting> {
        let meeting = self.obstacles.first(self.body(), by, passing);
        self.motion.position += by * meeting.map_or(1.0, |meeting| meeting.fraction);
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
    fn ride(&mut self, walking: bool) -> Vector {
        let Some(mover) = self.riding.filter(|_| walking) else {
            return Vector::zeros();
        };
        let by = self.obstacles.last_move(mover);
        self.shove(by, mover);
        by
    }

    fn shove(&mut self, by: Vector, part: usize) {
        let passing = Passing {
            one_ways: false,
            part: Some(part),
        };
        self.walk(by.x, passing);
        self.clip(Vector::new(0.0, by.y), passing);
    }

    /// Steps out of any mover that has run into the box. With no room for that, it is crushed.
    fn yield_to_parts(&mut self) {
        for _ in 0..2 {
            let Some((part, way_out)) = self.obstacles.intruder(self.body()) else {
                return;
            };
            self.shove(way_out, part);
        }
        let left = self.obstacles.intruder(self.body());
        self.motion.crushed = left.is_some_and(|(_, way_out)| way_out.norm() > CRUSH_DEPTH);
    }

    fn move_x(&mut self, passing: Passing) {
        self.motion.blocked = !self.walk(self.motion.velocity.x * TICK, passing);
        if self.motion.blocked {
            self.motion.velocity.x = 0.0;
        }
    }

    /// Moves sideways, up any walkable profile on the way. Says whether it got all the way.
    fn walk(&mut self, dx: f64, passing: Passing) -> bool {
        let goal = self.motion.position.x + dx;
        let mut surface = UP;
        for _ in 0..MOST_TURNS {
            let left = goal - self.motion.position.x;
            let Some(meeting) = self.clip(along(surface, left), passing) else {
                return true;
            };
            if self.slope.is_walkable(meeting.normal) {
                surface = meeting.normal;
                continue;
            }
            // To a box on the ground, a seam between two freehand tiles is no wall.
            let lip = self.motion.position.y - meeting.slab.top_at(self.motion.position.x).y;
            let is_seam = meeting.normal.y == 0.0 && lip > 0.0 && lip < self.obstacles.weld();
            if !is_seam || self.motion.ground.is_none() || self.clip(UP * lip, passing).is_some() {
                break;
            }
        }
        false
    }

    /// `climbed` is the height that a slope has already given in this tick.
    fn move_y(&mut self, climbed: f64, passing: Passing) {
        let mut dy = self.motion.velocity.y * TICK;
        if dy < 0.0 {
            dy = (dy + climbed).min(0.0);
        }
        let Some(meeting) = self.clip(Vector::new(0.0, dy), passing) else {
            return;
        };
        let is_steep = dy > 0.0 && !self.slope.is_walkable(meeting.normal);
        let slid = is_steep && {
            let left = dy * (1.0 - meeting.fraction);
            let downhill = Vector::new(-left * meeting.normal.y / meeting.normal.x, left);
            self.clip(downhill, passing).is_none()
        };
        if !slid {
            self.motion.velocity.y = 0.0;
        }
    }

    /// Looks for ground a pixel below the soles, or `reach` if that is more, and stands on it.
    fn probe(&mut self, reach: f64, passing: Passing) {
        (self.motion.ground, self.riding) = (None, None);
        if self.motion.velocity.y < 0.0 {
            return;
        }
        let down = Vector::y() * reach.max(LANDING_GAP);
        let Some(found) = self.obstacles.first(self.body(), down, passing) else {
            return;
        };
        let normal = match self.slope.is_walkable(found.normal) {
            true => found.normal,
            false if self.is_wedged(found, passing) => UP,
            false => return,
        };
        self.clip(down, passing);
        self.motion.velocity.y = 0.0;
        self.riding = found.part;
        let moved = found.part.map(|part| self.obstacles.last_move(part));
        self.motion.ground = Some(Ground {
            normal,
            point: found.slab.top_under(self.body()),
            gap: 0.0,
            material: found.slab.material,
            velocity: moved.unwrap_or_default() / TICK,
            one_way: found.is_one_way(),
        });
    }

    /// Whether the box rests on a steep face and something else stops it sliding.
    fn is_wedged(&self, steep: Meeting, passing: Passing) -> bool {
        let downhill = Vector::new(
            steep.normal.y.abs().copysign(steep.normal.x),
            steep.normal.x.abs(),
        );
        let stopped = self.obstacles.first(self.body(), downhill * 0.01, passing);
        steep.fraction < SLACK && stopped.is_some()
    }

    pub fn cast(&self, from: Point, by: Vector) -> Option<Hit> {
        let body = self.tuning.body_at(from);
        let meeting = self.obstacles.first(body, by, Passing::NOTHING)?;
        Some(Hit {
            fraction: meeting.fraction,
            normal: meeting.normal,
            point: meeting.slab.top_under(body.moved(by * meeting.fraction)),
            loose: false,
        })
    }

    pub fn poses(&self) -> Vec<Pose> {
        self.obstacles.poses()
    }

    pub fn inspect(&self) -> Inspection {
        let body = self.body();
        let probe = Rect::new(body.min.x, body.max.y, body.size().x, LANDING_GAP);
        let contact = |ground: Ground| Contact {
            point: ground.point,
            normal: ground.normal,
            friction: ground.material.friction,
        };
        Inspection {
            body: vec![body.corners().to_vec()],
            sensor: probe.corners().to_vec(),
            contacts: self.motion.ground.map(contact).into_iter().collect(),
            friction: None,
        }
    }
}
