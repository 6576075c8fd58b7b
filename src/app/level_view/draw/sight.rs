//! Finds the things in view, where each is between two ticks, and how far it is through a change of state.

use nalgebra::{Isometry2, Translation2, UnitComplex};
use rustc_hash::FxHashMap;

use super::pen::unit;
use crate::app::level_view::camera::whole;
use crate::game::{Entity, Game, Piece};
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Act, Body, Level, Look, Moves, Rig, Thing};
use crate::sorting;

/// How far a built-in picture, a glow or a pivot can reach beyond its thing, in pixels of a 64 px tile.
const MARGIN: f64 = 128.0;
/// How long a thing is seen to come, go, switch or flash for, in seconds.
const CHANGE_TIME: f64 = 0.15;

/// On a grid, a thing that is turned by less than this is drawn upright, in radians.
const UPRIGHT: f64 = 0.01;

/// One piece of a thing in view.
pub(crate) struct Seen {
    pub piece: Piece,
    /// Takes a point of the thing's original to where it is drawn.
    pub motion: Isometry2<f64>,
    pub state: ThingState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ThingState {
    /// These two are 0 or 1, or between them just after a change.
    pub present: f64,
    pub on: f64,
    /// It falls from 1 to 0 after a hit.
    pub flash: f64,
    pub health: u32,
    /// Whether it vanishes completely once gone, like a target that is off. An open gate stays
    /// faintly visible instead.
    pub is_leaving: bool,
}

pub(crate) struct Sight {
    /// What the last frame showed, from the back to the front.
    pub things: Vec<Seen>,
    /// The things whose track or pivot it may have shown.
    pub fixtures: Vec<Entity>,
    /// Nothing is drawn further than this from its thing's shapes.
    margin: f64,
    /// The layers that have things and a parallax. Those things are decor with a path or a spin.
    far_layers: Vec<usize>,
    /// The pieces in view that can move, at the tick before the last and at the last, by entity.
    moving: [Vec<Piece>; 2],
    /// The time of the last frame, unless the next is to show every change as complete.
    seconds: Option<f64>,
}

impl Sight {
    pub fn new(level: &Level) -> Self {
        let originals = level.things.originals();
        let is_far = |&layer: &usize| {
            level.layers[layer].parallax != Vector::repeat(1.0)
                && originals.iter().any(|it| it.layer == layer)
        };
        let overhangs = originals.iter().map(|it| overhang(level, it));
        Self {
            things: Vec::new(),
            fixtures: Vec::new(),
            margin: overhangs.fold(0.0, f64::max) + MARGIN * level.scale().max(unit(level)),
            far_layers: (0..level.layers.len()).filter(is_far).collect(),
            moving: Default::default(),
            seconds: None,
        }
    }

    /// Makes the next frame show every change as complete.
    pub fn settle(&mut self) {
        self.seconds = None;
    }

    /// The same, and nothing glides from where it was.
    pub fn cut(&mut self) {
        (self.seconds, self.moving) = Default::default();
    }

    /// Notes where things are after a tick, for the frames of the next to start from.
    pub fn tick(&mut self, game: &Game, view: Rect) {
        let things = &game.level().things;
        let mut pieces = self.pieces_near(game, view);
        pieces.retain(|it| it.entity.is_made() || !things.original(it.thing).is_still());
        sorting::sort_by_key(&mut pieces, |it| it.entity);
        self.moving.swap(0, 1);
        self.moving[1] = pieces;
    }

    /// The pieces that may show in a view, or whose tracks may.
    fn pieces_near(&self, game: &Game, view: Rect) -> Vec<Piece> {
        let (level, mut pieces) = (game.level(), Vec::new());
        let far_layer = |piece: &Piece| {
            Some(level.things.original(piece.thing).layer).filter(|it| self.far_layers.contains(it))
        };
        for layer in self.far_layers.iter().copied().map(Some).chain([None]) {
            let shift = layer.map_or(Vector::zeros(), |it| parallax(level, it, view));
            let near = game.pieces_in(view.moved(-shift).grown(self.margin));
            let near = near.into_iter().filter(|it| far_layer(it) == layer);
            pieces.extend(near.filter(|it| !game.state().gone.contains(it.entity)));
        }
        pieces
    }

