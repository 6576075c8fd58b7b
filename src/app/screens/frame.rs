//! One frame: read the controls, let the level run, draw it, and draw what lies over it.

use macroquad::prelude::{KeyCode, Rect, get_frame_time};

use super::destination::Destination;
use super::menus::{Action, Screen, ScreenContext, cards_per_page, onward};
use super::run::{LONGEST_FRAME, Mode};
use super::{Screens, hud, thumbnail};
use crate::app::controls::{Control, Device, MenuCommand, Pointer, THUMB_ROOM};
use crate::app::menu::{MenuCanvas, grown};
use crate::app::motion::prefers_reduced_motion;
use crate::app::sound::Effect;
use crate::app::surface;
use crate::project::Project;

// All in seconds.
/// From the win to the results, for the jingle and for hands to leave the jump button.
const CELEBRATION: f32 = 1.1;
/// A screen fades in over this time.
const ARRIVAL: f32 = 0.16;
/// The music's volume is multiplied by this under the pause menu and the winning jingle.
const HUSH: f32 = 0.6;
/// The keys that players try for these. The lab has them while it is on, as does a control.
const PAUSE: KeyCode = KeyCode::P;
const MUTE: KeyCode = KeyCode::M;

impl Screens {
    pub fn frame(&mut self) {
        #[cfg(not(target_arch = "wasm32"))]
        self.reload_saved_files();
        surface::begin(self.skin.view);
        let seconds = get_frame_time().min(LONGEST_FRAME);
        let canvas = self.canvas();
        // A browser may refuse fullscreen, or end it by itself.
        #[cfg(target_arch = "wasm32")]
        {
            self.settings.fullscreen = crate::app::page::is_fullscreen();
        }
        let settings = self.settings.clone();
        self.follow_reduced_motion();

        self.controls.poll(seconds);
        self.read_messages(seconds);
        if self.controls.keys().contains(&KeyCode::F11) {
            self.settings.fullscreen ^= true;
        }
        // One frame has been drawn with the iris shut, which hides the loading.
        if let Some(destination) = self.destination.take_if(|_| self.run.view.is_hidden()) {
            self.arrive(destination);
        }
        let was_playing = self.open_screens.is_empty();
        let by_touch = self.controls.device() == Device::Touch;
        if !matches!(self.run.mode, Mode::Backdrop(_)) {
            (self.run.view).set_thumb_room(if by_touch { THUMB_ROOM } else { 0.0 });
        }
        self.muted ^= self.is_shortcut(MUTE);
        self.play(&canvas);
        self.set_volumes();
        self.sound.keep_up();
        self.take_a_thumbnail(&canvas);

        self.run.view.set_reduced_motion(self.calm);
        let is_closing = self.destination.is_some();
        self.run.view.move_iris(seconds.into(), is_closing);
        self.run.view.draw();
        if let (Mode::Backdrop(_), Some(picture)) =
            (&self.run.mode, &self.content.media.pictures.title)
        {
            canvas.backdrop(picture);
        }
        // The iris hides only what is about to change: the level, its tools too, or the menus too.
        if !is_closing {
            self.run.view.draw_iris();
        }
        let under_hud = canvas.scale
            * match self.open_screens.is_empty() {
                true => {
                    (self.run).draw_hud(&canvas, &self.controls, self.calm, self.skin.show.clock)
                }
                false => hud::pause_button().bottom(),
            };
        (self.run.view).draw_tools(&self.controls, under_hud, !self.open_screens.is_empty());
        self.controls.reserve(self.run.view.touch_targets());
        self.keep_tuning();
        if is_closing && !self.is_leaving() {
            self.run.view.draw_iris();
        }
        let action = self.show_screen(canvas.clone(), seconds, !was_playing && !self.is_leaving());
        if self.is_leaving() {
            self.run.view.draw_iris();
        }
        if self.muted {
            hud::muted(&canvas, &self.controls.key_label(MUTE));
        }
        self.run.view.draw_messages();
        surface::present();

        action.into_iter().for_each(|action| self.act(action));
        self.apply_settings(&settings);
    }

