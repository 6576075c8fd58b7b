//! Chooses the part of the map to show.
//!
//! The camera moves once a tick and is blended between ticks exactly as the player is,
//! so the two cannot jitter against each other.

use crate::game::{Player, State, TICK};
use crate::geometry::{Point, Rect, Vector};
use crate::map::Level;

// Lengths are pixels of a map with 64 px tiles, as the tuning's are.

/// The least that the view shows, whatever the window's shape.
const LEAST_VIEW: Vector = Vector::new(640.0, 720.0);
/// How much closer the camera may come to fill the window with a small map.
const MOST_FILL: f64 = 1.6;
/// How far ahead of a running player the camera aims.
const LOOK_AHEAD: f64 = 150.0;
/// How fast that aim swings round when the player turns, in px/s.
const TURN_SPEED: f64 = 420.0;
/// How far above the ground the camera aims.
const LOOK_UP: f64 = 70.0;
/// How high the player rises before the camera follows: a little over a full jump.
const JUMP_ROOM: f64 = 170.0;
/// How far ahead of a fall the camera aims, in seconds.
const LOOK_DOWN: f64 = 0.3;
/// The stiffness of the camera's critically damped spring, in radians a second.
const STIFFNESS: Vector = Vector::new(9.0, 7.0);
/// The player is never further from the middle than this share of the view.
const LEASH: f64 = 0.38;
/// How much the view shows over the head of a player who is above the map's top.
const HEADROOM: f64 = 200.0;
/// How fast the view opens upwards for that, in px/s, unless the player is faster.
const OPENING_SPEED: f64 = 600.0;
/// From the touch controls to the player's soles, at the least: over half the body's width.
const THUMB_GAP: f64 = 40.0;
/// Tiles up to this many pixels high are taken for pixel art.
const PIXEL_ART_TILE: f64 = 32.0;

pub(super) fn is_pixel_art(level: &Level) -> bool {
    level.tile_size().y <= PIXEL_ART_TILE
}

/// The window, in the screen's own pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub size: Vector,
    /// The side of the squares in the bottom corners that touch controls cover, or 0.
    pub thumb_room: f64,
}

impl Window {
    /// What may be shown: the map, and as much beyond it as keeps the soles clear of the thumbs.
    /// A wide window has room to spare at its sides, and a tall one at its bottom.
    fn limits(self, level: &Level, soles: Point, zoom: f64) -> Rect {
        let bounds = level.bounds();
        if self.thumb_room == 0.0 {
            return bounds;
        }
        let soles = soles.sup(&bounds.min).inf(&bounds.max);
        let room = self.thumb_room / zoom + THUMB_GAP * level.scale();
        bounds.union(match self.size.x > self.size.y {
            true => Rect::new(soles.x - room, soles.y, 2.0 * room, 0.0),
            false => Rect::new(soles.x, soles.y, 0.0, room),
        })
    }
}

/// The part of the map that fills the window.
#[derive(Clone, Copy, Debug)]
pub(super) struct Viewport {
    pub area: Rect,
    /// The screen's own pixels for each pixel of the map.
    pub zoom: f64,
}

impl Viewport {
    /// The view of a level with the player at `soles`, as near to `centre` as the map allows.
    /// The map is open at the top, and may be shown up to the height `top`.
    fn new(level: &Level, window: Window, centre: Point, soles: Point, top: f64) -> Self {
        let pixels = window.size.sup(&Vector::repeat(1.0));
        let usual = pixels.component_div(&LEAST_VIEW).min() / level.scale();
        let filling = pixels.component_div(&level.bounds().size()).max();
        let mut zoom = filling.clamp(usual, usual * MOST_FILL);
        if is_pixel_art(level) && zoom > 2.0 {
            zoom = if zoom.round() < filling {
                zoom.ceil()
            } else {
                zoom.round()
            };
        }
        let (size, bounds) = (pixels / zoom, window.limits(level, soles, zoom));
        let room = bounds.size() - size;
        let wanted = centre - size / 2.0 - bounds.min;
        // A map that is still too small is centred, and stands on the window's bottom edge.
        let x = wanted.x.min(room.x).max(room.x.min(0.0) / 2.0);
        let y = wanted.y.max(top - bounds.min.y).min(room.y);
        Self {
            area: Rect::new(bounds.min.x + x, bounds.min.y + y, size.x, size.y),
            zoom,
        }
    }

    /// Moved by under half a screen pixel, so that the map's pixels fall on the screen's.
    pub fn snapped(self) -> Self {
        let corner = self.area.min.map(|v| (v * self.zoom).round() / self.zoom);
        Self {
            area: self.area.moved(corner - self.area.min),
            ..self
        }
    }

    /// Where a point of the map lies, in the screen's own pixels.
    pub fn to_screen(self, point: Point) -> Vector {
        (point - self.area.min) * self.zoom
    }
}

