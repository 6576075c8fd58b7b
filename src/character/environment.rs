//! What the characters know about their world that rapier does not.

use std::sync::Arc;

use rapier2d::prelude::{Aabb, ActiveHooks, Collider, ColliderHandle};
use rustc_hash::FxHashMap;

use super::colliders::TORSO_INSET;
use super::frame::WorldFrame;
use super::live_edges::LiveEdges;
use super::surface::Surfaces;
use crate::geometry::Rect;

/// Gives the rectangle around the ladders that reach into an area.
pub(super) type Ladders = Arc<dyn Fn(Rect) -> Option<Rect> + Send + Sync>;

/// Says whether a hazard reaches into an area.
pub(super) type Hazards = Arc<dyn Fn(Rect) -> bool + Send + Sync>;

#[derive(Clone)]
pub(super) struct Environment {
    /// The pixel frame of maps, ladders and hazards. It does not rotate with gravity.
    pub map: WorldFrame,
    /// The pixels that the characters move in, whose y is along gravity.
    pub frame: WorldFrame,
    pub surfaces: Surfaces,
    pub live_edges: LiveEdges,
    /// Goes up whenever the frame, a surface or the terrain changes.
    pub revision: u64,
    /// Maps each torso and feet collider to the index of its character.
    pub limbs: FxHashMap<ColliderHandle, usize>,
    /// Ladder queries. A query that has a collider is dropped when that collider is removed.
    pub ladders: Vec<(Option<ColliderHandle>, Ladders)>,
    pub hazards: Option<Hazards>,
    /// The kinematic colliders that move far in this step, each with its swept bounding box.
    pub fast: Vec<(ColliderHandle, Aabb)>,
}

impl Environment {
    pub fn ladder_in(&self, area: Rect) -> Option<Rect> {
        let on_the_map = || self.map.area_from(&self.frame, area);
        let found = self
            .ladders
            .iter()
            .filter_map(|ladders| ladders.1(on_the_map()));
        Some(self.frame.area_from(&self.map, found.reduce(Rect::union)?))
    }

    pub fn hazard_in(&self, area: Rect) -> bool {
        (self.hazards.as_ref()).is_some_and(|it| it(self.map.area_from(&self.frame, area)))
    }

    /// Whether our own geometry can stand in for rapier's contacts with this collider.
    ///
    /// It cannot if the collider has a skin, or a hook that changes its contacts in ways unknown.
    pub fn is_as_shaped(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        collider.contact_skin() == 0.0 && !self.is_hooked(handle, collider)
    }

    /// Whether the collider has a contact hook of the program's own, and no `Surface`.
    pub fn is_hooked(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        (collider.active_hooks()).contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
            && self.surfaces.get(handle).is_none()
            && !self.limbs.contains_key(&handle)
    }

    /// The hooks that the program enabled on a collider, without those that this module added.
    pub fn their_hooks(&self, handle: ColliderHandle, collider: &Collider) -> ActiveHooks {
        match collider.active_hooks().is_empty() || self.limbs.contains_key(&handle) {
            true => ActiveHooks::empty(),
            false => self.surfaces.their_hooks(handle, collider),
        }
    }

    /// How far outside its shape a collider stops things, in the world's units. The rest of a
    /// character's skin only serves to find contacts.
    pub fn solid_skin(&self, handle: ColliderHandle, collider: &Collider) -> f32 {
        let is_torso = || collider.shape().as_cuboid().is_some();
        match self.limbs.contains_key(&handle) {
            true => self
                .frame
                .length_to_world(f64::from(is_torso()) * TORSO_INSET),
            false => collider.contact_skin(),
        }
    }
}
