//! Draws the lab: its marks on the level, and its panel, bar and list in the window.

use macroquad::prelude::Rect;

use super::bar::{self, Hands};
use super::sheet::Edit;
use super::tools::Tool;
use super::tuner::Cover;
use super::{Access, Lab, TUTORIAL_CAVEAT, list, overlay};
use crate::app::controls::Controls;
use crate::app::level_view::card::{lower_top, text_size, window};
use crate::app::level_view::draw::{Canvas, Instant};
use crate::app::level_view::messages::Messages;
use crate::app::level_view::session::Session;
use crate::app::text::Font;
use crate::geometry::Vector;

const PRACTICE_NOTE: &str = "A run that changes the physics or the flow of time is practice, and \
    is not saved. Restarting the level turns the lab off.";

impl Lab {
    /// Draws the marks that lie behind the player.
    pub fn draw_paths(&mut self, canvas: &mut Canvas, session: &Session) {
        overlay::trails(canvas, &session.now);
        if let (Some(arcs), None) = (&mut self.arcs, &self.blind) {
            overlay::arcs(canvas, arcs.of(session.game()));
        }
    }

    pub fn draw_outlines(&self, canvas: &mut Canvas, font: &Font, now: &Instant, lag: Vector) {
        if self.outlines && !self.is_blind() {
            overlay::physics(canvas, font, now, lag);
        }
    }

    /// Draws the panel and the bar, and gives the part of the window that they leave free.
    /// `top` is under the HUD. Under a menu they take no clicks.
    pub fn draw_tools(
        &mut self,
        font: &Font,
        controls: &Controls,
        (top, under_menu): (f32, bool),
        session: &mut Session,
        messages: &mut Messages,
    ) -> Rect {
        let (hands, margin) = (Hands::of(controls), text_size() * 0.7);
        let mut free = window();
        lower_top(&mut free, top);
        free.h -= margin;
        if self.panel.open && !self.is_blind() {
            let place = self.panel.place(top, hands.by_touch);
            // Down the side it begins at the window's top, and across the top under the HUD.
            match place.y < top {
                true => free.w = place.x.max(0.0),
                false => lower_top(&mut free, place.h + margin),
            }
            let cover = match under_menu || self.list {
                true => Cover::Menu,
                false if controls.is_click_spent() => Cover::Click,
                false => Cover::None,
            };
            let sheet = self.tuner.sheet(session, place.h);
            for edit in self.panel.show(place, cover, sheet, messages) {
                if edit == Edit::Close {
                    self.panel.toggle();
                }
                self.tuner.edit(&edit, session, messages);
            }
        }
        let chips = self.status(session, hands.by_touch);
        self.buttons = bar::draw(font, &chips, &hands, &mut free);
        if under_menu {
            self.buttons.clear();
        }
        free
    }

    /// Draws the list of tools if it is open. Its rows then take the place of the bar's buttons.
    pub fn draw_list(&mut self, font: &Font, controls: &Controls, session: &Session) {
        if !self.list {
            return;
        }
        let ghost = session.now.ghost.as_ref();
        let is_on = |tool| match tool {
            Tool::Ghost => ghost.is_some(),
            Tool::Free => ghost.is_some_and(|ghost| ghost.free),
            Tool::Outlines => self.outlines,
            Tool::Arcs => self.arcs.is_some(),
            Tool::Panel => self.panel.open,
            Tool::Pause => self.paused,
            Tool::Slow => self.slowness > 0,
            Tool::Blind => self.is_blind(),
            _ => false,
        };
        let notes = match self.access {
            Access::Always => TUTORIAL_CAVEAT.to_owned(),
            _ => format!("{PRACTICE_NOTE}\n{TUTORIAL_CAVEAT}"),
        };
        self.buttons = list::draw(font, &Hands::of(controls), is_on, &notes);
    }

    /// Where a finger picks a tool, and so neither steers nor jumps.
    pub fn touch_targets(&self) -> Vec<Rect> {
        self.buttons.iter().map(|button| button.0).collect()
    }
}
