//! The engine's forces, joints, damping and gravity act on a character as on any other body.

use std::sync::Mutex;

use super::*;

/// The tuning's gravity, in tiles a second each second. A character weighs this much.
const WEIGHT: f32 = 2200.0 / 64.0;

impl Yard {
    /// A plain ball of the hero's mass and fall, in the same place, which touches nothing.
    fn twin(&mut self) -> RigidBodyHandle {
        let body = RigidBodyBuilder::dynamic().translation(self.at());
        let body = body
            .gravity_scale(WEIGHT / 9.81)
            .lock_rotations()
            .can_sleep(false);
        let ball = ColliderBuilder::ball(0.25).mass(1.0);
        let ball = ball.collision_groups(InteractionGroups::none());
        self.world.insert(body, ball).0
    }

    fn hang(
        &mut self,
        body: RigidBodyHandle,
        from: Vector,
        joint: impl Into<GenericJoint>,
    ) -> ImpulseJointHandle {
        let anchor = self
            .world
            .insert_body(RigidBodyBuilder::fixed().translation(from));
        self.world.insert_impulse_joint(anchor, body, joint)
    }

    fn retune(&mut self, tuning: Tuning) {
        self.characters.retune(&mut self.world, self.hero, tuning);
    }

    fn velocity(&self) -> Vector {
        self.world.bodies[self.hero].linvel()
    }
}

/// How far the hero gets from a plain body that has the same done to it, as a share of the furthest
/// that the plain body gets from the start.
fn apart(tuning: Tuning, steps: u32, act: impl Fn(&mut Yard, RigidBodyHandle)) -> f32 {
    let mut yard = Yard::new(0.0);
    yard.retune(tuning);
    let (hero, twin) = (yard.hero, yard.twin());
    act(&mut yard, hero);
    act(&mut yard, twin);
    let (mut gap, mut furthest) = (0.0_f32, 0.0_f32);
    for _ in 0..steps {
        yard.play("", 1);
        let plain = yard.world.bodies[twin].translation();
        (gap, furthest) = (
            gap.max(plain.distance(yard.at())),
            furthest.max(plain.length()),
        );
    }
    gap / furthest
}

#[test]
fn under_any_force_and_damping_it_flies_as_a_plain_body_does() {
    let tuning = Tuning {
        max_fall_speed: 20_000.0,
        ..Tuning::default()
    };
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..60 {
        let mut any = |most: f32| (random.f32() * 2.0 - 1.0) * most;
        let force = v(any(60.0), any(60.0)) * [0.0, 0.01, 1.0][case % 3];
        let damping = any(8.0).abs() * f32::from(case % 3 == 0 || case % 2 == 0);
        let kick = v(any(15.0), any(15.0));
        let share = apart(tuning, 90, |yard, body| {
            let body = &mut yard.world.bodies[body];
            body.add_force(force, true);
            body.set_linear_damping(damping);
            body.apply_impulse(kick, true);
        });
        assert!(share < 0.001, "{force}, {damping}, {kick}: {share}");
    }
}

#[test]
fn on_any_joint_it_swings_as_a_plain_body_does() {
    let joints: [(&str, Vector, GenericJoint); 5] = [
        ("rope", v(4.0, 0.0), RopeJointBuilder::new(4.0).into()),
        (
            "long rope",
            v(-12.0, 0.0),
            RopeJointBuilder::new(12.0).into(),
        ),
        (
            "spring",
            v(3.0, 2.0),
            SpringJointBuilder::new(1.0, 30.0, 0.2).into(),
        ),
        ("short rope", v(1.0, 0.0), RopeJointBuilder::new(1.0).into()),
        (
            "rail",
            Vector::ZERO,
            PrismaticJointBuilder::new(v(0.8, -0.6)).into(),
        ),
    ];
    for preset in Preset::ALL {
        for (name, anchor, joint) in joints {
            let share = apart(preset.tuning(), 180, |yard, body| {
                _ = yard.hang(body, anchor, joint)
            });
            assert!(share < 0.05, "{name}, {}: {share}", preset.name());
        }
    }
}

/// At rest under an anchor at (0, 4), on a rope of that length.
fn hanging() -> (Yard, ImpulseJointHandle) {
    let mut yard = Yard::new(0.0);
    let rope = yard.hang(yard.hero, v(0.0, 4.0), RopeJointBuilder::new(4.0));
    yard.play("", 5);
    (yard, rope)
}

