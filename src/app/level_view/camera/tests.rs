//! What the view shows of a player who runs, jumps, falls and is sent elsewhere.

use std::sync::Arc;

use super::*;
use crate::app::controls::THUMB_ROOM;
use crate::app::level_view::clock::Clock;
use crate::bundle;
use crate::game::{Backend, Game};
use crate::tuning::Tuning;

const WINDOW: Window = window(1280.0, 720.0);

const fn window(width: f64, height: f64) -> Window {
    Window {
        size: Vector::new(width, height),
        thumb_room: 0.0,
        view: None,
    }
}

fn level(tile: f64, columns: f64, rows: f64) -> Level {
    let bounds = Rect::new(-tile, 0.0, columns * tile, rows * tile);
    Level::empty(Vector::repeat(tile), bounds)
}

fn runner() -> Player {
    let level = Arc::new(level(64.0, 9.0, 9.0));
    Player {
        position: Point::new(2000.0, 1500.0),
        velocity: Vector::new(320.0, 0.0),
        state: State::Walk,
        ..Game::new(level, Tuning::default(), Backend::Stepper).player()
    }
}

#[test]
fn a_running_player_holds_still_on_screen_with_more_room_ahead() {
    let level = level(64.0, 500.0, 50.0);
    let mut random = fastrand::Rng::with_seed(1);
    let mut player = runner();
    let mut camera = Camera::new(&level, &player, WINDOW);
    let mut clock = Clock::default();
    let mut places = Vec::new();
    for _ in 0..1000 {
        for _ in 0..clock.advance(0.003 + random.f64() * 0.03) {
            player.position += player.velocity * TICK;
            camera.follow(&level, &player, false);
        }
        let drawn = player.position - player.velocity * TICK * (1.0 - clock.blend());
        places.push(camera.view(&level, clock.blend()).to_screen(drawn).x);
    }
    assert!(places[500..].iter().all(|x| (x - places[500]).abs() < 0.01));
    assert!(places[500] < WINDOW.size.x / 2.0 - 60.0);
}

#[test]
fn the_view_stays_in_the_map_and_keeps_the_player_at_any_speed() {
    let mut random = fastrand::Rng::with_seed(2);
    for window in [WINDOW, window(400.0, 900.0), window(3456.0, 1944.0)] {
        for level in [level(64.0, 60.0, 40.0), level(16.0, 30.0, 30.0)] {
            let bounds = level.bounds();
            let mut player = runner();
            let mut camera = Camera::new(&level, &player, window);
            for _ in 0..200 {
                let share = Vector::new(random.f64(), random.f64());
                player.position = bounds.min + bounds.size().component_mul(&share);
                player.position.y = player.position.y.max(player.size.y);
                camera.follow(&level, &player, false);
                let area = camera.view(&level, 1.0).area;
                assert!(area.contains(player.position));
                assert_eq!(bounds.grown(1e-6).union(area), bounds.grown(1e-6));
            }
        }
    }
}

#[test]
fn the_view_follows_the_player_out_of_the_maps_top_and_glides_back() {
    for rows in [50.0, 6.0] {
        let level = level(64.0, 500.0, rows);
        let mut player = runner();
        (player.position.y, player.state) = (300.0, State::Air);
        let mut camera = Camera::new(&level, &player, WINDOW);
        let first = camera.view(&level, 1.0).area.min.y;
        let mut last = first;
        for (ticks, step) in [(150, -8.0), (150, 8.0), (200, 0.0)] {
            for _ in 0..ticks {
                player.position.y += step;
                camera.follow(&level, &player, false);
                let area = camera.view(&level, 1.0).area;
                assert!(area.min.y <= player.position.y - player.size.y + 1e-6);
                assert!(area.contains(player.position));
                assert!((area.min.y - last).abs() < 20.0, "{last} to {area:?}");
                last = area.min.y;
            }
        }
        assert!((last - first).abs() < 0.01);

        player.position.y = -900.0;
        let area = Camera::new(&level, &player, WINDOW).view(&level, 1.0).area;
        assert!(
            area.grown(-100.0)
                .contains(player.position - Vector::y() * player.size.y)
        );
    }
}

#[test]
fn a_jump_on_flat_ground_does_not_bob_the_view() {
    let level = level(64.0, 500.0, 50.0);
    let mut player = runner();
    let mut camera = Camera::new(&level, &player, WINDOW);
    let top = camera.view(&level, 1.0).area.min.y;
    player.state = State::Air;
    for tick in -21..=21 {
        player.position.y = 1500.0 - 145.0 * (1.0 - (f64::from(tick) / 21.0).powi(2));
        camera.follow(&level, &player, false);
        assert_eq!(camera.view(&level, 1.0).area.min.y, top);
    }
}

