//! The title: the game's name and the first choices, over a level that plays itself.

use crate::tuning::Tuning;
use macroquad::prelude::{Rect, Vec2, vec2};

use super::{Action, CAN_QUIT, Screen, ScreenContext, next_unfinished};
use crate::app::controls::{Control, Device};
use crate::app::menu::{BUTTON, MenuCanvas, column};
use crate::app::paint::{AMBER, CREAM, GOLD, INK};
use crate::app::screens::destination::Destination;
use crate::app::text::{LINE, Style};

/// A title is shrunk down to this size, in units, before a word of it is broken.
const SMALLEST_UNBROKEN: f32 = 44.0;
const SMALLEST: f32 = 14.0;

pub(super) fn show(context: &mut ScreenContext) -> Option<Action> {
    let canvas = context.canvas;
    // The hero runs in the middle of the window, so the menu keeps to the side, or below.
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
    let time = (!context.calm).then_some(context.age);
    name(canvas, context.title, vec2(canvas.size.x / 2.0, top), time);

    let next = next_unfinished(context.levels, context.progress).max(context.under_way);
    let play = if next.unwrap_or(0) > 0 || context.under_way.is_some() {
        "Continue"
    } else {
        "Play"
    };
    let mut choices = vec![
        (play, Action::Go(Destination::Level(next.unwrap_or(0)))),
        ("Levels", Action::Open(Screen::Levels { page: 0 })),
    ];
    choices.extend((context.has_lab).then_some(("Physics lab", Action::Go(Destination::Lab))));
    choices.push(("Settings", Action::Open(Screen::Settings)));
    choices.extend(CAN_QUIT.then_some(("Quit", Action::Quit)));
    let mut place = column(Rect::new(x - 125.0, first, 250.0, BUTTON));
    let mut action = None;
    for (label, choice) in choices {
        if context.menu.button(canvas, place(), label) {
            action = Some(choice);
        }
    }

    if context.controls.device() == Device::Keyboard && canvas.size.y > 620.0 {
        let [left, right, jump] =
            [Control::Left, Control::Right, Control::Jump].map(|c| context.key_for(c));
        let lab = if context.has_lab {
            "   ·   F1 lab tools"
        } else {
            ""
        };
        let tunings = || context.levels.iter().map(|entry| &entry.tuning);
        let dashes = tunings().any(|tuning| tuning.dash_speed > 0.0);
        let action = match (
            tunings().any(Tuning::uses_action),
            context.key_for(Control::Action),
        ) {
            (true, key) => format!("   ·   {key} {}", if dashes { "dash" } else { "sprint" }),
            (false, _) => String::new(),
        };
        let attack = match tunings().any(Tuning::uses_attack) {
            true => format!("   ·   {} attack", context.key_for(Control::Attack)),
            false => String::new(),
        };
        let hint =
            format!("{left} {right} run   ·   {jump} jump{action}{attack}   ·   Esc pause{lab}");
        let style = Style::new(18.0, CREAM).centred();
        let width = (canvas.measure(&hint, style) + 36.0).min(canvas.size.x);
        let mut strip = canvas.centred(width, 34.0);
        strip.y = canvas.size.y - 52.0;
        canvas.panel(strip, 17.0, INK.with_alpha(0.72));
        canvas.text_within(&hint, strip.center(), width - 30.0, style);
    }
    action
}

/// The largest size at which the title fits the space of one line of the usual size, and its lines.
fn fitted(canvas: &MenuCanvas, title: &str) -> (f32, Vec<String>) {
    let usual = (canvas.size.x * 0.2).min(canvas.size.y * 0.21).min(150.0);
    // Lines are wrapped as regular text, which is narrower than bold.
    let room = canvas.size.x * 0.84;
    let mut size = usual;
    loop {
        let is_whole = |word| canvas.measure(word, Style::new(size, GOLD)) <= room;
        if size <= SMALLEST_UNBROKEN || title.split_whitespace().all(is_whole) {
            let lines = canvas.wrap(title, size, room);
            if lines.len() as f32 * size <= usual || size <= SMALLEST {
                return (size, lines);
            }
        }
        size *= 0.93;
    }
}

/// The title in raised letters, through which a hop passes every few seconds.
fn name(canvas: &MenuCanvas, title: &str, middle: Vec2, time: Option<f32>) {
    let (size, lines) = fitted(canvas, title);
    let style = |colour| Style::new(size, colour).bold().centred();
    let open_screens = [
        (0.075, style(INK).outlined(INK)),
        (0.0, style(INK).outlined(INK)),
        (0.04, style(AMBER)),
        (0.0, style(GOLD)),
    ];
    let hop = |letter: usize| {
        let beat = time.map_or(0.0, |time| (time % 5.0 - 0.6 - letter as f32 * 0.08) / 0.4);
        0.1 * (4.0 * beat * (1.0 - beat)).max(0.0)
    };
    for (depth, open) in open_screens {
        for (row, line) in lines.iter().enumerate() {
            let down = (row as f32 - (lines.len() - 1) as f32 / 2.0) * LINE + depth;
            canvas.lifted_text(line, middle + vec2(0.0, down * size), open, hop);
        }
    }
}
