//! A world that reacts plays alike on the engine and the stepper, where no rigid body is involved.

use crate::compare::runner::random_inputs;
use crate::game::{Backend, Game};
use crate::geometry::Rect;
use crate::map::Role;
use crate::parallel;
use crate::sampling::sample;
use crate::sketch::Sketch;
use crate::tuning::Tuning;

/// A closed room whose floor is at y = 320, with this row on the floor and this row in it.
fn room(things: &str, floor: &str) -> Sketch {
    Sketch::new(&format!(
        "############\n#..........#\n#..........#\n#..##...#..#\n{things}\n{floor}\n{floor}\n############"
    ))
}

fn rooms() -> Vec<(&'static str, Sketch)> {
    let plain = || room("#....P.....#", "############");
    let at = |x, y, width, height| Rect::new(x, y, width, height);
    vec![
        ("enemies", room("#.e..P..e.e#", "######.#####")),
        ("crumbling", room("#....P.....#", "###%%#%%%###")),
        ("water", room("#....P.....#", "#wwww#wwwww#")),
        (
            "wind",
            plain()
                .wind(at(64.0, 64.0, 256.0, 256.0), (700.0, 0.0))
                .wind(at(384.0, 128.0, 128.0, 192.0), (-200.0, -3000.0)),
        ),
        (
            "conveyors",
            room("#....P.....#", "#....#.....#")
                .conveyor(at(64.0, 320.0, 256.0, 128.0), 110.0)
                .conveyor(at(384.0, 320.0, 320.0, 128.0), 70.0),
        ),
        (
            "gates",
            plain()
                .thing(Role::Gate, at(192.0, 256.0, 64.0, 64.0))
                .thing(Role::Gate, at(448.0, 64.0, 64.0, 256.0))
                .thing(Role::Plate, at(270.0, 312.0, 40.0, 8.0))
                .target(&[0])
                .thing(Role::Lever, at(400.0, 290.0, 20.0, 30.0))
                .target(&[1])
                .time(0.7),
        ),
        (
            "saws",
            plain()
                .thing(Role::Hazard, at(100.0, 270.0, 40.0, 16.0))
                .path((0.0, -150.0), 90.0)
                .thing(Role::Hazard, at(500.0, 120.0, 160.0, 16.0))
                .spin(70.0),
        ),
        (
            "one-way lift",
            plain()
                .thing(Role::OneWay, at(330.0, 150.0, 150.0, 16.0))
                .path((0.0, 200.0), 90.0),
        ),
        ("hills", room(r"#e./\.P.aAe#", "############")),
        (
            "ladder",
            plain()
                .thing(Role::Ladder, at(340.0, 150.0, 64.0, 160.0))
                .path((90.0, 0.0), 50.0),
        ),
    ]
}

/// The first tick of a ten-second run at which the player or any piece is 2 px from the stepper's.
fn parting(sketch: &Sketch, seed: u64) -> Option<u64> {
    let level = sketch.level();
    let mut games = [Backend::Engine, Backend::Stepper]
        .map(|it| Game::new(level.clone(), Tuning::default(), it));
    random_inputs(seed).take(600).find_map(|input| {
        games.iter_mut().for_each(|game| game.step(input));
        let [own, other] = &games;
        let mut pieces = own.poses().into_iter().zip(other.poses());
        let is_apart = (own.player().position - other.player().position).norm() > 2.0
            || pieces.any(|(own, other)| (own.shift - other.shift).norm() > 2.0)
            || own.state().away.digest() != other.state().away.digest();
        is_apart.then_some(own.tick())
    })
}

#[test]
fn every_room_survives_swaps_retries_and_clones() {
    parallel::map(rooms(), |(name, sketch)| {
        let mut random = fastrand::Rng::with_seed(1);
        let mut game = Game::new(sketch.level(), Tuning::default(), Backend::Engine);
        for input in random_inputs(1).take(1500) {
            match random.u32(..60) {
                0 => game.swap_backend(Backend::ALL[random.usize(..3)]),
                1 => game.kill(),
                _ => {}
            }
            let mut twin = game.clone();
            game.step(input);
            twin.step(input);
            assert_eq!(
                game.state_hash(),
                twin.state_hash(),
                "{name} at {}",
                game.tick()
            );
        }
    });
}

#[test]
fn random_play_among_each_kind_of_thing_stays_within_2_px_of_the_stepper() {
    let runs = sample(100);
    let partings: Vec<(_, Vec<_>)> = parallel::map(rooms(), |(name, sketch)| {
        (
            name,
            (0..runs)
                .filter_map(|seed| Some((seed, parting(&sketch, seed)?)))
                .collect(),
        )
    });
    println!("{partings:?}");
    assert!(
        partings.iter().all(|it| it.1.len() as u64 <= runs / 20),
        "{partings:?}"
    );
}
