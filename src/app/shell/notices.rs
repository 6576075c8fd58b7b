//! Notices about saves: one at a time along the top of the window, clear of the touch controls.

use std::collections::VecDeque;

use macroquad::prelude::{Rect, vec2};

use super::hud::{MARGIN, pause_button};
use crate::app::menu::Canvas;
use crate::app::paint::{BERRY, CREAM, NAVY};
use crate::app::saves::News;
use crate::app::text::{LINE, Style};

/// How long trouble is shown unless it is dismissed, and how long good news is, in seconds.
const TROUBLE_TIME: f32 = 15.0;
const RELIEF_TIME: f32 = 4.0;
// In units.
const TEXT: f32 = 20.0;
const WIDEST: f32 = 860.0;
/// The room for the cross that closes it.
const CROSS: f32 = 48.0;

#[derive(Default)]
pub(super) struct Notices {
    /// The first is shown.
    waiting: VecDeque<News>,
    /// For how long it has been, in seconds.
    age: f32,
    /// Where it was last drawn, in units.
    pub plate: Option<Rect>,
}

impl Notices {
    pub fn add(&mut self, news: News) {
        if self.waiting.front() == Some(&News::CaughtUp) {
            self.dismiss();
        }
        if news == News::CaughtUp {
            // What was said of failed saves no longer holds.
            *self = Self::default();
        }
        if !self.waiting.contains(&news) {
            self.waiting.push_back(news);
        }
    }

    pub fn dismiss(&mut self) {
        self.waiting.pop_front();
        (self.age, self.plate) = (0.0, None);
    }

    pub fn show(&mut self, canvas: &Canvas, seconds: f32) {
        let (text, colour, time) = match self.waiting.front() {
            None => return,
            Some(News::Trouble(text)) => (text.as_str(), BERRY, TROUBLE_TIME),
            Some(News::CaughtUp) => (
                "Saving works again, and nothing was lost.",
                NAVY,
                RELIEF_TIME,
            ),
        };
        let left = pause_button().right();
        let room = (canvas.size.x - left - MARGIN).min(WIDEST) - MARGIN - CROSS;
        let (lines, style) = (canvas.wrap(text, TEXT, room), Style::new(TEXT, CREAM));
        let widest = (lines.iter().map(|line| canvas.measure(line, style))).fold(0.0, f32::max);
        let size = vec2(widest + CROSS, lines.len() as f32 * TEXT * LINE) + MARGIN;
        let plate = Rect::new(canvas.size.x - MARGIN - size.x, MARGIN, size.x, size.y);
        canvas.panel(plate, 14.0, colour);
        for (index, line) in lines.iter().enumerate() {
            let at = vec2(MARGIN, MARGIN / 2.0 + (index as f32 + 0.5) * TEXT * LINE);
            canvas.text(line.trim(), plate.point() + at, style);
        }
        let cross = vec2(plate.right() - CROSS / 2.0, plate.center().y);
        for arm in [vec2(7.0, 7.0), vec2(7.0, -7.0)] {
            canvas.stroke(cross - arm, cross + arm, 4.0, CREAM);
        }
        self.plate = Some(plate);
        self.age += seconds;
        if self.age > time {
            self.dismiss();
        }
    }
}
