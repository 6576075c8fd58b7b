//! Animates the hero from what the player is doing: a game's own sprites, or else a goat kid in
//! a scarf.
//!
//! Lengths are those of the default body, 32 by 56, from the middle of the soles, with x
//! the way that the hero faces. Another body stretches the whole figure.

mod look;
mod motion;
mod pose;
mod scarf;
mod shots;
mod sprites;

use crate::game::{Event, Player, State, TICK};
use crate::geometry::{Point, Rect, Vector};
use motion::Activity;
use pose::GoatPose;
use scarf::Scarf;
pub(super) use shots::draw as draw_shots;
use sprites::SpriteFrame;
pub(crate) use sprites::Sprites;

use super::draw::{Canvas, Pen};

/// The body that the figure is drawn for.
const BODY: Vector = Vector::new(32.0, 56.0);
/// The goat's height with its horns and a hop, over its body's.
const GOAT: f64 = 1.45;
/// The distance covered by two steps.
const STRIDE: f64 = 104.0;
/// The height climbed by two reaches.
const REACH: f64 = 76.0;
/// The slowest that walking legs move, in px/s: they keep going against a wall or on ice.
const LEAST_PACE: f64 = 120.0;
/// The share of the way to a new pose that is covered in a tick.
const EASE: f64 = 0.55;
/// The landing speed that squashes most, in px/s.
const HARD_LANDING: f64 = 900.0;
/// The share of a squash that is left after a tick.
const SQUASH_KEPT: f64 = 0.8;
/// A hero that moves by less than this in a tick is at rest.
const AT_REST: f64 = 0.05;
/// The least time for which an attack or a hit is shown, in seconds.
const REACTION: f64 = 0.2;

/// The hero at one tick.
#[derive(Clone, Copy)]
struct Figure {
    /// Where the ground is under the player's middle, or the soles in the air.
    origin: Point,
    /// Height gained at the cost of width, as a share.
    stretch: f64,
    pose: GoatPose,
}

pub(super) struct Hero {
    player: Player,
    before: Figure,
    now: Figure,
    scarf: Scarf,
    /// Strides or reaches so far.
    cycle: f64,
    motion: Activity,
    /// Seconds in the present state, and in the present motion. Hanging on a ladder counts for none.
    age: f64,
    motion_age: f64,
    /// The last attack or hit, and the seconds since.
    reaction: Option<(Activity, f64)>,
    /// How far the ground is below the soles. Round feet on a slope touch it at the side.
    drop: f64,
    footfalls: u32,
    /// On a grid, how far the platform under the hero is drawn from where it is. The hero goes along.
    pub carried: Vector,
}

impl Hero {
    pub fn new(player: Player) -> Self {
        let (drop, _) = footing(&player);
        let now = Figure {
            origin: player.position + Vector::y() * drop,
            stretch: 0.0,
            pose: GoatPose::standing(0.0),
        };
        let mut hero = Self {
            player,
            before: now,
            now,
            scarf: Scarf::default(),
            cycle: 0.0,
            motion: Activity::of(&player),
            age: 0.0,
            motion_age: 0.0,
            reaction: None,
            drop,
            footfalls: 0,
            carried: Vector::zeros(),
        };
        hero.scarf = Scarf::hanging(hero.neck(), hero.scale().y, hero.side());
        hero
    }

    fn scale(&self) -> Vector {
        self.player.size.component_div(&BODY)
    }

    /// 1 facing right, -1 facing left.
    fn side(&self) -> f64 {
        if self.player.faces_left { -1.0 } else { 1.0 }
    }

    /// Takes the figure's units to the map's pixels.
    fn axes(&self, figure: &Figure) -> Vector {
        let tall = 1.0 + figure.stretch;
        Vector::new(self.side() / tall, tall).component_mul(&self.scale())
    }

    fn neck(&self) -> Point {
        self.now.origin + self.now.pose.knot().component_mul(&self.axes(&self.now))
    }

