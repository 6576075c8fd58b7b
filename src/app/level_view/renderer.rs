//! Puts a frame together, from the back to the front.

use std::rc::Rc;
use std::sync::Arc;

use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::prelude::{self, Vec2};

use super::backend_colour::colour_of;
use super::bubble::{Bubble, Purpose};
use super::camera::{Camera, Viewport, Window, is_pixel_art};
use super::card::MOST_LETTERS;
use super::draw::{self, Canvas, Effects, Instant, Seen, Set, Sight};
use super::hero::{Sprites, draw_shots};
use super::icon::Pickups;
use super::interpolation::Interpolation;
use super::iris::Iris;
use super::lab::Lab;
use super::messages::Messages;
use super::pictures::Pictures;
use super::session::{Moment, Session};
use crate::app::controls::Prompts;
use crate::app::text::Font;
use crate::app::theme::Theme;
use crate::game::{Entity, Event, Game, Happening, State, TICK};
use crate::geometry::{Point, Rect, Vector};
use crate::map::Level;
use crate::project::look::Show;
use crate::project::words::{Word, Words};

/// How long a sign's text takes to appear or to go, in seconds.
const SIGN_FADE: f64 = 0.12;
/// How long it stays after the player has left, so that a runner can read it.
const SIGN_LINGER: f64 = 1.2;
const GHOST_OPACITY: f32 = 0.6;

/// What a game draws every level with. Clones share it.
#[derive(Clone)]
pub(crate) struct Skin {
    pub font: Font,
    /// `None` for the goat.
    pub hero: Option<Rc<Sprites>>,
    pub theme: Theme,
    pub words: Words,
    pub show: Show,
    /// The width and height in view, in map pixels, if the game sets them.
    pub view: Option<[u32; 2]>,
}

pub(super) struct Renderer {
    pub skin: Skin,
    pub pictures: Pictures,
    /// Whether the player has asked for reduced motion.
    pub calm: bool,
    canvas: Canvas,
    /// The room that the rest is made for.
    room: Arc<Level>,
    set: Set,
    sight: Sight,
    pub pickups: Pickups,
    interpolation: Interpolation,
    pub iris: Iris,
    /// The point of the window that the iris closes on: the hero, as last drawn.
    focus: Vec2,
    /// The sign last stood at, and the opacity of its text, which is over 1 while it lingers.
    sign: Option<(usize, f64)>,
}

fn window_size() -> Vector {
    let (width, height) = screen_size();
    Vector::new(width.into(), height.into())
}

impl Renderer {
    pub fn new(game: &Game, skin: &Skin, messages: &mut Messages) -> Self {
        let mut pictures = Pictures::default();
        (pictures.refresh(game.level()).into_iter()).for_each(|problem| messages.warn(problem));
        let window = Window {
            size: window_size(),
            thumb_room: 0.0,
        };
        let interpolation = Interpolation::new(game, window);
        Self {
            skin: skin.clone(),
            calm: false,
            canvas: Canvas::new(interpolation.camera.view(game.level(), 1.0)),
            room: game.level().clone(),
            set: Set::new(game.level(), &pictures),
            sight: Sight::new(game.level()),
            pickups: Pickups::new(game),
            pictures,
            interpolation,
            iris: Iris::shut(),
            focus: Vec2::ZERO,
            sign: None,
        }
    }

    /// Cuts to the room that the player is in, if that is another. Gives what is wrong with its pictures.
    pub fn follow_room(&mut self, game: &Game) -> Vec<String> {
        if Arc::ptr_eq(&self.room, game.level()) {
            return Vec::new();
        }
        let problems = self.pictures.refresh(game.level());
        self.take_in(game);
        self.pickups.learn(game.level());
        self.interpolation.cut(game);
        problems
    }

    pub fn restart(&mut self, game: &Game) {
        self.follow_room(game);
        self.interpolation = Interpolation::new(game, self.interpolation.camera.window);
        self.sight.cut();
        self.pickups.recount(game);
        self.iris = Iris::shut();
        self.sign = None;
    }

    /// Finishes what is fading. It is for a paused game, in which no tick would.
    pub fn settle(&mut self) {
        self.sight.settle();
    }

