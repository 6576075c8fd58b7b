//! Buttons, sliders and switches that keys, a gamepad, the mouse and a finger all work.

mod canvas;
mod flow;
mod focus;
mod icons;
mod poster;
mod rows;
mod sheet;

use std::collections::VecDeque;

use macroquad::prelude::{Rect, Vec2};

use super::controls::{MenuCommand, Pointer};
use super::sound::Effect;
pub(crate) use canvas::{MenuCanvas, grown};
pub(crate) use flow::side_by_side;
pub(crate) use poster::Poster;
pub(crate) use rows::Row;
pub(crate) use sheet::Sheet;

/// A button's height, in units.
pub(crate) const BUTTON: f32 = 52.0;

/// One screen's items. They are laid out, drawn and answered in one pass each frame.
#[derive(Default)]
pub(crate) struct Menu {
    focus: usize,
    /// Where the items are, in the order in which they were drawn.
    items: Vec<Rect>,
    /// One is obeyed each frame, so that quick presses keep their order on a slow machine.
    waiting: VecDeque<MenuCommand>,
    /// This frame's command, if moving the focus did not use it up.
    command: Option<MenuCommand>,
    pointer: Pointer,
    /// The item on which the pointer went down.
    grabbed: Option<usize>,
    /// What this frame should sound like.
    pub sound: Option<Effect>,
}

impl Menu {
    pub fn focused_on(focus: usize) -> Self {
        Self {
            focus,
            ..Self::default()
        }
    }

    /// Moves the focus for a screen whose items are about to change.
    pub fn refocus(&mut self, focus: usize) {
        (self.focus, self.grabbed) = (focus, None);
        self.items.clear();
    }

    /// Starts a frame. The pointer is in units.
    pub fn begin(&mut self, commands: &[MenuCommand], pointer: Pointer) {
        self.waiting.extend(commands);
        let items = std::mem::take(&mut self.items);
        // A window that shrinks may have fewer items.
        if let Some(last) = items.len().checked_sub(1) {
            self.focus = self.focus.min(last);
        }
        self.command = self.waiting.pop_front_if(|_| !items.is_empty());
        let way = match self.command {
            Some(MenuCommand::Left) => Some(Vec2::NEG_X),
            Some(MenuCommand::Right) => Some(Vec2::X),
            Some(MenuCommand::Up) => Some(Vec2::NEG_Y),
            Some(MenuCommand::Down) => Some(Vec2::Y),
            _ => None,
        };
        let stepped = way.and_then(|way| focus::neighbour(&items, self.focus, way));
        self.command = self.command.filter(|_| stepped.is_none());

        let under = items.iter().position(|item| item.contains(pointer.at));
        self.grabbed = match pointer.pressed {
            true => under,
            false => self.grabbed.filter(|_| pointer.held),
        };
        let pointed = self.grabbed.or(under.filter(|_| pointer.moved));
        let focus = stepped.or(pointed).unwrap_or(self.focus);
        self.sound = (focus != self.focus).then_some(Effect::Tick);
        (self.focus, self.pointer) = (focus, pointer);
    }

    /// Adds an item that the caller draws. Returns whether it has the focus and is chosen.
    pub fn item(&mut self, rect: Rect) -> (bool, bool) {
        let index = self.items.len();
        self.items.push(rect);
        let clicked = self.pointer.pressed && self.grabbed == Some(index);
        let focused = index == self.focus;
        let chosen = focused && (clicked || self.command == Some(MenuCommand::Confirm));
        if chosen {
            self.sound = Some(Effect::Confirm);
        }
        (focused, chosen)
    }

    /// Whether the player asked to leave this screen.
    pub fn back(&mut self) -> bool {
        let back = self.command == Some(MenuCommand::Back);
        if back {
            self.sound = Some(Effect::Back);
        }
        back
    }

    /// -1 or 1 if left or right was pressed on the item just added.
    fn nudge(&self) -> i32 {
        match self.command.filter(|_| self.focus + 1 == self.items.len()) {
            Some(MenuCommand::Left) => -1,
            Some(MenuCommand::Right) => 1,
            _ => 0,
        }
    }
}
