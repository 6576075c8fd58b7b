//! The edges around a character, and the gap between each limb and each edge.

use std::sync::Arc;

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{
    ActiveHooks, Collider, ColliderHandle, PairFilterContext, Pose, QueryFilter, SharedShape,
    SolverFlags,
};
use smallvec::SmallVec;

use super::colliders::Colliders;
use super::edge::{Edge, Limb};
use super::obstacle::{Obstacle, TANGENT};
use super::touch::{self, LimbTouch, Limbs};
use super::view::View;
use crate::controller::{CRUSH_DEPTH, CastHit, LANDING_GAP};
use crate::geometry::{Point, Rect, Vector};

/// How far around a move edges are gathered, in px. It covers a slow mover's approach.
const LOOK_AROUND: f64 = 12.0;

/// How much further the edges of fixed colliders are gathered, in px, so that they serve for
/// several steps. Searching a long polyline in every step would be a fifth of the step's cost.
const SPARE: f64 = 48.0;

/// A cache of the colliders and edges around a character.
#[derive(Clone, Default)]
pub(super) struct Nearby {
    /// The area in which `edges` is complete. It is cleared when the world may have changed.
    area: Option<Rect>,
    /// The wider area for which `edges` can be reused in later steps. It is set only if all the
    /// colliders found are fixed and have straight sides.
    kept: Option<Rect>,
    /// The revision of the environment that it is for.
    revision: u64,
    pub edges: Vec<Edge>,
    /// Every collider that could reach into the area.
    found: SmallVec<[Found; 1]>,
    /// The limbs' touches, each with an index into `edges`.
    touches: SmallVec<[(usize, Limb, LimbTouch); 2]>,
    /// The position of the soles for which `touches` was computed.
    felt_at: Option<Point>,
    /// Whether any of it is a free body or a curve, which only the solver can deal with.
    pub is_crowded: bool,
    /// Whether any of it can move.
    pub is_moving: bool,
}

/// A nearby collider, with the state that its edges depend on, to detect changes.
#[derive(Clone)]
struct Found {
    handle: ColliderHandle,
    /// Whether its straight sides describe it fully, with no need for tangents.
    is_whole: bool,
    /// Holding a reference makes rapier copy the shape on a change, so pointers can be compared.
    shape: SharedShape,
    state: (Pose, [f32; 3], ActiveHooks),
}

impl Found {
    fn state(it: &Collider) -> (Pose, [f32; 3], ActiveHooks) {
        (
            *it.position(),
            [it.friction(), it.restitution(), it.contact_skin()],
            it.active_hooks(),
        )
    }

    fn is_still(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        self.handle == handle
            && Arc::ptr_eq(&self.shape.0, &collider.shared_shape().0)
            && self.state == Self::state(collider)
    }
}

impl Nearby {
    /// Takes note that the world may change. What is kept is checked before it is used again.
    pub fn expire(&mut self) {
        self.area = None;
        if self.kept.is_none() {
            self.clear();
        }
    }

    fn clear(&mut self) {
        (self.kept, self.felt_at, self.is_crowded, self.is_moving) = (None, None, false, false);
        self.edges.clear();
        self.found.clear();
        self.touches.clear();
    }

