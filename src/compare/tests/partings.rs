//! A run's partings and outcomes, and the clips that show them.

use crate::compare::runner::replay;
use crate::compare::{Run, Scene};
use crate::game::{Backend, Event, Game};
use crate::geometry::Point;
use crate::map::Role;
use crate::page::Runs;
use crate::page::clip::{Look, Recorder, Shot};
use crate::sketch::Sketch;
use crate::tuning::Tuning;

/// A jump on the spot, and then one over the spikes.
pub(in crate::compare) const TWO_JUMPS: &str = "50 jump; 30; 12 right; 80 right jump";

/// A run in which the stepper is given a weak jump, so that it parts from the engine at each one.
pub(in crate::compare) fn with_a_weak_stepper(sketch: &str, inputs: &str) -> Run {
    let level = Sketch::new(sketch).level();
    Run::new(&replay(inputs), false, |backend| {
        let mut tuning = Tuning::default();
        if backend == Backend::Stepper {
            tuning.jump_speed = 400.0;
        }
        Game::new(level.clone(), tuning, backend)
    })
}

pub(in crate::compare) const SPIKES: &str = ".\n.\n.\nP\n##^^########\n############";

#[test]
fn a_death_is_traced_to_the_parting_that_led_to_it_and_not_to_the_first() {
    let [pair, ..] = with_a_weak_stepper(SPIKES, TWO_JUMPS).pairs;
    let [harmless, fatal] = pair.partings[..] else {
        panic!("{:?}", pair.partings);
    };
    assert_eq!((harmless.tick, harmless.rejoins), (1, Some(45)));
    assert!((100.0..140.0).contains(&harmless.furthest), "{harmless:?}");
    assert_eq!((fatal.tick, fatal.rejoins), (93, None));
    let [death] = pair.outcomes[..] else {
        panic!("{:?}", pair.outcomes);
    };
    assert_eq!(
        (death.backend, death.event, death.parting),
        (Backend::Stepper, Event::Died, Some(1))
    );
}

#[test]
fn a_missed_coin_does_not_hide_a_later_death() {
    let [pair, ..] = with_a_weak_stepper(".\no\n.\nP\n##^^########\n############", TWO_JUMPS).pairs;
    let outcomes: Vec<_> = pair
        .outcomes
        .iter()
        .map(|it| (it.backend, it.event, it.parting))
        .collect();
    let coin = (Backend::Engine, Event::Coin { thing: 0 }, Some(0));
    assert_eq!(outcomes, [coin, (Backend::Stepper, Event::Died, Some(1))]);
}

#[test]
fn backends_that_both_die_at_about_one_time_have_the_same_outcome() {
    let [pair, ..] = with_a_weak_stepper(SPIKES, "50 jump; 45 right; 60").pairs;
    assert_eq!((pair.partings.len(), pair.outcomes), (1, Vec::new()));
}

#[test]
fn a_clip_has_each_body_where_its_backend_has_it_at_every_tick() {
    let scene = Scene::named("restore").unwrap();
    let runs = Runs::play(&scene.replay(), |it| {
        Game::new(scene.level(), Tuning::default(), it)
    });
    let actors = Recorder::new(&runs).record(&Shot {
        backends: Backend::ALL.to_vec(),
        ticks: 30..=200,
        room: 0,
        view: runs.level().bounds().grown(1000.0),
    });
    let movers = actors
        .iter()
        .filter(|it| it.look == Look::Thing(Role::Mover));
    assert_eq!(movers.map(|it| it.backend).collect::<Vec<_>>(), [None]);

    for mut playing in runs.again() {
        while playing.step() && playing.game.tick() <= 200 {
            let (game, tick) = (&playing.game, playing.game.tick() as usize);
            let pieces = game.pieces().into_iter().map(|piece| {
                let look = Look::Thing(game.level().things()[piece.thing].role);
                (
                    look,
                    piece.motion * piece.rest.centre(),
                    piece.motion.rotation.angle(),
                )
            });
            let player = (Look::Player, game.player().position, 0.0);
            for (look, at, angle) in pieces.chain([player]).filter(|_| tick >= 30) {
                let own = actors
                    .iter()
                    .filter(|it| it.backend.is_none_or(|it| it == game.backend()));
                let mut places = own.filter(|it| it.look == look).map(|it| it.track.at(tick));
                let is_there = |[x, y, turn, _]: [f64; 4]| {
                    (Point::new(x, y) - at).norm() < 1.0
                        && libm::cos(turn.to_radians() - angle) > 0.9999
                };
                assert!(
                    places.any(is_there),
                    "{look:?} on the {} at tick {tick}",
                    game.backend()
                );
            }
        }
    }
}
