//! The rules applied after the physics step: each thing whose cue has occurred does its act.

use super::cues::{self, Encounter, HAZARD_DEPTH, Load};
use super::{Command, Event, Game, Life, blows, ticks};
use crate::controller::OFF_GRID;
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Act, Body, Cue};
use crate::physics::{Entity, Harm};

impl Game {
    /// Applies everything that the player touched on the way from `from`, and returns whether it
    /// kills them. `was_going` is their velocity before this tick.
    pub(super) fn meet_things(&mut self, from: Point, was_going: Vector) -> bool {
        let (shape, to) = (self.shape(), self.physics.motion().position);
        let (mut encounter, is_safe) = (Encounter::default(), self.tick() < self.safe_until);
        // A body that moves more than its own size in a tick must not jump over what it touches.
        let steps = (to - from).abs().component_div(&shape.size).max();
        let steps = steps.ceil().max(1.0) as u32;
        let between = (1..steps).map(|step| from.lerp(&to, f64::from(step) / f64::from(steps)));
        let mut harm = None;
        let is_fatal = between.chain([to]).any(|soles| {
            let body = shape.bounds(soles);
            if self.state().prepared.has.cue(Cue::Touch) {
                self.touch(body);
                encounter.meet(self.state(), body, from);
            }
            self.enter_objects(Some(body));
            let state = self.state();
            let met = state.harm(shape, soles, HAZARD_DEPTH, true);
            harm = Harm::worse(harm, met).filter(|_| !self.is_spared);
            (body.min.y > state.prepared.bounds.max.y && self.neighbour_at(body).is_none())
                || harm.is_some_and(|it| it.damage.is_none())
        });
        for &enemy in &encounter.stomped {
            // A player bouncing off an enemy that survived still touches it. That is no second
            // stomp.
            if to.y > from.y || !self.is_reeling(enemy) {
                self.physics.controller_mut().stomp();
                self.hit(enemy, true);
            }
        }
        self.strike(shape.bounds(to), was_going);
        self.enter_fields(shape.bounds(to).centre().map(|it| it + OFF_GRID));
        // Landing on one enemy saves the player from another beside it.
        let of_enemies = encounter
            .harm
            .filter(|_| encounter.stomped.is_empty() && !is_safe && !self.is_spared);
        is_fatal || Harm::worse(harm, of_enemies).is_some_and(|it| self.suffer(it))
    }

    /// Lets the level answer to the bodies in it, and to the time.
    pub(super) fn let_things_react(&mut self, player: Option<Load>) {
        let (state, mut cued) = (self.state(), Vec::new());
        let (has, awake) = (&state.prepared.has, &state.roamers.awake);
        let perished = awake
            .iter()
            .filter(|it| it.is_walker && cues::has_perished(state, it));
        let perished: Vec<Entity> = perished.map(|it| it.id.entity).collect();
        let flattened: Vec<Entity> = awake
            .iter()
            .flat_map(|it| cues::flattened_by(state, it))
            .collect();
        if has.cue(Cue::Blow) {
            cued.extend(awake.iter().flat_map(|it| blows::struck_by(state, it)));
        }
        (perished.into_iter()).for_each(|it| self.end(it, |thing| Event::Defeated { thing }));
        (flattened.into_iter()).for_each(|it| self.obey(&Command::Hurt(it)));

        let (state, has) = (self.state(), &self.state().prepared.has);
        let is_weighed = has.cue(Cue::Weight) || has.cue(Cue::Tread);
        let mut loads = Vec::new();
        if is_weighed || self.switches.has_timers() {
            let others = state
                .roamers
                .awake
                .iter()
                .filter_map(|it| Load::of(state, it));
            loads.extend(others.chain(player));
        }
        if is_weighed {
            cued.extend(loads.iter().flat_map(|it| it.weighs_on(state)));
            cued.extend(loads.iter().flat_map(|it| it.treads_on(state)));
        }
        cued.into_iter().for_each(|it| self.act(it));
        self.let_go();
        self.run_timers(&loads);
        self.move_shots();
        self.stop_what_flies();
        self.run_makers();
    }