    /// Lets a frame pass for the iris, which opens unless it `closes` or the player is dying.
    pub fn move_iris(&mut self, seconds: f64, closes: bool, blend: f64) {
        (self.iris).advance(
            seconds,
            closes,
            self.interpolation.dying(blend).clamp(0.0, 1.0),
        );
    }

    pub fn draw_iris(&self) {
        self.iris.draw(self.focus, self.calm);
    }

    /// Takes in an edited level, or new pictures.
    pub fn reload(&mut self, now: &Moment) {
        if self.room.source.identity != now.game.level().source.identity {
            self.follow_room(&now.game);
        }
        self.take_in(&now.game);
        self.pickups = Pickups::new(&now.game);
    }

    fn take_in(&mut self, game: &Game) {
        self.room = game.level().clone();
        self.set = Set::new(game.level(), &self.pictures);
        self.sight = Sight::new(game.level());
        self.interpolation.effects = Effects::default();
        self.sign = None;
    }

    /// `side` is in logical pixels.
    pub fn set_thumb_room(&mut self, side: f32, game: &Game) {
        let (camera, thumb_room) = (
            &mut self.interpolation.camera,
            f64::from(side * dpi_scale()),
        );
        let is_new = std::mem::replace(&mut camera.window.thumb_room, thumb_room) != thumb_room;
        // Later than this the camera glides to its new place.
        if is_new && game.tick() == 0 {
            *camera = Camera::new(game.level(), &game.player(), camera.window);
        }
    }

    pub fn footfalls(&self) -> u32 {
        self.interpolation.hero.footfalls()
    }

    pub fn tick(&mut self, now: &Moment, happenings: &[Happening], best_run: &[(Point, State)]) {
        let ghost = now.ghost.as_ref().map(|ghost| &ghost.game);
        let ghost = ghost.filter(|it| it.level().source.identity == self.room.source.identity);
        if happenings.iter().any(|it| it.event == Event::WentThrough) {
            self.interpolation.cut(&now.game);
        }
        self.interpolation
            .tick(&now.game, ghost, happenings, self.calm);
        if happenings
            .iter()
            .any(|it| matches!(it.event, Event::Respawned | Event::WentThrough))
        {
            self.iris = Iris::shut();
            self.sight.cut();
        }
        let view = self.interpolation.camera.view(now.game.level(), 1.0);
        self.sight.tick(&now.game, view.area);
        self.pickups.follow(&now.game, happenings);
        self.interpolation.race(&now.game, best_run, self.calm);
        let (shown, step) = (self.sign.map_or(0.0, |sign| sign.1), TICK / SIGN_FADE);
        self.sign = match now.game.sign() {
            Some(sign) if shown >= 1.0 => Some((sign, 1.0 + SIGN_LINGER / SIGN_FADE)),
            Some(sign) => Some((sign, shown + step)),
            None => (self.sign.filter(|_| shown > step)).map(|sign| (sign.0, shown - step)),
        };
    }

    pub fn draw(&mut self, session: &Session, lab: &mut Lab, blend: f64) {
        let game = session.game();
        self.follow_room(game);
        let level = game.level();
        self.interpolation.camera.window.size = window_size();
        let (view, seconds) = (
            self.interpolation.camera.view(level, blend),
            self.interpolation.seconds(blend),
        );
        self.sight.look(game, view.area, seconds, blend);
        let now = Instant {
            game,
            things: &self.sight.things,
            fixtures: &self.sight.fixtures,
            view,
            font: &self.skin.font,
            seconds,
            calm: self.calm,
        };
        let canvas = &mut self.canvas;
        canvas.crisp = is_pixel_art(level);
        canvas.clear(draw::background(level));
        self.set.prepare(&now);
        self.set.draw(canvas, &mut self.pictures, &now, false);
        lab.draw_paths(canvas, session);
        let ghost = session.now.ghost.as_ref();
        let tint = ghost.map(|it| colour_of(it.game.backend()).with_alpha(GHOST_OPACITY));
        self.interpolation
            .draw(canvas, self.skin.hero.as_deref(), blend, tint);
        draw_shots(canvas, game, self.skin.hero.as_deref(), blend);
        (self.interpolation.effects).draw(canvas, &mut self.pictures, blend);
        self.set.draw_water(canvas, &mut self.pictures, &now);
        self.set.draw(canvas, &mut self.pictures, &now, true);
        draw::walls(canvas, level.bounds());
        lab.draw_outlines(
            canvas,
            &self.skin.font,
            &now,
            self.interpolation.hero.lag(blend),
        );
        self.focus = canvas.in_window(self.interpolation.hero.middle(blend));
        canvas.flush();
    }

