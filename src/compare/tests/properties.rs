//! Seeded random play: never inside rock, never NaN, never stuck, and always the same.

use crate::compare::runner::random_inputs;
use crate::compare::{Scene, overlap};
use crate::game::{Backend, Game, State};
use crate::geometry::{Rect, Vector};
use crate::map::Role;
use crate::parallel;
use crate::sketch::Sketch;
use crate::tuning::Tuning;

/// Games that start in five open places of a cave.
fn games(cave: &Sketch, backend: Backend, tuning: Tuning) -> impl Iterator<Item = Game> + use<> {
    let (game, places) = (Game::new(cave.level(), tuning, backend), cave.open_places());
    (0..5).map(move |i| {
        let mut game = game.clone();
        game.spawn_at(places[(i * 61 + 7) % places.len()]);
        game
    })
}

/// The deepest overlap in 5,000 ticks in each of `caves` caves, with the cave's seed and the tick.
fn deepest_overlap(caves: u64, backend: Backend, furnish: fn(Sketch) -> Sketch) -> (f64, u64, u64) {
    let in_cave = |seed: u64| {
        let cave = furnish(Sketch::cave(seed, 16, 12, true));
        let (mut inputs, mut deepest) = (random_inputs(seed), (0.0, seed, 0));
        for mut game in games(&cave, backend, Tuning::default()) {
            for input in inputs.by_ref().take(1000) {
                game.step(input);
                let player = game.player();
                assert!(
                    (player.position + player.velocity)
                        .iter()
                        .all(|it| it.is_finite())
                );
                let depth = overlap::with_rock(&game);
                if depth > deepest.0 {
                    deepest = (depth, seed, game.tick());
                }
            }
        }
        deepest
    };
    parallel::map(0..caves, in_cave)
        .into_iter()
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap()
}

#[test]
fn random_play_in_sloped_caves_stays_out_of_rock() {
    for backend in [Backend::Engine, Backend::Stepper] {
        let deepest = deepest_overlap(10, backend, |cave| cave);
        assert!(deepest.0 <= 0.5, "{backend}: {deepest:?}");
    }
}

#[test]
#[ignore = "takes half a minute; CI runs it"]
fn a_million_ticks_in_sloped_caves_stay_out_of_rock() {
    for backend in [Backend::Engine, Backend::Stepper] {
        let deepest = deepest_overlap(200, backend, |cave| cave);
        println!("{backend}: deepest overlap, cave and tick: {deepest:?}");
        assert!(deepest.0 <= 0.5);
    }
    let deepest = deepest_overlap(100, Backend::Engine, boulders);
    println!("engine among curves: {deepest:?}");
    assert!(deepest.0 <= 0.5);
}

/// Tilted ellipses of many short edges, which overlap each other and the tiles.
fn boulders(cave: Sketch) -> Sketch {
    let places = cave.open_places().into_iter().step_by(5).zip(1_u32..);
    places.fold(cave, |cave, (at, i)| {
        let (sides, tilt) = (12 + i * 7 % 30, f64::from(i) * 0.83);
        let (long, short) = (f64::from(20 + i * 13 % 50), f64::from(6 + i * 5 % 25));
        let corner = |side: u32| {
            let angle = std::f64::consts::TAU * f64::from(side) / f64::from(sides);
            let (x, y) = (long * libm::cos(angle), short * libm::sin(angle));
            let (cosine, sine) = (libm::cos(tilt), libm::sin(tilt));
            (at.x + x * cosine - y * sine, at.y + x * sine + y * cosine)
        };
        cave.rock(&(0..sides).map(corner).collect::<Vec<_>>())
    })
}

#[test]
fn random_play_among_curves_stays_out_of_rock() {
    let deepest = deepest_overlap(16, Backend::Engine, boulders);
    assert!(deepest.0 <= 0.5, "{deepest:?}");
}

/// Movers that run through the rock, and crates, in a cave's open places.
fn crowd(cave: Sketch) -> Sketch {
    let places = cave.open_places().into_iter().step_by(11).enumerate();
    places.fold(cave, |cave, (i, at)| {
        let rect = Rect::new(at.x - 24.0, at.y - 48.0, 48.0, 48.0);
        match i % 4 {
            0 => cave.mover(rect, (200.0, 0.0), 200.0),
            1 => cave.mover(rect, (-60.0, -200.0), 450.0),
            _ => cave.thing(Role::Crate, rect),
        }
    })
}

#[test]
fn movers_and_crates_never_push_the_player_into_rock() {
    for backend in [Backend::Engine, Backend::Stepper] {
        let deepest = deepest_overlap(8, backend, crowd);
        assert!(deepest.0 <= 0.5, "{backend}: {deepest:?}");
    }
}

