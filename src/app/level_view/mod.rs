//! Plays one level in the window: the clock, the picture and the lab's tools.

mod backend_colour;
mod bubble;
mod camera;
mod card;
mod clock;
mod draw;
mod hero;
mod icon;
mod index;
mod interpolation;
mod iris;
mod lab;
mod messages;
mod pictures;
#[cfg(not(target_arch = "wasm32"))]
mod reload;
mod renderer;
mod scenery;
mod session;
mod setup;
mod textures;

pub(crate) use hero::Sprites;
pub(crate) use icon::{Pickups, coin_icon, coins_in};
pub(crate) use pictures::refuse_oversize;
pub(super) use pictures::{decode as decode_picture, decode_within};
pub(crate) use renderer::Skin;
pub use scenery::frame_preparer;
pub(crate) use setup::{Setup, Source};

use std::sync::Arc;

use macroquad::prelude::{Rect, Vec2};

use crate::app::controls::{Controls, Keys, Pointer};
use crate::app::saves::{KeptTunings, Retuning};
use crate::app::surface::at_full_resolution;
use crate::game::{Backend, Command, Event, Game, Happening, Input, Playback, State};
use crate::geometry::Point;
use crate::map::Level;
use crate::tuning::Tuning;
use bubble::Purpose;
use clock::Clock;
use lab::{Lab, Pace};
use messages::Messages;
use renderer::Renderer;
use session::Session;

/// Ticks gone back for each tick's time that the rewind key is held.
const REWIND_SPEED: u64 = 2;
/// Ticks played before a still picture, for the hero and the bodies to come to rest.
const SETTLING: u32 = 30;

/// A level being played. Each frame calls [`LevelView::read_tools`], [`LevelView::update`],
/// [`LevelView::move_iris`], [`LevelView::draw`], [`LevelView::draw_iris`], [`LevelView::draw_tools`] and
/// [`LevelView::draw_messages`], in that order.
pub(crate) struct LevelView {
    session: Session,
    renderer: Renderer,
    lab: Lab,
    pub messages: Messages,
    /// The part of the window that the last frame's HUD, tools and sign left for messages.
    free: Rect,
    /// Where the last frame had a bubble.
    bubble_corner: Option<Vec2>,
    clock: Clock,
    /// How far the frame is from the tick before the last towards the last.
    blend: f64,
    #[cfg(not(target_arch = "wasm32"))]
    reloader: Option<reload::Reloader>,
    best_run: Vec<(Point, State)>,
    /// Whether it plays behind the title, without words.
    backdrop: bool,
    /// The backend whose notices have been shown.
    noticed: Option<Backend>,
    /// Whether the replay's first difference has been shown.
    differed: bool,
}

