//! The engine's contact hook for the pieces, which runs after the characters' own.

use rapier2d::prelude::{self as rapier, ContactModificationContext, PhysicsHooks};

use super::colliders::piece_of;
use super::level_state::LevelState;
use super::{crate_fit, seesaw};
use crate::character::{LiveEdges, WorldFrame};
use crate::geometry::Rect;

pub(super) struct PieceContacts<'a> {
    pub frame: WorldFrame,
    pub edges: LiveEdges,
    pub state: &'a LevelState,
    /// Off for the tutorial, which has no fixes.
    pub helps_crates: bool,
}

impl PhysicsHooks for PieceContacts<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        if self.helps_crates {
            crate_fit::ease_contacts(context, &self.edges);
            self.stop_belts_that_meet(context);
        }
        seesaw::drop_jamming_contacts(&self.frame, self.state, context);
    }
}

impl PieceContacts<'_> {
    /// Lets a crate rest where two conveyors meet. They would rock it, or roll it over, for ever.
    fn stop_belts_that_meet(&self, context: &mut ContactModificationContext) {
        let (bodies, colliders) = (context.bodies, context.colliders);
        let pair = [context.collider1, context.collider2].map(|it| &colliders[it]);
        let Some(contacts) = context.rigid_mut() else {
            return;
        };
        let is_on_the_joint = |collider: &rapier::Collider| {
            let body = collider.parent().map(|it| &bodies[it]);
            let bounds = collider.compute_aabb();
            let rect = Rect::around([bounds.mins, bounds.maxs].map(|it| self.frame.to_pixels(it)));
            body.is_some_and(|it| it.is_dynamic() && piece_of(it).is_some())
                && rect.is_some_and(|it| self.state.cells.belts_meet_under(it))
        };
        let still = rapier::Vector::ZERO;
        let is_conveyed = (contacts.solver_contacts.iter()).any(|it| it.tangent_velocity != still);
        if is_conveyed && pair.into_iter().any(is_on_the_joint) {
            (contacts.solver_contacts.iter_mut()).for_each(|it| it.tangent_velocity = still);
        }
    }
}
