//! One frame: read the controls, let the level run, draw it, and draw what lies over it.

use macroquad::prelude::{KeyCode, Rect, get_frame_time, screen_dpi_scale};

use super::screens::{Action, Screen, View};
use super::{Destination, Scene, Shell, hud, postcard};
use crate::app::controls::{Control, Device, Pointer};
use crate::app::menu::{Canvas, grown};
use crate::app::paint::INK;
use crate::app::sound::Effect;

// All in seconds.
/// A longer frame counts as this for what the shell animates, so that loading skips no transition.
pub(super) const LONGEST_FRAME: f32 = 0.1;
/// From the win to the results, for the jingle and for hands to leave the jump button.
const CELEBRATION: f32 = 1.1;
/// A screen fades in over this time.
const ARRIVAL: f32 = 0.16;
const NOTICE: f32 = 9.0;
/// The music's volume is multiplied by this under the pause menu and the winning jingle.
const HUSH: f32 = 0.6;

impl Shell {
    pub fn frame(&mut self) -> anyhow::Result<()> {
        let seconds = get_frame_time().min(LONGEST_FRAME);
        let canvas = Canvas::new(&self.font);
        #[cfg(target_arch = "wasm32")]
        crate::app::page::follow_fullscreen(&mut self.settings.fullscreen);
        let settings = self.settings.clone();

        self.controls.poll();
        if self.controls.keys().contains(&KeyCode::F11) {
            self.settings.fullscreen ^= true;
        }
        if let Some(destination) = self.wipe.advance(seconds) {
            self.arrive(destination)?;
        }
        let was_playing = self.layers.is_empty();
        self.play(&canvas);
        self.set_volumes();
        self.take_a_postcard(&canvas);

        self.run.stage.set_reduced_motion(settings.reduced_motion);
        self.run.stage.draw();
        if self.layers.is_empty() {
            (self.run).draw_hud(&canvas, &self.controls, settings.reduced_motion);
        }
        self.run.stage.draw_tools();
        if !self.is_leaving() {
            self.wipe.draw(settings.reduced_motion);
        }
        let action = self.show_screen(canvas.clone(), seconds, !was_playing && !self.is_leaving());
        if self.is_leaving() {
            self.wipe.draw(settings.reduced_motion);
        }
        self.show_notice(&canvas, seconds);

        action.into_iter().for_each(|action| self.act(action));
        self.apply_settings(&settings);
        Ok(())
    }

    /// Whether a transition is taking the screens away, and not only what plays behind them.
    fn is_leaving(&self) -> bool {
        (self.wipe.closing_for()).is_some_and(|to| *to != Destination::Backdrop)
    }

    fn is_paused(&self) -> bool {
        (self.layers.first()).is_some_and(|layer| matches!(layer.screen, Screen::Pause))
    }

    fn play(&mut self, canvas: &Canvas) {
        if let [layer] = &self.layers[..]
            && matches!(layer.screen, Screen::Results(_))
        {
            // A rewind takes the win back.
            self.run
                .stage
                .read_tools(&|key| self.controls.is_bound(key));
            if !self.run.is_won() {
                self.layers.clear();
            }
        } else if self.layers.is_empty() {
            self.run
                .stage
                .read_tools(&|key| self.controls.is_bound(key));
            if !self.run.stage.wants_keyboard() {
                self.read_shortcuts(canvas);
            }
        }

        let has_hands = self.layers.is_empty() && !self.run.stage.wants_keyboard();
        if !has_hands {
            self.controls.withhold();
        }
        if self.is_paused() {
            return;
        }
        let hands = has_hands.then_some(&mut self.controls);
        if self.run.advance(get_frame_time(), hands, &mut self.sound) {
            match self.run.scene {
                Scene::Backdrop(_) if self.wipe.closing_for().is_some() => {}
                Scene::Backdrop(_) => self.wipe.close(Destination::Backdrop),
                _ => self.outcome = Some(self.score()),
            }
        }
        if let Some(outcome) = self.outcome.take_if(|_| self.run.since_win > CELEBRATION) {
            self.open(Screen::Results(outcome));
        }
    }