    /// The title's level stops or starts when motion is reduced or no longer is.
    fn follow_reduced_motion(&mut self) {
        let calm = self.settings.is_calm(prefers_reduced_motion());
        if std::mem::replace(&mut self.calm, calm) != calm
            && matches!(self.run.mode, Mode::Backdrop(_))
            && self.content.plays_itself()
        {
            self.destination.get_or_insert(Destination::Backdrop);
        }
    }

    /// Whether a transition is taking the screens away, and not only what plays behind them.
    fn is_leaving(&self) -> bool {
        (self.destination).is_some_and(|to| to != Destination::Backdrop)
    }

    fn is_paused(&self) -> bool {
        (self.open_screens.first()).is_some_and(|open| matches!(open.screen, Screen::Pause))
    }

    /// Whether this key has been pressed, and neither the lab nor a screen is waiting for it.
    fn is_shortcut(&self, key: KeyCode) -> bool {
        let is_taken = match self.open_screens.last().map(|open| &open.screen) {
            None | Some(Screen::Results(_)) => self.run.view.is_lab_on(),
            Some(screen) => matches!(screen, Screen::Rebind { .. }),
        };
        !is_taken && self.controls.spare_keys().pressed.contains(&key)
    }

    fn play(&mut self, canvas: &MenuCanvas) {
        if let [open] = &self.open_screens[..]
            && matches!(open.screen, Screen::Results(_))
        {
            // A rewind takes the win back.
            self.read_tools();
            if !self.run.is_won() {
                self.open_screens.clear();
            }
        } else if self.open_screens.is_empty() {
            self.read_tools();
            if self.run.view.read_pointer(self.controls.pointer()) {
                self.controls.spend_click();
            }
            if !self.run.view.wants_keyboard() {
                self.read_shortcuts(canvas);
            }
        } else if self.open_screens.len() == 1 && self.is_paused() && self.is_shortcut(PAUSE) {
            self.act(Action::Close);
            // So that the frame's presses stay out of the game.
            return self.controls.withhold();
        }

        let has_hands = self.open_screens.is_empty() && !self.run.view.wants_keyboard();
        if !has_hands {
            self.controls.withhold();
        }
        if self.is_paused() {
            return;
        }
        let hands = has_hands.then_some(&mut self.controls);
        if self
            .run
            .advance(get_frame_time(), hands, &self.settings, &mut self.sound)
        {
            match self.run.mode {
                Mode::Backdrop(_) => _ = self.destination.get_or_insert(Destination::Backdrop),
                _ => self.results = Some(self.score()),
            }
        }
        self.save_level();
        if let Some(results) = self.results.take_if(|_| self.run.since_win > CELEBRATION) {
            match self.run.mode {
                Mode::Level(index) if !self.skin.show.results => {
                    self.act(onward(index, &self.content.catalog.levels).1);
                }
                _ => self.open(Screen::Results(results)),
            }
        }
    }

    /// In a game with no lab, nothing can turn it on. A lone map always has it.
    fn read_tools(&mut self) {
        if self.skin.show.lab || matches!(self.run.mode, Mode::Map) {
            self.run.view.read_tools(&self.controls.spare_keys());
        }
    }

    fn read_shortcuts(&mut self, canvas: &MenuCanvas) {
        let (controls, pointer) = (&self.controls, self.controls.pointer());
        let is_tapped = controls.device() == Device::Touch
            && pointer.pressed
            && hud::pause_button().contains(pointer.at / canvas.scale);
        // An author goes to and fro between a map and Tiled, so only a game waits for its player.
        let is_left = controls.lost_focus() && matches!(self.run.mode, Mode::Level(_));
        let is_asked = controls.pause() || is_tapped || self.is_shortcut(PAUSE);
        if is_asked && self.run.view.shows_tool_list() {
            self.run.view.toggle_tool_list();
        } else if (is_asked || is_left) && !self.run.is_won() {
            self.controls.spend_click();
            self.sound.play(Effect::Confirm);
            self.open(Screen::Pause);
        } else if controls.pressed(Control::Restart) {
            self.act(Action::Restart);
        } else if controls.pressed(Control::Retry) {
            self.act(Action::Retry);
        }
    }