    /// A piece of the last tick, `blend` of the way there from the tick before.
    fn between_ticks(&self, piece: Piece, blend: f64) -> Piece {
        let before = &self.moving[0];
        let first = before.partition_point(|it| it.entity < piece.entity);
        let mut own = (before[first..].iter()).take_while(|it| it.entity == piece.entity);
        match own.find(|it| it.rest == piece.rest) {
            Some(from) => blend_piece(from, &piece, blend),
            None => piece,
        }
    }

    /// Moves all that is not turned onto the map's whole pixels. Gives how far that has moved the
    /// platform under these soles, if there is one.
    pub fn snap(&mut self, level: &Level, soles: Point) -> Vector {
        let mut carried = Vector::zeros();
        for seen in (self.things.iter_mut()).filter(|it| it.motion.rotation.angle().abs() < UPRIGHT)
        {
            let thing = level.things.original(seen.piece.thing);
            let moved = seen.motion * thing.bounds.centre() - thing.bounds.centre();
            seen.motion = Isometry2::new(moved.map(whole), 0.0);
            let is_platform = thing.parts.is_solid() || thing.role.is_footing();
            let top = Rect::new(
                thing.bounds.min.x,
                thing.bounds.min.y,
                thing.bounds.size().x,
                0.0,
            );
            if is_platform && top.moved(moved).grown(1.0).contains(soles) {
                carried = moved.map(whole) - moved;
            }
        }
        carried
    }

