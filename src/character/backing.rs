//! Whether a free body can give way, or has something firm behind it.

use rapier2d::prelude::ColliderHandle;

use super::edge::Edge;
use super::nearby::Nearby;
use super::touch::{LimbTouch, WEDGE_GAP};
use super::view::View;
use crate::controller::CRUSH_DEPTH;
use crate::geometry::Vector;

/// What keeps a collider from giving way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Backing {
    Nothing,
    Rock,
    Mover,
}

/// Whether a mover, itself or through crates, has squeezed a body against something firm.
/// `shove` is how far movers have pushed it in this step: a fast corner may have gone by since.
pub(super) fn is_crushed(view: &View, nearby: &Nearby, shove: Vector) -> bool {
    let near = || nearby.touches().filter(|it| it.2.gap < WEDGE_GAP);
    let squeezes = |press: &LimbTouch, back: &LimbTouch| {
        press.normal.dot(&back.normal) < -0.3 && press.gap + back.gap < -CRUSH_DEPTH
    };
    let backing = |edge: &Edge, touch: &LimbTouch| {
        backing(view, edge.collider, -touch.normal, &mut Vec::new())
    };
    let is_rammed = near().any(|(other, _, back)| {
        back.gap.max(back.normal.dot(&shove)) < -CRUSH_DEPTH
            && backing(other, &back) != Backing::Nothing
    });
    is_rammed
        || near().any(|(one, _, press)| {
            near().any(|(other, _, back)| {
                squeezes(&press, &back)
                    && backing(one, &press) == Backing::Mover
                    && backing(other, &back) != Backing::Nothing
            })
        })
}

/// What a collider would meet, through any row of free bodies, if it were pushed this way.
fn backing(
    view: &View,
    handle: ColliderHandle,
    way: Vector,
    seen: &mut Vec<ColliderHandle>,
) -> Backing {
    let Some(body) = view.body_of(handle).filter(|it| !it.is_fixed()) else {
        return Backing::Rock;
    };
    if body.is_kinematic() {
        return Backing::Mover;
    }
    seen.extend(body.colliders());
    let mut firmest = Backing::Nothing;
    for (contact, towards) in view.pushed_by(body.colliders()) {
        if towards.dot(&way) > 0.5 && !seen.contains(&contact.other) {
            firmest = firmest.max(backing(view, contact.other, way, seen));
        }
    }
    firmest
}

/// Whether a weight between these two x would rest on firm ground through this collider, and
/// through the stack under it. The raised end of a seesaw does not, and nor does a raft.
pub(super) fn is_grounded(view: &View, handle: ColliderHandle, between: [f64; 2]) -> bool {
    grounded(view, handle, between, &mut Vec::new())
}

fn grounded(
    view: &View,
    handle: ColliderHandle,
    [left, right]: [f64; 2],
    seen: &mut Vec<ColliderHandle>,
) -> bool {
    let Some(body) = view.body_of(handle).filter(|it| it.is_dynamic()) else {
        return true;
    };
    seen.extend(body.colliders());
    let (mut on_the_left, mut on_the_right) = (false, false);
    for (contact, towards) in view.pushed_by(body.colliders()) {
        if towards.y < 0.3 || seen.contains(&contact.other) {
            continue;
        }
        let data = &contact.manifold.data;
        let points = (data.solver_contacts.iter())
            .map(|it| data.solver_contact_world_points(it, view.sets.bodies).1);
        let places = points.map(|point| view.frame().to_pixels(point).x);
        let [least, most] = places.fold([f64::MAX, f64::MIN], |[a, b], x| [a.min(x), b.max(x)]);
        let under = [left, right].map(|x| x.clamp(least, most));
        if grounded(view, contact.other, under, seen) {
            on_the_left |= least <= right;
            on_the_right |= most >= left;
        }
    }
    on_the_left && on_the_right
}
