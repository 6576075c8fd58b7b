//! The player's attack. A sword is a shot with a short life.

use super::{Command, Event, Game, Input, Shot, cues, ticks};
use crate::controller::TICK;
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Act, Cue, Role};
use crate::physics::Entity;

/// Half of a shot's side, in px. From the player's middle it reaches an enemy of a third of a tile.
const REACH: f64 = 12.0;

/// Half the side of the smaller square that solids stop, in px, so that a shot does not graze the
/// floor.
const CORE: f64 = 4.0;

/// A shot gives a body of the player's weight, or a lighter one, this share of its speed.
const SHOVE: f64 = 0.5;

/// One shot on its way, in tuned pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    entity: Entity,
    pub middle: Point,
    velocity: Vector,
    ticks_left: u32,
}

impl Flight {
    fn square(&self, half: f64) -> Rect {
        Rect::new(self.middle.x, self.middle.y, 0.0, 0.0).grown(half)
    }
}

impl Game {
    /// The player's shots that are on their way, the oldest first.
    pub fn shots(&self) -> Vec<Shot> {
        let scale = self.level().scale();
        let report = |it: &Flight| Shot {
            entity: it.entity,
            place: it.square(REACH).scaled(scale),
            velocity: it.velocity * scale,
            time_left: f64::from(it.ticks_left) * TICK,
        };
        self.shots.iter().map(report).collect()
    }

    /// Sends a shot if `attack` is held and the last was long enough ago.
    pub(super) fn shoot(&mut self, input: Input) {
        if input.attack && self.played.shot_speed > 0.0 && self.tick() >= self.next_shot {
            let way = if self.physics.controller().faces_left {
                -1.0
            } else {
                1.0
            };
            let flight = Flight {
                entity: self.state_mut().new_id(),
                middle: self.body().centre(),
                velocity: Vector::x() * way * self.played.shot_speed,
                ticks_left: ticks(self.played.shot_time).max(1),
            };
            self.shots.push(flight);
            self.next_shot = self.tick() + u64::from(ticks(self.played.shot_delay).max(1));
            self.tell(Event::Attacked);
        }
    }

    pub(super) fn move_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| shot.ticks_left > 0 && self.move_shot(shot));
        self.shots = shots;
    }

    /// Says whether it flies on.
    fn move_shot(&mut self, shot: &mut Flight) -> bool {
        shot.ticks_left -= 1;
        shot.velocity.y += self.played.gravity * self.played.shot_gravity * TICK;
        let steps = (shot.velocity.amax() * TICK / (2.0 * CORE)).ceil().max(1.0);
        for _ in 0..steps as u32 {
            shot.middle += shot.velocity * TICK / steps;
            if self.hit_with(shot) || self.is_blocked(shot.square(CORE), |_| true) {
                let place = shot.square(REACH).scaled(self.level().scale());
                self.tell_at(Event::ShotLanded, Some(shot.entity), place);
                return false;
            }
        }
        let bounds = self.state().prepared.bounds;
        (bounds.min.x..=bounds.max.x).contains(&shot.middle.x) && shot.middle.y < bounds.max.y
    }

    /// Hits or shoves what a shot has reached, and says whether there was anything.
    fn hit_with(&mut self, shot: &Flight) -> bool {
        let rect = shot.square(REACH);
        self.state_mut().wake_all_in(rect);
        let state = self.state();
        let hit = cues::touched(state, Cue::Shot, rect);
        let bodies = state
            .awake_in(rect)
            .filter(|(it, pose)| it.is_free() && it.has(Role::Solid) && it.touches(pose, rect));
        let shove = |mass: f64| shot.velocity * SHOVE / mass.max(1.0);
        let shoves: Vec<_> = bodies
            .map(|(it, _)| (it.id, shove(it.crate_mass())))
            .collect();
        for &(piece, by) in &shoves {
            self.state_mut().kick(piece, by);
        }
        for &entity in &hit {
            match self.state().parts(entity).act {
                Act::Fight { .. } => self.obey(&Command::Hurt(entity)),
                _ => self.act(entity),
            }
        }
        !hit.is_empty() || !shoves.is_empty()
    }
}
