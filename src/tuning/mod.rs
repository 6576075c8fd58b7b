//! Every number and switch that shapes how the player moves.

mod text;

use std::ops::RangeInclusive;

pub use text::TuningError;

/// One value of the tuning, as the tuning panel and the parser reach it.
pub(crate) enum Slot<'a> {
    Number {
        value: &'a mut f64,
        /// What is accepted.
        limits: RangeInclusive<f64>,
    },
    Switch(&'a mut bool),
}

/// A tuning key, its explanation and its value.
pub(crate) struct Entry<'a> {
    pub key: &'static str,
    pub help: &'static str,
    pub slot: Slot<'a>,
}

/// Declares each key once, with its default, its limits and its explanation.
macro_rules! tuning {
    (
        numbers { $($(#[doc = $help:literal])+ $key:ident = $default:literal in $limits:expr,)+ }
        switches { $($(#[doc = $why:literal])+ $switch:ident,)+ }
    ) => {
        /// How the player moves, on every backend.
        ///
        /// Lengths are pixels of a map with 64 px tiles, and scale with
        /// [`Level::scale`](crate::map::Level::scale). Every switch is on by default.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Tuning {
            $($(#[doc = $help])+ pub $key: f64,)+
            $($(#[doc = $why])+ pub $switch: bool,)+
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($key: $default,)+ $($switch: true,)+ }
            }
        }

        impl Tuning {
            /// Every key, numbers first.
            pub(crate) fn entries(&mut self) -> Vec<Entry<'_>> {
                vec![
                    $(Entry {
                        key: stringify!($key),
                        help: concat!($($help),+).trim_ascii(),
                        slot: Slot::Number { value: &mut self.$key, limits: $limits },
                    },)+
                    $(Entry {
                        key: stringify!($switch),
                        help: concat!($($why),+).trim_ascii(),
                        slot: Slot::Switch(&mut self.$switch),
                    },)+
                ]
            }
        }
    };
}

tuning! {
    numbers {
        /// The body's width, in px.
        body_width = 32.0 in 4.0..=512.0,
        /// The body's height, in px.
        body_height = 56.0 in 4.0..=512.0,
        /// Gravity, in px/s².
        gravity = 2200.0 in 0.0..=100_000.0,
        /// The fastest fall, in px/s.
        max_fall_speed = 900.0 in 1.0..=20_000.0,
        /// The horizontal speed of a run, in px/s.
        run_speed = 320.0 in 0.0..=5000.0,
        /// The upward speed at the start of a jump, in px/s.
        jump_speed = 800.0 in 0.0..=5000.0,
        /// The speed on a ladder, in px/s.
        climb_speed = 200.0 in 0.0..=5000.0,
        /// How far the ground sensor reaches below the feet, in px.
        sensor_depth = 3.0 in 0.0..=64.0,
        /// The feet's friction while standing.
        stand_friction = 100.0 in 0.0..=10_000.0,
        /// The feet's friction while moving.
        walk_friction = 0.0 in 0.0..=10_000.0,
        /// How long after leaving a ledge a jump still works, in seconds.
        coyote_time = 0.1 in 0.0..=5.0,
        /// How long before landing a press of jump is remembered, in seconds.
        jump_buffer = 0.1 in 0.0..=5.0,
        /// The steepest ground that can be walked, in degrees.
        max_slope = 50.0 in 0.0..=85.0,
        /// How long the player stays dead, in seconds.
        respawn_time = 0.5 in 0.0..=60.0,
        /// The share of its upward speed that a jump keeps when the button is let go.
        jump_cut = 0.5 in 0.0..=1.0,
        /// A held jump hangs while it is slower than this, in px/s.
        apex_speed = 60.0 in 0.0..=5000.0,
        /// The share of gravity that applies during the hang.
        apex_gravity = 0.5 in 0.05..=1.0,
        /// How far a rising head is moved aside to miss a ceiling's corner, in px.
        corner_width = 8.0 in 0.0..=64.0,
        /// The highest lip that a run steps over, in px.
        step_height = 8.0 in 0.0..=64.0,
        /// How far a walking body is pulled down to stay on the ground, in px.
        snap_distance = 10.0 in 0.0..=64.0,
        /// Acceleration on ice is this times the ice's friction, in px/s².
        ice_grip = 6000.0 in 1.0..=100_000.0,
        /// The speed of a push on a crate, in px/s.
        push_speed = 180.0 in 0.0..=5000.0,
    }
    switches {
        /// Assist: steer in the air.
        air_control,
        /// Assist: a jump still works just after a ledge.
        coyote,
        /// Assist: a press of jump just before a landing is remembered.
        buffer_jumps,
        /// Assist: letting go of jump cuts it short.
        variable_jump,
        /// Assist: a held jump hangs a little at its top.
        apex_hang,
        /// Assist: the head slips past a ceiling's corner.
        corner_slip,
        /// Assist: a run steps over lips.
        step_up,
        /// Keep the speed that a launch, a shove or an ice slope gives.
        momentum,
        /// Engine: merge the tiles' shapes into one terrain collider.
        merge,
        /// Engine: find contacts a tick ahead, not after sinking in.
        predict_contacts,
        /// Engine: make contacts rigid, not springy.
        stiff_contacts,
        /// Engine: meet a corner squarely or miss it, never glance off.
        square_corners,
        /// Engine: the sole acts flat on a ledge.
        flat_sole,
        /// Engine: no friction against walls and ceilings.
        slick_walls,
        /// Engine: the sensor counts only walkable ground.
        walkable_sensor,
        /// Engine: run along the ground, and take no lift from a ramp.
        follow_slopes,
        /// Engine: stay on the ground over crests and down slopes.
        snap_to_ground,
        /// Engine: pushing into a steep face does not climb it.
        steep_faces,
        /// Engine: add the velocity of the platform underfoot.
        ride_platforms,
        /// Engine: a one-way platform blocks only a body that was above it.
        one_way_filter,
        /// Engine: make up for the solver's substeps, so that arcs match the stepper's.
        match_integration,
        /// Engine: after the solver, keep the body out of rock.
        push_out,
        /// Engine: a light or spinning body passes on only the speed that its weight is worth.
        weigh_bodies,
    }
}

impl Tuning {
    /// The same numbers with every assist and fix off, as the tutorial has them.
    pub(crate) fn plain(mut self) -> Self {
        for entry in self.entries() {
            if let Slot::Switch(on) = entry.slot {
                *on = false;
            }
        }
        self.push_speed = self.run_speed;
        self
    }

    /// With every number inside its limits. A program can write any value to a field.
    pub(crate) fn within_limits(mut self) -> Self {
        for entry in self.entries() {
            if let Slot::Number { value, limits } = entry.slot {
                *value = value.max(*limits.start()).min(*limits.end());
            }
        }
        self
    }

    /// The defaults, without what release 1 lacked. A recording's own keys go over these.
    pub(crate) fn of_release_1() -> Self {
        Self {
            momentum: false,
            weigh_bodies: false,
            ..Self::default()
        }
    }
}
