//! Seeded random play among bodies, movers and wedges: no teleport, no fling, and no trap.

use crate::compare::glitch::{self, Glitch};
use crate::compare::overlap;
use crate::compare::runner::random_inputs;
use crate::game::{Backend, Game, Input, State};
use crate::geometry::{Point, Rect, Vector};
use crate::map::Role;
use crate::parallel;
use crate::sampling::sample;
use crate::sketch::Sketch;
use crate::tuning::Tuning;

const BOTH: [Backend; 2] = [Backend::Engine, Backend::Stepper];

fn hold(game: &mut Game, buttons: &str, ticks: u32) -> Point {
    let input: Input = buttons.parse().unwrap();
    (0..ticks).for_each(|_| game.step(input));
    game.player().position
}

/// The scenes that glitch in five seconds of random play and two of standing still.
fn glitches(scenes: u64, backend: Backend, sketch: fn(u64) -> Sketch) -> Vec<(u64, (u64, Glitch))> {
    let play = |seed| {
        let game = Game::new(sketch(seed).level(), Tuning::default(), backend);
        let inputs = random_inputs(seed).take(300);
        let inputs = inputs.chain(std::iter::repeat_n(Input::default(), 120));
        Some((seed, glitch::first(game, inputs)?))
    };
    parallel::map(0..sample(scenes), play)
        .into_iter()
        .flatten()
        .collect()
}

#[test]
fn yards_of_crates_balls_and_seesaws_have_no_glitch() {
    assert_eq!(glitches(1000, Backend::Engine, Sketch::yard), []);
}

#[test]
fn the_stepper_has_none_among_the_same_bodies() {
    assert_eq!(glitches(300, Backend::Stepper, Sketch::yard), []);
}

/// From a crawl to the fastest that a map may ask for.
fn speeds() -> impl Iterator<Item = f64> {
    (0..=24).map(|i| 300.0 * 64.0 / 1.35_f64.powi(i))
}

/// A yard with three movers of any size, course and speed.
fn traffic(seed: u64) -> Sketch {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut between = |least: f64, most: f64| least + (most - least) * random.f64();
    (0..3).fold(Sketch::yard(seed), |yard, _| {
        let rect = Rect::new(
            between(64.0, 640.0),
            between(280.0, 440.0),
            between(8.0, 160.0),
            between(8.0, 100.0),
        );
        let by = (between(-400.0, 400.0), between(-200.0, 60.0).min(0.0));
        yard.mover(rect, by, speeds().nth(between(0.0, 25.0) as usize).unwrap())
    })
}

#[test]
fn movers_of_any_speed_among_the_bodies_add_no_glitch() {
    for backend in BOTH {
        assert_eq!(glitches(300, backend, traffic), [], "{backend}");
    }
}

#[test]
fn movers_of_any_speed_never_put_the_player_in_rock() {
    for backend in BOTH {
        let deepest = parallel::map(0..sample(200), |seed| {
            let mut game = Game::new(traffic(seed).level(), Tuning::default(), backend);
            let depths = random_inputs(seed).take(240).map(|input| {
                game.step(input);
                (overlap::with_rock(&game), seed, game.tick())
            });
            depths.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
        });
        let deep: Vec<_> = deepest
            .into_iter()
            .filter(|it| it.0 > 0.5 || it.0.is_nan())
            .collect();
        assert_eq!(deep, [], "{backend}");
    }
}

#[test]
fn a_mover_of_any_speed_pushes_the_player_ahead_and_crushes_them_at_a_wall() {
    for (backend, speed, thickness) in cases(|| speeds().filter(|it| *it > 100.0), [2.0, 32.0]) {
        // The way is a whole number of ticks, so that the mover is seen at its end.
        let way = (500.0 * 60.0 / speed).ceil() * speed / 60.0;
        let sketch = Sketch::new(&format!(".\n.\n.\n{}", "#".repeat(20))).spawn(400.0, 192.0);
        let sketch = sketch.block(Role::Solid, Rect::new(600.0, 0.0, 8.0, 192.0));
        let sketch = sketch.mover(
            Rect::new(100.0 - thickness, 92.0, thickness, 100.0),
            (way, 0.0),
            speed,
        );
        let mut game = Game::new(sketch.level(), Tuning::default(), backend);
        let case = format!("{backend}, {thickness} px thick, at {speed}");
        while game.deaths() == 0 {
            let front = 100.0 + game.pieces()[0].motion.translation.x;
            let x = game.player().position.x;
            assert!(
                front < x - 11.9 && x < 584.5 && game.tick() < 400,
                "{case}: {front}, {x}"
            );
            game.step(Input::default());
        }
        assert!(
            game.player().position.x > 568.0,
            "{case}: died away from the wall"
        );
    }
}