#[test]
fn steering_in_time_pumps_a_rope_and_steering_one_way_does_not() {
    let (mut yard, _) = hanging();
    assert!(top(&yard.play("right", 600)) < 0.5);

    let (mut yard, _) = hanging();
    let pump = |_| yard.play(["left", "right"][usize::from(yard.velocity().x >= 0.0)], 1)[0];
    let path: Vec<_> = (0..360).map(pump).collect();
    assert!(top(&path) > 3.0, "{}", top(&path));
}

#[test]
fn a_jump_off_a_rope_keeps_its_speed() {
    for buttons in ["jump", "right jump"] {
        let mut yard = Yard::new(0.0);
        let rope = yard.hang(yard.hero, v(4.0, 0.0), RopeJointBuilder::new(4.0));
        while yard.at().x < 5.0 {
            yard.play("", 1);
        }
        let (from, before) = (yard.at(), yard.velocity());
        assert!(before.x > 15.0 && before.y > 1.0, "{before}");
        yard.world.remove_impulse_joint(rope);
        yard.play(buttons, 1);
        assert_eq!(yard.characters[yard.hero].events(), [MoveEvent::Jumped]);
        assert_near(
            yard.velocity().y,
            before.y + 12.5 - WEIGHT / 60.0,
            0.01,
            "rise",
        );
        assert_near(
            yard.play(buttons, 29)[28].x - from.x,
            before.x / 2.0,
            0.01,
            buttons,
        );
    }
    let (mut yard, _) = hanging();
    assert!(
        top(&yard.play("jump", 30)) < 0.01,
        "it still has hold of the rope"
    );
}

#[test]
fn on_the_ground_it_holds_against_a_weak_pull_and_is_dragged_by_a_strong_one() {
    let dragged = |pull: f32, friction: f32| {
        let mut yard = Yard::new(0.0);
        yard.add(
            ColliderBuilder::cuboid(200.0, 0.5).friction(friction),
            0.0,
            -0.5,
        );
        yard.play("", 3);
        yard.world.bodies[yard.hero].add_force(v(pull * WEIGHT, 0.0), true);
        let far = yard.play("", 60)[59].x;
        yard.world.bodies[yard.hero].reset_forces(true);
        yard.play("", 120);
        (far, yard.velocity().length())
    };
    assert_near(dragged(1.5, 0.5).0, 0.0, 0.01, "held");
    let (far, speed) = dragged(3.0, 0.5);
    assert_near(far, WEIGHT / 2.0, 0.05 * WEIGHT, "by what friction leaves");
    assert_eq!(speed, 0.0);
    assert!(dragged(0.5, 0.05).0 > 4.0, "on ice");
}

#[test]
fn a_heavy_body_on_a_rope_drags_it_and_a_wall_stops_it() {
    let mut yard = Yard::floored();
    yard.add(ColliderBuilder::cuboid(0.5, 0.5), 5.5, 0.5);
    let sledge = RigidBodyBuilder::kinematic_velocity_based().linvel(v(2.0, 0.0));
    let sledge = yard.world.insert_body(sledge.translation(v(2.0, 0.0)));
    let spring = SpringJointBuilder::new(2.0, 200.0, 10.0).spring_model(MotorModel::ForceBased);
    yard.world.insert_impulse_joint(sledge, yard.hero, spring);
    assert_near(yard.play("", 120)[119].x, 3.65, 0.1, "in tow");
    assert_near(
        yard.play("", 120)[119].distance(v(4.75, 0.0)),
        0.0,
        0.01,
        "at the wall",
    );
}

#[test]
fn a_force_greater_than_its_weight_lifts_it_off_the_ground() {
    let mut yard = Yard::floored();
    yard.world.bodies[yard.hero].add_force(v(0.0, WEIGHT + 2.0), true);
    assert_near(yard.play("", 60)[59].y, 1.0, 0.03, "height");
    assert_eq!(yard.state(), State::Air);
}

#[test]
fn up_is_against_gravity_in_any_direction() {
    for degrees in (0..360).step_by(30).map(|it| it as f32) {
        let turn = Rotation::new(degrees.to_radians());
        let mut yard = Yard::new(0.0);
        // By way of a quarter turn, so that right turns with it.
        for share in [1.0, 2.0, 3.0, 4.0] {
            yard.world.gravity = Rotation::new(degrees.to_radians() * share / 4.0) * v(0.0, -9.81);
            yard.play("", 1);
        }
        let floor = ColliderBuilder::cuboid(40.0, 0.5)
            .position(Pose::from_parts(turn * v(0.0, -2.5), turn));
        yard.world.insert_collider(floor, None);
        yard.play("", 90);
        let (start, what) = (yard.at(), &format!("{degrees}°"));
        assert_near((turn.inverse() * start).y, -2.0, 0.005, what);
        assert_eq!(yard.state(), State::Stand, "{what}");
        let path = yard.play("right jump", 60);
        let path: Vec<_> = path
            .iter()
            .map(|at| turn.inverse() * (*at - start))
            .collect();
        assert_near(top(&path), JUMP, 0.01, what);
        assert_near(path[59].distance(v(5.0, 0.0)), 0.0, 0.01, what);
    }
}