#[test]
fn wherever_random_play_ends_the_player_stands_and_goes_every_way_that_is_open() {
    for backend in [Backend::Engine, Backend::Stepper] {
        for seed in 0..40 {
            let mut inputs = random_inputs(seed);
            for mut game in games(
                &Sketch::cave(seed, 16, 12, true),
                backend,
                Tuning::default(),
            ) {
                inputs.by_ref().take(90).for_each(|input| game.step(input));
                (0..90).for_each(|_| game.step(Default::default()));
                let rest = game.player();
                assert_eq!(
                    rest.state,
                    State::Stand,
                    "{backend}, cave {seed}, at {}",
                    rest.position
                );
                // Every button must work if there is room for it, level or along a slope.
                let ways: [(&str, &[[f64; 2]]); 3] = [
                    ("jump", &[[0.0, -3.0]]),
                    (
                        "left",
                        &[
                            [-3.0, 0.0],
                            [-3.0, -1.5],
                            [-3.0, -3.0],
                            [-3.0, 1.5],
                            [-3.0, 3.0],
                        ],
                    ),
                    (
                        "right",
                        &[[3.0, 0.0], [3.0, -1.5], [3.0, -3.0], [3.0, 1.5], [3.0, 3.0]],
                    ),
                ];
                for (button, moves) in ways {
                    let is_free = |by: &[f64; 2]| {
                        overlap::at(&game, rest.position + Vector::from(*by)) < 0.05
                    };
                    let mut pressed = game.clone();
                    (0..2).for_each(|_| pressed.step(button.parse().unwrap()));
                    let moved = (pressed.player().position - rest.position).norm();
                    let place = format!("{backend}, cave {seed}, {button} at {}", rest.position);
                    assert!(moved > 2.0 || !moves.iter().any(is_free), "{place}");
                }
            }
        }
    }
}

#[test]
fn any_tuning_within_its_limits_plays_without_nan() {
    let mut random = fastrand::Rng::with_seed(9);
    for seed in 0..60 {
        let mut tuning = Tuning::default();
        for entry in tuning.entries() {
            match (entry.slot, random.u32(..6)) {
                (crate::tuning::TuningSlot::Number { value, limits }, 0) => {
                    *value = *limits.start()
                }
                (crate::tuning::TuningSlot::Number { value, limits }, 1) => *value = *limits.end(),
                (crate::tuning::TuningSlot::Switch(on), 0) => *on = false,
                _ => {}
            }
        }
        let level = Scene::named("restore").unwrap().level();
        let mut game = Game::new(level, tuning, Backend::ALL[seed as usize % 3]);
        for input in random_inputs(seed).take(150) {
            game.step(input);
            let player = game.player();
            assert!(
                (player.position + player.velocity)
                    .iter()
                    .all(|it| it.is_finite()),
                "{tuning:?}"
            );
        }
    }
}

#[test]
fn a_run_across_the_widest_map_stays_level() {
    let floor = Rect::new(0.0, 128.0, 64.0 * 32_000.0, 64.0);
    let row = ".".repeat(32_000);
    let sketch = Sketch::new(&[&row[..]; 3].join("\n"))
        .block(Role::Solid, floor)
        .spawn(100.0, 128.0);
    let level = sketch.level_at(64.0, Vector::new(-16_000.0, 0.0));
    let mut game = Game::new(level, Tuning::default(), Backend::Engine);
    let start = game.player().position;
    for _ in 0..3600 {
        game.step("right".parse().unwrap());
        assert!(game.player().on_ground && (game.player().position.y - start.y).abs() < 0.1);
    }
    assert!((game.player().position.x - start.x - 19_200.0).abs() < 5.0);
}

/// These guard determinism, and change when the physics does. The browser's build is held to the
/// same bits.
#[test]
fn the_golden_hashes_hold() {
    let hash = |name, tuning, backend| {
        let mut game = Game::new(Scene::named(name).unwrap().level(), tuning, backend);
        random_inputs(3)
            .take(1200)
            .for_each(|input| game.step(input));
        format!("{:016x}", game.state_hash())
    };
    let hashes = Backend::ALL.map(|backend| {
        ["cave", "restore", "tumble"].map(|name| hash(name, Tuning::default(), backend))
    });
    assert_eq!(
        hashes,
        [
            ["76040d81fd725487", "a4bedf78e67d75d3", "2adb748b2be62f5c"],
            ["76040d81fd725487", "b61bf609109cf1f7", "a58c8e3bff81ddfb"],
            ["bebd51183070c101", "d1d16d0e7c714f44", "34431e45f8c1e9d5"]
        ]
    );
}
