//! Dust, sparkles, drops, and crumbs.

use std::f64::consts::{PI, TAU};

use macroquad::color::Color;

use super::canvas::Canvas;
use super::pen::{Pen, heading};
use super::shards::Shards;
use super::things::opacity;
use crate::app::level_view::pictures::Pictures;
use crate::app::paint::{AQUA, CLAY, CREAM, FROST, GOLD, LILAC, POPPY, SAND, SKY, TAN, WHITE};
use crate::game::{Event, Game, Happening, Maneuver, TICK};
use crate::geometry::{Point, Vector};
use crate::map::{Level, Look};

// Lengths are pixels of a map with 64 px tiles.

/// The slowest landing that raises dust, in px/s.
const DUSTY_LANDING: f64 = 250.0;
/// The share of its speed that a particle keeps from tick to tick.
const KEPT: f64 = 0.9;
/// Steps of this size through 0..1 never bunch, so they serve as even random numbers.
const GOLDEN: f64 = 0.618_033_988_749_895;
/// A thing that is further than this from the player throws nothing.
const FURTHEST: f64 = 1600.0;
/// Things throw nothing while there are this many particles, as when a gate of many cells opens.
const CROWD: usize = 400;

#[derive(Clone, Copy)]
enum ParticleShape {
    Puff,
    Star,
    Ring,
    Bubble,
}

/// A handful of particles thrown from one point.
#[derive(Clone, Copy)]
struct Burst {
    form: ParticleShape,
    colour: Color,
    count: u32,
    /// The middle of their directions and the angle that they span, in radians.
    aim: (f64, f64),
    speed: f64,
    radius: f64,
    seconds: f64,
    /// Their acceleration downwards, in px/s².
    weight: f64,
}

const DUST: Burst = Burst {
    form: ParticleShape::Puff,
    colour: SAND,
    count: 3,
    aim: (-PI / 2.0, 0.6),
    speed: 150.0,
    radius: 5.5,
    seconds: 0.4,
    weight: 0.0,
};
const SPARKLE: Burst = Burst {
    form: ParticleShape::Star,
    colour: GOLD,
    count: 7,
    aim: (0.0, TAU),
    speed: 280.0,
    radius: 9.0,
    seconds: 0.55,
    weight: 0.0,
};
const RING: Burst = Burst {
    form: ParticleShape::Ring,
    colour: WHITE,
    count: 1,
    speed: 0.0,
    radius: 34.0,
    seconds: 0.3,
    ..SPARKLE
};
const POOF: Burst = Burst {
    form: ParticleShape::Puff,
    colour: CREAM,
    count: 10,
    radius: 12.0,
    ..SPARKLE
};
const DROPS: Burst = Burst {
    form: ParticleShape::Puff,
    colour: FROST,
    count: 8,
    aim: (-PI / 2.0, 1.5),
    speed: 720.0,
    radius: 4.5,
    seconds: 0.6,
    weight: 1500.0,
};
const CRUMBS: Burst = Burst {
    colour: TAN,
    count: 5,
    aim: (0.0, TAU),
    speed: 260.0,
    radius: 8.0,
    weight: 2200.0,
    ..DROPS
};
const BUBBLE: Burst = Burst {
    form: ParticleShape::Bubble,
    count: 1,
    speed: 90.0,
    radius: 4.0,
    weight: -300.0,
    ..DROPS
};

impl Burst {
    fn is_shown(self, calm: bool) -> bool {
        !calm || matches!(self.form, ParticleShape::Ring)
    }

    fn towards(self, angle: f64) -> Self {
        let aim = (angle, self.aim.1);
        Self { aim, ..self }
    }

    fn coloured(self, colour: Color) -> Self {
        Self { colour, ..self }
    }

    fn scaled(self, by: f64) -> Self {
        Self {
            speed: self.speed * by,
            radius: self.radius * by.sqrt(),
            ..self
        }
    }
}

struct Particle {
    burst: Burst,
    at: Point,
    /// In the map's pixels a tick.
    step: Vector,
    /// What gravity adds to `step` each tick.
    fall: f64,
    size: f64,
    /// In seconds.
    age: f64,
}

#[derive(Default)]
pub(crate) struct Effects {
    particles: Vec<Particle>,
    shards: Shards,
    chance: f64,
}