    /// Finds what a body at `start` could meet within `reach` either way. A curve is described
    /// where it is nearest to the body at `soles`.
    pub fn gather(
        &mut self,
        view: &View,
        (own, limbs): (&Colliders, &Limbs),
        [start, soles]: [Point; 2],
        reach: Vector,
    ) {
        let area = around(
            limbs,
            start,
            reach.add_scalar(LOOK_AROUND + limbs.sensor_depth),
        );
        self.area = Some(area);
        let (revision, mut same, mut is_still) = (view.environment.revision, 0, true);
        let mut all = SmallVec::<[_; 8]>::new();
        for_each_blocker(view, own, area, |handle, collider| {
            all.push((handle, collider));
            is_still &= view.body_of(handle).is_none_or(|it| it.is_fixed());
            same += usize::from(self.found.iter().any(|it| it.is_still(handle, collider)));
        });
        let is_kept = self.revision == revision && self.kept.is_some_and(|it| it.holds(area));
        if is_kept && is_still && same == all.len() && same == self.found.len() {
            return;
        }

        self.clear();
        self.revision = revision;
        let wider = area.grown(f64::from(is_still) * SPARE);
        for (handle, collider) in all {
            let is_whole =
                Obstacle::new(view, handle, collider, wider).add_sides(limbs, &mut self.edges);
            if !is_whole {
                Obstacle::new(view, handle, collider, area).add_tangents(
                    own,
                    limbs,
                    soles,
                    &mut self.edges,
                );
            }
            self.found.push(Found {
                handle,
                is_whole,
                shape: collider.shared_shape().clone(),
                state: Found::state(collider),
            });
        }
        self.is_moving = !is_still;
        self.is_crowded = self.edges.iter().any(|edge| !edge.is_firm());
        self.kept = (is_still && self.found.iter().all(|it| it.is_whole)).then_some(wider);
    }

    /// Whether it has all that a body at `soles` could meet within `reach` either way.
    pub fn covers(&self, limbs: &Limbs, soles: Point, reach: Vector) -> bool {
        (self.area).is_some_and(|area| area.holds(around(limbs, soles, reach)))
    }

    /// `None` if the collider is not nearby; otherwise, whether straight sides describe it fully.
    pub fn knows(&self, collider: ColliderHandle) -> Option<bool> {
        let found = self.found.iter().find(|it| it.handle == collider);
        found.map(|it| it.is_whole)
    }

    /// Forgets some edges, for this step.
    pub fn retain(&mut self, keeps: impl Fn(&Edge) -> bool) {
        let before = self.edges.len();
        self.edges.retain(keeps);
        if self.edges.len() < before {
            (self.kept, self.felt_at) = (None, None);
            self.touches.clear();
        }
    }

    /// Forgets the one-way platforms that are underfoot at `soles`, and the tops of ladders.
    pub fn drop_through(&mut self, limbs: &Limbs, soles: Point, tick: f64) {
        self.retain(|edge| {
            // Once the solver has run, a platform that moves is no longer where it was at the start.
            let places = [soles, soles + edge.velocity * tick];
            let is_under = |at| touch::touches(limbs, [edge], at, LANDING_GAP).count() > 0;
            !edge.one_way || !(edge.ladder_top || places.into_iter().any(is_under))
        });
    }

    /// Works out the [`touches`](Self::touches) of a body at `soles`, and says whether they are new.
    pub fn feel(&mut self, limbs: &Limbs, soles: Point) -> bool {
        if self.felt_at.replace(soles) == Some(soles) {
            return false;
        }
        let within = CRUSH_DEPTH.max(limbs.sensor_depth);
        let area = limbs.shape.bounds(soles).grown(within);
        self.touches.clear();
        for (index, edge) in self.edges.iter().enumerate() {
            if edge.touches(area) {
                let touches = limbs.touches(edge, soles, within);
                touches.for_each(|(limb, touch)| self.touches.push((index, limb, touch)));
            }
        }
        true
    }

    /// The boundaries that were within a few pixels of the body when it last felt for them.
    pub fn touches(&self) -> impl Iterator<Item = (&Edge, Limb, LimbTouch)> + Clone {
        (self.touches.iter()).map(|&(index, limb, touch)| (&self.edges[index], limb, touch))
    }

    /// The first thing that a body would meet, moved from `from` by `by`. It looks further afield
    /// if it must.
    pub fn cast(
        &self,
        view: &View,
        body @ (_, limbs): (&Colliders, &Limbs),
        from: Point,
        by: Vector,
    ) -> Option<(CastHit, ColliderHandle)> {
        let is_curved =
            |it: &Self| it.is_crowded && it.edges.iter().any(|it| it.tangent_to.is_some());
        let is_current = self.revision == view.environment.revision;
        if is_current && self.covers(limbs, from, by.abs()) && !is_curved(self) {
            return self.first(view, limbs, from, by);
        }
        let mut further = Self::default();
        further.gather(view, body, [from; 2], by.abs());
        if by.norm() <= TANGENT / 2.0 || !is_curved(&further) {
            return further.first(view, limbs, from, by);
        }
        // A tangent stands in for a curve only near the point where it was taken.
        [0.0, 0.5].into_iter().find_map(|gone: f64| {
            let (hit, collider) = further.cast(view, body, from + by * gone, by / 2.0)?;
            let fraction = gone + hit.fraction / 2.0;
            Some((CastHit { fraction, ..hit }, collider))
        })
    }

