//! Puts a frame together, from the back to the front.

use std::rc::Rc;
use std::sync::Arc;

use macroquad::prelude::{self, Vec2, clear_background};

use super::backend_colour::colour_of;
use super::bubble::{Bubble, Purpose};
use super::camera::{Camera, Scroll, Viewport, Window, is_pixel_art};
use super::card::MOST_LETTERS;
use super::draw::{self, Canvas, Effects, Instant, LeftRoom, Seen, Set, Sight};
use super::hero::{Sprites, draw_shots};
use super::icon::Pickups;
use super::interpolation::Interpolation;
use super::iris::Iris;
use super::lab::Lab;
use super::messages::Messages;
use super::pictures::Pictures;
use super::session::{Moment, Session};
use crate::app::controls::Prompts;
use crate::app::surface;
use crate::app::text::Font;
use crate::app::theme::Theme;
use crate::game::{Entity, Event, Game, Happening, State, TICK, WayOut};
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
    /// Whether it is an export with no lab, which shows nothing that is meant for its author.
    pub is_for_players: bool,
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
    scroll: Scroll,
    /// While the view slides over the edge between two rooms.
    left_room: Option<LeftRoom>,
    /// The side of the squares that touch controls cover, in logical pixels.
    thumb_room: f32,
    pub iris: Iris,
    /// The point of the window that the iris closes on: the hero, as last drawn.
    pub focus: Vec2,
    /// The sign last stood at, and the opacity of its text, which is over 1 while it lingers.
    sign: Option<(usize, f64)>,
}