    /// Draws the hero alone, with its soles at a point of the window. Lengths are logical pixels.
    pub fn draw_portrait(&mut self, soles: [f32; 2], height: f32, blend: f64) {
        let (hero, sprites) = (&self.interpolation.hero, self.skin.hero.as_deref());
        let zoom = hero.zoom_for(sprites, f64::from(height * dpi_scale()));
        let corner =
            hero.soles(blend) - Vector::from(soles.map(|it| f64::from(it * dpi_scale()))) / zoom;
        let size = window_size() / zoom;
        let area = Rect::new(corner.x, corner.y, size.x, size.y);
        self.canvas.view = Viewport { area, zoom };
        hero.draw(&mut self.canvas, sprites, blend);
        self.canvas.flush();
    }

    /// What is being said to the player, or how to talk or to open a door, or else what the sign
    /// that they are at says.
    pub fn bubble(&self, game: &Game, prompts: &Prompts, blend: f64) -> Option<Bubble> {
        let hero = (self.interpolation.hero).bounds(self.skin.hero.as_deref(), blend);
        let in_window = |it: Rect| {
            let [min, max] = [it.min, it.max].map(|corner| self.canvas.in_window(corner));
            prelude::Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
        };
        let bubble = |speaker: Rect, words: &str, purpose, opacity: f64| {
            // It starts clear of the head of a hero who stands there.
            let top = (speaker.min.y).min(speaker.max.y - game.player().size.y * 1.7);
            Some(Bubble {
                words: prompts.fill(words),
                purpose,
                opacity: opacity.min(1.0) as f32,
                anchor: self.canvas.in_window(Point::new(speaker.centre().x, top)),
                hero: in_window(hero),
                speaker: in_window(speaker),
            })
        };
        if let Some(talk) = game.talk() {
            let speaker = self.place_of(game, talk.entity).unwrap_or(hero);
            let has_more = talk.page + 1 < talk.pages;
            return bubble(speaker, &talk.text, Purpose::Talk { has_more }, 1.0);
        } else if let Some(place) = game.listener().and_then(|it| self.place_of(game, it)) {
            return bubble(place, &self.skin.words[Word::Talk], Purpose::Sign, 1.0);
        } else if let Some(place) = game.door().and_then(|it| self.place_of(game, it)) {
            return bubble(place, &self.skin.words[Word::GoIn], Purpose::Sign, 1.0);
        }
        let (index, opacity) = self.sign?;
        let text = game.level().things.original(index).text.trim_end();
        let text = String::from_iter(text.chars().take(MOST_LETTERS));
        let distance = |place: &Rect| place.distance(game.player().position);
        let copies = (self.sight.things.iter()).filter(|it| it.piece.thing == index);
        let places = copies.map(|it| drawn_place(game, it));
        let place = places.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        bubble(place, &text, Purpose::Sign, opacity).filter(|_| !text.is_empty())
    }

    fn place_of(&self, game: &Game, entity: Entity) -> Option<Rect> {
        let seen = (self.sight.things.iter()).find(|it| it.piece.entity == entity)?;
        Some(drawn_place(game, seen))
    }
}

/// The rectangle of the map that a thing's picture was last drawn in.
fn drawn_place(game: &Game, seen: &Seen) -> Rect {
    let thing = game.level().things.original(seen.piece.thing);
    let place = thing.sprite.as_ref().map_or(thing.bounds, |it| it.bounds());
    place.moved(seen.motion * thing.bounds.centre() - thing.bounds.centre())
}
