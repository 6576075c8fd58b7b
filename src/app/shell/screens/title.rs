//! The title: the game's name and the first choices, over a level that plays itself.

use macroquad::prelude::{Rect, Vec2, vec2};

use super::{Action, CAN_QUIT, Destination, Screen, View, next_unfinished};
use crate::app::controls::{Control, Device};
use crate::app::menu::{BUTTON, Canvas, column};
use crate::app::paint::{AMBER, CREAM, GOLD, INK};
use crate::app::text::Style;

const NAME: &str = "Surefoot";

pub(super) fn show(view: &mut View) -> Option<Action> {
    let canvas = view.canvas;
    // The goat runs in the middle of the window, so the menu keeps to the side, or below.
    let is_wide = canvas.size.x > 900.0;
    let top = canvas.size.y * 0.17;
    let (x, first) = match is_wide {
        true => (
            canvas.size.x / 2.0 - canvas.size.x.min(1400.0) * 0.29,
            top + 128.0,
        ),
        false => (
            canvas.size.x / 2.0,
            (canvas.size.y - 420.0).max(top + 128.0),
        ),
    };
    let time = if view.settings.reduced_motion {
        None
    } else {
        Some(view.age)
    };
    name(canvas, vec2(canvas.size.x / 2.0, top), time);

    let next = next_unfinished(view.levels, view.progress);
    let play = if next.unwrap_or(0) > 0 {
        "Continue"
    } else {
        "Play"
    };
    let choices = [
        (play, Action::Go(Destination::Level(next.unwrap_or(0)))),
        ("Levels", Action::Open(Screen::Levels)),
        ("Physics lab", Action::Go(Destination::Lab)),
        ("Settings", Action::Open(Screen::Settings)),
    ];
    let mut place = column(Rect::new(x - 125.0, first, 250.0, BUTTON));
    let mut action = None;
    for (label, choice) in choices
        .into_iter()
        .chain(CAN_QUIT.then_some(("Quit", Action::Quit)))
    {
        if view.menu.button(canvas, place(), label) {
            action = Some(choice);
        }
    }

    if view.controls.device() == Device::Keyboard && canvas.size.y > 620.0 {
        let [left, right, jump] =
            [Control::Left, Control::Right, Control::Jump].map(|c| view.key_for(c));
        let hint =
            format!("{left} {right} run   ·   {jump} jump   ·   Esc pause   ·   F1 lab tools");
        let style = Style::new(18.0, CREAM).centred();
        let width = canvas.measure(&hint, style) + 36.0;
        let mut strip = canvas.centred(width, 34.0);
        strip.y = canvas.size.y - 52.0;
        canvas.panel(strip, 17.0, INK.with_alpha(0.72));
        canvas.text(&hint, strip.center(), style);
    }
    action
}

/// The name in raised letters, through which a hop passes every few seconds.
fn name(canvas: &Canvas, middle: Vec2, time: Option<f32>) {
    let size = (canvas.size.x * 0.2).min(canvas.size.y * 0.21).min(150.0);
    let style = |colour| Style::new(size, colour).bold().right();
    let width = |letters: usize| canvas.measure(&NAME[..letters], style(GOLD));
    let layers = [
        (0.075, style(INK).outlined(INK)),
        (0.0, style(INK).outlined(INK)),
        (0.04, style(AMBER)),
        (0.0, style(GOLD)),
    ];
    for (depth, layer) in layers {
        for index in 0..NAME.len() {
            let beat = time.map_or(0.0, |time| (time % 5.0 - 0.6 - index as f32 * 0.08) / 0.4);
            let hop = (4.0 * beat * (1.0 - beat)).max(0.0);
            let x = width(index + 1) - width(NAME.len()) / 2.0;
            let at = middle + vec2(x, (depth - 0.1 * hop) * size);
            canvas.text(&NAME[index..=index], at, layer);
        }
    }
}