impl Renderer {
    pub fn new(game: &Game, skin: &Skin, messages: &mut Messages) -> Self {
        let mut pictures = Pictures::default();
        (pictures.refresh(game.level()).into_iter()).for_each(|problem| messages.warn(problem));
        let interpolation = Interpolation::new(game, Window::new(skin.view, 0.0));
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
            scroll: Scroll::default(),
            left_room: None,
            thumb_room: 0.0,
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
        self.left_room = None;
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
        self.iris.draw(self.focus, self.calm, self.skin.theme.deep);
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
        let is_new = std::mem::replace(&mut self.thumb_room, side) != side;
        // Later than this the camera glides to its new place.
        if is_new && game.tick() == 0 {
            let window = Window::new(self.skin.view, side);
            self.interpolation.camera = Camera::new(game.level(), &game.player(), window);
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
        let (camera, level) = (&mut self.interpolation.camera, now.game.level());
        if happenings.iter().any(|it| it.event == Event::Crossed) {
            // A small room may be shown closer, and then there is a cut.
            let zoom = camera.view(level, 1.0).zoom;
            let left = self.left_room.iter().filter(|it| it.view.zoom == zoom);
            left.for_each(|it| camera.slide_from(level, it.view.area.centre()));
        }
        self.left_room.take_if(|_| !camera.is_sliding());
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
        if let Some(WayOut::Edge(next)) = now.game.way_out().filter(|_| !self.calm) {
            let view = self.draw_room(&now.game, 1.0, |_, _, _| {});
            let origin = level.ways.neighbours[next].origin;
            self.left_room = Some(LeftRoom::copy(view, level.bounds(), origin));
        }
    }

    pub fn draw(&mut self, session: &Session, lab: &mut Lab, blend: f64) {
        let (game, is_grid) = (session.game(), surface::current().is_grid());
        self.follow_room(game);
        let (ghost, sprites) = (session.now.ghost.as_ref(), self.skin.hero.clone());
        let tint = ghost.map(|it| colour_of(it.game.backend()).with_alpha(GHOST_OPACITY));
        let view = self.draw_room(game, blend, |canvas, pictures, figures| {
            if !is_grid {
                lab.draw_paths(canvas, session);
            }
            figures.draw(canvas, sprites.as_deref(), blend, tint);
            draw_shots(canvas, game, sprites.as_deref(), blend);
            figures.effects.draw(canvas, pictures, blend);
        });
        if lab.in_use {
            let now = instant(&self.skin, &self.sight, game, view, 0.0, self.calm);
            let (canvas, lag) = (&mut self.canvas, self.interpolation.hero.lag(blend));
            surface::at_full_resolution(|| {
                canvas.show(view.on(surface::current()));
                if is_grid {
                    lab.draw_paths(canvas, session);
                }
                lab.draw_outlines(canvas, now.font, &now, lag);
                canvas.flush();
            });
            canvas.show(view);
        }
        self.focus = (self.canvas).in_window(self.interpolation.hero.middle(blend));
    }

    /// Finds what a frame shows, and where. On a grid all of that is on whole pixels.
    fn look(&mut self, game: &Game, blend: f64) -> Viewport {
        let (surface, seconds) = (surface::current(), self.interpolation.seconds(blend));
        let Interpolation { camera, hero, .. } = &mut self.interpolation;
        camera.window = Window::new(self.skin.view, self.thumb_room);
        let mut view = camera.view(game.level(), blend).on(surface);
        self.sight.look(game, view.area, seconds, blend);
        hero.carried = Vector::zeros();
        if surface.is_grid() {
            let soles = hero.soles(blend);
            hero.carried = self.sight.snap(game.level(), soles);
            let corner = self.scroll.round(view.area.min, soles + hero.carried);
            view.area = view.area.moved(corner - view.area.min);
        }
        view
    }

    /// Draws the layers and things, with the `figures` in the player's place among them.
    fn draw_room(
        &mut self,
        game: &Game,
        blend: f64,
        figures: impl FnOnce(&mut Canvas, &mut Pictures, &Interpolation),
    ) -> Viewport {
        let (view, seconds) = (self.look(game, blend), self.interpolation.seconds(blend));
        let now = instant(&self.skin, &self.sight, game, view, seconds, self.calm);
        let (canvas, level) = (&mut self.canvas, game.level());
        canvas.show(view);
        canvas.crisp = is_pixel_art(level);
        clear_background(draw::background(level));
        self.set.prepare(&now);
        self.set.draw(canvas, &mut self.pictures, &now, false);
        figures(canvas, &mut self.pictures, &self.interpolation);
        self.set.draw_water(canvas, &mut self.pictures, &now);
        self.set.draw(canvas, &mut self.pictures, &now, true);
        draw::walls(canvas, level.bounds(), self.skin.theme.deep);
        let left_room = (self.left_room.iter()).filter(|_| self.interpolation.camera.is_sliding());
        left_room.for_each(|it| it.draw(canvas, level.bounds()));
        draw::bars(canvas, self.skin.theme.deep);
        canvas.flush();
        view
    }

    /// Draws the hero alone, with its soles at a point of the window. Lengths are logical pixels.
    pub fn draw_portrait(&mut self, soles: [f32; 2], height: f32, blend: f64) {
        let (hero, sprites) = (&self.interpolation.hero, self.skin.hero.as_deref());
        let surface = surface::current();
        let zoom = hero.zoom_for(sprites, f64::from(height * surface.density));
        let min = hero.soles(blend)
            - Vector::from(soles.map(|it| f64::from(it * surface.density))) / zoom;
        let size = Vector::from(surface.size.to_array().map(f64::from)) / zoom;
        self.canvas.show(Viewport {
            area: Rect::new(min.x, min.y, size.x, size.y),
            zoom,
            corner: Vector::zeros(),
        });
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

fn instant<'a>(
    skin: &'a Skin,
    sight: &'a Sight,
    game: &'a Game,
    view: Viewport,
    seconds: f64,
    calm: bool,
) -> Instant<'a> {
    Instant {
        game,
        things: &sight.things,
        fixtures: &sight.fixtures,
        view,
        font: &skin.font,
        seconds,
        calm,
        shows_paths: skin.show.paths,
    }
}

/// The rectangle of the map that a thing's picture was last drawn in.
fn drawn_place(game: &Game, seen: &Seen) -> Rect {
    let thing = game.level().things.original(seen.piece.thing);
    let place = thing.sprite.as_ref().map_or(thing.bounds, |it| it.bounds());
    place.moved(seen.motion * thing.bounds.centre() - thing.bounds.centre())
}
