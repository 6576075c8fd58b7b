//! The ending: every level's best results, and the hero taking a bow.

use macroquad::prelude::{Rect, Vec2, vec2};
use macroquad::rand::RandGenerator;

use super::{Action, Screen, ScreenContext};
use crate::app::menu::{MenuCanvas, Row, Sheet};
use crate::app::saves::Score;
use crate::app::screens::destination::Destination;
use crate::app::screens::hud::{clock_time, coin_count};
use crate::app::screens::medal::Medal;
use crate::app::text::Style;
use crate::project::words::Word;

// In units.
/// The height of a line of the table, and of the table without its levels: its margins, icons and sum.
const LINE: f32 = 31.0;
const EMPTY_TABLE: f32 = 16.0 + 2.0 * LINE;
/// The width of a line without its name.
const FIGURES: f32 = 320.0;
/// The height of the hero and the thanks.
const THANKS: f32 = 92.0;
/// How long each page of a long table is shown, in seconds.
const PAGE_TIME: f32 = 4.0;

/// A line of the table: a name, the best results, how many coins there are, and the medal.
struct Line(String, Option<Score>, u32, Option<Medal>);

pub(super) fn show(context: &mut ScreenContext) -> Option<Action> {
    let (canvas, words, theme) = (context.canvas, &context.canvas.words, &context.canvas.theme);
    if !context.calm {
        confetti(canvas, context.age);
    }
    let to_title = || Action::Go(Destination::Title);
    let mut rows = vec![Row::Button(&words[Word::TitleScreen], to_title())];
    if context.show.level_select {
        rows.push(Row::Button(
            &words[Word::Levels],
            Action::Open(Screen::Levels { page: 0 }),
        ));
    }
    let table =
        f32::from(context.show.results) * (EMPTY_TABLE + context.levels.len() as f32 * LINE);
    let (thanks, lines) = (words.with(Word::Thanks, &[&context.title]), lines(context));
    let measure = |text: &str| canvas.measure(text, Style::new(21.0, theme.text));
    let names = lines.iter().filter(|_| context.show.results);
    let widths = names.map(|line| measure(&line.0) + FIGURES);
    let heading = context.ending.unwrap_or(&words[Word::TheEnd]);
    let sheet = Sheet {
        heading,
        width: widths.fold(measure(&thanks) + 100.0, f32::max).max(510.0),
        free: table + THANKS,
    };
    let (action, free) = context.menu.sheet(canvas, sheet, rows);
    if context.show.results {
        draw_table(
            context,
            &lines,
            Rect {
                h: free.h - THANKS,
                ..free
            },
        );
    }

    let top = free.bottom() - THANKS + 8.0;
    *context.portrait = Some(Rect::new(free.x, top, 80.0, 68.0));
    let room = |down, height| Rect::new(free.x + 94.0, top + down, free.w - 94.0, height);
    let height = if words[Word::MadeWith].is_empty() {
        80.0
    } else {
        50.0
    };
    canvas.text_in(&thanks, room(0.0, height), Style::new(20.0, theme.text));
    canvas.text_in(
        &words[Word::MadeWith],
        room(50.0, 24.0),
        Style::new(20.0, theme.faint),
    );
    action.or(context.menu.back().then(to_title))
}

/// A line for each level, and last their sum.
fn lines(context: &ScreenContext) -> Vec<Line> {
    let words = &context.canvas.words;
    let mut lines = Vec::from_iter(context.levels.iter().map(|entry| {
        let (key, coins) = (&entry.whole().record_key, entry.whole().coins);
        let (best, assisted) = (
            context.progress.best(key),
            context.progress.only_assisted(key),
        );
        let name = match assisted {
            Some(_) => format!("{} · {}", entry.title(), &words[Word::Assisted]),
            None => entry.title(),
        };
        let medal = entry
            .par()
            .zip(best)
            .map(|(par, best)| par.medal(best.ticks));
        Line(name, best.or(assisted), coins, medal)
    }));
    let (mut total, mut all) = (Score::default(), 0);
    for Line(_, best, coins, _) in &lines {
        let best = best.unwrap_or_default();
        total.ticks = total.ticks.saturating_add(best.ticks);
        total.deaths = total.deaths.saturating_add(best.deaths);
        total.coins += best.coins.min(*coins);
        all += coins;
    }
    let is_whole = lines.iter().all(|line| line.1.is_some());
    let name = &words[if is_whole { Word::InAll } else { Word::SoFar }];
    lines.push(Line(name.to_owned(), Some(total), all, None));
    lines
}