impl Effects {
    /// Moves for one tick, and starts what the tick's events call for. When `calm`, nothing
    /// flies: a pickup still shows its ring.
    pub fn tick(&mut self, game: &Game, happenings: &[Happening], footfall: bool, calm: bool) {
        self.particles.retain_mut(|particle| {
            particle.step *= KEPT;
            particle.step.y += particle.fall;
            particle.at += particle.step;
            particle.age += TICK;
            particle.age < particle.burst.seconds
        });
        let (player, scale) = (game.player(), game.level().scale());
        let middle = player.position - Vector::y() * player.size.y / 2.0;
        let (normal, feet) = player.ground.unwrap_or((-Vector::y(), player.position));
        let up = normal.y.atan2(normal.x);
        self.shards.tick();
        for &Happening { event, place, .. } in happenings {
            if self.particles.len() >= CROWD || place.distance(player.position) > FURTHEST * scale {
                continue;
            }
            let (level, bursts) = (game.level(), thrown_by_a_thing(game.level(), event));
            for burst in bursts.into_iter().filter(|it| it.is_shown(calm)) {
                self.throw(burst, place.centre(), scale);
            }
            if let Event::Broken { thing } = event
                && !calm
                && opacity(level, level.things.original(thing)) > 0.0
            {
                self.shards
                    .throw(level, level.things.original(thing), place.centre());
            }
        }
        let mut throw = |burst: Burst, at: Point| {
            if burst.is_shown(calm) {
                self.throw(burst, at, scale);
            }
        };
        if footfall && player.on_ground {
            let back = if player.faces_left { 1.0 } else { -1.0 };
            let scuff = Burst { count: 1, ..DUST };
            throw(scuff.scaled(0.55).towards(up + back * 0.9), feet);
        }
        let front = Vector::x() * if player.faces_left { -0.5 } else { 0.5 } * player.size.x;
        let trail = match player.maneuver {
            Some(Maneuver::Skid) => Some((2, feet - front * 0.6, 0.8)),
            Some(Maneuver::WallSlide) => Some((4, middle + front, 0.6)),
            Some(Maneuver::Dash) => Some((1, middle - front, 1.3)),
            _ => None,
        };
        if let Some((_, at, size)) = trail.filter(|it| game.tick().is_multiple_of(it.0)) {
            let puff = Burst {
                count: 1,
                speed: 40.0,
                ..DUST
            };
            throw(puff.scaled(size), at);
        }
        let swims = player.maneuver == Some(Maneuver::Swim);
        if swims && game.tick().is_multiple_of(20) {
            throw(BUBBLE, middle + front);
        }
        for happening in happenings {
            let mut dust = |strength: f64| {
                for side in [-1.3, 1.3] {
                    throw(DUST.scaled(strength).towards(up + side), feet);
                }
            };
            match happening.event {
                Event::Jumped if swims => throw(Burst { count: 4, ..BUBBLE }, feet),
                Event::Splashed { .. } => {
                    throw(DROPS, middle);
                    throw(DROPS.scaled(0.6).coloured(SKY), middle);
                }
                Event::Jumped => dust(0.8),
                Event::Attacked => throw(DUST.scaled(0.4).coloured(WHITE), middle + front),
                Event::AirJumped => throw(RING.scaled(0.7), feet),
                Event::Landed { speed } | Event::Bounced { speed }
                    if speed / scale > DUSTY_LANDING =>
                {
                    dust((speed / scale / 600.0).min(1.6));
                }
                Event::Died => {
                    throw(RING.scaled(3.0), middle);
                    throw(POOF, middle);
                    throw(POOF.scaled(0.3), middle);
                    throw(SPARKLE.scaled(1.6).coloured(POPPY), middle);
                }
                Event::Respawned => throw(SPARKLE.coloured(WHITE), middle),
                Event::Won => {
                    throw(RING.scaled(4.0), middle);
                    for (strength, colour) in [(3.0, GOLD), (2.2, POPPY), (1.5, AQUA)] {
                        throw(SPARKLE.scaled(strength).coloured(colour), middle);
                    }
                }
                _ => {}
            }
        }
    }

