//! Health, gains and the attack, and enemies that fly, chase and hop.

use super::*;

const ARMED: &[&str] = &["shot_speed=600"];
const POST: &str = "enemy 300 600 40 40 speed=0";

#[test]
fn a_hit_takes_its_damage_knocks_the_player_back_and_leaves_them_safe_for_a_while() {
    let post = format!("{POST} damage=2 spiky=true");
    let seen = on_both(
        &[&post],
        &["health=5", "safe_time=0.5"],
        "200 right",
        Game::player,
    );
    let hits: Vec<usize> = (1..seen.len())
        .filter(|&it| seen[it].health < seen[it - 1].health)
        .collect();
    assert_eq!(
        Vec::from_iter(hits.iter().map(|&it| seen[it].health)),
        [3, 1, 0]
    );
    assert!(seen[hits[0] + 12].position.x < seen[hits[0]].position.x - 60.0);
    assert!(seen[hits[0] + 12].position.y < 610.0);
    assert_eq!(
        seen[hits[0]..hits[1]]
            .iter()
            .filter(|it| it.is_safe)
            .count(),
        30
    );
    assert_eq!(seen.last().unwrap().health, 5);
}

#[test]
fn a_hazard_with_damage_hurts_once_in_a_safe_time_and_one_with_none_kills_even_then() {
    let spikes = "hazard 0 620 400 20 damage=1";
    let settings = ["health=9", "knockback=0"];
    let mut game = drawn(
        &[spikes, "hazard 300 620 64 20"],
        Backend::Engine,
        &settings,
    );
    assert_eq!(when(&mut game, "130", Event::Hurt), [1, 62, 123]);
    assert!(
        play(&mut game, "45 right")
            .iter()
            .all(|it| it.health == 6 || it.health == 0)
    );
    assert_eq!(game.deaths(), 1);
}

#[test]
fn a_spared_player_walks_through_enemies_and_hazards_but_still_dies_of_a_fall() {
    let things = [
        POST,
        "hazard 400 620 64 20",
        "hazard 500 620 64 20 damage=1",
    ];
    let seen = |inputs| {
        on_both(&things, &["health=2"], inputs, |it| {
            (it.player(), it.deaths())
        })
    };
    let (spared, deaths) = *seen("#@ harm off; 130 right").last().unwrap();
    assert!(
        spared.position.x > 600.0 && (spared.health, deaths) == (2, 0),
        "{spared:?}"
    );
    let deaths = |inputs| seen(inputs).last().unwrap().1;
    assert!(deaths("#@ harm off; #@ harm on; 250 right") > 0);
    assert_eq!(deaths("#@ harm off; #@ teleport 100,900; 90"), 1);
}

#[test]
fn a_pickup_gives_a_move_for_good_and_it_outlasts_a_death() {
    let pickup = ["pickup 200 600 32 32 gives=air_jumps=1+health=3"];
    let inputs = "20 jump; 1; 20 jump; 40; 30 right; 20 jump; 1; 20 jump; 60; #@ retry; 40; 20 jump; 1; 20 jump";
    let seen = on_both(&pickup, &[], inputs, |it| {
        (it.events().contains(&Event::AirJumped), it.player().health)
    });
    let air_jumps = (1..)
        .zip(&seen)
        .filter(|it| it.1.0)
        .map(|it| (it.0, it.1.1));
    assert_eq!(Vec::from_iter(air_jumps), [(133, 3), (274, 3)]);
}

#[test]
fn a_gain_for_a_time_ends_and_its_pickup_is_back_after_a_death() {
    let pickup = ["pickup 120 600 32 32 gives=run_speed=640 time=0.5"];
    let speeds = on_both(&pickup, &[], "50 right", |it| {
        it.player().velocity.x.round()
    });
    assert_eq!(speeds.iter().filter(|it| **it == 640.0).count(), 30);
    let mut game = drawn(&pickup, Backend::Engine, &[]);
    play(&mut game, "10 right");
    assert!(
        game.gains()[0].time_left.is_some()
            && !game.is_present(0)
            && game.tuning().run_speed == 320.0
    );
    play(&mut game, "#@ retry; 40");
    assert!(
        game.gains().is_empty() && game.is_present(0) && game.gained_tuning().run_speed == 320.0
    );
}

#[test]
fn a_pickup_heals_no_more_than_was_lost() {
    let things = [
        "hazard 0 620 100 20 damage=2",
        "pickup 200 600 32 32 heals=1",
        "pickup 300 600 32 32 heals=5",
    ];
    let mut health = on_both(&things, &["health=4", "knockback=0"], "60 right", |it| {
        it.player().health
    });
    health.dedup();
    assert_eq!(health, [2, 3, 4]);
}

#[test]
fn shots_hit_an_enemy_a_breakable_and_a_lever_in_turn_and_pass_a_trigger() {
    let things = [
        "trigger 200 500 20 140 target=other",
        "enemy 300 600 40 40 speed=0 health=2 spiky=true",
        "breakable 400 576 64 64",
        "lever 500 592 48 48 target=door",
        "gate 900 512 32 128 name=door",
        "gate 950 512 32 128 name=other",
    ];
    let mut seen = on_both(&things, ARMED, "120 attack", |it| it.events().to_vec()).concat();
    seen.retain(|it| !matches!(it, Event::Attacked | Event::ShotLanded));
    let [enemy, block, lever, gate] = [1, 2, 3, 4];
    assert_eq!(
        seen,
        [
            Event::Damaged { thing: enemy },
            Event::Defeated { thing: enemy },
            Event::Broken { thing: block },
            Event::SwitchedOn { thing: lever },
            Event::Opened { thing: gate },
        ]
    );
}

