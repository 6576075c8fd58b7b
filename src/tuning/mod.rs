//! Every number and switch that shapes how the player moves.

mod edit;
mod jump;
mod preset;
mod retired;
#[cfg(test)]
mod tests;
mod text;

use std::ops::RangeInclusive;

pub(crate) use jump::JumpShape;
pub use preset::Preset;
use retired::Retired;
pub use text::TuningError;

/// One value of the tuning, as the tuning panel and the parser reach it.
pub(crate) enum TuningSlot<'a> {
    Number {
        value: &'a mut f64,
        /// What is accepted.
        limits: RangeInclusive<f64>,
    },
    Count {
        value: &'a mut u32,
        limits: RangeInclusive<u32>,
    },
    Switch(&'a mut bool),
}

/// A tuning key, its explanation and its value.
pub(crate) struct TuningEntry<'a> {
    /// The heading that it is listed under.
    pub group: &'static str,
    pub key: &'static str,
    pub help: &'static str,
    pub slot: TuningSlot<'a>,
}

/// Declares each key once, with its group, its explanation, its default and its limits.
macro_rules! tuning {
    (@slot f64 $value:expr, $limits:expr) => { TuningSlot::Number { value: $value, limits: $limits } };
    (@slot u32 $value:expr, $limits:expr) => { TuningSlot::Count { value: $value, limits: $limits } };
    (@slot bool $value:expr) => { TuningSlot::Switch($value) };
    ($($group:literal {
        $(#[doc = $help:literal] $key:ident: $kind:ident = $default:literal $(=> $limits:expr)?,)+
    })+) => {
        /// How the player moves, on every backend.
        ///
        /// Lengths are pixels of a map with 64 px tiles, and scale with
        /// [`Level::scale`](crate::map::Level::scale). Every switch is on by default.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Tuning {
            $($(#[doc = $help] pub $key: $kind,)+)+
            pub(crate) retired: Retired,
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($($key: $default,)+)+ retired: Retired::default() }
            }
        }

        impl Tuning {
            /// Every key, group by group.
            pub(crate) fn entries(&mut self) -> Vec<TuningEntry<'_>> {
                vec![$($(TuningEntry {
                    group: $group,
                    key: stringify!($key),
                    help: $help.trim_ascii(),
                    slot: tuning!(@slot $kind &mut self.$key $(, $limits)?),
                },)+)+]
            }
        }
    };
}

