//! The end of a move: gets clear of any overlap, and puts the feet on the ground that the sensor finds.

use super::footing::Support;
use super::free_bodies::LEAST_THROW;
use super::state::{Character, Plan};
use super::sweep::{self, Sweep};
use super::touch::{self, GRAZE, SETTLED};
use super::view::View;
use crate::controller::{LANDING_GAP, LEAVING_SPEED, Motion, UP, along};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

impl Character {
    /// Moves the body out of any overlap by the shortest way, and updates its touches.
    pub(super) fn get_clear(&mut self) {
        /// Getting out of one edge can bring another into play.
        const MOST_GOES: usize = 3;
        self.nearby.feel(&self.limbs, self.motion.position);
        for _ in 0..MOST_GOES {
            let Some(way) = sweep::way_out(&self.limbs, &self.nearby) else {
                return;
            };
            self.shift(way);
        }
    }

    fn shift(&mut self, by: Vector) {
        self.motion.position += by;
        self.nearby.feel(&self.limbs, self.motion.position);
    }

    /// Finds the ground under a walking body, snapping the body down over a crest or a step.
    pub(super) fn keep_footing(&mut self, view: &View, plan: &Plan) -> Option<Support> {
        let (intent, found) = (&plan.intent, self.sense(view));
        if found.is_some_and(|it| it.ground.gap <= SETTLED) {
            return found;
        }
        let walked = self.motion.position - plan.stride.start - plan.stride.carry;
        let reach = self.limbs.slope.snap_reach(&self.tuning, intent, walked);
        if !plan.is_crowded {
            // The ground that bore the body in the solver has ended.
            let mut sweep = Sweep::new(&self.limbs, &self.nearby, self.motion.position);
            sweep.fall(intent.pull(&self.tuning) * intent.tick);
            self.motion.position = sweep.at;
        }
        self.shift(self.snap(reach));
        self.sense(view)
    }

    /// The ground that a body in flight has come down on, having gone at `pace` in this step.
    pub(super) fn land(
        &mut self,
        view: &View,
        pace: Vector,
        plan: Option<&Plan>,
    ) -> Option<Support> {
        let is_pulled = plan.is_some_and(|it| it.is_pulled);
        let was_rising = plan.is_some_and(|it| it.stride.fall.y < -LEAST_THROW * it.stride.tick);
        let is_jostled = plan.is_some_and(|it| it.is_crowded) && !is_pulled;
        let velocity = self.motion.velocity;
        let is_leaving = |support: &Support| {
            let (ground, is_free) = (support.ground, support.is_free());
            let leaves = |at: Vector| (at - ground.velocity).dot(&ground.normal) > LEAVING_SPEED;
            // A rising body lands only if it runs into a slope, or rising ground catches up with
            // it.
            let is_level = ground.normal == UP && ground.velocity.y >= 0.0;
            match is_free {
                // A crate that a jump has sent spinning is no ground, though it keeps up.
                true => leaves(velocity) || (was_rising && velocity.y < -LEAST_THROW),
                false if is_jostled => velocity.y < 0.0 && leaves(velocity),
                false => velocity.y < 0.0 && (is_pulled || is_level || leaves(pace)),
            }
        };
        let found = self.sense(view).filter(|it| !is_leaving(it))?;
        if !(SETTLED..=LANDING_GAP).contains(&found.ground.gap) {
            return Some(found);
        }
        // A cast misses a slope that it only just reaches.
        self.shift(self.snap(2.0 * LANDING_GAP));
        self.sense(view)
    }

    /// The move down onto walkable ground, if there is some within `reach`.
    fn snap(&self, reach: f64) -> Vector {
        let down = Vector::y() * f64::from(self.tuning.snap_to_ground) * (reach + GRAZE);
        let below = touch::cast(&self.limbs, &self.nearby.edges, self.motion.position, down);
        let floor = below.filter(|it| self.limbs.slope.is_walkable(it.1.normal));
        down * floor.map_or(0.0, |it| it.1.fraction(down))
    }

    /// Whether newly sensed ground counts as a landing. Normally the feet must reach it. With a
    /// `sensor_depth` above the default it counts at once, since that setting asks for early
    /// landings.
    pub(super) fn counts(&self, support: &Support) -> bool {
        support.ground.gap <= LANDING_GAP
            || self.tuning.sensor_depth > Tuning::default().sensor_depth
    }

    /// Stores the new support, and adjusts the velocity to suit that ground, or to start a fall if
    /// the body has walked off an edge.
    pub(super) fn take_footing(
        &mut self,
        view: &View,
        plan: &Plan,
        mut support: Option<Support>,
        is_thrown: bool,
    ) {
        let (velocity, stride) = (&mut self.motion.velocity, &plan.stride);
        self.slip = Vector::zeros();
        match support.as_mut().filter(|it| it.ground.gap <= LANDING_GAP) {
            Some(support) if support.is_free() => {
                let (real, ground) = (support.ground.velocity, &mut support.ground);
                let heft = view
                    .body_of(support.collider)
                    .map_or(0.0, |it| view.heft(it));
                // Snapping removes only the character's own speed away from the ground. The
                // ground's speed is left for the solver to pass on, so that the ground feels the
                // reaction.
                let is_launching = real.y < -LEAST_THROW;
                let own = velocity.dot(&ground.normal).max(0.0) * f64::from(!is_launching);
                let apart = (*velocity - real).dot(&ground.normal).clamp(0.0, own);
                stride.weigh(ground, heft, self.tuning.gravity, *velocity);
                *velocity -= ground.normal * apart;
                if plan.lands_softly {
                    velocity.y = ground.velocity.y;
                }
                self.slip = real - ground.velocity;
            }
            Some(Support { ground, .. }) => {
                velocity.y = ground.velocity.y
                    + along(ground.normal, velocity.x - stride.carry.x / stride.tick).y;
                if (1e-9..=GRAZE).contains(&ground.gap.abs()) {
                    self.motion.position.y += std::mem::take(&mut ground.gap);
                }
            }
            None if plan.intent.walking && !is_thrown => {
                // Off the end of a ramp, the climb is not kept as a jump. A swing's rise or fall is.
                let free = stride.support.filter(Support::is_free);
                velocity.y =
                    plan.intent.pull(&self.tuning) + free.map_or(0.0, |it| it.ground.velocity.y);
            }
            None => {}
        }
        self.stand_on(support);
    }

    /// Puts the character somewhere, and on its ground if it has all but landed there.
    pub(super) fn place(&mut self, view: &View, soles: Point, velocity: Vector) {
        self.motion = Motion::new(soles, velocity);
        (self.slip, self.pace) = (Vector::zeros(), None);
        self.look_around(view, soles, Vector::zeros());
        self.shift(Vector::zeros());
        let support = self.land(view, velocity, None);
        self.stand_on(support.filter(|it| self.counts(it)));
        self.nearby.expire();
    }
}
