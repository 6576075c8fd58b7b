//! Chooses the part of the map to show.
//!
//! The camera moves once a tick and is blended between ticks exactly as the player is,
//! so the two cannot jitter against each other.

mod framing;
mod scroll;
#[cfg(test)]
mod tests;
mod viewport;

use crate::game::{Player, State, TICK};
use crate::geometry::{Point, Rect, Vector};
use crate::map::Level;
use framing::{Fence, Framing, HEADROOM};
pub(super) use scroll::{Scroll, whole};
pub(super) use viewport::{Viewport, Window, is_pixel_art};

// Lengths are pixels of a map with 64 px tiles, as the tuning's are.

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
/// How fast the view opens upwards for a player above the map, in px/s, unless they are faster.
const OPENING_SPEED: f64 = 600.0;
/// How long the view takes to slide to new limits, in seconds.
const SLIDE_TIME: f64 = 0.4;

pub(super) struct Camera {
    pub window: Window,
    before: Framing,
    now: Framing,
    velocity: Vector,
    /// How far to the right of the player it aims.
    lead: f64,
    /// The height that it treats as the ground.
    floor: f64,
    /// The whole length of the last slide, and the share of its time that is left.
    slide: (Vector, f64),
}

/// How high the view should reach: the map's top, unless that would cut the player off.
fn wanted_top(level: &Level, window: Window, player: &Player) -> f64 {
    let (soles, bounds) = (player.position, level.bounds());
    let head = soles.y - player.size.y;
    // A map that is lower than the view has sky above it already.
    let sky = window.limits(level, bounds, soles).max.y - window.in_view(level).y;
    match head < sky.min(bounds.min.y) {
        true => head - HEADROOM * level.scale(),
        false => bounds.min.y,
    }
}

impl Camera {
    /// A camera at rest on the player.
    pub fn new(level: &Level, player: &Player, window: Window) -> Self {
        let mut now = Framing {
            centre: player.position - Vector::y() * LOOK_UP * level.scale(),
            player: *player,
            top: wanted_top(level, window, player),
            fence: Fence::round(level, player, None),
            slide: Vector::zeros(),
        };
        now.centre = now.confined(level, window);
        Self {
            window,
            before: now,
            now,
            velocity: Vector::zeros(),
            lead: 0.0,
            floor: player.position.y,
            slide: Default::default(),
        }
    }

    /// Moves for one tick. A `calm` camera does not swing ahead of the player, and cuts to new limits.
    pub fn follow(&mut self, level: &Level, player: &Player, calm: bool) {
        let (last, window) = (self.now, self.window);
        let goal = Framing {
            centre: self.aim(level.scale(), player, calm),
            player: *player,
            top: wanted_top(level, window, player),
            fence: Fence::round(level, player, last.fence),
            slide: Vector::zeros(),
        };
        self.before = last;
        if goal.fence == last.fence {
            self.now = self.pulled_to(goal, level);
        } else {
            (self.now, self.velocity) = (goal, Vector::zeros());
            let from = last.shown(level, window) - goal.confined(level, window);
            self.slide = (from, f64::from(!calm));
            if calm {
                self.before = goal;
            }
        }
        self.now.centre = self.now.confined(level, window);
        let left = (self.slide.1 - TICK / SLIDE_TIME).max(0.0);
        self.slide.1 = left;
        self.now.slide = self.slide.0 * left * left * (3.0 - 2.0 * left);
    }

    /// Where a tick of the spring takes the camera, on a leash from the player.
    fn pulled_to(&mut self, goal: Framing, level: &Level) -> Framing {
        let (Framing { centre, top, .. }, size) = (self.now, self.window.in_view(level));
        let mut aim = goal.confined(level, self.window);
        // So it comes to rest on the same pixels at any frame rate.
        if self.window.view.is_some() && goal.player.state == State::Stand {
            aim = (aim - size / 2.0).map(whole) + size / 2.0;
        }
        let pull = (aim - centre).component_mul(&STIFFNESS);
        self.velocity += (pull - self.velocity * 2.0).component_mul(&STIFFNESS) * TICK;
        let (soles, leash) = (goal.player.position, size * LEASH);
        let head = soles.y - goal.player.size.y;
        let mut held = (centre + self.velocity * TICK)
            .sup(&(soles - leash))
            .inf(&(soles + leash));
        held.y = held.y.min(head + size.y / 2.0);
        // The limit comes down only behind the view, so that the spring brings that back.
        let shown = (centre.y - size.y / 2.0).max(top);
        let opened = (goal.top).max(shown - OPENING_SPEED * level.scale() * TICK);
        Framing {
            centre: held,
            top: opened.min(shown).min(head).min(level.bounds().min.y),
            ..goal
        }
    }

    /// Starts a slide to where the camera is, from a view with this middle.
    pub fn slide_from(&mut self, level: &Level, centre: Point) {
        self.slide = (centre - self.now.confined(level, self.window), 1.0);
        self.now.slide = self.slide.0;
    }

    pub fn is_sliding(&self) -> bool {
        self.before.slide != Vector::zeros() || self.now.slide != Vector::zeros()
    }

    /// Stands still for one tick.
    pub fn hold(&mut self) {
        self.before = self.now;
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
        let [from, to] = [self.before, self.now].map(|it| it.shown(level, self.window));
        let size = self.window.in_view(level);
        let min = from.lerp(&to, blend) - size / 2.0;
        Viewport {
            area: Rect::new(min.x, min.y, size.x, size.y),
            zoom: self.window.zoom(level),
            corner: Vector::zeros(),
        }
    }
}