#[test]
fn pixel_art_is_enlarged_by_a_whole_number() {
    assert_eq!(WINDOW.zoom(&level(18.0, 200.0, 50.0)), 4.0);
}

#[test]
fn on_a_phone_no_level_starts_with_the_player_under_a_thumb() {
    let thumb_room = f64::from(THUMB_ROOM);
    for map in [
        "1-meadow",
        "2-treetops",
        "3-caves",
        "4-frost",
        "5-keep",
        "6-gorge",
        "10-summit",
        "lab/lab",
    ] {
        let level = Arc::new(bundle::level(format!("maps/{map}.tmx").as_ref()).unwrap());
        let player = Game::new(level.clone(), Tuning::default(), Backend::Stepper).player();
        for (x, y) in [
            (640.0, 360.0),
            (844.0, 390.0),
            (390.0, 844.0),
            (1024.0, 768.0),
        ] {
            let phone = Window {
                thumb_room,
                ..window(x, y)
            };
            let mut camera = Camera::new(&level, &player, phone);
            for _ in 0..60 {
                let view = camera.view(&level, 1.0);
                let heel = view.to_screen(player.position - Vector::x() * player.size.x / 2.0);
                assert!(
                    heel.x > thumb_room || heel.y < y - thumb_room,
                    "{map} at {x}"
                );
                camera.follow(&level, &player, false);
            }
        }
    }
}

fn fenced(bounds: &[Rect]) -> Level {
    let mut level = level(64.0, 100.0, 60.0);
    level.art.camera_bounds = bounds.to_vec();
    level
}

fn middle(player: &Player) -> Point {
    player.position - Vector::y() * player.size.y / 2.0
}

/// What each tick shows of a player who runs to the right for two seconds.
fn run_through(level: &Level, calm: bool) -> Vec<Rect> {
    let mut player = runner();
    let mut camera = Camera::new(level, &player, WINDOW);
    let tick = |_| {
        player.position += player.velocity * TICK;
        camera.follow(level, &player, calm);
        camera.view(level, 1.0).area
    };
    (0..120).map(tick).collect()
}

#[test]
fn the_view_slides_from_one_room_to_the_next_and_cuts_with_reduced_motion() {
    let rooms = [1000.0, 2280.0].map(|x| Rect::new(x, 1000.0, 1280.0, 720.0));
    for (calm, moving_ticks) in [(false, 20..=25), (true, 1..=1)] {
        let shown = run_through(&fenced(&rooms), calm);
        assert_eq!([shown[50], shown[119]], rooms);
        let steps = shown.windows(2).map(|pair| pair[1].min - pair[0].min);
        let steps = Vec::from_iter(steps.filter(|it| it.norm() > 0.0));
        assert!(moving_ticks.contains(&steps.len()), "{steps:?}");
        assert!(steps.iter().all(|it| it.x > 0.0 && it.y == 0.0));
        assert!(calm || steps.iter().all(|it| it.x < 85.0));
    }
}

#[test]
fn a_small_room_is_centred_even_inside_a_large_one() {
    let [hall, closet] = [
        Rect::new(0.0, 0.0, 5000.0, 3000.0),
        Rect::new(2100.0, 1300.0, 700.0, 250.0),
    ];
    for rooms in [[hall, closet], [closet, hall]] {
        let shown = run_through(&fenced(&rooms), false);
        assert_eq!(shown[119].centre(), closet.centre());
    }
}

#[test]
fn a_jump_out_of_a_rooms_top_shows_nothing_beside_the_room() {
    let room = Rect::new(1900.0, 1400.0, 1280.0, 720.0);
    let (level, mut player) = (fenced(&[room]), runner());
    let mut camera = Camera::new(&level, &player, WINDOW);
    player.state = State::Air;
    for tick in -40..=100 {
        player.position.y = 1200.0 + 300.0 * (f64::from(tick.min(40)) / 40.0).powi(2);
        camera.follow(&level, &player, false);
        let area = camera.view(&level, 1.0).area;
        assert!(area.contains(middle(&player)) && area.min.x == room.min.x);
    }
    assert_eq!(camera.view(&level, 1.0).area, room);
}