impl LevelView {
    /// Needs the window to be open.
    pub fn new(setup: Setup, skin: &Skin) -> Self {
        let mut messages = Messages::new(skin.is_for_players);
        let level = setup.game.level();
        setup.greeting.iter().for_each(|words| messages.say(words));
        (level.warnings().into_iter()).for_each(|warning| messages.note(warning));
        let tuning_file = setup.tuning_file.clone();
        let mut lab = match setup.keeps_records {
            true => Lab::off(tuning_file),
            false => Lab::new(tuning_file),
        };
        lab.in_use = setup.is_lab || setup.ghost.is_some();
        Self {
            session: Session::new(&setup),
            renderer: Renderer::new(&setup.game, skin, &mut messages),
            lab,
            free: card::window(),
            bubble_corner: None,
            clock: Clock::default(),
            blend: 1.0,
            #[cfg(not(target_arch = "wasm32"))]
            reloader: (setup.source).map(|source| reload::Reloader::new(source, &setup.game)),
            messages,
            best_run: Vec::new(),
            backdrop: setup.backdrop,
            noticed: None,
            differed: false,
        }
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    /// Acts on the lab's keys.
    pub fn read_tools(&mut self, keys: &Keys) {
        self.use_lab(|lab, session, messages| lab.read_keys(keys, session, messages));
    }

    /// Acts on a click or a tap on the lab's buttons. Returns whether that has changed what lies
    /// under the pointer.
    pub fn read_pointer(&mut self, pointer: Pointer) -> bool {
        self.use_lab(|lab, session, messages| lab.read_pointer(pointer, session, messages))
    }

    /// Lets the lab act, and cuts to the game that it leaves the session with, if that is another.
    fn use_lab<T>(&mut self, act: impl FnOnce(&mut Lab, &mut Session, &mut Messages) -> T) -> T {
        let level = Arc::clone(self.game().first_room());
        let outcome = act(&mut self.lab, &mut self.session, &mut self.messages);
        if !Arc::ptr_eq(&level, self.game().first_room()) {
            self.renderer.reload(&self.session.now);
        }
        if self.lab.take_cut() {
            self.renderer.restart(self.session.game());
        }
        outcome
    }

    /// Turns the lab on if it is off, and opens or closes its list of tools.
    pub fn toggle_tool_list(&mut self) {
        self.lab.toggle_list();
    }

    pub fn shows_tool_list(&self) -> bool {
        self.lab.shows_list()
    }

    /// Where a finger picks one of the lab's tools, in logical pixels.
    pub fn touch_targets(&self) -> Vec<Rect> {
        self.lab.touch_targets()
    }

    /// Puts the tunings that the game has kept for this map, and its lab's, in the panel's list.
    pub fn offer_tunings(&mut self, kept: KeptTunings, of_lab: Option<Tuning>) {
        self.lab.offer_tunings(kept, of_lab);
    }

    /// Plays on with a tuning that the panel made on an earlier visit, and says so.
    pub fn resume_tuning(&mut self, tuning: Tuning) {
        self.session.retune(tuning);
        self.messages
            .note("The lab has the tuning that you left it with. The levels have their own.");
    }

    /// The panel's edits since the last call.
    pub fn take_retunings(&mut self) -> Vec<Retuning> {
        self.lab.take_retunings()
    }

    pub fn swap_physics(&mut self) {
        (self.lab).swap_physics(&mut self.session, &mut self.messages);
    }

    /// Lets some seconds pass, asking for the input of each tick. Gives those ticks' events.
    pub fn update(&mut self, seconds: f64, input: &mut dyn FnMut() -> Input) -> Vec<Happening> {
        let pace = self.lab.pace();
        self.session.assisted |= pace != Pace::Forward(1.0);
        let (forward, back) = match pace {
            Pace::Forward(speed) => (self.clock.advance(seconds * speed), 0),
            Pace::Backward(speed) => {
                let ticks = self.clock.advance(seconds * speed);
                (0, u64::from(ticks) * REWIND_SPEED)
            }
            Pace::Stepped(ticks) => (u32::from(ticks > 0), u64::from(ticks < 0)),
        };
        self.blend = match pace {
            Pace::Forward(_) => self.clock.blend(),
            _ => 1.0,
        };
        if matches!(pace, Pace::Stepped(_)) {
            self.renderer.settle();
        }
        if back > 0 {
            self.session.rewind(back);
            self.renderer.follow_room(self.session.game());
            self.renderer.tick(&self.session.now, &[], &self.best_run);
        }
        let events = (0..forward).flat_map(|_| self.tick(input())).collect();

        let backend = self.game().backend();
        if !self.lab.is_blind() && self.noticed.replace(backend) != Some(backend) {
            (self.game().notices().into_iter()).for_each(|notice| self.messages.note(notice));
        }
        self.lab.warn(&self.session, &mut self.messages);
        events
    }

    /// Plays the first moments at once, for a still picture in which the hero has landed. A hero
    /// who would die in that time stays at the start.
    pub fn come_to_rest(&mut self) {
        self.set_reduced_motion(true);
        let mut trial = self.game().clone();
        let survives = (0..SETTLING).all(|_| {
            trial.step(Input::default());
            trial.player().state != State::Dead
        });
        for _ in 0..if survives { SETTLING } else { 0 } {
            self.tick(Input::default());
        }
    }

    fn tick(&mut self, input: Input) -> Vec<Happening> {
        let mut events = Vec::new();
        let replaying = self.session.now.playback.is_some();
        if !self.session.now.is_won() {
            let had_fault = self.game().door_fault().is_some();
            self.session.step(input);
            let game = self.session.game();
            events.extend(game.happenings());
            let fault = game.door_fault().filter(|_| !had_fault).map(str::to_owned);
            let problems = self.renderer.follow_room(game).into_iter().chain(fault);
            problems.for_each(|it| self.messages.warn(it));
        }
        if self.lab.is_blind() && self.session.now.is_won() {
            // The round has not been answered, so it gets no results.
            self.session.restart();
            self.renderer.restart(self.session.game());
            (self.messages).note("That was the exit. The round goes on until you answer.");
            return Vec::new();
        }
        self.renderer
            .tick(&self.session.now, &events, &self.best_run);

        let playback = self.session.now.playback.as_ref();
        let ended = replaying && playback.is_none();
        if ended {
            self.messages
                .note("The replay is over. You have the controls.");
        } else if !self.differed
            && let Some(difference) = playback.and_then(Playback::difference)
        {
            self.differed = true;
            self.messages.warn(difference);
        }
        if events.iter().any(|it| it.event == Event::Won) {
            match self.session.save() {
                Ok(Some(file)) => self.messages.note(format!("Saved {}", file.display())),
                Ok(None) => {}
                Err(error) => self.messages.warn(format!("{error:#}")),
            }
        }
        events
    }

    /// Takes in the files that have been saved, whether or not the game is paused.
    #[cfg(not(target_arch = "wasm32"))]
    fn reload_saved_files(&mut self) {
        let Some(reloader) = &mut self.reloader else {
            return;
        };
        let run = self.session.run();
        let before = Arc::clone(run.game().level());
        let Some(reloaded) = reloader.poll(run, &mut self.renderer.pictures) else {
            return;
        };
        self.show_edit(&before, reloaded.errors);
    }

    /// Reads the level and its tuning again if the project's `manifest` has been saved, and the
    /// tuning if any of the project's `tunings` has. Those are resolved paths.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn reread(&mut self, manifest: bool, tunings: Vec<std::path::PathBuf>) {
        if let Some(reloader) = &mut self.reloader {
            reloader.note_project_saved(manifest, &tunings);
        }
    }

