//! Scenes of things that turn, carry and blow.

use super::moves::{APART, apart};
use crate::compare::runner::{SceneRunner, most};
use crate::compare::scene::{Measure, Scene};
use crate::game::TICK;
use crate::geometry::Rect;
use crate::map::Role;
use crate::sketch::Sketch;

/// In px/s.
const BELT_SPEED: f64 = 120.0;

pub(super) const SCENES: &[Scene] = &[
    Scene {
        name: "wheel",
        about: "Stand on a bar while it turns by 30°.",
        sketch: || {
            let room = Sketch::new(&"........\n".repeat(6)).spawn(350.0, 192.0);
            (room.thing(Role::Solid, Rect::new(96.0, 192.0, 320.0, 16.0))).spin(-15.0)
        },
        inputs: "120",
        figures: |runner| {
            let places = runner.watch_show(|game| {
                let (bar, soles) = (game.pieces()[0].motion, game.player().position);
                SceneRunner::local(game, bar.inverse_transform_point(&soles)).x
            });
            let slips = places.iter().map(|place| (place - places[0]).abs());
            vec![
                Measure::at_most("slip along the bar", "px", 1.0).is(most(slips)),
                Measure::at_most("ticks in the air", "ticks", 0.0)
                    .is(runner.show().ticks_airborne()),
            ]
        },
    },
    Scene {
        name: "belt",
        about: "Stand on a conveyor for two seconds, then jump.",
        sketch: || {
            let room = Sketch::new(&"..........\n".repeat(5)).spawn(64.0, 256.0);
            room.conveyor(Rect::new(0.0, 256.0, 640.0, 64.0), BELT_SPEED)
        },
        inputs: "120; 60 jump",
        figures: |runner| {
            let run = runner.show();
            let carried = run[120].x - run[10].x;
            vec![
                Measure::at_most("slip on the belt", "px", 0.5)
                    .is((carried - 110.0 * TICK * BELT_SPEED).abs()),
                APART.is(apart(runner)),
            ]
        },
    },
    Scene {
        name: "updraft",
        about: "Run over a lever that turns on an updraft, and into that.",
        sketch: || {
            Sketch::new(&format!("{}P\n##########", ".\n".repeat(7)))
                .wind(Rect::new(256.0, 320.0, 192.0, 192.0), (0.0, -3500.0))
                .thing(Role::Lever, Rect::new(128.0, 480.0, 32.0, 32.0))
                .target(&[0])
        },
        inputs: "60 right; 120",
        figures: |runner| {
            vec![
                Measure::fact("height", "px").is(runner.show().height()),
                APART.is(apart(runner)),
            ]
        },
    },
];