    fn throw(&mut self, burst: Burst, at: Point, scale: f64) {
        for i in 0..burst.count {
            self.chance = (self.chance + GOLDEN).fract();
            let share = (f64::from(i) + self.chance) / f64::from(burst.count);
            let way = heading(burst.aim.0 + burst.aim.1 * (share - 0.5));
            self.particles.push(Particle {
                burst,
                at,
                step: way * burst.speed * (0.6 + self.chance * 0.6) * scale * TICK,
                fall: burst.weight * scale * TICK * TICK,
                size: burst.radius * (1.2 - self.chance * 0.4) * scale,
                age: 0.0,
            });
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, pictures: &mut Pictures, blend: f64) {
        self.shards.draw(canvas, pictures, blend);
        let mut pen = Pen::on_map(canvas);
        for particle in &self.particles {
            let Burst { form, colour, .. } = particle.burst;
            let at = (particle.at - particle.step * (1.0 - blend)).coords;
            let spent = ((particle.age + blend * TICK) / particle.burst.seconds).min(1.0);
            let swell = particle.size * (spent * 6.0 + 0.4).min(1.0) * (1.0 - spent * spent);
            match form {
                ParticleShape::Puff => pen.blob(&[(at, swell)], colour.with_alpha(0.85)),
                ParticleShape::Bubble => pen.circle((at, swell), swell * 0.4, colour),
                ParticleShape::Star => pen.star((at, swell), spent * 2.0, colour),
                ParticleShape::Ring => {
                    let width = particle.size * 0.16 * (1.0 - spent);
                    pen.circle((at, particle.size * spent.sqrt()), width, colour);
                }
            }
        }
    }
}

/// What flies from the middle of the thing, the shot or the player that an event happened to.
fn thrown_by_a_thing(level: &Level, event: Event) -> Vec<Burst> {
    let look = |thing: usize| level.things.original(thing).role.kind().look;
    let glitter = SPARKLE.scaled(0.45).coloured(WHITE);
    let few = |burst| Burst { count: 3, ..burst };
    match event {
        Event::Coin { .. }
        | Event::Checkpoint { .. }
        | Event::Key { .. }
        | Event::Gained { .. } => {
            vec![RING, SPARKLE, glitter]
        }
        Event::Stomped { .. } => vec![RING, POOF.scaled(0.7), SPARKLE],
        Event::Defeated { .. } => vec![RING, POOF.scaled(0.7)],
        Event::SwitchedOn { thing } if look(thing) != Look::Hidden => vec![RING],
        Event::Opened { .. } => vec![glitter],
        Event::Cracked { .. } => vec![CRUMBS.scaled(0.25).coloured(SAND)],
        Event::Crumbled { .. } => vec![CRUMBS, CRUMBS.scaled(0.6).coloured(CLAY)],
        Event::Damaged { thing } if look(thing) == Look::Creature => vec![glitter],
        Event::Damaged { .. } => vec![CRUMBS.scaled(0.6).coloured(SAND)],
        Event::Broken { .. } => vec![RING, CRUMBS.coloured(SAND)],
        Event::Hurt => vec![RING.scaled(1.5).coloured(POPPY), SPARKLE.coloured(POPPY)],
        Event::ShotLanded => vec![RING.scaled(0.3), few(glitter)],
        Event::Expired => vec![RING.coloured(LILAC), POOF.scaled(0.4).coloured(LILAC)],
        Event::Made { thing } if look(thing) != Look::Hidden => vec![few(POOF.scaled(0.4))],
        Event::Appeared { thing } if look(thing) != Look::Hidden => vec![POOF.scaled(0.6)],
        Event::Spoke { .. } => vec![few(glitter)],
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Backend, Input};
    use crate::sketch::Sketch;
    use crate::tuning::Tuning;

    #[test]
    fn a_breakable_flies_apart_unless_motion_is_reduced() {
        let level = Sketch::new("P . X\n# # #").level();
        let mut game = Game::new(level, Tuning::default(), Backend::Stepper);
        game.hurt(0);
        game.step(Input::default());
        for calm in [false, true] {
            let mut effects = Effects::default();
            effects.tick(&game, game.happenings(), false, calm);
            assert_eq!(effects.shards.0.is_empty(), calm);
            assert_eq!(effects.particles[0].at, Point::new(160.0, 32.0));
            (0..60).for_each(|_| effects.tick(&game, &[], false, calm));
            assert!(effects.shards.0.is_empty() && effects.particles.is_empty());
        }
    }
}