fn cases<A: Copy, B: Copy, I: Iterator<Item = A>>(
    first: impl Fn() -> I,
    second: [B; 2],
) -> Vec<(Backend, A, B)> {
    let pairs = || first().flat_map(move |a| second.map(|b| (a, b)));
    BOTH.into_iter()
        .flat_map(|backend| pairs().map(move |(a, b)| (backend, a, b)))
        .collect()
}

#[test]
fn a_mover_of_any_speed_carries_its_rider() {
    for (backend, speed, by) in cases(speeds, [(700.0, 0.0), (500.0, 500.0)]) {
        let room = Sketch::new(&format!("{}\n", ".".repeat(18)).repeat(14)).spawn(160.0, 128.0);
        // Coming back up, a fast one would rightly throw its rider at the top.
        let ticks = match by.1 > 0.0 {
            true => (700.0 * 60.0 / speed).min(100.0) as u32,
            false => 100,
        };
        let sketch = room.mover(Rect::new(96.0, 128.0, 128.0, 16.0), by, speed);
        let mut game = Game::new(sketch.level(), Tuning::default(), backend);
        for _ in 0..ticks {
            let at = hold(&mut game, "", 1) - game.pieces()[0].motion.translation.vector;
            let slip = (at - Point::new(160.0, 128.0)).norm();
            assert!(
                slip < 0.5,
                "{backend} at {speed} towards {by:?}: {slip} px at tick {}",
                game.tick()
            );
        }
    }
}

#[test]
fn a_mover_of_any_speed_that_comes_down_crushes_and_one_that_comes_up_lifts() {
    for (backend, speed, from_above) in cases(|| speeds().filter(|it| *it > 100.0), [true, false]) {
        let sketch = Sketch::new(&format!("{}====", "....\n".repeat(12))).spawn(128.0, 768.0);
        let (y, way) = if from_above {
            (500.0, 2000.0)
        } else {
            (900.0, -2000.0)
        };
        let sketch = sketch.mover(Rect::new(64.0, y, 128.0, 8.0), (0.0, way), speed);
        let sketch = if from_above {
            sketch.block(Role::Solid, Rect::new(0.0, 768.0, 256.0, 4.0))
        } else {
            sketch
        };
        let mut game = Game::new(sketch.level(), Tuning::default(), backend);
        let at = hold(&mut game, "", (300.0 * 60.0 / speed).ceil() as u32);
        let top = y + game.pieces()[0].motion.translation.y;
        match from_above {
            true => assert!(
                game.deaths() > 0 && at.y < 768.5,
                "{backend} at {speed}: {at}"
            ),
            false => assert!(
                (at.y - top).abs() < 0.5,
                "{backend} at {speed}: {at}, not {top}"
            ),
        }
    }
}

/// A floor and a ceiling that close in at these angles to the level, from a mouth at x = 400.
fn wedge(floor: f64, ceiling: f64) -> Sketch {
    let [floor, ceiling] = [floor, ceiling].map(|degrees: f64| libm::tan(degrees.to_radians()));
    let length = (80.0 / (floor - ceiling)).min(2000.0);
    let tip = (400.0 + length, 2400.0 - floor * length);
    let room = Sketch::new(&format!("{}\n", ".".repeat(40)).repeat(80)).spawn(340.0, 2400.0);
    room.rock(&[
        (0.0, 2400.0),
        (400.0, 2400.0),
        tip,
        (tip.0, 5000.0),
        (0.0, 5000.0),
    ])
    .rock(&[
        (400.0, 2320.0),
        (tip.0, 2320.0 - ceiling * length),
        (tip.0, 0.0),
        (400.0, 0.0),
    ])
}

