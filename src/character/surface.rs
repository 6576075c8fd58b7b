//! What a collider is to the characters, beyond its shape.

use std::sync::Arc;

use rapier2d::prelude::{ActiveHooks, Collider, ColliderHandle, ColliderSet};
use rustc_hash::FxHashMap;

use super::frame::WorldFrame;
use crate::material::Material;

/// How a collider behaves. The default is a plain solid.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Surface {
    /// It blocks only from above, for characters and other bodies alike.
    pub one_way: bool,
    /// It is a one-way at the top of a ladder: a climber passes it, and other bodies ignore it.
    pub ladder_top: bool,
    /// It is one of a row of hinged planks. Its corners are no ledges, and its sway is not
    /// passed on to the walker who causes it.
    pub seamless: bool,
    /// The collider is a polyline that blocks only from its outside, as defined for rapier's
    /// oriented polylines.
    pub one_sided: bool,
    /// Its sides give no hold for a wall slide or a wall jump, as if its friction were 0.
    pub smooth: bool,
    /// The share of a walker's change in momentum that pushes this collider's body the other way.
    /// At 1, walking to and fro builds up a swing as it really would.
    pub recoil: f32,
    /// The materials of the collider's parts, such as a polyline's segments, as sorted runs of
    /// (index of the first part, material). If empty, the collider's friction and restitution
    /// apply.
    pub materials: Arc<[(u32, Material)]>,
}

impl Surface {
    /// A platform that can be jumped through from below, and dropped through.
    pub fn one_way() -> Self {
        Self {
            one_way: true,
            ..Self::default()
        }
    }

    fn conveys(&self) -> bool {
        self.materials.iter().any(|run| run.1.conveyor != 0.0)
    }

    /// The hooks that its collider needs for bodies that are not characters.
    pub(super) fn hooks(&self) -> ActiveHooks {
        if self.one_way {
            ActiveHooks::MODIFY_SOLVER_CONTACTS | ActiveHooks::FILTER_CONTACT_PAIRS
        } else if self.seamless || self.materials.len() > 1 || self.conveys() {
            ActiveHooks::MODIFY_SOLVER_CONTACTS
        } else {
            ActiveHooks::empty()
        }
    }
}

/// Each surface, with the hooks that its collider's owner had asked for. Clones share it.
#[derive(Clone, Default)]
pub(super) struct Surfaces(Arc<FxHashMap<ColliderHandle, (Surface, ActiveHooks)>>);

impl Surfaces {
    pub(super) fn set(
        &mut self,
        colliders: &mut ColliderSet,
        handle: ColliderHandle,
        mut surface: Surface,
    ) {
        let all = Arc::make_mut(&mut self.0);
        // Entries for removed colliders are dropped only when the map is about to grow, which keeps
        // the mean cost of an insertion low.
        if all.len() == all.capacity() {
            all.retain(|handle, _| colliders.contains(*handle));
        }
        let Some(collider) = colliders.get_mut(handle) else {
            return;
        };
        surface.one_way |= surface.ladder_top;
        let theirs = all.get(&handle).map_or(collider.active_hooks(), |it| it.1);
        collider.set_active_hooks(theirs | surface.hooks());
        all.insert(handle, (surface, theirs));
    }

    pub fn get(&self, handle: ColliderHandle) -> Option<&Surface> {
        self.0.get(&handle).map(|entry| &entry.0)
    }

    /// The hooks that the program enabled on a collider, without those that its surface added.
    pub(super) fn their_hooks(&self, handle: ColliderHandle, collider: &Collider) -> ActiveHooks {
        match self.0.get(&handle) {
            Some((surface, theirs)) => (collider.active_hooks() - surface.hooks()) | *theirs,
            None => collider.active_hooks(),
        }
    }
}

/// What one part of a collider is made of.
pub(super) fn material(
    frame: &WorldFrame,
    collider: &Collider,
    surface: Option<&Surface>,
    subshape: u32,
) -> Material {
    let runs = surface.map_or(&[][..], |surface| &surface.materials);
    match runs[..runs.partition_point(|run| run.0 <= subshape)].last() {
        Some(run) => run.1,
        None => Material {
            friction: (collider.friction() / frame.units.friction).into(),
            bounce: collider.restitution().into(),
            conveyor: 0.0,
            damage: 0,
        },
    }
}
