//! The title: the game's logo or name and the first choices, over its picture or its first level.

use macroquad::prelude::{Rect, vec2};

use super::{Action, CAN_QUIT, Screen, ScreenContext, next_unfinished};
use crate::app::controls::Device;
use crate::app::menu::{MenuCanvas, Row, Sheet};
use crate::app::screens::destination::Destination;
use crate::app::text::{LINE, Style};
use crate::project::words::Word;
use crate::tuning::Tuning;

/// A title is shrunk down to this size, in units, before a word of it is broken.
const SMALLEST_UNBROKEN: f32 = 44.0;
const SMALLEST: f32 = 14.0;
/// The room at the bottom for the hints, and the least height of a window that has them.
const HINTS: f32 = 64.0;
const HINTED: f32 = 620.0;

pub(super) fn show(context: &mut ScreenContext) -> Option<Action> {
    let (canvas, levels, show) = (context.canvas, context.levels, context.show);
    let (words, size) = (&canvas.words, canvas.size);
    let playing = (context.progress.playing.as_deref()).filter(|_| !show.level_select);
    let playing = levels.iter().position(|it| Some(it.id()) == playing);
    let next = playing.or(next_unfinished(levels, context.progress).max(context.under_way));
    let next = next.unwrap_or(0);
    let has_begun = next > 0 || context.under_way.is_some();

    let first = if has_begun {
        Word::Continue
    } else {
        Word::Play
    };
    let choices = [
        (true, first, Action::Go(Destination::Level(next))),
        (
            has_begun && !show.level_select,
            Word::NewGame,
            Action::Open(Screen::NewGame),
        ),
        (
            show.level_select,
            Word::Levels,
            Action::Open(Screen::Levels { page: 0 }),
        ),
        (context.has_lab, Word::Lab, Action::Go(Destination::Lab)),
        (true, Word::Settings, Action::Open(Screen::Settings)),
        (CAN_QUIT, Word::Quit, Action::Quit),
    ];
    let rows = (choices.into_iter().filter(|it| it.0)).map(|it| Row::Button(&words[it.1], it.2));
    let rows = Vec::from_iter(rows);

    let (top, bottom) = (
        size.y * 0.35,
        size.y - if size.y > HINTED { HINTS } else { 16.0 },
    );
    let mut area = Rect::new(16.0, top, size.x - 32.0, bottom - top);
    if size.x > size.y && context.pictures.title.is_none() {
        // The hero runs in the middle of the window, so the rows keep to the side.
        area.w = (size.x * 0.42).min(540.0);
        area.x = (size.x / 2.0 - 100.0 - area.w).max(16.0);
    } else {
        // Low enough to leave the picture or the hero in sight, and to be near the thumbs.
        area.y = top.max(bottom - 40.0 - rows.len() as f32 * 60.0);
        area.h = bottom - area.y;
    }
    let (action, rows_top) = context.menu.rows(canvas, area, rows);

    let above = Rect::new(size.x * 0.08, 12.0, size.x * 0.84, top.min(rows_top) - 24.0);
    match &context.pictures.logo {
        Some(logo) => canvas.poster(logo, above),
        None => name(
            canvas,
            context.title,
            above,
            (!context.calm).then_some(context.age),
        ),
    }
    if context.controls.device() == Device::Keyboard && size.y > HINTED {
        hints(context, &levels[next].tuning);
    }
    action
}

/// Asks before a game with no level select forgets where the player is.
pub(super) fn show_new_game(context: &mut ScreenContext) -> Option<Action> {
    let (canvas, words) = (context.canvas, &context.canvas.words);
    let rows = vec![
        Row::Button(&words[Word::Back], Action::Close),
        Row::Button(&words[Word::NewGame], Action::NewGame),
    ];
    let sheet = Sheet {
        heading: &words[Word::NewGame],
        width: 420.0,
        free: 104.0,
    };
    let (action, free) = context.menu.sheet(canvas, sheet, rows);
    let style = Style::new(24.0, canvas.theme.text).centred();
    canvas.text_in(
        &words[Word::StartAgain],
        Rect {
            h: free.h - 12.0,
            ..free
        },
        style,
    );
    action.or(context.menu.back().then_some(Action::Close))
}

/// The keys of the level that the first row starts.
fn hints(context: &ScreenContext, tuning: &Tuning) {
    let (canvas, dashes) = (context.canvas, tuning.dash_speed > 0.0);
    let hints = [
        (true, Word::HintRun),
        (true, Word::HintJump),
        (dashes, Word::HintDash),
        (tuning.uses_action() && !dashes, Word::HintSprint),
        (tuning.uses_attack(), Word::HintAttack),
        (true, Word::HintPause),
        (context.has_lab, Word::HintLab),
    ];
    let hints = (hints.into_iter().filter(|it| it.0)).map(|it| &canvas.words[it.1]);
    let hints = Vec::from_iter(hints.filter(|it| !it.is_empty())).join("   ·   ");
    if hints.is_empty() {
        return;
    }
    let (hints, style) = (
        context.controls.prompts().fill(&hints),
        Style::new(18.0, canvas.theme.text).centred(),
    );
    let width = (canvas.measure(&hints, style) + 36.0).min(canvas.size.x);
    let mut strip = canvas.centred(width, 34.0);
    strip.y = canvas.size.y - 52.0;
    canvas.panel(strip, 17.0, canvas.theme.deep.with_alpha(0.72));
    canvas.text_within(&hints, strip.center(), width - 30.0, style);
}

/// The largest size at which the title fits the space of one line of the usual size, and its lines.
fn fitted(canvas: &MenuCanvas, title: &str, area: Rect) -> (f32, Vec<String>) {
    let usual = (canvas.size.x * 0.2).min(area.h * 0.7).min(150.0);
    let mut size = usual;
    loop {
        let is_whole = |word| canvas.measure(word, Style::new(size, canvas.theme.text)) <= area.w;
        if size <= SMALLEST_UNBROKEN || title.split_whitespace().all(is_whole) {
            // Lines are wrapped as regular text, which is narrower than bold.
            let lines = canvas.wrap(title, size, area.w);
            if lines.len() as f32 * size <= usual || size <= SMALLEST {
                return (size, lines);
            }
        }
        size *= 0.93;
    }
}

/// The title in raised letters. Where corners are round, a hop passes through them every few seconds.
fn name(canvas: &MenuCanvas, title: &str, area: Rect, time: Option<f32>) {
    let ((size, lines), theme) = (fitted(canvas, title, area), &canvas.theme);
    let style = |colour| Style::new(size, colour).bold().centred();
    let layers = [
        (0.075, style(theme.deep).outlined(theme.deep)),
        (0.0, style(theme.deep).outlined(theme.deep)),
        (0.04, style(theme.accent_edge)),
        (0.0, style(theme.accent)),
    ];
    let time = time.filter(|_| theme.is_round);
    let hop = |letter: usize| {
        let beat = time.map_or(0.0, |time| (time % 5.0 - 0.6 - letter as f32 * 0.08) / 0.4);
        0.1 * (4.0 * beat * (1.0 - beat)).max(0.0)
    };
    for (depth, style) in layers {
        for (row, line) in lines.iter().enumerate() {
            let down = (row as f32 - (lines.len() - 1) as f32 / 2.0) * LINE + depth;
            canvas.lifted_text(line, area.center() + vec2(0.0, down * size), style, hop);
        }
    }
}