    /// Moves for one tick. A `calm` hero is neither squashed nor stretched.
    pub fn tick(&mut self, player: Player, events: &[Event], calm: bool) {
        if self.player.state == State::Dead && player.state != State::Dead {
            *self = Self {
                footfalls: self.footfalls,
                ..Self::new(player)
            };
        }
        let same = player.state == self.player.state;
        let is_hanging = player.state == State::Climb && player.velocity.norm() < AT_REST;
        let passed = if is_hanging { 0.0 } else { TICK };
        self.age = if same { self.age + passed } else { 0.0 };
        let motion = self.motion.then(&player, events);
        let same = std::mem::replace(&mut self.motion, motion) == motion;
        self.motion_age = if same { self.motion_age + passed } else { 0.0 };
        self.player = player;
        self.before = self.now;
        self.react(events);

        let velocity = player.velocity.component_div(&self.scale());
        self.step(velocity);
        let mut pose = match motion {
            Activity::Push => GoatPose::pushing(self.cycle),
            Activity::Walk => GoatPose::running(self.cycle),
            Activity::Run => GoatPose::sprinting(self.cycle),
            Activity::Skid => GoatPose::skidding(),
            Activity::AirJump => GoatPose::flapping(self.motion_age),
            Activity::WallSlide => GoatPose::clinging(),
            Activity::WallJump => GoatPose::kicking_off(),
            Activity::Dash => GoatPose::charging(),
            Activity::Swim => GoatPose::swimming(self.motion_age, velocity.x.abs()),
            Activity::Jump | Activity::Fall => GoatPose::flying(velocity.y),
            Activity::Climb => GoatPose::climbing(self.cycle),
            Activity::Win => GoatPose::cheering(if calm { 0.0 } else { self.age }),
            Activity::Stand | Activity::Dead | Activity::Attack | Activity::Hurt => {
                GoatPose::standing(self.age)
            }
        };
        match self.reaction {
            Some((Activity::Hurt, ..REACTION)) => pose = GoatPose::reeling(),
            Some((_, ..REACTION)) => pose = pose.striking(),
            _ => {}
        }
        let (drop, slope) = footing(&player);
        self.drop += (drop - self.drop) * EASE;
        pose.stand_on(slope * self.side() * self.scale().x / self.scale().y);
        self.now = Figure {
            origin: player.position + Vector::y() * self.drop,
            stretch: if calm { 0.0 } else { self.stretch(events) },
            pose: self.now.pose.blend(&pose, EASE),
        };
        self.scarf.trail(self.neck(), self.scale().y, self.side());
    }

    fn react(&mut self, events: &[Event]) {
        let is_reeling = matches!(self.reaction, Some((Activity::Hurt, ..REACTION)));
        self.reaction = match self.player.state {
            State::Dead | State::Won => None,
            _ if events.contains(&Event::Hurt) => Some((Activity::Hurt, 0.0)),
            _ if events.contains(&Event::Attacked) && !is_reeling => Some((Activity::Attack, 0.0)),
            _ => self.reaction.map(|(what, age)| (what, age + TICK)),
        };
    }

    fn step(&mut self, velocity: Vector) {
        let steps = (self.cycle * 2.0).floor();
        self.cycle += match self.player.state {
            _ if matches!(self.motion, Activity::Skid | Activity::Dash) => 0.0,
            State::Walk => velocity.x.abs().max(LEAST_PACE) * TICK / STRIDE,
            State::Climb => velocity.norm() * TICK / REACH,
            _ => 0.0,
        };
        self.footfalls += u32::from((self.cycle * 2.0).floor() != steps);
    }

    fn stretch(&self, events: &[Event]) -> f64 {
        let shock = events.iter().rev().find_map(|event| match event {
            Event::Jumped => Some(0.22),
            Event::Bounced { .. } => Some(0.32),
            Event::Dashed => Some(-0.2),
            Event::Landed { speed } => {
                Some(-0.28 * (speed / self.scale().y / HARD_LANDING).min(1.0))
            }
            _ => None,
        });
        shock.unwrap_or(self.now.stretch * SQUASH_KEPT)
    }

    pub fn faces_left(&self) -> bool {
        self.player.faces_left
    }

    /// How many times a foot has come down.
    pub fn footfalls(&self) -> u32 {
        self.footfalls
    }

    /// Where the hero's middle is drawn.
    pub fn middle(&self, blend: f64) -> Point {
        self.soles(blend) - Vector::y() * self.player.size.y / 2.0
    }

    /// From where the last tick left the hero to where it is drawn.
    pub fn lag(&self, blend: f64) -> Vector {
        self.middle(blend) - self.middle(1.0)
    }

    /// No part of the figure is further than this from its middle, but for a streaming scarf.
    pub fn reach(&self, sprites: Option<&Sprites>) -> f64 {
        let size = self.player.size;
        sprites.map_or(size.max() * 1.2, |it| it.reach(size.y) + size.y / 2.0)
    }

    /// A square round the figure as it stands.
    pub fn bounds(&self, sprites: Option<&Sprites>, blend: f64) -> Rect {
        let (soles, body) = (self.soles(blend), self.player.size);
        let side = sprites
            .map_or(GOAT * body.y, |it| it.heights(body.y)[0])
            .max(body.max());
        Rect::new(soles.x - side / 2.0, soles.y - side, side, side)
    }

