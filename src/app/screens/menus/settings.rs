//! The settings, and the screens under them that rebind keys and a gamepad's buttons.

use super::{Action, Screen, ScreenContext};
use crate::app::controls::{Bindings, Control, MenuCommand, PadBindings, capitalised};
use crate::app::fullscreen;
use crate::app::menu::{Row, Sheet};
use crate::app::motion::prefers_reduced_motion;
use crate::app::saves::Settings;
use crate::app::sound::Effect;
use crate::project::words::Word;

pub(super) fn show(context: &mut ScreenContext) -> Option<Action> {
    let (canvas, words, settings) = (
        context.canvas,
        &context.canvas.words,
        &mut *context.settings,
    );
    let mut calm = context.calm;
    let rebind = |word, on_pad| {
        Row::Button(
            &words[word],
            Action::Open(Screen::Rebind {
                on_pad,
                waiting: None,
            }),
        )
    };
    let rows = [
        Some(Row::Slider(
            &words[Word::Sounds],
            &mut settings.effects_volume,
            0,
        )),
        Some(Row::Slider(
            &words[Word::Music],
            &mut settings.music_volume,
            0,
        )),
        Some(Row::Slider(
            &words[Word::GameSpeed],
            &mut settings.speed,
            Settings::SLOWEST,
        )),
        Some(Row::Switch(&words[Word::NoHarm], &mut settings.no_harm)),
        fullscreen::is_offered().then_some(Row::Switch(
            &words[Word::Fullscreen],
            &mut settings.fullscreen,
        )),
        Some(Row::Switch(&words[Word::ReducedMotion], &mut calm)),
        (context.show.ghost).then_some(Row::Switch(&words[Word::Ghost], &mut settings.ghost)),
        Some(rebind(Word::Keys, false)),
        Some(rebind(Word::Gamepad, true)),
        Some(Row::Button(&words[Word::Back], Action::Close)),
    ];
    let sheet = Sheet {
        heading: &words[Word::Settings],
        width: 460.0,
        free: 0.0,
    };
    let (action, _) = context
        .menu
        .sheet(canvas, sheet, rows.into_iter().flatten().collect());
    if calm != context.calm {
        settings.choose_calm(calm, prefers_reduced_motion());
    }
    action.or(context.menu.back().then_some(Action::Close))
}

enum Choice {
    /// Wait for a key or a button for this control and slot.
    Ask(Control, usize),
    Reset,
    Back,
}

pub(super) fn show_bindings(
    context: &mut ScreenContext,
    on_pad: bool,
    waiting: &mut Option<(Control, usize)>,
) -> Option<Action> {
    let (canvas, words, controls) = (context.canvas, &context.canvas.words, context.controls);
    let Settings { keys, pad, .. } = &mut *context.settings;
    if let Some((control, slot)) = *waiting {
        let bound = match on_pad {
            true => controls.buttons().any(|button| pad.bind(control, button)),
            false => controls
                .keys()
                .iter()
                .any(|key| keys.bind(control, slot, *key)),
        };
        let goes_back = controls.pause() || controls.commands().contains(&MenuCommand::Back);
        if bound || goes_back || controls.pointer().pressed {
            *waiting = None;
            context.menu.sound = Some(if bound { Effect::Confirm } else { Effect::Back });
        }
    }

    let slot = |control, slot, name: Option<String>| {
        let name = match *waiting == Some((control, slot)) {
            true => words[if on_pad {
                Word::PressButton
            } else {
                Word::PressKey
            }]
            .to_owned(),
            false => name.unwrap_or_else(|| "–".to_owned()),
        };
        (name, Choice::Ask(control, slot))
    };
    let rows = Control::ALL.into_iter().filter_map(|control| {
        let label = &words[control.word()];
        if on_pad {
            let name = capitalised(&words[pad.button(control)?.word()]);
            let (name, choice) = slot(control, 0, Some(name));
            return Some(Row::Noted(label, name, choice));
        }
        let name = |index: usize| keys.slots(control)[index].map(|key| controls.key_label(key));
        Some(Row::Pair(
            label,
            [0, 1].map(|it| slot(control, it, name(it))),
        ))
    });
    let last = [(Word::Reset, Choice::Reset), (Word::Back, Choice::Back)];
    let rows = rows.chain(last.map(|(word, choice)| Row::Button(&words[word], choice)));
    let heading = &words[if on_pad { Word::Gamepad } else { Word::Keys }];
    let sheet = Sheet {
        heading,
        width: 520.0,
        free: 0.0,
    };
    match context.menu.sheet(canvas, sheet, rows.collect()).0 {
        Some(Choice::Ask(control, slot)) => *waiting = Some((control, slot)),
        Some(Choice::Reset) if on_pad => *pad = PadBindings::default(),
        Some(Choice::Reset) => *keys = Bindings::default(),
        Some(Choice::Back) => return Some(Action::Close),
        None => {}
    }
    context.menu.back().then_some(Action::Close)
}
