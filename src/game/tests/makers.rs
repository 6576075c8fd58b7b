//! Things that make things, and targets that appear. Each recipe here is only parts that combine.

use super::*;
use crate::game::makers::MOST_COPIES;

const BULLET: &str = "hazard 2000 100 16 16 name=bullet damage=1";

fn copies(game: &Game) -> Vec<Point> {
    let made = game.pieces().into_iter().filter(|it| it.entity.is_made());
    made.map(|it| it.motion * it.rest.centre()).collect()
}

#[test]
fn a_question_block_makes_its_coin_once_and_the_original_is_not_in_play() {
    let things = ["breakable 64 448 64 64 makes=2", "coin 200 600 32 32"];
    let seen = on_both(&things, &[], "25 jump; 20; 30 right", |it| {
        (copies(it), it.coins())
    });
    assert_eq!(seen.last().unwrap(), &(vec![Point::new(96.0, 480.0)], 0));
    let mut game = drawn(&things, Backend::Engine, &[]);
    assert!(!game.is_present(1) && !game.is_taken(1));
    play(&mut game, "25 jump; 20; #@ retry; 40");
    assert_eq!(
        when(&mut game, "30 jump", Event::Coin { thing: 1 }).len(),
        1
    );
}

#[test]
fn a_solid_turret_fires_on_time_and_its_bullets_end_at_the_next_solid() {
    let turret = "solid 600 400 64 64 makes=bullet every=0.5 launch_x=-240";
    let seen = on_both(
        &[turret, BULLET, "solid 300 300 20 200"],
        &[],
        "200",
        copies,
    );
    assert_eq!([28, 29, 59].map(|it| seen[it].len()), [0, 1, 2]);
    assert!((seen[59][0] - Point::new(512.0, 432.0)).norm() < 1e-6);
    assert!(seen.concat().iter().all(|it| it.x > 320.0) && seen[199].len() <= 3);
}

#[test]
fn an_aimed_bullet_hits_the_player_and_spares_enemies() {
    let things = [
        "enemy 500 300 40 40 flies=true speed=0 makes=bullet every=1 launch_x=400 aimed=true",
        BULLET,
        "enemy 130 600 40 40 speed=0",
    ];
    let seen = on_both(&things, &["health=3"], "150", |it| {
        (it.player().health, it.is_present(0) && it.is_present(2))
    });
    assert_eq!(seen.last(), Some(&(2, true)));
}

#[test]
fn a_far_turret_whose_bullets_come_into_sight_keeps_its_time() {
    let things = [
        "none 2400 400 0 0 makes=bullet every=1 launch_x=-1200",
        "none 2400 300 0 0 makes=bullet every=1 launch_y=-60",
        BULLET,
    ];
    let seen = on_both(&things, &[], "170", copies).pop().unwrap();
    assert_eq!(
        Vec::from_iter(seen.iter().map(|it| it.x.round())),
        [200.0, 1400.0]
    );
}

#[test]
fn copies_that_make_copies_stop_at_the_limit_and_a_respawn_clears_them() {
    let things = [
        "sign 600 100 64 64 makes=2 every=0.1",
        "coin 900 100 32 32 makes=2 every=0.05",
    ];
    let mut game = drawn(&things, Backend::Stepper, &[]);
    let counts = watch(&mut game, "120", |it| copies(it).len());
    assert_eq!(counts.iter().max(), Some(&MOST_COPIES));
    let counts = watch(&mut game, "#@ retry; 40", |it| copies(it).len());
    assert!(counts.contains(&0));
}

#[test]
fn a_launched_enemy_lands_and_walks() {
    let things = [
        "none 600 500 0 0 makes=2 every=2 launch_x=300 launch_y=-300",
        "enemy 0 0 40 40",
    ];
    let seen = on_both(&things, &[], "200", copies);
    assert!(
        seen[170][0].x > 750.0 && (seen[170][0].y - 620.0).abs() < 0.5,
        "{:?}",
        seen[170]
    );
    assert_near(seen[199][0].x - seen[179][0].x, 32.0, 0.5);
}

#[test]
fn an_ambush_is_a_trigger_whose_targets_are_enemies_and_their_end_opens_a_gate_that_needs_both() {
    let things = [
        "trigger 200 500 20 140 target=ambush",
        "enemy 500 600 40 40 name=ambush speed=0 target=door",
        "enemy 600 600 40 40 name=ambush speed=0 target=door",
        "gate 900 512 32 128 name=door needs=2",
    ];
    let there = |game: &Game| [1, 2, 3].map(|it| u8::from(game.is_present(it)));
    let mut seen = on_both(
        &things,
        &["shot_speed=900"],
        "60 attack; 60; 30 right; 90 attack; #@ retry; 60",
        there,
    );
    seen.dedup();
    assert_eq!(seen, [[0, 0, 1], [1, 1, 1], [0, 1, 1], [0, 0, 0]]);
}

#[test]
fn a_boss_takes_its_hits_shoots_back_and_leaves_the_exit() {
    let things = [
        "enemy 600 540 100 100 speed=0 health=5 makes=bullet every=1.2 launch_x=300 aimed=true target=out",
        BULLET,
        "exit 200 576 64 64 name=out",
    ];
    let inputs = "30 right; 30 left; 1 right; 129 attack; 120 right";
    let seen = on_both(&things, &["shot_speed=900", "health=3"], inputs, |it| {
        it.events().to_vec()
    })
    .concat();
    let count = |event| seen.iter().filter(|it| **it == event).count();
    assert_eq!(
        [
            Event::Damaged { thing: 0 },
            Event::Made { thing: 1 },
            Event::Hurt
        ]
        .map(count),
        [4, 2, 1]
    );
    assert_eq!(
        [Event::Appeared { thing: 2 }, Event::Won].map(count),
        [1, 1]
    );
}

#[test]
fn ground_that_is_a_target_is_there_only_while_it_is_on() {
    let things = [
        "lever 64 592 48 48 target=wall time=1 name=wall",
        "solid 300 500 64 140 name=wall",
    ];
    let xs = on_both(&things, &[], "100 right", |it| it.player().position.x);
    assert_near(xs[55], 284.0, 0.1);
    assert!(xs[99] > 400.0);
}