    /// Finds what a frame shows.
    ///
    /// Changes are found by comparing frames, not from events, so a rewind shows them too.
    pub fn look(&mut self, game: &Game, view: Rect, seconds: f64, blend: f64) {
        let level = game.level();
        let passed = self.seconds.replace(seconds).map(|last| seconds - last);
        let step = passed.map_or(1.0, |it| it.abs() / CHANGE_TIME);
        let last = std::mem::take(&mut self.things);
        let states: FxHashMap<_, _> = last.iter().map(|it| (it.piece.entity, it.state)).collect();
        let state_of = |piece: &Piece| state_after(game, piece, states.get(&piece.entity), step);

        self.fixtures.clear();
        for piece in self.pieces_near(game, view) {
            let thing = level.things.original(piece.thing);
            let has_fixture = thing.track.is_some() || rig(thing) == Some(Rig::Seesaw);
            if has_fixture && !is_traceless(game, &piece) {
                self.fixtures.push(piece.entity);
            }
            let mut piece = self.between_ticks(piece, blend);
            piece.mirrored |= thing.role.kind().look == Look::Friend
                && game.player().position.x > (piece.motion * piece.rest.centre()).x;
            let shift = parallax(level, thing.layer, view);
            let near = view.moved(-shift).grown(self.margin);
            let crosses = |rope: &[Point; 2]| geometry::clip_edge(*rope, near).is_some();
            if near.distance(piece.motion * piece.rest.centre()) <= piece.rest.size().norm() / 2.0
                || piece.ropes.iter().any(crosses)
            {
                let offset = Translation2::from(level.things.offset(piece.thing));
                self.things.push(Seen {
                    motion: Translation2::from(shift) * piece.motion * offset,
                    state: state_of(&piece),
                    piece,
                });
            }
        }
        // What the game no longer lists fades where it was last seen.
        let shown = self.things.len();
        for mut seen in last {
            let entity = seen.piece.entity;
            if seen.state.present > 0.0 && !game.is_present(entity) {
                seen.state = state_of(&seen.piece);
                seen.state.is_leaving = true;
                let is_listed = || {
                    self.things[..shown]
                        .iter()
                        .any(|it| it.piece.entity == entity)
                };
                if seen.state.present > 0.0 && !is_listed() {
                    self.things.push(seen);
                }
            }
        }
        sorting::sort_by_key(&mut self.things, |seen| {
            let thing = level.things.original(seen.piece.thing);
            (thing.layer, thing.rank, seen.piece.entity)
        });
    }
}

/// Whether a thing is away, and is not a gate, a wind or crumbled ground, which stay faintly.
fn is_traceless(game: &Game, piece: &Piece) -> bool {
    let thing = game.level().things.original(piece.thing);
    !game.is_present(piece.entity)
        && thing.appears()
        && !matches!(thing.parts.body, Body::Wind(_))
        && game.time_left(piece.entity).is_none()
}

/// A thing's state, `step` of a whole change after the `last` that was shown.
fn state_after(game: &Game, piece: &Piece, last: Option<&ThingState>, step: f64) -> ThingState {
    let now = ThingState {
        present: game.is_present(piece.entity).into(),
        on: game.is_on(piece.entity).into(),
        health: game.health_of(piece.entity),
        is_leaving: is_traceless(game, piece),
        ..ThingState::default()
    };
    let Some(last) = last else { return now };
    let parts = &game.level().things.original(piece.thing).parts;
    // A pickup goes under its sparkle, and a breakable under its pieces.
    let goes_at_once = parts.is_pickup() || parts.act == Act::Break;
    let ease = |from: f64, to: f64| to.clamp(from - step, from + step);
    ThingState {
        present: match goes_at_once {
            true => now.present,
            false => ease(last.present, now.present),
        },
        on: ease(last.on, now.on),
        flash: match (1..last.health).contains(&now.health) {
            true => 1.0,
            false => ease(last.flash, 0.0),
        },
        ..now
    }
}

/// What holds a thing, if it is a rigid body.
pub(super) fn rig(thing: &Thing) -> Option<Rig> {
    match thing.parts.moves {
        Moves::Free { rig, .. } => Some(rig),
        _ => None,
    }
}

/// Whether each of a thing's pieces is one plank or link of it.
pub(crate) fn is_in_planks(thing: &Thing) -> bool {
    thing.roams() && matches!(rig(thing), Some(Rig::Bridge | Rig::Rope))
}

/// How far a thing's picture or ropes can reach beyond its shapes.
fn overhang(level: &Level, thing: &Thing) -> f64 {
    /// The length of a swing's ropes where the map gives none, or more, in pixels of the tuning.
    const USUAL_ROPES: f64 = 256.0;
    let ropes = match rig(thing) {
        Some(Rig::Swing { length, .. }) => length.unwrap_or(USUAL_ROPES * level.scale()),
        _ => 0.0,
    };
    let corners = thing.sprite.iter().flat_map(|sprite| sprite.quad);
    (corners.map(|corner| thing.bounds.distance(corner))).fold(ropes, f64::max)
}

/// How far its parallax moves a layer.
fn parallax(level: &Level, layer: usize, view: Rect) -> Vector {
    (level.layers.get(layer)).map_or(Vector::zeros(), |it| {
        level.parallax_shift(it, view.centre())
    })
}

/// Turns the piece about its own middle. Blending the motions themselves would swing it
/// round the map's origin.
fn blend_piece(from: &Piece, to: &Piece, blend: f64) -> Piece {
    let centre = to.rest.centre();
    let middle = (from.motion * centre).lerp(&(to.motion * centre), blend);
    let turn: UnitComplex<f64> = from.motion.rotation.slerp(&to.motion.rotation, blend);
    let mut piece = to.clone();
    piece.motion = Isometry2::from_parts((middle - turn * centre).into(), turn);
    for (rope, earlier) in piece.ropes.iter_mut().zip(&from.ropes) {
        *rope = [0, 1].map(|end| earlier[end].lerp(&rope[end], blend));
    }
    piece
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Backend, Input, TICK};
    use crate::map::Role;
    use crate::sketch::Sketch;
    use crate::tuning::Tuning;

    const VIEW: Rect = Rect {
        min: Point::new(0.0, 0.0),
        max: Point::new(640.0, 360.0),
    };

    fn start(sketch: &Sketch) -> (Game, Sight) {
        let game = Game::new(sketch.level(), Tuning::default(), Backend::Stepper);
        let sight = Sight::new(game.level());
        (game, sight)
    }

