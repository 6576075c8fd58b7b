//! Picks the sounds of what things do: quieter with distance, and one for many cells.

use std::collections::BTreeMap;

use super::effects::Effect;
use crate::game::{Event, Game, Happening};
use crate::map::Sound;

/// A thing is at its loudest within the first distance of the player, and silent beyond the second.
/// In pixels of the tuning.
const EARSHOT: [f64; 2] = [192.0, 1280.0];
/// An effect is not played again within this many ticks, unless it is louder.
const REST_TICKS: u64 = 8;
/// The same for water and wind, at whose edge a player can bob in and out, and for makers,
/// of which a room may have many.
const LONG_REST_TICKS: u64 = 40;

#[derive(Default)]
pub(super) struct World {
    /// The tick at which each effect was last played, and its level.
    played: BTreeMap<Effect, (u64, f32)>,
}

impl World {
    /// The effects to play for one frame's events, each with its level.
    pub fn hear(&mut self, game: &Game, happenings: &[Happening]) -> BTreeMap<Effect, f32> {
        let mut heard = BTreeMap::new();
        for happening in happenings {
            let Some(effect) = effect_of(game, happening.event) else {
                continue;
            };
            let distance = happening.place.distance(game.player().position) / game.level().scale();
            let [near, far] = EARSHOT;
            let nearness = ((far - distance) / (far - near)).clamp(0.0, 1.0);
            let level = nearness.powi(2) as f32;
            let rest = match effect {
                Effect::Splash | Effect::Wind | Effect::Make => LONG_REST_TICKS,
                _ => REST_TICKS,
            };
            let recent = (self.played.get(&effect)).filter(|it| game.tick().abs_diff(it.0) < rest);
            if level > recent.map_or(0.0, |it| it.1) {
                self.played.insert(effect, (game.tick(), level));
                heard.insert(effect, level);
            }
        }
        heard
    }
}

fn effect_of(game: &Game, event: Event) -> Option<Effect> {
    let sound_of = |thing: usize| game.level().things.original(thing).role.kind().sound;
    let is = |thing: usize, sound| sound_of(thing) == sound;
    let (effect, thing) = match event {
        Event::Stomped { thing } => (Effect::Stomp, thing),
        Event::Defeated { thing } => (Effect::Defeat, thing),
        Event::SwitchedOn { thing } if is(thing, Sound::Plate) => (Effect::Plate, thing),
        Event::SwitchedOn { thing } => (Effect::Lever, thing),
        Event::SwitchedOff { thing } => (Effect::SwitchOff, thing),
        Event::Key { thing } => (Effect::Key, thing),
        Event::Opened { thing } => (Effect::GateOpen, thing),
        Event::Closed { thing } if is(thing, Sound::Gate) => (Effect::GateClose, thing),
        Event::Cracked { thing } => (Effect::Crack, thing),
        Event::Crumbled { thing } => (Effect::Crumble, thing),
        Event::Splashed { thing } => (Effect::Splash, thing),
        Event::Blown { thing } => (Effect::Wind, thing),
        Event::Damaged { thing } if is(thing, Sound::Stone) => (Effect::Chip, thing),
        Event::Damaged { thing } => (Effect::Hit, thing),
        Event::Broken { thing } => (Effect::Break, thing),
        Event::Gained { thing } => match game.level().things.original(thing).gives {
            Some(_) => (Effect::Gain, thing),
            None => (Effect::Heal, thing),
        },
        Event::Made { thing } => (Effect::Make, thing),
        Event::Appeared { thing } => (Effect::Appear, thing),
        Event::Spoke { thing } => (Effect::Talk, thing),
        Event::Caught { thing } => (Effect::Catch, thing),
        Event::Expired => return Some(Effect::Expire),
        Event::WentThrough => return Some(Effect::Door),
        Event::Hurt => return Some(Effect::Hurt),
        Event::Attacked => return Some(Effect::Attack),
        Event::ShotLanded => return Some(Effect::ShotLand),
        _ => return None,
    };
    (!is(thing, Sound::Silent)).then_some(effect)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::game::{Backend, Input};
    use crate::geometry::{Point, Rect, Vector};
    use crate::map::{Level, Role, Shape, Thing};
    use crate::sketch::Sketch;
    use crate::tuning::Tuning;

    /// The player on a floor, with a gate so many tiles to the right for each number.
    fn gates(tiles: &[f64]) -> Game {
        let mut level = Level::empty(Vector::repeat(64.0), Rect::new(0.0, 0.0, 6400.0, 640.0));
        let floor = Rect::new(0.0, 576.0, 6400.0, 64.0);
        level.loose.push(Shape::rectangle(Role::Solid, floor));
        level.spawn = Some(Point::new(64.0, 576.0));
        for tile in tiles {
            let place = Rect::new(64.0 + tile * 64.0, 512.0, 64.0, 64.0);
            let shapes = vec![Shape::rectangle(Role::Gate, place)];
            level.things.push(Thing::new(Role::Gate, shapes));
        }
        Game::new(Arc::new(level), Tuning::default(), Backend::Stepper)
    }

    fn opening(world: &mut World, game: &Game, things: &[usize]) -> Vec<f32> {
        let opened = |&thing: &usize| Happening {
            event: Event::Opened { thing },
            entity: Some(thing.into()),
            place: game.level().things.bounds(thing),
        };
        let events: Vec<_> = things.iter().map(opened).collect();
        world.hear(game, &events).into_values().collect()
    }

    #[test]
    fn a_far_gate_is_quiet_and_a_very_far_one_is_silent() {
        let game = gates(&[2.0, 12.0, 40.0]);
        let [near, far, furthest] =
            [0, 1, 2].map(|it| opening(&mut World::default(), &game, &[it]));
        assert_eq!(near, [1.0]);
        assert!((0.1..0.3).contains(&far[0]), "{far:?}");
        assert_eq!(furthest, [0.0; 0]);
    }

    #[test]
    fn a_copy_is_heard_where_it_is_and_as_its_row_says() {
        let far = Rect::new(6000.0, 0.0, 64.0, 64.0);
        let sketch = Sketch::new("P . . .\n# # # #").thing(Role::Trigger, far);
        let sturdy = |it: &mut Thing| it.parts.health = 2;
        let sketch = sketch.thing(Role::Breakable, far).with(sturdy);
        let mut game = Game::new(sketch.level(), Tuning::default(), Backend::Stepper);
        let mut make = |thing, x| game.make(thing, Point::new(x, 32.0), Vector::zeros());
        let (trigger, block) = (make(0, 32.0).unwrap(), make(1, 160.0).unwrap());
        let mut heard = Vec::new();
        for _ in 0..30 {
            game.hurt(block);
            game.step(Input::default());
            heard.extend(World::default().hear(&game, game.happenings()));
        }
        assert!(game.is_on(trigger));
        assert_eq!(heard, [(Effect::Chip, 1.0), (Effect::Break, 1.0)]);
    }

    #[test]
    fn a_gate_of_many_cells_sounds_once_as_its_nearest_cell() {
        let (mut game, mut world) = (gates(&[12.0, 2.0, 3.0, 13.0]), World::default());
        assert_eq!(opening(&mut world, &game, &[0, 1, 2, 3]), [1.0]);
        game.step(Input::default());
        assert_eq!(opening(&mut world, &game, &[1]), [0.0; 0]);
        (0..REST_TICKS).for_each(|_| game.step(Input::default()));
        assert_eq!(opening(&mut world, &game, &[1]), [1.0]);
    }
}