#[test]
fn in_a_wedge_of_any_angle_the_player_comes_to_rest_and_can_walk_back_out() {
    let angles = (-45..=45).step_by(5).flat_map(|floor| {
        [2, 5, 10, 20, 35, 60, 80].map(|closing| (f64::from(floor), f64::from(floor - closing)))
    });
    let mut faults = Vec::new();
    for (floor, ceiling) in angles.filter(|it| it.1 > -89.0) {
        for backend in BOTH {
            let mut game = Game::new(wedge(floor, ceiling).level(), Tuning::default(), backend);
            let end = hold(&mut game, "right", 240);
            let still = (0..10).all(|_| {
                (hold(&mut game, "right", 1) - end).norm() < 0.1
                    && game.player().velocity.norm() < 1.0
            });
            let (depth, grounded) = (overlap::with_rock(&game), game.player().on_ground);
            let out = hold(&mut game, "left", 240).x < 340.0;
            if !(still && out && grounded && depth < 0.5) {
                faults.push(format!("{backend} {floor}° {ceiling}°: still {still} out {out} ground {grounded} {depth}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn in_a_pit_of_any_angle_the_player_stands_and_can_jump() {
    let mut faults = Vec::new();
    let sides = || [20, 45, 51, 60, 70, 80, 86, 90].map(f64::from);
    for (left, right) in sides()
        .into_iter()
        .flat_map(|left| sides().map(|right| (left, right)))
    {
        let [a, b] = [left, right].map(|degrees| 600.0 / libm::tan(degrees.to_radians()));
        if a + b < 40.0 {
            continue;
        }
        let room = Sketch::new(&format!("{}\n", ".".repeat(60)).repeat(14));
        let pit = [
            (0.0, 200.0),
            (1900.0 - a, 200.0),
            (1900.0, 800.0),
            (1900.0 + b, 200.0),
            (3800.0, 200.0),
        ];
        let sketch = room.rock(&[&pit[..], &[(3800.0, 890.0), (0.0, 890.0)]].concat());
        for (backend, buttons) in BOTH
            .into_iter()
            .flat_map(|it| ["", "left", "right"].map(|b| (it, b)))
        {
            let start = 1900.0 + (b.min(40.0) - a.min(40.0)) / 2.0;
            let mut game = Game::new(
                sketch.clone().spawn(start, 190.0).level(),
                Tuning::default(),
                backend,
            );
            hold(&mut game, "", 120);
            let rest = hold(&mut game, buttons, 20);
            let stands = game.player().state != State::Air;
            let rise = rest - hold(&mut game, "jump", 10);
            if !stands || (rise - Vector::y() * 99.7).norm() > 2.0 {
                faults.push(format!(
                    "{backend} {left}° {right}° {buttons}: {stands} {rise:?}"
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn bodies_that_start_overlapped_settle_quietly() {
    let restless = parallel::map(0..sample(300), |seed| {
        let mut game = Game::new(
            Sketch::yard(seed).spawn(32.0, 64.0).level(),
            Tuning::default(),
            Backend::Engine,
        );
        hold(&mut game, "", 900);
        let poses: Vec<_> = (0..30)
            .map(|_| (hold(&mut game, "", 1), game.poses()).1)
            .collect();
        // A ball may still be rolling. Shaking is the travel that gets a body nowhere.
        let shaking = (0..poses[0].len()).map(|part| {
            let apart = |a: usize, b: usize| {
                let (a, b) = (poses[a][part], poses[b][part]);
                (a.shift - b.shift).norm()
                    + 64.0 * (a.turn.im - b.turn.im).hypot(a.turn.re - b.turn.re)
            };
            (1..30).map(|tick| apart(tick - 1, tick)).sum::<f64>()
                - (apart(0, 10) + apart(10, 20) + apart(20, 29))
        });
        let shaking = shaking.fold(0.0, f64::max);
        (shaking > 10.0).then_some((seed, shaking))
    });
    assert_eq!(restless.into_iter().flatten().collect::<Vec<_>>(), []);
}