tuning! {
    "Run" {
        /// The horizontal speed of a run, in px/s.
        run_speed: f64 = 320.0 => 0.0..=5000.0,
        /// How fast a run gains speed towards the direction held, in px/s². 0 is at once.
        run_acceleration: f64 = 0.0 => 0.0..=100_000.0,
        /// How fast a run loses speed with no direction held, in px/s². 0 is at once.
        run_braking: f64 = 0.0 => 0.0..=100_000.0,
        /// The run's speed while `action` is held, in px/s. 0 is off.
        sprint_speed: f64 = 0.0 => 0.0..=5000.0,
        /// The speed of a push on a crate, in px/s.
        push_speed: f64 = 180.0 => 0.0..=5000.0,
        /// The speed on a ladder, in px/s.
        climb_speed: f64 = 200.0 => 0.0..=5000.0,
        /// Acceleration on ice is this times the ice's friction, in px/s².
        ice_grip: f64 = 6000.0 => 1.0..=100_000.0,
    }
    "Jump" {
        /// Gravity, in px/s².
        gravity: f64 = 2200.0 => 0.0..=100_000.0,
        /// The upward speed at the start of a jump, in px/s.
        jump_speed: f64 = 800.0 => 0.0..=5000.0,
        /// The share of the horizontal speed that is added to a jump's.
        run_jump: f64 = 0.0 => 0.0..=4.0,
        /// Multiplies gravity on the way down.
        fall_gravity: f64 = 1.0 => 0.05..=20.0,
        /// The fastest fall, in px/s.
        max_fall_speed: f64 = 900.0 => 1.0..=20_000.0,
        /// Jumps in the air between landings.
        air_jumps: u32 = 0 => 0..=1000,
    }
    "Air" {
        /// Steer in the air.
        air_control: bool = true,
        /// How fast speed is gained in the air towards the direction held, in px/s². 0 is at once.
        air_acceleration: f64 = 0.0 => 0.0..=100_000.0,
        /// How fast speed is lost in the air with no direction held, in px/s². 0 is at once.
        air_braking: f64 = 0.0 => 0.0..=100_000.0,
    }
    "Walls" {
        /// The fastest fall while pushing a wall, in px/s. 0 is off.
        wall_slide_speed: f64 = 0.0 => 0.0..=5000.0,
        /// The speed away from the wall of a jump off it, in px/s. 0 is off.
        wall_jump_speed: f64 = 0.0 => 0.0..=5000.0,
        /// How far from a wall a jump off it still works, in px.
        wall_jump_reach: f64 = 6.0 => 0.0..=64.0,
        /// How long steering cannot cancel a wall jump, in seconds.
        wall_jump_time: f64 = 0.15 => 0.0..=5.0,
    }
    "Dash" {
        /// The speed of the dash that a press of `action` gives once between landings, in px/s. 0 is off.
        dash_speed: f64 = 0.0 => 0.0..=5000.0,
        /// How long a dash lasts, in seconds.
        dash_time: f64 = 0.15 => 0.0..=5.0,
    }
    "Health" {
        /// The hits of 1 damage that it takes to kill the player. A respawn restores it.
        health: u32 = 1 => 1..=1000,
        /// How long after a hit no other counts, in seconds.
        safe_time: f64 = 1.0 => 0.0..=60.0,
        /// The speed at which a hit knocks the player back, in px/s. 0 is off.
        knockback: f64 = 360.0 => 0.0..=5000.0,
    }
    "Attack" {
        /// The speed of the shot that `attack` sends, in px/s. 0 is off.
        shot_speed: f64 = 0.0 => 0.0..=5000.0,
        /// How long a shot lasts, in seconds. A short life makes a sword.
        shot_time: f64 = 1.0 => 0.0..=10.0,
        /// The share of gravity that acts on a shot.
        shot_gravity: f64 = 0.0 => 0.0..=4.0,
        /// The wait between two shots, in seconds.
        shot_delay: f64 = 0.25 => 0.0..=10.0,
    }
    "World" {
        /// How fast a body sinks in water, in px/s.
        sink_speed: f64 = 90.0 => 0.0..=5000.0,
        /// The fastest that a body swims or wades, in px/s.
        swim_speed: f64 = 230.0 => 0.0..=5000.0,
        /// The share of a jump's speed that a stomp gives when jump is not held.
        stomp_bounce: f64 = 0.6 => 0.0..=1.0,
    }
    "Assists" {
        /// Assist: a jump still works just after a ledge or a wall.
        coyote: bool = true,
        /// How long after leaving a ledge or a wall a jump still works, in seconds.
        coyote_time: f64 = 0.1 => 0.0..=5.0,
        /// Assist: a press of jump or dash that comes just too early is remembered.
        buffer_jumps: bool = true,
        /// How long an early press is remembered, in seconds.
        jump_buffer: f64 = 0.1 => 0.0..=5.0,
        /// Assist: letting go of jump cuts it short.
        variable_jump: bool = true,
        /// The share of its upward speed that a jump keeps when the button is let go.
        jump_cut: f64 = 0.5 => 0.0..=1.0,
        /// Assist: a held jump hangs a little at its top.
        apex_hang: bool = true,
        /// A held jump hangs while it is slower than this, in px/s.
        apex_speed: f64 = 60.0 => 0.0..=5000.0,
        /// The share of gravity that applies during the hang.
        apex_gravity: f64 = 0.5 => 0.05..=1.0,
        /// Assist: a rising head, or a dash, slips past a corner.
        corner_slip: bool = true,
        /// How far the body is moved aside to miss a corner, in px.
        corner_width: f64 = 8.0 => 0.0..=64.0,
        /// Assist: a run steps over lips.
        step_up: bool = true,
        /// The highest lip that a run steps over, in px.
        step_height: f64 = 8.0 => 0.0..=64.0,
        /// Assist: a fall that pushes at a wall enters an opening in it.
        enter_openings: bool = true,
    }
    "Body" {
        /// The body's width, in px.
        body_width: f64 = 32.0 => 4.0..=512.0,
        /// The body's height, in px.
        body_height: f64 = 56.0 => 4.0..=512.0,
        /// The steepest ground that can be walked, in degrees.
        max_slope: f64 = 50.0 => 0.0..=85.0,
        /// How far a walking body is pulled down to stay on the ground, in px.
        snap_distance: f64 = 10.0 => 0.0..=64.0,
        /// How long the player stays dead, in seconds.
        respawn_time: f64 = 0.5 => 0.0..=60.0,
    }
    "Engine" {
        /// How far the ground sensor reaches below the feet, in px.
        sensor_depth: f64 = 3.0 => 0.0..=64.0,
        /// The feet's friction while standing.
        stand_friction: f64 = 100.0 => 0.0..=10_000.0,
        /// The feet's friction while moving.
        walk_friction: f64 = 0.0 => 0.0..=10_000.0,
        /// Engine: merge the tiles' shapes into one terrain collider.
        merge: bool = true,
        /// Engine: find contacts a tick ahead, not after sinking in.
        predict_contacts: bool = true,
        /// Engine: make contacts rigid, not springy.
        stiff_contacts: bool = true,
        /// Engine: the sole acts flat on a ledge.
        flat_sole: bool = true,
        /// Engine: no friction against walls and ceilings.
        slick_walls: bool = true,
        /// Engine: the sensor counts only walkable ground.
        walkable_sensor: bool = true,
        /// Engine: stay on the ground over crests and down slopes.
        snap_to_ground: bool = true,
        /// Engine: add the velocity of the platform underfoot.
        ride_platforms: bool = true,
    }
    "Stepper" {
        /// Stepper: stand on round feet, and glance off sloped ceilings, as the engine's body does.
        round_feet: bool = true,
    }
}

