//! The kinds of row that a screen is made of: how each is drawn, and how it answers.

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::{Menu, MenuCanvas, grown, side_by_side};
use crate::app::sound::Effect;
use crate::app::text::Style;

// In units.
const LABEL: f32 = 26.0;
const NOTE: f32 = 19.0;
/// From a row's side to its text.
const PADDING: f32 = 18.0;
/// The room that a switch takes, and the least for a slider.
const SWITCH: f32 = 74.0;
const SLIDER: f32 = 250.0;
/// A slider moves by this many percent.
const NOTCH: u8 = 10;

/// Each starts with its label. `T` is what choosing it gives.
pub(crate) enum Row<'a, T> {
    Button(&'a str, T),
    /// A button with a note, such as its key, on the right.
    Noted(&'a str, String, T),
    /// A label, and two buttons.
    Pair(&'a str, [(String, T); 2]),
    Switch(&'a str, &'a mut bool),
    /// A label, a value in percent, and the least value. The most is 100.
    Slider(&'a str, &'a mut u8, u8),
}

fn label_style(colour: Color) -> Style {
    Style::new(LABEL, colour).bold()
}

impl<T> Row<'_, T> {
    /// The width at which its words are whole.
    pub(super) fn width(&self, canvas: &MenuCanvas) -> f32 {
        let label = |text| canvas.measure(text, label_style(canvas.theme.text)) + 2.0 * PADDING;
        match self {
            Self::Button(text, _) => label(text),
            Self::Noted(text, note, _) => {
                label(text) + PADDING + canvas.measure(note, Style::new(NOTE, canvas.theme.text))
            }
            Self::Pair(text, _) => 2.6 * label(text),
            Self::Switch(text, _) => label(text) + SWITCH,
            Self::Slider(text, ..) => label(text) + SLIDER,
        }
    }

    /// Rows of one kind may share a line. Left and right work a slider, so it has no neighbour.
    pub(super) fn kind(&self) -> Option<std::mem::Discriminant<Self>> {
        (!matches!(self, Self::Slider(..) | Self::Pair(..))).then(|| std::mem::discriminant(self))
    }

    /// How many of the menu's items it is.
    pub(super) fn items(&self) -> usize {
        1 + usize::from(matches!(self, Self::Pair(..)))
    }

    pub(super) fn show(self, menu: &mut Menu, canvas: &MenuCanvas, rect: Rect) -> Option<T> {
        match self {
            Self::Button(label, choice) => menu.button(canvas, rect, label).then_some(choice),
            Self::Noted(label, note, choice) => {
                let (ink, chosen) = menu.face(canvas, rect);
                let (faint, mut room) = (Style::new(NOTE, ink).right(), inside(rect));
                let spare = room.w - canvas.measure(label, label_style(ink)) - PADDING / 2.0;
                let width = canvas.measure(&note, faint).min(spare.max(room.w / 2.0));
                let gap = if note.is_empty() { 0.0 } else { PADDING / 2.0 };
                canvas.text_in(&note, right_part(room, width), faint);
                room.w -= width + gap;
                canvas.text_in(label, room, label_style(ink));
                chosen.then_some(choice)
            }
            Self::Pair(label, buttons) => {
                let (own, others) = (
                    Rect {
                        w: rect.w * 0.36,
                        ..rect
                    },
                    right_part(rect, rect.w * 0.62),
                );
                canvas.text_in(label, own, Style::new(24.0, canvas.theme.text));
                let buttons = side_by_side(others, 2).zip(buttons);
                let chosen = buttons.filter(|(rect, (label, _))| menu.button(canvas, *rect, label));
                chosen.fold(None, |_, (_, (_, choice))| Some(choice))
            }
            Self::Switch(label, on) => {
                menu.switch(canvas, rect, label, on);
                None
            }
            Self::Slider(label, percent, least) => {
                menu.slider(canvas, rect, label, percent, least);
                None
            }
        }
    }
}

fn inside(row: Rect) -> Rect {
    let padding = PADDING.min(row.w / 16.0);
    Rect::new(row.x + padding, row.y, row.w - 2.0 * padding, row.h)
}

fn right_part(rect: Rect, width: f32) -> Rect {
    Rect::new(rect.right() - width, rect.y, width, rect.h)
}

impl Menu {
    /// Adds an item with a button's face. Returns the colour for what is written on it, and if it is chosen.
    fn face(&mut self, canvas: &MenuCanvas, rect: Rect) -> (Color, bool) {
        let (focused, chosen) = self.item(rect);
        (draw_face(canvas, rect, focused), chosen)
    }

    pub fn button(&mut self, canvas: &MenuCanvas, rect: Rect, label: &str) -> bool {
        let (ink, chosen) = self.face(canvas, rect);
        canvas.text_in(label, inside(rect), label_style(ink).centred());
        chosen
    }

    /// A button that the focus passes by, for what keys do in another way.
    pub(super) fn pointer_button(&mut self, canvas: &MenuCanvas, rect: Rect, label: &str) -> bool {
        let ink = draw_face(canvas, rect, false);
        canvas.text_in(label, rect, label_style(ink).centred());
        self.pointer.pressed && rect.contains(self.pointer.at)
    }

    fn switch(&mut self, canvas: &MenuCanvas, rect: Rect, label: &str, on: &mut bool) {
        let ((ink, chosen), theme) = (self.face(canvas, rect), &canvas.theme);
        let wanted = match self.nudge() {
            0 => *on != chosen,
            nudge => nudge > 0,
        };
        if std::mem::replace(on, wanted) != wanted {
            self.sound = Some(Effect::Confirm);
        }
        let room = inside(rect);
        canvas.text_in(
            label,
            Rect {
                w: room.w - SWITCH,
                ..room
            },
            label_style(ink),
        );
        let right = vec2(room.right() - 16.0, rect.center().y);
        let left = right - vec2(30.0, 0.0);
        canvas.bar(left, right, 32.0, theme.deep);
        if *on {
            canvas.bar(right, right, 24.0, theme.highlight);
            for tip in [vec2(-5.0, 0.0), vec2(8.0, -6.0)] {
                canvas.stroke(left + vec2(0.0, 5.0), left + tip, 3.5, theme.highlight);
            }
        } else {
            canvas.bar(left, left, 24.0, theme.faint);
        }
    }

    fn slider(
        &mut self,
        canvas: &MenuCanvas,
        rect: Rect,
        label: &str,
        percent: &mut u8,
        least: u8,
    ) {
        let ((ink, _), theme, room) = (self.face(canvas, rect), &canvas.theme, inside(rect));
        let figure = Style::new(NOTE, ink).right();
        let left = vec2(room.x + room.w * 0.52, rect.center().y);
        let length = room.right() - canvas.measure("100", figure) - 22.0 - left.x;
        canvas.text_in(
            label,
            Rect {
                w: room.w * 0.52 - 20.0,
                ..room
            },
            label_style(ink),
        );
        canvas.text_in(&percent.to_string(), room, figure);

        let (share, span) = (
            (self.pointer.at.x - left.x) / length,
            f32::from(100 - least),
        );
        let notches = match self.grabbed == Some(self.items.len() - 1) && share > -0.15 {
            true => ((f32::from(least) + share * span) / f32::from(NOTCH)).round() as i32,
            false => i32::from(*percent / NOTCH) + self.nudge(),
        };
        let is_moved = notches != i32::from(*percent / NOTCH);
        let wanted = (notches * i32::from(NOTCH)).clamp(least.into(), 100) as u8;
        if is_moved && std::mem::replace(percent, wanted) != wanted {
            self.sound = Some(Effect::Tick);
        }
        let along =
            |it: u8| left + Vec2::X * length * f32::from(it.clamp(least, 100) - least) / span;
        let knob = along(*percent);
        canvas.bar(left, along(100), 16.0, theme.deep);
        canvas.bar(left, knob, 8.0, theme.highlight);
        canvas.bar(knob, knob, 30.0, theme.deep);
        canvas.bar(knob, knob, 22.0, theme.text);
    }
}

/// Gives the colour for what is written on it.
fn draw_face(canvas: &MenuCanvas, rect: Rect, focused: bool) -> Color {
    let theme = &canvas.theme;
    let (rect, [edge, face, ink]) = match focused {
        true => (
            grown(rect, canvas.whole(2.0)),
            [theme.accent_edge, theme.accent, theme.on_accent],
        ),
        false => (rect, [theme.deep, theme.button, theme.text]),
    };
    canvas.raised(rect, 18.0, face, edge);
    ink
}
