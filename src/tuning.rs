//! Every number and switch that shapes how the player moves.

use std::fmt::Write;
use std::ops::RangeInclusive;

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
    }
    switches {
        /// Merge the tiles' shapes into one terrain collider.
        merge,
    }
}

/// A tuning file or setting that cannot be used, with the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct TuningError(String);

impl Tuning {
    /// Reads a TOML tuning. Missing keys keep their defaults.
    pub fn from_toml(_text: &str) -> Result<Self, TuningError> {
        todo!()
    }

    /// Changes one value, as `--set KEY=VALUE` does.
    pub fn set(&mut self, _key: &str, _value: &str) -> Result<(), TuningError> {
        todo!()
    }

    /// Every key with its explanation, as TOML that [`Tuning::from_toml`] reads back exactly.
    pub fn to_toml(mut self) -> String {
        let mut text = String::new();
        for entry in self.entries() {
            let value = match entry.slot {
                Slot::Number { value, .. } => format!("{value:?}"),
                Slot::Switch(on) => on.to_string(),
            };
            let _ = writeln!(text, "# {}\n{} = {value}\n", entry.help, entry.key);
        }
        text
    }
}
