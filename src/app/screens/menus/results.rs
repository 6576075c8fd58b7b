//! The results of a finished level: time, coins and deaths, beside the best so far, and the medal.

use macroquad::prelude::{Rect, vec2};

use super::{Action, Screen, ScreenContext, onward, target_time};
use crate::app::controls::Control;
use crate::app::menu::{Row, Sheet};
use crate::app::saves::Score;
use crate::app::screens::destination::Destination;
use crate::app::screens::hud::{clock_time, coin_count};
use crate::app::screens::medal::{Medal, Par};
use crate::app::screens::run::Mode;
use crate::app::text::Style;
use crate::project::words::Word;

/// The heights of the subtitle and of a line of figures, in units.
const SUBTITLE: f32 = 36.0;
const LINE: f32 = 62.0;

pub(crate) struct Results {
    pub title: Option<String>,
    pub score: Score,
    /// How many coins the level has.
    pub coins: u32,
    /// The best before this run.
    pub best: Option<Score>,
    pub par: Option<Par>,
    /// Why this run sets no record and earns no medal, if it does not.
    pub aside: Option<Word>,
}

enum Icon {
    Clock,
    Coin,
    Skull,
    Medal(Option<Medal>),
}

/// A remark, whether that is praise, and a figure.
struct Line(Icon, (String, bool), String);

pub(super) fn show(context: &mut ScreenContext, results: &Results) -> Option<Action> {
    let (canvas, words, theme) = (context.canvas, &context.canvas.words, &context.canvas.theme);
    let button = |word, action| Row::Button(&words[word], action);
    let again = button(Word::PlayAgain, Action::Restart);
    let mut rows = match *context.mode {
        Mode::Level(index) => {
            let (word, action) = onward(index, context.levels);
            vec![button(word, action), again]
        }
        Mode::Map => vec![again, button(Word::Quit, Action::Quit)],
        _ => vec![
            again,
            button(Word::TitleScreen, Action::Go(Destination::Title)),
        ],
    };
    if matches!(context.mode, Mode::Level(_)) && context.show.level_select {
        rows.push(button(
            Word::Levels,
            Action::Open(Screen::Levels { page: 0 }),
        ));
    }
    let lines = lines(context, results);
    // A lone map and the lab keep no records, so there is nothing to explain.
    let aside = (results.aside).filter(|_| matches!(context.mode, Mode::Level(_)));
    let subtitle = aside.map(|it| &words[it]).or(results.title.as_deref());
    let measure = |text: &str| canvas.measure(text, Style::new(25.0, theme.text));
    let widths =
        (lines.iter()).map(|Line(_, remark, figure)| measure(&remark.0) + measure(figure) + 110.0);
    let width = widths.chain(subtitle.map(measure)).fold(460.0, f32::max);
    let free = SUBTITLE + lines.len() as f32 * LINE + 8.0;
    let sheet = Sheet {
        heading: &words[Word::LevelClear],
        width,
        free,
    };
    let (action, free) = context.menu.sheet(canvas, sheet, rows);

    let (at, style) = (
        vec2(free.center().x, free.y + 8.0),
        Style::new(21.0, theme.faint),
    );
    canvas.text_within(subtitle.unwrap_or_default(), at, free.w, style.centred());
    let pitch = (free.h - SUBTITLE - 8.0) / lines.len() as f32;
    for (index, Line(icon, (remark, is_praise), figure)) in lines.into_iter().enumerate() {
        let plate = Rect::new(
            free.x,
            free.y + SUBTITLE + index as f32 * pitch,
            free.w,
            pitch - 6.0,
        );
        canvas.panel(plate, 18.0, theme.deep);
        let (middle, radius) = (
            vec2(plate.x + 30.0, plate.center().y),
            plate.h.min(56.0) * 0.3,
        );
        match icon {
            Icon::Clock => canvas.clock(middle, radius),
            Icon::Coin => canvas.coin(middle, radius),
            Icon::Skull => canvas.skull(middle, radius),
            Icon::Medal(Some(medal)) => canvas.medal(middle, radius * 1.2, medal.colours()),
            Icon::Medal(None) => {}
        }
        let mut room = Rect::new(plate.x + 58.0, plate.y, plate.w - 76.0, plate.h);
        let large = Style::new(28.0, theme.text).bold().right();
        let width = canvas.measure(&figure, large).min(room.w * 0.6);
        canvas.text_in(
            &figure,
            Rect {
                x: room.right() - width,
                w: width,
                ..room
            },
            large,
        );
        room.w -= width + 10.0;
        let colour = if is_praise {
            theme.highlight
        } else {
            theme.faint
        };
        canvas.text_in(&remark, room, Style::new(23.0, colour));
    }
    action.or((context.controls.pressed_in_menu(Control::Restart)).then_some(Action::Restart))
}

fn lines(context: &ScreenContext, results: &Results) -> Vec<Line> {
    let (
        Results {
            score, coins, best, ..
        },
        words,
    ) = (results, &context.canvas.words);
    let say = |word, is_praise| (words[word].to_owned(), is_praise);
    let time = match best {
        Some(best) if score.ticks < best.ticks => say(Word::NewBest, true),
        Some(best) => (words.with(Word::Best, &[&clock_time(best.ticks)]), false),
        None => say(Word::Time, false),
    };
    let gathered = match best {
        _ if score.coins >= *coins => say(Word::AllCoins, true),
        Some(best) if score.coins > best.coins => say(Word::MostCoins, true),
        _ => say(Word::Coins, false),
    };
    let deaths = match score.deaths {
        0 => say(Word::NoDeaths, true),
        _ => say(Word::Deaths, false),
    };
    let medal = results.par.map(|par| {
        let medal = results.aside.is_none().then(|| par.medal(score.ticks));
        let next = match medal {
            Some(Medal::Bronze) => words.with(Word::SilverWithin, &[&target_time(par.silver())]),
            _ => words.with(Word::Par, &[&target_time(par.gold())]),
        };
        let name = words[medal.map_or(Word::NoMedal, Medal::word)].to_owned();
        Line(Icon::Medal(medal), (next, medal == Some(Medal::Gold)), name)
    });
    let lines = [
        (context.show.clock).then(|| Line(Icon::Clock, time, clock_time(score.ticks))),
        (*coins > 0).then(|| Line(Icon::Coin, gathered, coin_count(score.coins, *coins))),
        Some(Line(Icon::Skull, deaths, score.deaths.to_string())),
        medal,
    ];
    lines.into_iter().flatten().collect()
}