    /// Swaps in a level or a tuning that has been edited, for a view with no [`Source`].
    pub fn take_edit(&mut self, level: Option<Arc<Level>>, tuning: Option<Tuning>) {
        let run = self.session.run();
        let before = Arc::clone(run.game().level());
        level.into_iter().for_each(|level| run.reload(level));
        tuning.into_iter().for_each(|it| run.reload_tuning(it));
        let errors = self.renderer.pictures.refresh(run.game().level());
        self.show_edit(&before, errors);
    }

    /// `before` is the level that was played until now.
    fn show_edit(&mut self, before: &Arc<Level>, errors: Vec<String>) {
        self.use_lab(Lab::forget_level);
        self.renderer.reload(&self.session.now);
        self.messages.hush();
        self.messages.fail(errors);
        self.messages.say_reloaded();
        let warnings = self.session.game().level().warnings();
        (warnings.into_iter()).for_each(|warning| self.messages.warn(warning));
        if !Arc::ptr_eq(before, self.game().level()) {
            self.noticed = None;
            if self.session.is_recording() {
                self.messages.warn(
                    "The map has changed under the recording. Restart to record afresh.".to_owned(),
                );
            }
        }
    }

    pub fn set_skin(&mut self, skin: &Skin) {
        self.renderer.skin = skin.clone();
    }

    /// Draws the hero alone, with its soles at a point of the window. Lengths are logical pixels.
    pub fn draw_portrait(&mut self, soles: [f32; 2], height: f32) {
        self.renderer.draw_portrait(soles, height, self.blend);
    }

    /// Draws the world and the player.
    pub fn draw(&mut self) {
        #[cfg(not(target_arch = "wasm32"))]
        self.reload_saved_files();
        self.renderer.draw(&self.session, &mut self.lab, self.blend);
    }

    /// Lets a frame pass for the iris. It opens by itself, unless it `closes` for another scene.
    pub fn move_iris(&mut self, seconds: f64, closes: bool) {
        self.renderer.move_iris(seconds, closes, self.blend);
    }

