//! Drops the contacts that a seesaw's hinge could never let it get clear of.
//!
//! The solver would shake it for ever, or tear it off its hinge and fling whoever is near.

use rapier2d::prelude::{ContactModificationContext, RigidBody, SolverContact, Vector};

use super::colliders::piece_of;
use super::level_state::LevelState;
use super::pieces::{Movement, PieceDef};
use crate::character::WorldFrame;

/// How far a seesaw tips, in degrees.
pub(super) const SEESAW_TILT: f32 = 25.0;

/// A mover that is deeper than this in a seesaw is already passing through it, in px.
const PASSING: f32 = 4.0;

pub(super) fn drop_jamming_contacts(
    frame: &WorldFrame,
    state: &LevelState,
    context: &mut ContactModificationContext,
) {
    let [Some(first), Some(second)] = [context.rigid_body1, context.rigid_body2] else {
        return;
    };
    let bodies = [first, second].map(|body| &context.bodies[body]);
    let pieces = bodies.map(|body| Some(state.piece(piece_of(body)?).def));
    let Some(contacts) = context.rigid_mut() else {
        return;
    };
    for (own, other, push) in [(0, 1, -*contacts.normal), (1, 0, *contacts.normal)] {
        let Some(
            seesaw @ PieceDef {
                movement: Movement::Seesaw { lies_in, .. },
                ..
            },
        ) = pieces[own]
        else {
            continue;
        };
        let began_in = |piece: &PieceDef| seesaw.rest.grown(-1.0).touches(piece.rest);
        contacts
            .solver_contacts
            .retain(|contact| match pieces[other] {
                None => {
                    let point = frame.to_pixels([contact.anchor1, contact.anchor2][other]);
                    !bodies[other].is_fixed()
                        || !lies_in.iter().any(|it| it.grown(1.0).contains(point))
                }
                Some(piece) => match piece.movement {
                    Movement::Crate { .. } => true,
                    Movement::Scheduled(_) => can_tip(seesaw, bodies[own], contact, push),
                    _ => !began_in(piece),
                },
            });
    }
}

/// Whether a push at a contact would tip the seesaw, rather than just strain its hinge or its
/// limit.
fn can_tip(seesaw: &PieceDef, body: &RigidBody, contact: &SolverContact, push: Vector) -> bool {
    let arm = (contact.anchor1 - body.translation()).perp_dot(push);
    let tilt = body.rotation().im * arm.signum();
    let is_at_stop = tilt > libm::sinf((SEESAW_TILT - 2.0).to_radians());
    arm.abs() > seesaw.rest.size().x as f32 / 8.0 && !is_at_stop && contact.dist > -PASSING
}