pub(super) struct Camera {
    pub window: Window,
    /// The player's soles at the tick before the last, and at the last.
    soles: [Point; 2],
    before: Point,
    centre: Point,
    velocity: Vector,
    /// How far to the right of the player it aims.
    lead: f64,
    /// The height that it treats as the ground.
    floor: f64,
    /// How high it may show, at the tick before the last and at the last.
    top: [f64; 2],
}

/// How high the view should reach: the map's top, unless that would cut the player off.
fn wanted_top(level: &Level, window: Window, player: &Player) -> f64 {
    let (soles, edge) = (player.position, level.bounds().min.y);
    let head = soles.y - player.size.y;
    // A map that is lower than the view has sky above it already.
    let highest = Viewport::new(level, window, level.bounds().min, soles, edge)
        .area
        .min
        .y;
    match head < highest {
        true => head - HEADROOM * level.scale(),
        false => edge,
    }
}

impl Camera {
    /// A camera at rest on the player.
    pub fn new(level: &Level, player: &Player, window: Window) -> Self {
        let aim = player.position - Vector::y() * LOOK_UP * level.scale();
        let top = wanted_top(level, window, player);
        let centre = Viewport::new(level, window, aim, player.position, top)
            .area
            .centre();
        Self {
            window,
            soles: [player.position; 2],
            before: centre,
            centre,
            velocity: Vector::zeros(),
            lead: 0.0,
            floor: player.position.y,
            top: [top; 2],
        }
    }

    /// Moves for one tick. A `calm` camera does not swing ahead of the player.
    pub fn follow(&mut self, level: &Level, player: &Player, calm: bool) {
        self.before = self.centre;
        self.soles = [self.soles[1], player.position];
        let aim = self.aim(level.scale(), player, calm);
        let wanted = wanted_top(level, self.window, player);
        let goal = Viewport::new(level, self.window, aim, player.position, wanted).area;
        let pull = (goal.centre() - self.centre).component_mul(&STIFFNESS) - self.velocity * 2.0;
        self.velocity += pull.component_mul(&STIFFNESS) * TICK;
        let leash = goal.size() * LEASH;
        let head = player.position.y - player.size.y;
        let mut held = (self.centre + self.velocity * TICK)
            .sup(&(player.position - leash))
            .inf(&(player.position + leash));
        held.y = held.y.min(head + goal.size().y / 2.0);
        // The limit comes down only behind the view, so that the spring brings that back.
        let shown = (self.centre.y - goal.size().y / 2.0).max(self.top[1]);
        let opened = wanted.max(shown - OPENING_SPEED * level.scale() * TICK);
        let top = opened.min(shown).min(head).min(level.bounds().min.y);
        self.top = [self.top[1], top];
        self.centre = Viewport::new(level, self.window, held, player.position, top)
            .area
            .centre();
    }

    /// Stands still for one tick.
    pub fn hold(&mut self) {
        self.before = self.centre;
        self.soles[0] = self.soles[1];
        self.top[0] = self.top[1];
        self.velocity = Vector::zeros();
    }

    fn aim(&mut self, scale: f64, player: &Player, calm: bool) -> Point {
        let soles = player.position;
        let running = matches!(player.state, State::Walk | State::Air) && player.velocity.x != 0.0;
        if calm || running {
            let side = if player.faces_left { -1.0 } else { 1.0 };
            let wanted = if calm { 0.0 } else { side * LOOK_AHEAD * scale };
            let most = TURN_SPEED * scale * TICK;
            self.lead += (wanted - self.lead).clamp(-most, most);
        }
        let mut fall = 0.0;
        if player.state != State::Air {
            self.floor = soles.y;
        } else if soles.y > self.floor {
            // The look down grows with the drop, so that a small step does not cause a nod.
            fall = (player.velocity.y * LOOK_DOWN).clamp(0.0, soles.y - self.floor);
        } else {
            self.floor = self.floor.min(soles.y + JUMP_ROOM * scale);
        }
        let height = self.floor.max(soles.y) + fall - LOOK_UP * scale;
        Point::new(soles.x + self.lead, height)
    }

    /// The view, `blend` of the way from the tick before to the last.
    pub fn view(&self, level: &Level, blend: f64) -> Viewport {
        let soles = self.soles[0].lerp(&self.soles[1], blend);
        Viewport::new(
            level,
            self.window,
            self.before.lerp(&self.centre, blend),
            soles,
            self.top[0].min(self.top[1]),
        )
    }
}

#[cfg(test)]
mod tests {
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
        let view = Viewport::new(
            &level(18.0, 200.0, 50.0),
            WINDOW,
            Point::origin(),
            Point::origin(),
            0.0,
        );
        assert_eq!(view.zoom, 4.0);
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
}