    /// The hero's middle as it was last drawn, in logical pixels.
    pub fn hero_in_window(&self) -> macroquad::prelude::Vec2 {
        self.renderer.focus
    }

    /// Whether the iris hid all of the last frame.
    pub fn is_hidden(&self) -> bool {
        self.renderer.iris.is_shut()
    }

    pub fn draw_iris(&self) {
        self.renderer.draw_iris();
    }

    /// Draws the lab's tools, and what a sign or someone says to the player. `top` is under the
    /// HUD, in logical pixels. Under a menu the tools take no clicks.
    pub fn draw_tools(&mut self, controls: &Controls, top: f32, under_menu: bool) {
        self.free = card::window();
        if !self.backdrop {
            let (font, session) = (&self.renderer.skin.font, &mut self.session);
            let (lab, messages) = (&mut self.lab, &mut self.messages);
            let is_on = lab.is_on();
            let mut tools = || lab.draw_tools(font, controls, (top, under_menu), session, messages);
            self.free = if is_on {
                at_full_resolution(tools)
            } else {
                tools()
            };
            let mut bubble =
                (self.renderer).bubble(session.game(), &controls.prompts(), self.blend);
            // A sign may say how to tell the physics apart.
            bubble.take_if(|it| it.purpose == Purpose::Sign && lab.is_blind());
            self.bubble_corner = bubble.map(|mut it| {
                if it.purpose == Purpose::Sign && lab.in_use {
                    it.purpose = Purpose::Caption;
                }
                it.draw(
                    &self.renderer.skin,
                    &mut self.free,
                    &controls.covered(),
                    self.bubble_corner,
                )
            });
            if !under_menu && lab.shows_list() {
                at_full_resolution(|| lab.draw_list(font, controls, session));
            }
        }
        if under_menu {
            // There is no HUD, and a menu's buttons begin further down.
            self.free.y = card::text_size() * 0.7;
        }
    }

    /// Draws the messages, which go over any menu.
    pub fn draw_messages(&mut self) {
        let wants_passing = !self.backdrop && !self.lab.shows_list();
        (self.messages).draw(&self.renderer.skin, self.free, wants_passing);
    }

    /// Retries, resets or spares the player, as they ask. A replay is not interrupted.
    pub fn ask(&mut self, command: Command) {
        if self.session.now.playback.is_none() && !self.session.now.is_won() {
            self.session.apply(command);
        }
    }

    pub fn restart(&mut self) {
        self.use_lab(|lab, session, _| lab.restart(session));
        if !self.lab.is_on() {
            self.messages.hush();
        }
        self.messages.unpin();
        self.renderer.restart(self.session.game());
        self.differed = false;
    }

    pub fn set_reduced_motion(&mut self, reduced: bool) {
        self.renderer.calm = reduced;
    }

    /// Keeps the player clear of squares of this side in the window's bottom corners, where the
    /// map's edge would stop the view. In logical pixels.
    pub fn set_thumb_room(&mut self, side: f32) {
        self.renderer.set_thumb_room(side, self.session.game());
    }

    /// Whether the lab's tools answer to their keys.
    pub fn is_lab_on(&self) -> bool {
        !self.backdrop && self.lab.is_on()
    }

    /// Whether this run was swapped, tuned, slowed, rewound or replayed, and so is no record.
    pub fn used_tools(&self) -> bool {
        self.session.assisted
    }

    /// Whether the keys being typed are meant for the tuning panel.
    pub fn wants_keyboard(&self) -> bool {
        self.lab.is_typing()
    }

    pub fn pickups(&self) -> &Pickups {
        &self.renderer.pickups
    }

    /// How many times a foot has come down.
    pub fn footfalls(&self) -> u32 {
        self.renderer.footfalls()
    }

    /// Where the soles were at each tick of this run, and what the player was doing.
    pub fn path(&self) -> &[(Point, State)] {
        &self.session.path
    }

    /// Shows a translucent hero that follows an earlier run's [`LevelView::path`].
    pub fn set_best_run(&mut self, path: Vec<(Point, State)>) {
        self.best_run = path;
    }

    /// Saves the recording, if there is one.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.session.run().save().map(drop)
    }
}
