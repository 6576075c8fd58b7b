//! Reads the ground sensor.

use rapier2d::prelude::{ColliderHandle, RigidBodyType};

use super::colliders::Colliders;
use super::edge::{Edge, Limb};
use super::nearby::Nearby;
use super::touch::{GRAZE, LimbTouch, Limbs, WEDGE_GAP};
use super::view::View;
use crate::controller::{Ground, LANDING_GAP, OFF_GRID};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

/// The ground under a character, and the collider that it belongs to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    pub ground: Ground,
    pub collider: ColliderHandle,
    pub subshape: u32,
    /// The limb that is on it.
    pub limb: Limb,
    pub body: RigidBodyType,
}

impl Support {
    pub fn is_free(&self) -> bool {
        self.body == RigidBodyType::Dynamic
    }
}

impl Edge {
    /// This edge as `Ground` with zero velocity.
    pub fn ground(&self, touch: &LimbTouch) -> Ground {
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

/// A character's ground sensor, with the body at one place.
pub(super) struct Sensor<'a> {
    pub view: &'a View<'a>,
    pub colliders: &'a Colliders,
    pub limbs: &'a Limbs,
    pub tuning: &'a Tuning,
    /// `Nearby::feel` must have been called with `soles`.
    pub nearby: &'a Nearby,
    pub soles: Point,
}

impl Sensor<'_> {
    /// The walkable ground that the sensor overlaps, or that the flat sole is on.
    pub fn support(&self) -> Option<Support> {
        let (limbs, soles) = (self.limbs, self.soles);
        let mut best: Option<(f64, (&Edge, Limb, LimbTouch))> = None;
        for (edge, limb, mut touch) in self.nearby.touches() {
            if !limbs.slope.is_walkable(touch.normal) {
                if self.tuning.walkable_sensor {
                    continue;
                }
                touch = LimbTouch::level(touch.point);
            }
            let rank = limbs.floor_rank(&touch, edge.one_way, soles);
            if best.is_none_or(|best| rank < best.0) && self.overlaps(edge, limb, &touch) {
                best = Some((rank, (edge, limb, touch)));
            }
        }
        let sensed = best.map(|it| it.1);
        // A body that is wedged just above the ground will never reach it.
        let bears = |it: &(&Edge, Limb, LimbTouch)| it.0.ground(&it.2).gap <= LANDING_GAP;
        let (edge, limb, touch) = sensed.filter(bears).or_else(|| self.wedge()).or(sensed)?;

        let mut ground = edge.ground(&touch);
        ground.material.conveyor = self.belt(edge, touch.point).material.conveyor;
        // A bridge's plank moves because the player pushes it. If the player took on that velocity
        // too, each would speed the other up without end, so planks count as still.
        if edge.body != RigidBodyType::Fixed && self.tuning.ride_platforms && !edge.seamless {
            let body = self.view.body_of(edge.collider);
            ground.velocity = body.map_or(edge.velocity, |it| self.view.velocity(it, touch.point));
        }
        if ground.material.conveyor != 0.0 {
            ground.velocity += ground.conveyed();
        }
        Some(Support {
            ground,
            collider: edge.collider,
            subshape: edge.subshape,
            limb,
            body: edge.body,
        })
    }

    /// Whether the sensor's collider, where the body now has it, reaches an edge.
    ///
    /// rapier's own list of what a sensor overlaps is from the start of the step, a step late.
    fn overlaps(&self, edge: &Edge, limb: Limb, touch: &LimbTouch) -> bool {
        let (limbs, depth) = (self.limbs, self.limbs.sensor_depth);
        let holds = || {
            let sensor = &self.view.sets.colliders[self.colliders.sensor];
            let on_body = sensor.position_wrt_parent().copied().unwrap_or_default();
            let point = edge.nearest(limbs.shape.ankle(self.soles) + Vector::y() * depth);
            let point = (self.view.environment.map).vector_to_world(point - self.soles);
            sensor.shape().contains_point(&on_body, point)
        };
        match limb {
            Limb::Feet => holds() || touch.gap < -GRAZE,
            Limb::Sole(_) => touch.gap <= depth && limbs.overhangs(touch.point, self.soles),
            Limb::Torso => false,
        }
    }

    /// The edge whose conveyor speed applies. Exactly on the joint of two edges, the right edge
    /// wins.
    fn belt<'e>(&'e self, edge: &'e Edge, foothold: Point) -> &'e Edge {
        let beside = Point::new(self.soles.x + OFF_GRID, foothold.y);
        let is_beside =
            |it: &&Edge| it.normal.y < 0.0 && (it.nearest(beside) - beside).norm() < GRAZE;
        let next = (edge.ends[1].x < beside.x).then(|| self.nearby.edges.iter().find(is_beside));
        next.flatten().unwrap_or(edge)
    }

    /// The bottom of a pit with steep sides is ground, or nobody could jump out of it.
    fn wedge(&self) -> Option<(&Edge, Limb, LimbTouch)> {
        let near = || self.nearby.touches().filter(|it| it.2.gap < WEDGE_GAP);
        let holds = |a: &LimbTouch, b: &LimbTouch| {
            a.normal.x * b.normal.x < 0.0
                && a.normal.y * b.normal.x.abs() + b.normal.y * a.normal.x.abs() < -0.01
        };
        let (edge, limb, touch) = near().find(|a| near().any(|b| holds(&a.2, &b.2)))?;
        Some((edge, limb, LimbTouch::level(touch.point)))
    }
}