#[test]
fn whatever_the_bounds_and_the_moves_the_player_is_in_view_and_the_view_settles_in_their_bounds() {
    let mut settled_in_bounds = 0;
    for seed in 0..300 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let map = fenced(&[]).bounds();
        let mut share = || Vector::new(dice.f64(), dice.f64());
        let rooms = [3.0, 300.0, 900.0, 2000.0, 4000.0, 9000.0].map(|most| {
            let (middle, half) = (map.min + map.size().component_mul(&share()), share() * most);
            Rect::around([middle - half, middle + half]).unwrap()
        });
        let (level, calm) = (fenced(&rooms), seed % 3 == 0);
        let mut window = [WINDOW, window(390.0, 844.0), window(2560.0, 700.0)][dice.usize(..3)];
        window.thumb_room = f64::from(THUMB_ROOM * f32::from(seed % 4 == 0));
        window.view = (seed % 4 == 1).then(|| Vector::new(64.0 + dice.f64() * 900.0, 64.0));
        let mut player = runner();
        let mut camera = Camera::new(&level, &player, window);
        for _ in 0..20 {
            player.state = [State::Air, State::Walk][dice.usize(..2)];
            // Walks, falls and dashes, at up to four times the demo's speeds.
            let speed = [300.0, 1000.0, 4000.0][dice.usize(..3)];
            player.velocity = Vector::new(dice.f64() - 0.5, dice.f64() - 0.5) * 2.0 * speed;
            let mut from = middle(&player);
            let far = rooms[dice.usize(..6)].centre() + Vector::y() * player.size.y / 2.0;
            match dice.u8(..5) {
                0 => player.position = far,
                // A respawn.
                1 => {
                    player.position = far;
                    (camera, from) = (Camera::new(&level, &player, window), middle(&player));
                }
                _ => {}
            }
            for _ in 0..dice.u8(1..40) {
                player.position += player.velocity * TICK;
                player.position.x = player.position.x.clamp(map.min.x, map.max.x);
                player.position.y = player.position.y.min(map.max.y);
                camera.follow(&level, &player, calm);
                let to = middle(&player);
                // A cut shows the new place at once.
                for blend in [0.3, 1.0].into_iter().skip(usize::from(calm)) {
                    let area = camera.view(&level, blend).area.grown(1e-6);
                    let drawn = from.lerp(&to, blend);
                    assert!(area.contains(drawn) || drawn.y > map.max.y, "seed {seed}");
                }
                from = to;
            }
        }
        player.state = State::Stand;
        (0..30).for_each(|_| camera.follow(&level, &player, calm));
        let inside = rooms.map(|it| it.confined_to(map)).into_iter();
        let inside = inside.filter(|it| it.contains(middle(&player)) && window.thumb_room == 0.0);
        if let Some(room) = inside.min_by_key(|it| it.size().product() as u64) {
            let area = camera.view(&level, 1.0).area;
            let spare = (room.size() - area.size()).sup(&Vector::zeros()) / 2.0;
            let off_centre = (area.centre() - room.centre()).abs();
            assert!((off_centre - spare).max() < 1e-6, "seed {seed}");
            settled_in_bounds += 1;
        }
    }
    assert!(settled_in_bounds > 100);
}

#[test]
fn on_the_grid_neither_the_ground_nor_a_running_hero_shakes_at_any_frame_rate() {
    let level = level(16.0, 2000.0, 200.0);
    let view = Some(Vector::new(320.0, 180.0));
    let mut dice = fastrand::Rng::with_seed(3);
    for frame in [1.0 / 30.0, 1.0 / 60.0, 1.0 / 144.0, 1.0 / 240.0].repeat(10) {
        let mut player = runner();
        player.velocity.x = 20.0 + dice.f64() * 200.0;
        let mut camera = Camera::new(&level, &player, Window { view, ..WINDOW });
        let (mut clock, mut scroll) = (Clock::default(), Scroll::default());
        let (mut ground, mut on_screen) = (Vec::new(), Vec::new());
        for _ in 0..(6.0 / frame) as u32 {
            for _ in 0..clock.advance(frame * (0.8 + 0.4 * dice.f64())) {
                player.position += player.velocity * TICK;
                camera.follow(&level, &player, false);
            }
            let hero = player.position - player.velocity * TICK * (1.0 - clock.blend());
            let corner = camera.view(&level, clock.blend()).area.min;
            let rounded = scroll.round(corner, hero);
            assert!((rounded - corner).amax() < 1.0 && rounded == rounded.map(f64::round));
            ground.push(rounded.x);
            on_screen.push(whole(hero.x) - rounded.x);
        }
        assert!(ground.is_sorted());
        // The hero drifts a little as the camera swings ahead, and turns back once at most.
        on_screen.dedup();
        let turns = on_screen[2..]
            .windows(3)
            .filter(|it| (it[1] - it[0]) * (it[2] - it[1]) < 0.0);
        assert!(turns.count() <= 2, "{on_screen:?}");
    }
}