#[test]
fn when_gravity_is_turned_over_it_walks_on_the_ceiling_and_right_is_still_right() {
    let mut yard = Yard::floored();
    yard.add(ColliderBuilder::cuboid(40.0, 0.5), 0.0, 4.5);
    yard.world.gravity = -yard.world.gravity;
    yard.play("", 60);
    assert_near(
        yard.play("right", 60)[59].distance(v(5.0, 4.0)),
        0.0,
        0.01,
        "soles",
    );
    assert_eq!(yard.state(), State::Walk);
}

#[test]
fn it_runs_round_a_planet() {
    let mut yard = Yard::new(5.0);
    yard.add(ColliderBuilder::ball(5.0), 0.0, 0.0);
    let mut turned = 0.0;
    for _ in 0..400 {
        let before = yard.at();
        yard.world.gravity = before.normalize() * -9.81;
        turned += before.angle_to(yard.play("right", 1)[0]);
        assert_near(yard.at().length(), 5.0, 0.02, "on its surface");
    }
    assert!(turned < -std::f32::consts::TAU * 0.95, "{turned}");
}

#[test]
fn gravity_that_is_tilted_or_gone_for_a_moment_leaves_no_trace() {
    for gravity in [v(3.0, -9.0), Vector::ZERO] {
        let mut yard = Yard::floored();
        let usual = std::mem::replace(&mut yard.world.gravity, gravity);
        yard.play("", 2);
        yard.world.gravity = usual;
        yard.play("", 30);
        assert_near(top(&yard.play("jump", 60)), JUMP, 0.01, "jump");
        assert_near(yard.at().length(), 0.0, 0.02, "place");
    }
}

#[test]
fn every_bullet_hits() {
    for (speed, buttons) in [60.0, 240.0]
        .into_iter()
        .flat_map(|it| [(it, ""), (it, "left jump")])
    {
        for shot in 0..20 {
            let mut yard = Yard::floored();
            yard.play(buttons, 3);
            let from = yard.at() + v(-3.0 - 0.21 * shot as f32, 0.6);
            let bullet = RigidBodyBuilder::dynamic()
                .translation(from)
                .ccd_enabled(true);
            let bullet = bullet
                .gravity_scale(0.0)
                .linvel(v(speed, yard.velocity().y));
            let (bullet, _) = yard.world.insert(bullet, ColliderBuilder::ball(0.05));
            yard.play(buttons, 12);
            let left = yard.world.bodies[bullet].linvel().x;
            assert!(
                left < speed / 2.0,
                "shot {shot} at {speed}, {buttons}: {left}"
            );
        }
    }
}

#[derive(Default)]
struct Touched(Mutex<Vec<ColliderHandle>>);

impl EventHandler for Touched {
    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}

    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        if event.started() {
            self.0
                .lock()
                .unwrap()
                .extend([event.collider1(), event.collider2()]);
        }
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }
}

#[test]
fn it_raises_an_event_for_what_it_touches_and_none_for_what_it_clears() {
    let touches = |shape: ColliderBuilder, body: RigidBodyBuilder, at: Vector| {
        let (mut yard, events) = (Yard::floored(), Touched::default());
        let shape = shape.active_events(ActiveEvents::COLLISION_EVENTS);
        let (_, collider) = yard
            .world
            .insert(body.translation(at).gravity_scale(0.0), shape);
        yard.play("", 1);
        yard.characters[yard.hero].input = "right jump".parse().unwrap();
        (0..60).for_each(|_| {
            yard.characters
                .step_with_events(&mut yard.world, &(), &events)
        });
        events.0.into_inner().unwrap().contains(&collider)
    };
    for shape in [
        ColliderBuilder::ball(0.1),
        ColliderBuilder::cuboid(0.02, 0.1),
    ] {
        for body in [RigidBodyBuilder::fixed(), RigidBodyBuilder::dynamic()] {
            let under_the_jump = |gap: f32| v(1.87, JUMP - 0.1 - gap / 64.0);
            assert!(!touches(shape.clone(), body.clone(), under_the_jump(8.0)));
            assert!(touches(shape.clone(), body, under_the_jump(-20.0)));
        }
    }
}