    fn first(
        &self,
        view: &View,
        limbs: &Limbs,
        from: Point,
        by: Vector,
    ) -> Option<(CastHit, ColliderHandle)> {
        let (edge, touch) = touch::cast(limbs, &self.edges, from, by)?;
        let surface = view.environment.surfaces.get(edge.collider);
        let hit = CastHit {
            fraction: touch.fraction(by),
            normal: touch.normal,
            point: touch.point,
            loose: edge.is_free(),
            smooth: edge.material.is_smooth() || surface.is_some_and(|it| it.smooth),
            velocity: edge.velocity,
            conveyed: edge.material.conveyed(touch.normal),
        };
        Some((hit, edge.collider))
    }
}

fn around(limbs: &Limbs, soles: Point, reach: Vector) -> Rect {
    let body = limbs.shape.bounds(soles);
    Rect {
        min: body.min - reach,
        max: body.max + reach,
    }
}

/// Visits each collider that could reach into an area, and would stop the body.
fn for_each_blocker<'a>(
    view: &View<'a>,
    own: &Colliders,
    area: Rect,
    mut visit: impl FnMut(ColliderHandle, &'a Collider),
) {
    let (sets, aabb) = (view.sets, view.frame().area_to_world(area));
    let fast = (view.environment.fast.iter()).filter(|it| it.1.intersects(&aabb));
    let fast: SmallVec<[_; 4]> = fast.map(|it| it.0.into_raw_parts().0).collect();
    let own_leaves = own.all().map(|it| it.into_raw_parts().0);
    let mut offer = |leaf| {
        if let Some((collider, handle)) = sets.colliders.get_unknown_gen(leaf)
            && blocks(view, own, handle, collider)
        {
            visit(handle, collider);
        }
    };
    let (dispatcher, all) = (sets.narrow_phase.query_dispatcher(), QueryFilter::new());
    let query = (sets.broad_phase).as_query_pipeline(dispatcher, sets.bodies, sets.colliders, all);
    for leaf in query.bvh.intersect_aabb(&aabb) {
        if !own_leaves.contains(&leaf) && !fast.contains(&leaf) {
            offer(leaf);
        }
    }
    fast.into_iter().for_each(offer);
}

/// Whether the solver would stop the body at this collider.
fn blocks(view: &View, own: &Colliders, handle: ColliderHandle, other: &Collider) -> bool {
    let (sets, feet) = (view.sets, &view.sets.colliders[own.feet]);
    let passes_their_filter = || {
        let context = PairFilterContext {
            bodies: sets.bodies,
            colliders: sets.colliders,
            collider1: handle,
            collider2: own.feet,
            rigid_body1: other.parent(),
            rigid_body2: Some(own.body),
        };
        let flags = view.hooks.filter_contact_pair(&context);
        flags.is_some_and(|flags| flags.contains(SolverFlags::COMPUTE_RIGID_IMPULSES))
    };
    let their_hooks = || view.environment.their_hooks(handle, other);
    let is_joined = || {
        let joints = other.parent().into_iter();
        let mut joints = joints.flat_map(|body| sets.impulse_joints.joints_between(own.body, body));
        joints.any(|(_, joint)| !joint.data.contacts_enabled)
    };
    other.parent() != Some(own.body)
        && other.is_enabled()
        && !other.is_sensor()
        && feet.collision_groups().test(other.collision_groups())
        && feet.solver_groups().test(other.solver_groups())
        && (!their_hooks().contains(ActiveHooks::FILTER_CONTACT_PAIRS) || passes_their_filter())
        && !is_joined()
}
