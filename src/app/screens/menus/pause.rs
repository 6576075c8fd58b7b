//! The pause menu.

use super::{Action, Screen, ScreenContext};
use crate::app::controls::{Control, Device};
use crate::app::menu::{Row, Sheet};
use crate::app::screens::destination::Destination;
use crate::app::screens::run::Mode;
use crate::project::words::Word;

pub(super) fn show(context: &mut ScreenContext) -> Option<Action> {
    let (canvas, controls, words) = (context.canvas, context.controls, &context.canvas.words);
    let is_game = !matches!(context.mode, Mode::Map);
    let offers_tools = !context.is_lab_on && context.has_lab && controls.device() == Device::Touch;
    let choices = [
        (true, Word::CarryOn, None, Action::Close),
        (true, Word::Retry, Some(Control::Retry), Action::Retry),
        (context.has_crates, Word::ResetRoom, None, Action::ResetRoom),
        (true, Word::Restart, Some(Control::Restart), Action::Restart),
        (context.is_lab_on, Word::SwapPhysics, None, Action::Swap),
        (offers_tools, Word::LabTools, None, Action::ListTools),
        (true, Word::Settings, None, Action::Open(Screen::Settings)),
        (
            is_game && context.show.level_select,
            Word::Levels,
            None,
            Action::Open(Screen::Levels { page: 0 }),
        ),
        (
            is_game,
            Word::TitleScreen,
            None,
            Action::Go(Destination::Title),
        ),
        (!is_game, Word::Quit, None, Action::Quit),
    ];
    let rows = choices
        .into_iter()
        .filter(|it| it.0)
        .map(|(_, word, control, action)| {
            let key = control.filter(|_| controls.device() == Device::Keyboard);
            let key = key.and_then(|it| context.settings.keys.keys(it).next());
            Row::Noted(
                &words[word],
                key.map(|it| controls.key_label(it)).unwrap_or_default(),
                action,
            )
        });
    let sheet = Sheet {
        heading: &words[Word::Paused],
        width: 360.0,
        free: 0.0,
    };
    let (chosen, _) = context.menu.sheet(canvas, sheet, rows.collect());
    let by_key = |control, action| controls.pressed_in_menu(control).then_some(action);
    ((context.menu.back() || controls.pause()).then_some(Action::Close))
        .or(by_key(Control::Restart, Action::Restart))
        .or(by_key(Control::Retry, Action::Retry))
        .or(chosen)
}
