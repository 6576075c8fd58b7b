//! The settings, and the screen under them that rebinds keys.

use macroquad::prelude::{Rect, vec2};

use super::{Action, Screen, ScreenContext};
use crate::app::controls::{Bindings, Control, MenuCommand};
use crate::app::fullscreen;
use crate::app::menu::{BUTTON, column};
use crate::app::motion::prefers_reduced_motion;
use crate::app::paint::CREAM;
use crate::app::sound::Effect;
use crate::app::text::Style;

pub(super) fn show(context: &mut ScreenContext) -> Option<Action> {
    let (canvas, menu, settings) = (context.canvas, &mut *context.menu, &mut *context.settings);
    let sheet = canvas.centred(540.0, 500.0);
    canvas.sheet(sheet, "Settings");
    let mut place = column(Rect::new(
        sheet.x + 30.0,
        sheet.y + 92.0,
        sheet.w - 60.0,
        BUTTON,
    ));
    menu.slider(canvas, place(), "Sounds", &mut settings.effects_volume);
    menu.slider(canvas, place(), "Music", &mut settings.music_volume);
    match fullscreen::is_offered() {
        true => menu.switch(canvas, place(), "Fullscreen", &mut settings.fullscreen),
        false => _ = menu.row(canvas, place(), "Fullscreen", "Not in this browser"),
    }
    let mut calm = context.calm;
    menu.switch(canvas, place(), "Reduced motion", &mut calm);
    if calm != context.calm {
        settings.choose_calm(calm, prefers_reduced_motion());
    }
    menu.switch(
        canvas,
        place(),
        "Ghost of your best run",
        &mut settings.ghost,
    );
    let [keys, back] = halves(place().offset(vec2(0.0, 4.0)));
    let keys = menu.button(canvas, keys, "Keys");
    let back = menu.button(canvas, back, "Back") || menu.back();
    (keys.then_some(Action::Open(Screen::Keys(None)))).or(back.then_some(Action::Close))
}

fn halves(row: Rect) -> [Rect; 2] {
    let width = (row.w - 14.0) / 2.0;
    [row.x, row.right() - width].map(|x| Rect::new(x, row.y, width, row.h))
}

pub(super) fn show_keys(
    context: &mut ScreenContext,
    waiting: &mut Option<(Control, usize)>,
) -> Option<Action> {
    let (canvas, menu, bindings) = (
        context.canvas,
        &mut *context.menu,
        &mut context.settings.keys,
    );
    if let Some((control, slot)) = *waiting {
        let keys = context.controls.keys();
        let bound = keys.iter().any(|key| bindings.bind(control, slot, *key));
        let gives_up = context.controls.commands().contains(&MenuCommand::Back)
            || context.controls.pointer().pressed;
        if bound || gives_up {
            *waiting = None;
            menu.sound = Some(if bound { Effect::Confirm } else { Effect::Back });
        }
    }

    let sheet = canvas.centred(570.0, 540.0);
    canvas.sheet(sheet, "Keys");
    for (row, control) in Control::ALL.into_iter().enumerate() {
        let label = match control {
            Control::Left => "Left",
            Control::Right => "Right",
            Control::Up => "Up",
            Control::Down => "Down",
            Control::Jump => "Jump",
            Control::Action => "Dash or sprint",
            Control::Attack => "Attack",
            Control::Retry => "Last checkpoint",
            Control::Restart => "Restart level",
        };
        let y = sheet.y + 84.0 + row as f32 * 41.5;
        canvas.text_within(
            label,
            vec2(sheet.x + 32.0, y + 18.5),
            186.0,
            Style::new(24.0, CREAM),
        );
        let slots = halves(Rect::new(sheet.x + 226.0, y, sheet.w - 256.0, 37.0));
        for (slot, (rect, key)) in slots.into_iter().zip(bindings.slots(control)).enumerate() {
            let name = match *waiting == Some((control, slot)) {
                true => "Press a key".to_owned(),
                false => key.map_or("–".to_owned(), |key| context.controls.key_label(key)),
            };
            if menu.button(canvas, rect, &name) {
                *waiting = Some((control, slot));
            }
        }
    }
    let bottom = Rect::new(
        sheet.x + 30.0,
        sheet.bottom() - 78.0,
        sheet.w - 60.0,
        BUTTON,
    );
    let [reset, back] = halves(bottom);
    if menu.button(canvas, reset, "Reset") {
        *bindings = Bindings::default();
    }
    (menu.button(canvas, back, "Back") || menu.back()).then_some(Action::Close)
}
