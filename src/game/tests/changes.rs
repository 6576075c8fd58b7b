//! Swaps, reloads and the recordings that hold them.

use super::*;
use crate::game::{Command, Input};

fn hills() -> Sketch {
    Sketch::new(".\n.\n.\nP....../#\\..C.......\n####################")
}

#[test]
fn a_swap_in_the_air_keeps_position_and_velocity() {
    let mut game = start(&hills(), Backend::Engine, &[]);
    let before = end(&mut game, "10 right jump");
    for backend in [Backend::Stepper, Backend::Tutorial, Backend::Engine] {
        game.apply(&Command::Physics(backend));
        assert_eq!(
            (game.player().position, game.player().velocity),
            (before.position, before.velocity)
        );
    }
}

#[test]
fn a_swap_on_a_slope_stays_on_the_ground() {
    // A plain box stands on its corner, and so higher than round feet do.
    for (feet, box_lift) in [("round_feet=true", 0.0), ("round_feet=false", 9.37)] {
        let mut game = start(&hills(), Backend::Engine, &[feet]);
        let before = end(&mut game, "84 right; 5");
        for (backend, lift) in [(Backend::Stepper, box_lift), (Backend::Engine, 0.0)] {
            game.apply(&Command::Physics(backend));
            let after = end(&mut game, "1");
            assert!(after.on_ground);
            assert_near(after.position.x, before.position.x, 0.05);
            assert_near(before.position.y - after.position.y, lift, 0.05);
        }
    }
}

#[test]
fn a_reload_keeps_the_player_and_their_coins_or_finds_them_room() {
    let mut game = start(&Sketch::new("......\nPo....\n######"), Backend::Engine, &[]);
    let before = end(&mut game, "36 right; 1").position;
    game.reload(Sketch::new("o.....\nPo...#\n######").level());
    assert_eq!(game.player().position, before);
    assert!(game.is_taken(1) && !game.is_taken(0));
    game.reload(Sketch::new("......\nP.###.\n######").level());
    assert!((game.player().position - before + crate::geometry::Vector::y() * 64.0).norm() < 0.01);
}

fn recorded() -> (Replay, Game) {
    let mut game = start(&hills(), Backend::Engine, &["run_speed=301.7"]);
    let mut replay = Replay::of(&game);
    let mut heavy = *game.tuning();
    heavy.gravity = 2500.1;
    let changes = [
        Command::Physics(Backend::Tutorial),
        Command::Physics(Backend::Stepper),
        Command::Tuning(heavy.into()),
        Command::Physics(Backend::Engine),
        Command::Retry,
    ];
    for change in changes {
        replay.apply(&mut game, change);
        for tick in 0..50 {
            replay.step(
                &mut game,
                Input {
                    right: true,
                    jump: tick > 40,
                    ..Input::default()
                },
            );
        }
    }
    (replay, game)
}

fn played_back(text: &str, sketch: &Sketch) -> (Game, Option<u64>) {
    let replay: Replay = text.parse().unwrap();
    let mut game = replay.start(sketch.level());
    let mut playback = replay.playback();
    while playback.step(&mut game).is_some() {}
    (game, playback.first_difference())
}

#[test]
fn a_recording_with_swaps_and_tuning_changes_plays_back_to_the_same_bits() {
    let (replay, original) = recorded();
    let text = replay.to_string();
    let (game, difference) = played_back(&text, &hills());
    assert_eq!(
        (game.state_hash(), difference),
        (original.state_hash(), None)
    );
    assert_eq!(text.parse::<Replay>().unwrap().to_string(), text);
}

#[test]
fn on_a_changed_map_a_recording_plays_and_names_the_first_tick_that_differs() {
    let walled = hills().block(
        crate::map::Role::Solid,
        crate::geometry::Rect::new(128.0, 0.0, 8.0, 256.0),
    );
    let text = recorded().0.to_string();
    let (game, difference) = played_back(&text, &walled);
    assert_eq!(game.tick(), 250);
    assert!(
        (15..=17).contains(&difference.unwrap()),
        "80 px at 5 px a tick, not {difference:?}"
    );
}

#[test]
fn a_rewound_recording_plays_back_too() {
    let (mut replay, _) = recorded();
    replay.truncate(100);
    let (game, difference) = played_back(&replay.to_string(), &hills());
    assert_eq!(
        (game.tick(), game.backend(), difference),
        (100, Backend::Stepper, None)
    );
}