#[test]
fn a_shot_goes_the_way_that_the_player_faces_waits_its_delay_and_ends_at_a_wall() {
    let mut game = drawn(
        &["solid 400 0 2 640"],
        Backend::Engine,
        &["shot_speed=5000"],
    );
    assert_eq!(when(&mut game, "31 attack", Event::Attacked), [1, 16, 31]);
    let furthest = watch(&mut game, "30", |it| {
        it.shots().first().map(|it| it.place.centre().x)
    });
    assert!(furthest.iter().flatten().all(|x| *x < 400.0) && game.shots().is_empty());
    play(&mut game, "#@ teleport 300,640; 1 left attack");
    assert_eq!(game.shots()[0].velocity.x, -5000.0);
    assert!(events(&mut drawn(&[], Backend::Engine, &[]), "30 attack", |_| true).is_empty());
}

#[test]
fn a_short_life_makes_a_sword_and_gravity_a_throw() {
    let reaches = |settings: &[&str], inputs: &str| {
        !on_both(&[POST], settings, inputs, |it| it.is_present(0))
            .pop()
            .unwrap()
    };
    let sword = ["shot_speed=600", "shot_time=0.1"];
    assert!(!reaches(&sword, "60 attack") && reaches(&sword, "27 right; 20 attack"));
    assert!(
        reaches(ARMED, "60 attack") && !reaches(&["shot_speed=600", "shot_gravity=1"], "60 attack")
    );
}

#[test]
fn a_shot_shoves_a_light_crate_further_than_a_heavy_one() {
    for backend in BOTH {
        let [light, heavy] = [1, 4].map(|density| {
            let mut game = drawn(
                &[&format!("crate 300 576 64 64 density={density}")],
                backend,
                ARMED,
            );
            play(&mut game, "200; 1 attack; 90");
            game.pose(0).shift.x
        });
        assert!(
            light > 12.0 && heavy > 0.3 && heavy < light / 4.0,
            "{backend}: {light}, {heavy}"
        );
    }
}

#[test]
fn a_flyer_keeps_its_height_and_turns_at_a_wall() {
    let things = ["enemy 500 300 40 40 flies=true", "solid 400 200 20 200"];
    let places = on_both(&things, &[], "120", |it| middle(it, 0));
    assert!(places.iter().all(|it| it.y == 320.0 && it.x > 439.0));
    assert!(places[119].x > 540.0);
}

#[test]
fn a_bat_swoops_only_at_a_player_who_is_near() {
    let bat = [
        "enemy 800 300 40 40 flies=true chases=400 speed=120",
        "solid 700 250 20 100",
    ];
    let seen = on_both(&bat, &[], "120; 100 right; 200", |it| {
        (middle(it, 0).y, it.deaths())
    });
    assert!(seen[..150].iter().all(|it| it.0 == 320.0));
    assert_eq!(seen.last().unwrap().1, 0);
    let seen = on_both(&bat, &[], "130 right; 240", |it| it.deaths());
    assert_eq!(seen.last(), Some(&1));
}

#[test]
fn a_chaser_turns_to_the_player_and_stops_at_a_ledge() {
    let things = ["enemy 300 460 40 40 chases=600", "solid 200 500 300 20"];
    let xs = on_both(&things, &[], "100 right; 300", |it| middle(it, 0).x);
    assert_near(xs[399], 480.0, 2.0);
    assert_eq!(xs[399], xs[360]);
}

#[test]
fn a_hopper_jumps_on_time_and_never_off_its_ledge() {
    let things = ["enemy 900 460 40 40 hops=1", "solid 800 500 300 20"];
    let ys = on_both(&things, &[], "600", |it| middle(it, 0).y);
    let takeoffs = (1..600).filter(|&it| ys[it] < 479.0 && ys[it - 1] > 479.0);
    assert_eq!(
        Vec::from_iter(takeoffs.map(|it| it + 1)),
        Vec::from_iter((60..=600).step_by(60))
    );
    assert!(ys.iter().all(|y| (395.0..481.0).contains(y)) && ys.iter().any(|y| *y < 410.0));
}

#[test]
fn a_hopper_keeps_to_its_ledge_however_slowly_it_falls() {
    for setting in ["gravity=300", "max_fall_speed=60", "gravity=0"] {
        for every in [3.0, 3.3, 3.7] {
            let enemy = format!("enemy 900 460 40 40 hops={every}");
            let things = [&*enemy, "solid 800 500 300 20"];
            let xs = on_both(&things, &[setting], "900", |it| middle(it, 0).x);
            let is_on_it = |x: &f64| (800.0..1100.0).contains(x);
            assert!(xs.iter().all(is_on_it), "{setting}, every {every} s");
        }
    }
}

#[test]
fn a_walker_turns_at_a_lip_that_the_tuning_does_not_step_onto() {
    let things = ["enemy 900 600 40 40", "solid 700 634 100 6"];
    let end = |setting| on_both(&things, &[setting], "240", |it| middle(it, 0).x)[239];
    assert!(end("step_height=8") < 780.0);
    assert!(end("step_height=2") > 900.0);
}