    /// Plays a tick, and looks half way through it.
    fn play<'a>(game: &mut Game, sight: &'a mut Sight) -> &'a [Seen] {
        game.step(Input::default());
        sight.tick(game, VIEW);
        sight.look(game, VIEW, game.tick() as f64 * TICK, 0.5);
        &sight.things
    }

    #[test]
    fn a_frame_holds_no_more_of_a_long_level_than_of_a_short_one() {
        let [short, long] = [10, 400].map(|length| {
            let rows = format!("P{}\n#{}", ".wXe%".repeat(length), "#####".repeat(length));
            let (mut game, mut sight) = start(&Sketch::new(&rows));
            (play(&mut game, &mut sight).len(), sight.moving[1].len())
        });
        assert_eq!(short, long);
        assert!(short.0 >= 8, "{short:?}");
    }

    #[test]
    fn a_copy_of_a_far_thing_is_seen_between_ticks() {
        let far = Rect::new(5000.0, 0.0, 32.0, 32.0);
        let sketch = Sketch::new("P . . . . .\n# # # # # #").thing(Role::Coin, far);
        let (mut game, mut sight) = start(&sketch);
        game.make(0, Point::new(200.0, 20.0), Vector::x() * 10.0 / TICK);
        play(&mut game, &mut sight);
        let [seen] = play(&mut game, &mut sight) else {
            panic!("only the copy is in view");
        };
        assert!((seen.motion * far.centre() - Point::new(215.0, 20.0)).norm() < 1e-6);
    }

    #[test]
    fn an_enemy_flashes_at_a_hit_and_is_seen_to_go_at_the_last() {
        let sketch = Sketch::new("P . . . . . e .\n# # # # # # # #").with(|it| it.parts.health = 2);
        let (mut game, mut sight) = start(&sketch);
        assert_eq!(play(&mut game, &mut sight)[0].state.flash, 0.0);
        game.hurt(0);
        assert_eq!(play(&mut game, &mut sight)[0].state.flash, 1.0);
        (0..15).for_each(|_| _ = play(&mut game, &mut sight));
        game.hurt(0);
        let state = play(&mut game, &mut sight)[0].state;
        assert!(state.is_leaving && state.present < 1.0 && state.flash == 0.0);
        (0..10).for_each(|_| _ = play(&mut game, &mut sight));
        assert!(sight.things.is_empty());
    }

    #[test]
    fn ground_that_is_removed_for_good_leaves_no_trace() {
        let (mut game, mut sight) = start(&Sketch::new("P % X\n# # #"));
        assert_eq!(play(&mut game, &mut sight).len(), 2);
        (0..2).for_each(|thing| game.remove(thing));
        (0..10).for_each(|_| _ = play(&mut game, &mut sight));
        assert!(sight.things.is_empty());
    }

    #[test]
    fn a_target_that_is_off_leaves_no_trace_unless_it_is_a_wind() {
        for (role, is_traceless) in [
            (Role::Coin, true),
            (Role::Crumbling, true),
            (Role::Wind, false),
        ] {
            let place = Rect::new(200.0, 0.0, 32.0, 32.0);
            let sketch = Sketch::new("P\n#")
                .thing(role, place)
                .thing(Role::Lever, place);
            let mut level = Level::clone(&sketch.with(|it| it.circuit = Some(0)).level());
            level.circuits = vec![vec![0]];
            let mut game = Game::new(level.into(), Tuning::default(), Backend::Stepper);
            let state = play(&mut game.clone(), &mut Sight::new(game.level()))[0].state;
            assert_eq!(
                (state.present, state.is_leaving),
                (0.0, is_traceless),
                "{role}"
            );
            game.switch(1, true);
            assert_eq!(
                play(&mut game.clone(), &mut Sight::new(game.level()))[0]
                    .state
                    .present,
                1.0
            );
        }
    }

    #[test]
    fn a_seesaw_far_from_the_origin_stays_on_its_pivot_between_ticks() {
        let rest = Rect::new(90_000.0, 500.0, 200.0, 10.0);
        let tipped = |angle| Piece {
            mirrored: false,
            entity: 0.into(),
            thing: 0,
            rest,
            motion: Isometry2::rotation_wrt_point(UnitComplex::new(angle), rest.centre()),
            ropes: Vec::new(),
        };
        let motion = blend_piece(&tipped(0.1), &tipped(0.3), 0.5).motion;
        assert!((motion * rest.centre() - rest.centre()).norm() < 1e-6);
        assert!((motion.rotation.angle() - 0.2).abs() < 1e-9);
    }
}
