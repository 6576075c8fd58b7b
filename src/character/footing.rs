//! Reads the ground sensor, and keeps the feet on the ground.

use rapier2d::prelude::{ColliderHandle, RigidBodyType};

use super::edge::{Edge, Limb};
use super::touch::{self, GRAZE, LimbTouch, SETTLED, WEDGE_GAP};
use super::{Character, Colliders, Surroundings};
use crate::controller::{Ground, Intent, LANDING_GAP, LEAVING_SPEED, OFF_GRID};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

/// Ground, and the collider that it is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    pub ground: Ground,
    pub collider: ColliderHandle,
    /// Whether its body is dynamic.
    pub is_free: bool,
    pub recoil: f32,
}

impl Edge {
    /// It as ground that is standing still.
    pub(crate) fn ground(&self, touch: &LimbTouch) -> Ground {
        Ground {
            normal: touch.normal,
            point: touch.point,
            gap: touch.gap / -touch.normal.y,
            material: self.material,
            velocity: Vector::zeros(),
            one_way: self.one_way,
        }
    }
}

impl Surroundings<'_> {
    /// If rapier says that the sensor overlaps anything at all, the nearest edge, as level ground.
    pub fn any_ground<'a>(
        &self,
        own: &Colliders,
        edges: &'a [Edge],
        soles: Point,
    ) -> Option<(&'a Edge, LimbTouch)> {
        let mut pairs = self.world.narrow_phase.intersection_pairs_with(own.sensor);
        pairs.find(|(.., overlaps)| *overlaps)?;
        let distance = |edge: &&Edge| (edge.nearest(soles) - soles).norm();
        let edge = (edges.iter()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some((edge, LimbTouch::level(edge.nearest(soles))))
    }
}

impl Character {
    /// Finds the ground under the body. Ground that the body is moving away from is ignored, unless
    /// `keeps` holds for it.
    pub(super) fn sense(
        &mut self,
        around: &Surroundings,
        edges: &[Edge],
        keeps: impl Fn(&Support) -> bool,
    ) {
        let is_leaving = |ground: &Ground| {
            (self.motion.velocity - ground.velocity).dot(&ground.normal) > LEAVING_SPEED
        };
        let support = match self.tuning.walkable_sensor {
            true => (self.walkable_ground(around, edges))
                .filter(|it| keeps(it) || !is_leaving(&it.ground)),
            false => (around.any_ground(&self.colliders, edges, self.motion.position))
                .map(|(edge, touch)| self.support(around, edge, &touch)),
        };
        self.motion.ground = support.map(|it| it.ground);
        self.underfoot = support.map(|it| it.collider);
    }

    /// Forgets ground that the sensor has found and the feet have yet to reach. A sensor that is
    /// deeper than the default was made so in order to find ground early, and keeps it.
    pub(super) fn forget_early_ground(&mut self) {
        let is_deepened = self.tuning.sensor_depth > Tuning::default().sensor_depth;
        if !is_deepened && self.motion.footing().is_none() {
            (self.motion.ground, self.underfoot) = (None, None);
        }
    }

    /// The ground to walk on, with the velocity that it has in the coming step.
    pub(super) fn support_for(
        &self,
        around: &Surroundings,
        intent: &Intent,
        edges: &[Edge],
    ) -> Option<Support> {
        let before = Support {
            ground: self.motion.footing().filter(|_| intent.walking)?,
            collider: self.underfoot?,
            is_free: false,
            recoil: 0.0,
        };
        let mut support = self.walkable_ground(around, edges).unwrap_or(before);
        if support.is_free {
            support.ground.velocity = match support.collider == before.collider {
                true => support.ground.velocity - self.slip,
                false => self.carried,
            };
        }
        Some(support)
    }

    fn support(&self, around: &Surroundings, edge: &Edge, touch: &LimbTouch) -> Support {
        let mut ground = edge.ground(touch);
        let is_free = edge.body == RigidBodyType::Dynamic;
        // A bridge's plank moves because the player pushes it. If the player took on that velocity
        // too, each would speed the other up without end, so planks count as still.
        if self.tuning.ride_platforms && !edge.seamless {
            let body = around.body_of(edge.collider).filter(|_| self.weighs(edge));
            ground.velocity = body.map_or(edge.velocity, |body| around.velocity(body, touch.point));
        }
        if ground.material.conveyor != 0.0 {
            ground.velocity += ground.conveyed();
        }
        let surface = is_free.then(|| around.environment.surfaces.get(edge.collider));
        Support {
            ground,
            collider: edge.collider,
            is_free,
            recoil: surface.flatten().map_or(0.0, |surface| surface.recoil),
        }
    }

