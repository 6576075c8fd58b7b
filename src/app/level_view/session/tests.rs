//! Tests of a sitting, without a window.

use super::*;
use crate::game::Event;
use crate::geometry::{Rect, Vector};
use crate::map::{Role, Shape, Thing};

/// A floor with a step and a crate, and an exit that is out of reach of a stroll.
pub(crate) fn yard(backend: Backend) -> Setup {
    let mut level = Level::empty(Vector::repeat(64.0), Rect::new(0.0, 0.0, 9000.0, 640.0));
    let block = |role, x, y, width| Shape::rectangle(role, Rect::new(x, y, width, 48.0));
    level.loose = vec![
        block(Role::Solid, 0.0, 500.0, 9000.0),
        block(Role::Solid, 0.0, 452.0, 90.0),
    ];
    for (role, x) in [(Role::Crate, 150.0), (Role::Exit, 8900.0)] {
        (level.things).push(Thing::new(role, vec![block(role, x, 452.0, 48.0)]));
    }
    level.spawn = Some(Point::new(300.0, 500.0));
    Setup::new(Game::new(level.into(), Tuning::default(), backend))
}

fn held(right: bool, jump: bool) -> Input {
    Input {
        right,
        jump,
        ..Input::default()
    }
}

/// Plays at random, and gives the state after each tick.
fn stroll(session: &mut Session, ticks: usize, random: &mut fastrand::Rng) -> Vec<u64> {
    let mut input = Input::default();
    let tick = |_| {
        if random.u8(..10) == 0 {
            input = Input {
                left: random.bool(),
                ..held(random.bool(), random.bool())
            };
        }
        session.step(input);
        session.game().state_hash()
    };
    (0..ticks).map(tick).collect()
}

fn recorded(folder: &tempfile::TempDir, name: &str) -> Replay {
    let text = std::fs::read_to_string(folder.path().join(name)).unwrap();
    text.parse().unwrap()
}

#[test]
fn rewinding_brings_back_the_same_bits_for_a_minute_and_no_further() {
    let mut session = Session::new(&yard(Backend::Engine));
    let states = stroll(&mut session, 4000, &mut fastrand::Rng::with_seed(1));
    for ticks in [1, 2, 7, 30, 1800, 1760] {
        let tick = session.game().tick() - ticks;
        session.rewind(ticks);
        assert_eq!(session.game().tick(), tick);
        assert_eq!(session.game().state_hash(), states[tick as usize - 1]);
        assert_eq!(session.path.len() as u64, tick + 1);
    }
    session.rewind(u64::MAX);
    assert_eq!(session.game().tick(), 390);
}

#[test]
fn a_recording_with_swaps_tuning_retries_and_rewinds_plays_back_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let recording = |name: &str| Setup {
        record: Some(folder.path().join(name)),
        ghost: Some(Backend::Stepper),
        ..yard(Backend::Engine)
    };
    let mut session = Session::new(&recording("first"));
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..80 {
        match random.u8(..9) {
            _ if round == 10 => session.restart(),
            0..=2 => session.swap(Backend::ALL[random.usize(..3)]),
            3 | 4 => session.retune(Tuning {
                gravity: 1500.0 + random.f64() * 999.0,
                ..Tuning::default()
            }),
            5 => session.apply(Command::Retry),
            _ => session.rewind(random.u64(..45)),
        }
        stroll(&mut session, random.usize(..3) * 15, &mut random);
    }
    stroll(&mut session, 5, &mut random);
    session.save().unwrap();

    // Played back with a rewind in the middle, and recorded once more.
    let mut again = Session::new(&Setup {
        playback: Some(recorded(&folder, "first").playback()),
        ..recording("second")
    });
    stroll(&mut again, 200, &mut random);
    again.rewind(77);
    stroll(
        &mut again,
        session.game().tick() as usize - 123,
        &mut random,
    );
    assert_eq!(again.game().state_hash(), session.game().state_hash());
    assert_eq!(again.now.playback.as_ref().unwrap().difference(), None);
    again.save().unwrap();
    let [first, second] = ["first", "second"].map(|name| recorded(&folder, name).to_string());
    assert_eq!(first, second);
}

#[test]
fn a_short_second_try_does_not_replace_a_recorded_win() {
    let folder = tempfile::tempdir().unwrap();
    let mut setup = yard(Backend::Stepper);
    setup.game.spawn_at(Point::new(8800.0, 500.0));
    setup.record = Some(folder.path().join("run"));
    let mut session = Session::new(&setup);
    (0..60).for_each(|_| session.step(held(true, false)));
    assert!(session.now.is_won() && session.save().unwrap().is_some());
    session.restart();
    assert_eq!(session.save().unwrap(), None);
}