    fn set_volumes(&mut self) {
        let is_hushed = match self.open_screens.last().map(|open| &open.screen) {
            Some(screen) => matches!(screen, Screen::Pause | Screen::Results(_)),
            None => self.run.is_won(),
        };
        let share = |percent: u8| f32::from(percent.min(100)) / 100.0 * f32::from(!self.muted);
        let music = share(self.settings.music_volume) * if is_hushed { HUSH } else { 1.0 };
        (self.sound).set_volumes(share(self.settings.effects_volume), music);
    }

    /// One a frame while the level select is open, so that it opens at once.
    fn take_a_thumbnail(&mut self, canvas: &MenuCanvas) {
        let Some(&Screen::Levels { page }) = self.open_screens.last().map(|open| &open.screen)
        else {
            return;
        };
        let levels = self.content.catalog.levels.iter().enumerate();
        let cards = cards_per_page(canvas, &self.content.catalog.levels);
        let mut shown = levels.skip(page * cards).take(cards);
        if let Some((index, entry)) = shown.find(|(index, _)| !self.thumbnails.contains_key(index))
        {
            let width = 400.0 * canvas.scale * surface::current().density;
            (self.thumbnails).insert(index, thumbnail::take(entry, &self.skin, width));
        }
    }

    /// Draws the screen in front. Unless it `listens`, this frame's presses are not for it.
    fn show_screen(
        &mut self,
        mut canvas: MenuCanvas,
        seconds: f32,
        listens: bool,
    ) -> Option<Action> {
        let is_alone = self.open_screens.len() == 1;
        let open = self.open_screens.last_mut()?;
        open.age += seconds;
        let arrived = (open.age / ARRIVAL).min(1.0);
        if !matches!(open.screen, Screen::Title) {
            let window = Rect::new(0.0, 0.0, canvas.size.x, canvas.size.y);
            let shade = canvas
                .theme
                .deep
                .with_alpha(0.55 * if is_alone { arrived } else { 1.0 });
            canvas.panel(grown(window, 2.0), 0.0, shade);
        }
        canvas.opacity = arrived;
        if !self.calm {
            canvas.drop = 24.0 * (1.0 - arrived).powi(2);
        }

        let mut pointer = self.controls.pointer();
        pointer.at /= canvas.scale;
        let was_asking = open.screen.is_asking();
        match listens && !was_asking {
            true => open.menu.begin(self.controls.commands(), pointer),
            false => open.menu.begin(&[], Pointer::default()),
        }
        let mut portrait = None;
        let game = self.content.game();
        let action = open.screen.show(&mut ScreenContext {
            canvas: &canvas,
            menu: &mut open.menu,
            age: open.age,
            calm: self.calm,
            mode: &self.run.mode,
            is_lab_on: self.run.view.is_lab_on(),
            controls: &self.controls,
            settings: &mut self.settings,
            progress: self.saves.progress(),
            under_way: self.under_way,
            title: game.map_or("", Project::title),
            ending: game.and_then(Project::ending),
            levels: &self.content.catalog.levels,
            show: self.skin.show,
            pictures: &self.content.media.pictures,
            has_lab: self.content.catalog.lab.is_some() && self.skin.show.lab,
            has_crates: self.run.view.game().keeps_crates(),
            portrait: &mut portrait,
            thumbnails: &self.thumbnails,
        });
        if let Some(spot) = portrait.map(|rect| canvas.place_rect(rect)) {
            (self.run.view).draw_portrait([spot.center().x, spot.bottom()], spot.h);
        }
        (open.menu.sound.into_iter()).for_each(|effect| self.sound.play(effect));
        if action.is_some() || was_asking != open.screen.is_asking() {
            self.controls.spend_click();
        }
        action.filter(|_| listens)
    }

    /// A click or tap on a message dismisses it and does nothing else. Going back dismisses one
    /// about a save too.
    fn read_messages(&mut self, seconds: f32) {
        let (messages, pointer) = (&mut self.run.view.messages, self.controls.pointer());
        if pointer.pressed && messages.dismiss_at(pointer.at) {
            self.controls.spend_click();
        } else if self.controls.commands().contains(&MenuCommand::Back) {
            messages.dismiss_news();
        }
        messages.age(seconds.into());
        self.saves.age(seconds);
        (self.saves.take_news().into_iter())
            .for_each(|news| messages.report(news, &self.skin.words));
    }
}