    fn read_shortcuts(&mut self, canvas: &Canvas) {
        let (controls, pointer) = (&self.controls, self.controls.pointer());
        let is_tapped = controls.device() == Device::Touch
            && pointer.pressed
            && hud::pause_button().contains(pointer.at / canvas.scale);
        // An author goes to and fro between a map and Tiled, so only the demo waits for its player.
        let is_left = controls.lost_focus() && matches!(self.run.scene, Scene::Level(_));
        if (controls.pause() || is_tapped || is_left) && !self.run.is_won() {
            self.sound.play(Effect::Confirm);
            self.open(Screen::Pause);
        } else if controls.pressed(Control::Restart) {
            self.act(Action::Restart);
        } else if controls.pressed(Control::Retry) {
            self.act(Action::Retry);
        }
    }

    fn set_volumes(&mut self) {
        let is_hushed = match self.layers.last().map(|layer| &layer.screen) {
            Some(screen) => matches!(screen, Screen::Pause | Screen::Results(_)),
            None => self.run.is_won(),
        };
        let share = |percent: u8| f32::from(percent.min(100)) / 100.0;
        let music = share(self.settings.music_volume) * if is_hushed { HUSH } else { 1.0 };
        (self.sound).set_volumes(share(self.settings.effects_volume), music);
    }

    /// One a frame while the level select is open, so that it opens at once.
    fn take_a_postcard(&mut self, canvas: &Canvas) {
        if let Some(Screen::Levels) = self.layers.last().map(|layer| &layer.screen)
            && let Some(entry) = self.levels.get(self.postcards.len())
        {
            let width = 400.0 * canvas.scale * screen_dpi_scale();
            self.postcards.push(postcard::take(&entry.level, width));
        }
    }

    /// Draws the screen in front. Unless it `listens`, this frame's presses are not for it.
    fn show_screen(&mut self, mut canvas: Canvas, seconds: f32, listens: bool) -> Option<Action> {
        let is_alone = self.layers.len() == 1;
        let layer = self.layers.last_mut()?;
        layer.age += seconds;
        let arrived = (layer.age / ARRIVAL).min(1.0);
        if !matches!(layer.screen, Screen::Title) {
            let window = Rect::new(0.0, 0.0, canvas.size.x, canvas.size.y);
            let shade = INK.with_alpha(0.55 * if is_alone { arrived } else { 1.0 });
            canvas.panel(grown(window, 2.0), 0.0, shade);
        }
        canvas.opacity = arrived;
        if !self.settings.reduced_motion {
            canvas.drop = 24.0 * (1.0 - arrived).powi(2);
        }

        let mut pointer = self.controls.pointer();
        pointer.at /= canvas.scale;
        match listens && !matches!(layer.screen, Screen::Keys(Some(_))) {
            true => layer.menu.begin(self.controls.commands(), pointer),
            false => layer.menu.begin(&[], Pointer::default()),
        }
        let action = layer.screen.show(&mut View {
            canvas: &canvas,
            menu: &mut layer.menu,
            age: layer.age,
            scene: &self.run.scene,
            controls: &self.controls,
            settings: &mut self.settings,
            progress: self.saves.progress(),
            levels: &self.levels,
            postcards: &self.postcards,
        });
        (layer.menu.sound.into_iter()).for_each(|effect| self.sound.play(effect));
        action.filter(|_| listens)
    }

    fn show_notice(&mut self, canvas: &Canvas, seconds: f32) {
        for problem in self.saves.take_problems() {
            crate::app::warn(problem);
            self.notices.push(problem.clone());
        }
        if let Some(notice) = self.notices.first() {
            hud::notice(canvas, notice);
            self.notice_age += seconds;
            if self.notice_age > NOTICE {
                self.notices.remove(0);
                self.notice_age = 0.0;
            }
        }
    }
}