#[test]
fn the_ghost_rejoins_at_a_landing_unless_it_runs_free() {
    for free in [false, true] {
        let mut session = Session::new(&yard(Backend::Engine));
        session.haunt(Some(Backend::Tutorial));
        session.now.ghost.as_mut().unwrap().free = free;
        (0..10).for_each(|_| session.step(held(false, false)));
        // The tutorial cannot steer in the air, so it is left behind.
        (0..5).for_each(|_| session.step(held(false, true)));
        while !matches!(session.game().events(), [Event::Landed { .. }]) {
            session.step(held(true, true));
        }
        let ghost = session.now.ghost.as_ref().unwrap();
        assert_eq!(ghost.gap(session.game()) > 100.0, free);
        assert_eq!(ghost.last_gap.is_some_and(|gap| gap > 100.0), !free);
    }
}

#[test]
fn swapping_to_the_ghosts_physics_trades_places_with_it() {
    let mut session = Session::new(&yard(Backend::Engine));
    session.haunt(Some(Backend::Stepper));
    session.swap(Backend::Stepper);
    assert_eq!(session.now.ghost.unwrap().game.backend(), Backend::Engine);
}

#[test]
fn a_changed_tuning_outlives_a_rewind_and_a_restart_and_spoils_the_record() {
    let mut session = Session::new(&yard(Backend::Engine));
    let floaty = Tuning {
        gravity: 900.0,
        ..Tuning::default()
    };
    session.apply(Command::Retry);
    (0..50).for_each(|_| session.step(held(true, false)));
    assert!(!session.assisted);
    session.retune(floaty);
    session.rewind(40);
    session.restart();
    assert_eq!(*session.game().tuning(), floaty);
    assert!(session.assisted);
    session.retune(Tuning::default());
    session.restart();
    assert!(!session.assisted);
}

#[test]
fn on_a_big_map_the_tutorial_rewinds_to_the_same_bits_within_the_memory_budget() {
    let mut level = Level::clone(yard(Backend::Tutorial).game.level());
    let pebble = |index| {
        Rect::new(
            f64::from(index % 140 * 64),
            f64::from(600 + index / 140 * 64),
            9.0,
            9.0,
        )
    };
    (level.loose).extend((0..9000).map(|index| Shape::rectangle(Role::Solid, pebble(index))));
    let game = Game::new(level.into(), Tuning::default(), Backend::Tutorial);
    let mut session = Session::new(&Setup::new(game));
    assert!(session.now.bytes() * 20 > history::BUDGET);

    let mut random = fastrand::Rng::with_seed(3);
    let mut states = stroll(&mut session, 900, &mut random);
    for ticks in [2, 200, 2, 31, 500, 160] {
        assert!(session.history.bytes() <= history::BUDGET);
        states.truncate(states.len() - ticks);
        session.rewind(ticks as u64);
        assert_eq!(session.game().tick(), states.len() as u64);
        assert_eq!(session.game().state_hash(), states[states.len() - 1]);
        states.extend(stroll(&mut session, ticks % 7, &mut random));
    }
}

#[test]
fn far_things_add_nothing_to_the_size_of_a_kept_state() {
    let bytes = |count: u32| {
        let mut level = Level::clone(yard(Backend::Engine).game.level());
        for (index, role) in (0..count).zip([Role::Enemy, Role::Gate].into_iter().cycle()) {
            let place = Rect::new(3000.0 + f64::from(index) * 58.0, 452.0, 48.0, 48.0);
            (level.things).push(Thing::new(role, vec![Shape::rectangle(role, place)]));
        }
        let game = Game::new(level.into(), Tuning::default(), Backend::Engine);
        Session::new(&Setup::new(game)).now.bytes()
    };
    assert_eq!(bytes(100), bytes(0));
}

#[test]
fn a_run_with_talk_a_gain_and_an_attack_is_not_assisted() {
    let place = Rect::new(0.0, 0.0, 64.0, 64.0);
    let sketch = crate::sketch::Sketch::new("P . .\n# # #").thing(Role::Pickup, place);
    let sketch = sketch.with(|it| it.gives = Some("shot_speed=600".into()));
    let sketch = sketch
        .thing(Role::Npc, place)
        .with(|it| it.text = "Hello".into());
    let game = Game::new(sketch.level(), Tuning::default(), Backend::Stepper);
    let (mut session, mut events) = (Session::new(&Setup::new(game)), Vec::new());
    for tick in 0..12 {
        session.step(Input {
            up: tick == 2,
            attack: tick % 4 == 0,
            ..Input::default()
        });
        events.extend_from_slice(session.game().events());
    }
    assert!(events.contains(&Event::Talked { thing: 1 }) && events.contains(&Event::Attacked));
    assert!(!session.assisted && session.changed_keys().is_empty());
}