    /// The zoom at which the figure is at most so many of the screen's pixels tall.
    pub fn zoom_for(&self, sprites: Option<&Sprites>, pixels: f64) -> f64 {
        let Some([height, texel]) = sprites.map(|it| it.heights(self.player.size.y)) else {
            return pixels / (GOAT * self.player.size.y);
        };
        match pixels / height * texel {
            enlarged @ 1.0.. => enlarged.floor() / texel,
            _ => pixels / height,
        }
    }

    /// Where the soles are drawn.
    pub fn soles(&self, blend: f64) -> Point {
        self.before.origin.lerp(&self.now.origin, blend)
    }

    pub fn draw(&self, canvas: &mut Canvas, sprites: Option<&Sprites>, blend: f64) {
        let Some(sprites) = sprites else {
            return self.draw_goat(canvas, blend);
        };
        let moved = (self.now.origin - self.before.origin).component_div(&self.scale());
        let is_shown = |&(what, age): &_| {
            sprites
                .length(what)
                .is_some_and(|it| age < it.max(REACTION))
        };
        let (motion, seconds) =
            (self.reaction.filter(is_shown)).unwrap_or((self.motion, self.motion_age));
        let placement = SpriteFrame {
            motion,
            seconds,
            state_seconds: self.age,
            soles: canvas.snap(self.soles(blend) + self.carried),
            is_still: [moved.x, moved.y].map(|along| along.abs() < AT_REST),
            faces_left: self.player.faces_left,
            body_height: self.player.size.y,
        };
        sprites.draw(canvas, placement);
    }

    fn draw_goat(&self, canvas: &mut Canvas, blend: f64) {
        if self.player.state == State::Dead {
            return;
        }
        let figure = Figure {
            origin: self.soles(blend) + self.carried,
            stretch: self.before.stretch + (self.now.stretch - self.before.stretch) * blend,
            pose: self.before.pose.blend(&self.now.pose, blend),
        };
        let mut pen = Pen::new(canvas, figure.origin, 1.0);
        let mut pen = pen.part(Vector::zeros(), 0.0, self.axes(&figure));
        let scarf = self.scarf.points(blend).map(|point| pen.local(point));
        pen.figure(|pen| match self.player.state {
            State::Climb => look::from_behind(pen, &figure.pose, &scarf),
            state => look::from_the_side(pen, &figure.pose, &scarf, state == State::Won),
        });
    }
}

/// How far the ground is below the soles, and how much it falls for each pixel to the right.
fn footing(player: &Player) -> (f64, f64) {
    let Some((normal, point)) = player.ground.filter(|(normal, _)| normal.y < 0.0) else {
        return (0.0, 0.0);
    };
    let slope = (-normal.x / normal.y).clamp(-2.0, 2.0);
    let drop = point.y + slope * (player.position.x - point.x) - player.position.y;
    (drop.clamp(0.0, player.size.x * 0.6), slope)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_1_SQRT_2;

    use super::*;
    use crate::app::level_view::session::tests::yard;
    use crate::game::Backend;

    #[test]
    fn both_hooves_rest_on_a_slope_whichever_way_the_hero_faces() {
        // Round feet on the 45° ground where x + y = 0, which rises to the right.
        let normal = Vector::repeat(-FRAC_1_SQRT_2);
        for faces_left in [false, true] {
            let player = Player {
                position: Point::new(0.0, 16.0) + normal * 16.0,
                ground: Some((normal, Point::origin())),
                state: State::Stand,
                faces_left,
                ..yard(Backend::Engine).game.player()
            };
            let mut hero = Hero::new(player);
            (0..30).for_each(|_| hero.tick(player, &[], false));
            for foot in hero.now.pose.feet {
                let hoof = hero.now.origin + foot.component_mul(&hero.axes(&hero.now));
                assert!((hoof.x + hoof.y).abs() < 0.01, "{hoof}");
            }
        }
    }

    #[test]
    fn a_hit_cuts_an_attack_short_and_not_the_other_way_round() {
        let player = yard(Backend::Stepper).game.player();
        let mut hero = Hero::new(player);
        let shown = [Event::Attacked, Event::Hurt, Event::Attacked].map(|event| {
            hero.tick(player, &[event], false);
            hero.reaction.unwrap().0
        });
        assert_eq!(shown, [Activity::Attack, Activity::Hurt, Activity::Hurt]);
        assert!(hero.now.pose.lean < 0.0);
        (0..30).for_each(|_| hero.tick(player, &[], false));
        assert!(hero.now.pose.lean.abs() < 0.01);
    }
}