/// If the levels do not fit, they take turns above their sum.
fn draw_table(context: &ScreenContext, lines: &[Line], table: Rect) {
    let (canvas, theme) = (context.canvas, &context.canvas.theme);
    let Some((sum, levels)) = lines.split_last() else {
        return;
    };
    let fit = (((table.h - EMPTY_TABLE) / LINE + 0.01) as usize).max(1);
    let pages = levels.len().div_ceil(fit);
    let count = levels.len().div_ceil(pages);
    let page = (context.age / PAGE_TIME) as usize % pages;
    let (plain, strong) = (
        Style::new(21.0, theme.text),
        Style::new(21.0, theme.highlight).bold(),
    );
    let y = |line: usize| table.y + 8.0 + (line as f32 + 0.5) * LINE;
    let shown = levels.iter().skip(page * count).take(count).zip(1..);
    let shown = shown.map(|(line, place)| (line, y(place), plain));
    let shown = Vec::from_iter(shown.chain([(sum, y(count + 1), strong)]));
    canvas.panel(table, 20.0, theme.deep);

    type Column = (fn(&MenuCanvas, Vec2, f32), fn(Score, u32) -> String);
    let columns: [(bool, Column); 3] = [
        (true, (MenuCanvas::skull, |it, _| it.deaths.to_string())),
        (
            sum.2 > 0,
            (MenuCanvas::coin, |it, all| coin_count(it.coins, all)),
        ),
        (
            context.show.clock,
            (MenuCanvas::clock, |it, _| clock_time(it.ticks)),
        ),
    ];
    let mut right = table.right() - 14.0;
    for (_, (icon, figure)) in columns.into_iter().filter(|it| it.0) {
        let cell = |line: &Line| line.1.map_or("–".to_owned(), |it| figure(it, line.2));
        let width = canvas
            .measure(&cell(sum), strong)
            .max(24.0)
            .min(table.w / 5.0);
        icon(canvas, vec2(right - 12.0, y(0) + 2.0), 11.5);
        for &(line, y, style) in &shown {
            canvas.text_within(&cell(line), vec2(right, y), width, style.right());
        }
        right -= width + 14.0;
    }
    let left = table.x + 14.0;
    for (Line(name, _, _, medal), y, style) in shown {
        canvas.text_within(
            name,
            vec2(left, y),
            right - left - medal.map_or(0.0, |_| 22.0),
            style,
        );
        medal
            .iter()
            .for_each(|it| canvas.medal(vec2(right - 8.0, y), 11.0, it.colours()));
    }
    if pages > 1 {
        let faint = Style::new(19.0, theme.faint);
        canvas.text(&format!("{}/{pages}", page + 1), vec2(left, y(0)), faint);
    }
}

/// Each scrap's fall is worked out from the time alone.
fn confetti(canvas: &MenuCanvas, time: f32) {
    let (random, theme) = (RandGenerator::new(), &canvas.theme);
    for colour in [theme.accent, theme.text, theme.accent_edge, theme.faint].repeat(27) {
        let [across, start, speed, spin] = [(); 4].map(|()| random.gen_range(0.0_f32, 1.0));
        let fallen = time * (0.1 + 0.12 * speed) - start;
        let sway = (time * (1.0 + spin) + 9.0 * start).sin();
        let at = canvas.size * vec2(across, fallen % 1.1 - 0.05) + vec2(22.0 * sway, 0.0);
        let half = Vec2::from_angle(time * (6.0 * spin - 3.0)) * 5.0;
        canvas.stroke(at - half, at + half, 7.0, colour);
    }
}