    /// Whether the sensor, where the body now has it, reaches this point.
    ///
    /// rapier's own list of what a sensor overlaps is from the start of the step, a step late.
    fn sensor_holds(&self, around: &Surroundings, point: Point) -> bool {
        let sensor = &around.world.colliders[self.colliders.sensor];
        let on_body = sensor.position_wrt_parent().copied().unwrap_or_default();
        let point = (around.environment.frame).vector_to_world(point - self.motion.position);
        sensor.shape().contains_point(&on_body, point)
    }

    /// The walkable ground that the sensor overlaps, or that the flat sole is on.
    fn walkable_ground(&self, around: &Surroundings, edges: &[Edge]) -> Option<Support> {
        let (limbs, soles, depth) = (&self.limbs, self.motion.position, self.tuning.sensor_depth);
        let sensor_centre = limbs.shape.ankle(soles) + Vector::y() * depth;
        let grounds = touch::touches(limbs, edges, soles).filter(|(edge, limb, touch)| {
            let sensed = || match limb {
                Limb::Feet => {
                    self.sensor_holds(around, edge.nearest(sensor_centre)) || touch.gap < 0.0
                }
                Limb::Sole(_) => touch.gap <= depth && limbs.overhangs(touch.point, soles),
                Limb::Torso => false,
            };
            limbs.slope.is_walkable(touch.normal) && sensed()
        });
        let rank =
            |(edge, touch): &(&Edge, LimbTouch)| limbs.floor_rank(touch, edge.one_way, soles);
        let sensed = (grounds.map(|(edge, _, touch)| (edge, touch)))
            .min_by(|a, b| rank(a).total_cmp(&rank(b)));
        // A body that is wedged just above the ground will never reach it.
        let bears = |(edge, touch): &(&Edge, LimbTouch)| edge.ground(touch).gap <= LANDING_GAP;
        let (edge, touch) = (sensed.filter(bears).or_else(|| self.wedge(edges))).or(sensed)?;
        // On the very joint between two surfaces, the one on the right says what the belt does.
        let beside = Point::new(soles.x + OFF_GRID, touch.point.y);
        let is_beside =
            |it: &&Edge| it.normal.y < 0.0 && (it.nearest(beside) - beside).norm() < GRAZE;
        let next = (edge.ends[1].x < beside.x).then(|| edges.iter().find(is_beside));
        let mut edge = *edge;
        edge.material.conveyor = next.flatten().unwrap_or(&edge).material.conveyor;
        Some(self.support(around, &edge, &touch))
    }

    /// The bottom of a pit with steep sides is ground, or nobody could jump out of it.
    fn wedge<'a>(&self, edges: &'a [Edge]) -> Option<(&'a Edge, LimbTouch)> {
        let near = || {
            let all = touch::touches(&self.limbs, edges, self.motion.position);
            all.filter(|(.., touch)| touch.gap < WEDGE_GAP)
        };
        let holds = |a: &LimbTouch, b: &LimbTouch| {
            a.normal.x * b.normal.x < 0.0
                && a.normal.y * b.normal.x.abs() + b.normal.y * a.normal.x.abs() < -0.01
        };
        let (edge, _, touch) = near().find(|a| near().any(|b| holds(&a.2, &b.2)))?;
        Some((edge, LimbTouch::level(touch.point)))
    }

    /// Puts the body down on walkable ground within `reach`.
    pub(super) fn snap(&mut self, edges: &[Edge], reach: f64) {
        let down = Vector::y() * (reach + GRAZE);
        let Some((edge, touch)) = touch::cast(&self.limbs, edges, self.motion.position, down)
        else {
            return;
        };
        if self.limbs.slope.is_walkable(touch.normal) && touch.gap > SETTLED {
            self.motion.position += down * touch.fraction(down);
            let mut apart = (self.motion.velocity - edge.velocity).dot(&touch.normal);
            if self.weighs(edge) {
                // On a free body, remove only the player's own speed away from it. The solver
                // passes on the body's speed, and pushes back on the body as it does.
                apart = apart.clamp(0.0, self.motion.velocity.dot(&touch.normal).max(0.0));
            }
            self.motion.velocity -= touch.normal * apart;
        }
    }
}