    /// Lets go of the plates that only the player's weight holds.
    pub(super) fn step_off_plates(&mut self) {
        let state = self.state();
        let loads = state
            .roamers
            .awake
            .iter()
            .filter_map(|it| Load::of(state, it));
        let held = Vec::from_iter(loads.flat_map(|it| it.weighs_on(state)));
        held.into_iter().for_each(|it| self.act(it));
        self.let_go();
    }

    /// Does what a thing does on its cue.
    pub(super) fn act(&mut self, entity: Entity) {
        match self.state().parts(entity).act {
            Act::Nothing | Act::Say | Act::Talk | Act::Fight { .. } | Act::Lead { .. } => {}
            Act::Collect { .. } | Act::Give { .. } if !self.state().is_present(entity) => {}
            Act::Give { .. } => self.take_pickup(entity),
            Act::Collect { scores: false } => self.end(entity, |thing| Event::Key { thing }),
            Act::Collect { scores: true } => {
                self.coins += 1;
                self.end(entity, |thing| Event::Coin { thing });
            }
            Act::Latch { .. } => self.obey(&Command::Switch(entity, true)),
            Act::Hold => self.hold(entity),
            Act::GiveWay { .. } => self.crack(entity),
            Act::Break => self.obey(&Command::Hurt(entity)),
            Act::Save => self.reach_checkpoint(entity),
            Act::Win if self.life == Life::Alive => {
                self.life = Life::Won;
                self.tell(Event::Won);
            }
            Act::Win => {}
        }
    }

    /// Pickups and triggers count anywhere in the box around the body, which errs in the player's favour.
    fn touch(&mut self, body: Rect) {
        let touched = cues::touched(self.state(), Cue::Touch, body.grown(OFF_GRID));
        // A checkpoint keeps the levers that are pulled in the same tick.
        let is_last = |it: &Entity| matches!(self.state().parts(*it).act, Act::Save | Act::Win);
        let (last, first): (Vec<_>, Vec<_>) = touched.into_iter().partition(is_last);
        first.into_iter().chain(last).for_each(|it| self.act(it));
    }

    /// Tells of going into water or wind, but not of going from one cell of it to the next.
    fn enter_fields(&mut self, middle: Point) {
        let mut inside = [None::<Entity>; 2];
        let fields = self
            .state()
            .prepared
            .has
            .media
            .then(|| self.state().fields_at(middle));
        for field in fields.into_iter().flatten() {
            let first = &mut inside[usize::from(field.parts.body != Body::Water)];
            *first = Some(first.map_or(field.id.entity, |it| it.min(field.id.entity)));
        }
        let was_in = std::mem::replace(&mut self.immersed, inside.map(|it| it.is_some()));
        if let Some(water) = inside[0].filter(|_| !was_in[0]) {
            self.tell_of(water, |thing| Event::Splashed { thing });
        }
        if let Some(wind) = inside[1].filter(|_| !was_in[1]) {
            self.tell_of(wind, |thing| Event::Blown { thing });
        }
    }

    /// Tells of the objects with no role that the player has come into or left. The dead are in none.
    fn enter_objects(&mut self, body: Option<Rect>) {
        let level = self.level();
        let touched = |body: Rect| {
            let touches = move |&object: &usize| {
                let shapes = &level.objects()[object].shapes;
                shapes.is_empty() || shapes.iter().any(|shape| shape.touches(body))
            };
            self.room.objects.touching(body).copied().filter(touches)
        };
        let body = body.map(|it| it.scaled(level.scale()));
        let mut inside: Vec<usize> = body.into_iter().flat_map(touched).collect();
        inside.sort_unstable();
        let before = std::mem::take(&mut self.inside);
        for &object in before.iter().filter(|it| !inside.contains(it)) {
            self.tell(Event::Left { object });
        }
        for &object in inside.iter().filter(|it| !before.contains(it)) {
            self.tell(Event::Entered { object });
        }
        self.inside = inside;
    }

    pub(super) fn die(&mut self) {
        if self.life == Life::Alive {
            let ticks_left = ticks(self.played.respawn_time);
            self.life = Life::Dead { ticks_left };
            self.deaths += 1;
            self.talk = None;
            self.enter_objects(None);
            self.tell(Event::Died);
        }
    }
}
