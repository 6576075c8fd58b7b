//! Lets a rigid crate into a pit or a passage that is no larger than it is.

use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::prelude::{
    self as rapier, ContactModificationContext, LockedAxes, PhysicsWorld, QueryFilter, Ray,
    RigidBodyHandle, Segment,
};

use super::colliders::{CHARACTER, piece_of};
use super::pit;
use crate::character::{Characters, LiveEdges, narrow, widen};
use crate::controller::TICK;
use crate::geometry::{Rect, Vector};

/// A crate slips past a corner that overlaps it by less than this, in px. It is more than one
/// sinks into the floor, and too little to see.
const SLIP: f32 = 0.3;

/// A normal with this much of its length along an axis points along that axis, give or take 8°.
const SQUARE: f32 = 0.99;

/// The sine of the tilt up to which a box is still helped into a pit: 2°.
const UPRIGHT: f32 = 0.035;

/// A box that moves sideways more slowly than this is not on its way into a pit, in px/s.
const SLIDING: f32 = 1.0;

/// A push can take a box this much further in a tick than its speed says, in px.
const PUSHED: f64 = 1.0;

/// Changes the contacts of a crate that has no room to spare.
pub(super) fn ease_contacts(context: &mut ContactModificationContext, edges: &LiveEdges) {
    let bodies = [context.rigid_body1, context.rigid_body2].map(|it| Some(&context.bodies[it?]));
    let [first, second] = bodies.map(|it| it.filter(|body| body.is_dynamic()));
    let mut free = [first, second].into_iter().flatten();
    if free.clone().any(|body| piece_of(body).is_none()) {
        // One of the bodies is a character, whose corners are handled in `character`.
        return;
    }
    let (colliders, pair) = (context.colliders, [context.collider1, context.collider2]);
    let Some(contacts) = (context.rigid_mut()).filter(|it| !it.solver_contacts.is_empty()) else {
        return;
    };

    // rapier would stop a crate at a corner that is in line with one of its sides, as at a wall: at
    // the mouth of a passage, on the rims of a pit, or where the floor goes on as another crate.
    // Two things that only just meet along an axis can really push each other only along that axis.
    let bounds = |side: usize| -> Aabb {
        let (collider, manifold) = (&colliders[pair[side]], contacts.manifold);
        let live = edges.touched(collider.shape(), manifold, side);
        let part = [manifold.subshape1, manifold.subshape2][side];
        let segment = (live.map(|edge| Segment::from(edge.ends)))
            .or_else(|| Some(collider.shape().as_polyline()?.segment(part)));
        segment.map_or_else(
            || collider.compute_aabb(),
            |it| it.aabb(collider.position()),
        )
    };
    let [a, b] = [0, 1].map(bounds);
    let gaps = (a.mins - b.maxs).max(b.mins - a.maxs);
    if (0..2).any(|axis| gaps[axis].abs() < SLIP && contacts.normal[axis].abs() < SQUARE) {
        return contacts.solver_contacts.clear();
    }

    // Between two faces that both touch it, the solver can press a crate from each side with any
    // force, and friction then locks it. So walls and ceilings give a little. The normal points
    // from the first collider to the second.
    let is_floor = |normal: rapier::Vector| normal.y < -0.5;
    let is_wall_or_ceiling = match (first, second) {
        (None, Some(_)) => !is_floor(*contacts.normal),
        (Some(_), None) => !is_floor(-*contacts.normal),
        _ => false,
    };
    if is_wall_or_ceiling {
        (contacts.solver_contacts.iter_mut()).for_each(|contact| contact.dist += SLIP / 2.0);
    }

    // A box that drops into a pit would otherwise hang from the crate that has pushed it there.
    if free.any(|body| {
        body.locked_axes()
            .contains(LockedAxes::TRANSLATION_LOCKED_X)
    }) {
        *contacts.friction = 0.0;
    }
}

/// Keeps a box upright while it slides out over a pit that it only just fits, and then lets it
/// straight down. It is free again once it lands.
pub(super) fn guide_into_pit(
    world: &mut PhysicsWorld,
    characters: &Characters,
    handle: RigidBodyHandle,
) {
    let frame = characters.frame();
    let body = &world.bodies[handle];
    let is_guided = !body.locked_axes().is_empty();
    let (&[collider], speed) = (body.colliders(), body.linvel()) else {
        return;
    };
    let Some(cuboid) = world.colliders[collider].shape().as_cuboid() else {
        return;
    };
    // A box that was drawn turned has that turn in its collider.
    let drawn = world.colliders[collider].position_wrt_parent();
    let drawn = drawn.map_or(rapier::Rotation::IDENTITY, |it| it.rotation);
    let turn = *body.rotation() * drawn;
    let is_upright = turn.re.abs().min(turn.im.abs()) < UPRIGHT;
    if !is_guided && (!is_upright || speed.x.abs() < SLIDING) {
        return;
    }
    let square = rapier::Rotation::from_cos_sin_unchecked(turn.re.round(), turn.im.round());
    let half = widen(square * cuboid.half_extents).abs();
    // It is looked at where it will be after this tick, so that it has no time to start tipping.
    let (middle, step) = (
        frame.to_pixels(body.translation()),
        f64::from(speed.x) * TICK,
    );
    let rect = Rect::around([middle - half, middle + half]);
    let filter = (QueryFilter::new().groups(CHARACTER)).exclude_rigid_body(handle);
    let pit = rect.filter(|_| is_upright).and_then(|rect| {
        pit::under(rect.moved(Vector::x() * step), step, |from, by| {
            let ray = Ray::new(frame.to_world(from), narrow(by));
            let hit = characters.live_edges().cast_ray(world, &ray, 1.0, filter)?;
            Some((hit.time_of_impact.into(), widen(hit.normal)))
        })
    });

    let body = &mut world.bodies[handle];
    let Some(pit) = pit else {
        return body.set_locked_axes(LockedAxes::empty(), true);
    };
    body.set_rotation(square * drawn.inverse(), false);
    body.set_angvel(0.0, false);
    let way_in = step + (-step).clamp(*pit.start(), *pit.end());
    let mut locked = LockedAxes::ROTATION_LOCKED;
    if way_in.abs() <= step.abs() + PUSHED {
        // Pressed against the far wall by whoever pushes it, the box would hang there by friction.
        locked |= LockedAxes::TRANSLATION_LOCKED_X;
        body.set_translation(frame.to_world(middle + Vector::x() * way_in), false);
        body.set_linvel(rapier::Vector::Y * speed.y, false);
    }
    body.set_locked_axes(locked, true);
}
