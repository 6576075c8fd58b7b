//! The pause menu.

use macroquad::prelude::Rect;

use super::{Action, Screen, ScreenContext};
use crate::app::controls::{Control, Device};
use crate::app::menu::{BUTTON, PITCH, column};
use crate::app::screens::destination::Destination;
use crate::app::screens::run::Mode;

pub(super) fn show(context: &mut ScreenContext) -> Option<Action> {
    let mut choices = vec![
        ("Carry on", None, Action::Close),
        ("Last checkpoint", Some(Control::Retry), Action::Retry),
        ("Restart level", Some(Control::Restart), Action::Restart),
    ];
    if context.is_lab_on {
        choices.push(("Swap physics", None, Action::Swap));
    } else if context.has_lab && context.controls.device() == Device::Touch {
        choices.push(("Lab tools", None, Action::ListTools));
    }
    choices.push(("Settings", None, Action::Open(Screen::Settings)));
    match context.mode {
        Mode::Map => choices.push(("Quit", None, Action::Quit)),
        _ => choices.extend([
            ("Levels", None, Action::Open(Screen::Levels { page: 0 })),
            ("Title screen", None, Action::Go(Destination::Title)),
        ]),
    }
    let sheet = (context.canvas).centred(420.0, 112.0 + choices.len() as f32 * PITCH);
    context.canvas.sheet(sheet, "Paused");
    let mut place = column(Rect::new(
        sheet.x + 30.0,
        sheet.y + 92.0,
        sheet.w - 60.0,
        BUTTON,
    ));
    let leaves = context.menu.back() || context.controls.pause();
    let mut action = None;
    for (label, control, choice) in choices {
        let key = control
            .map(|control| context.key_for(control))
            .unwrap_or_default();
        let by_key = control.is_some_and(|control| context.controls.pressed_in_menu(control));
        if context.menu.row(context.canvas, place(), label, &key) || by_key {
            action = Some(choice);
        }
    }
    leaves.then_some(Action::Close).or(action)
}