impl Tuning {
    /// The same numbers with every assist and fix off, as the tutorial has them.
    pub(crate) fn plain(mut self) -> Self {
        for entry in self.entries() {
            if let TuningSlot::Switch(on) = entry.slot {
                *on = false;
            }
        }
        self.push_speed = self.top_speed();
        self
    }

    /// With every number inside its limits. A program can write any value to a field.
    pub(crate) fn within_limits(mut self) -> Self {
        for entry in self.entries() {
            match entry.slot {
                TuningSlot::Number { value, limits } => {
                    *value = value.max(*limits.start()).min(*limits.end());
                }
                TuningSlot::Count { value, limits } => *value = *limits.end().min(value),
                TuningSlot::Switch(_) => {}
            }
        }
        self
    }

    /// The speed of the fastest run, in px/s.
    pub(crate) fn top_speed(&self) -> f64 {
        self.run_speed.max(self.sprint_speed)
    }

    /// Whether the `action` button does anything.
    pub(crate) fn uses_action(&self) -> bool {
        self.sprint_speed > 0.0 || self.dash_speed > 0.0
    }

    /// Whether the `attack` button does anything.
    pub(crate) fn uses_attack(&self) -> bool {
        self.shot_speed > 0.0
    }

    /// Whether the speed that the buttons gave in one tick can matter in the next.
    pub(crate) fn has_inertia(&self) -> bool {
        let keys = [
            self.run_acceleration,
            self.run_braking,
            self.air_acceleration,
            self.air_braking,
            self.run_jump,
            self.wall_jump_speed,
            self.dash_speed,
        ];
        keys.iter().any(|value| *value > 0.0)
    }
}
