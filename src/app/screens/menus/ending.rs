//! The ending: every level's best results, and the hero taking a bow.

use std::ops::Range;

use macroquad::prelude::{Rect, Vec2, vec2};
use macroquad::rand::RandGenerator;

use super::{Action, Screen, ScreenContext};
use crate::app::menu::{BUTTON, MenuCanvas};
use crate::app::paint::{AQUA, CREAM, GOLD, INK, LILAC, LIME, MIST, POPPY};
use crate::app::saves::Score;
use crate::app::screens::destination::Destination;
use crate::app::screens::hud::{clock_time, coin_count};
use crate::app::text::Style;

/// The height of a row of the table, in units.
const ROW: f32 = 31.0;
/// The height of the table without its levels: its margins, its headings and its sum.
const EMPTY_TABLE: f32 = 16.0 + 2.0 * ROW;
/// The height of all on the sheet but the table, and the least room to leave around the sheet.
const REST: f32 = 249.0;
const MARGIN: f32 = 24.0;

pub(super) fn show(context: &mut ScreenContext, page: &mut usize) -> Option<Action> {
    let canvas = context.canvas;
    if !context.calm {
        confetti(canvas, context.age);
    }
    let most_rows = ((canvas.size.y - MARGIN - REST - EMPTY_TABLE) / ROW) as usize;
    let pages = context.levels.len().div_ceil(most_rows);
    let rows = context.levels.len().div_ceil(pages);
    *page %= pages;
    let height = EMPTY_TABLE + rows as f32 * ROW;
    let sheet = canvas.centred(570.0, height + REST);
    canvas.sheet(sheet, context.ending.unwrap_or("The End"));
    let table = Rect::new(sheet.x + 30.0, sheet.y + 88.0, sheet.w - 60.0, height);
    canvas.panel(table, 20.0, INK);
    draw_table(context, table, *page * rows..(*page + 1) * rows);

    *context.portrait = Some(Rect::new(table.x, table.bottom() + 8.0, 80.0, 68.0));
    let thanks = format!("Thank you for playing {}", context.title);
    for (line, down, colour) in [(&*thanks, 28.0, CREAM), ("Made with Surefoot", 56.0, LILAC)] {
        let at = vec2(table.x + 94.0, table.bottom() + down);
        canvas.text_within(line, at, table.w - 94.0, Style::new(20.0, colour));
    }
    let share = (table.w + 14.0) / if pages > 1 { 3.0 } else { 2.0 };
    let mut button = |place: f32, label: &str| {
        let rect = Rect::new(
            table.x + place * share,
            sheet.bottom() - 78.0,
            share - 14.0,
            BUTTON,
        );
        context.menu.button(canvas, rect, label)
    };
    let (title, levels) = (button(0.0, "Title screen"), button(1.0, "Levels"));
    if pages > 1 && button(2.0, &format!("Page {}/{pages}", *page + 1)) {
        *page += 1;
    }
    let title = (title || context.menu.back()).then_some(Action::Go(Destination::Title));
    title.or(levels.then_some(Action::Open(Screen::Levels { page: 0 })))
}

/// A row for each of the levels `shown`, and under them the sum of all.
fn draw_table(context: &ScreenContext, table: Rect, shown: Range<usize>) {
    let canvas = context.canvas;
    let [time, coins, deaths] = [200.0, 76.0, 24.0].map(|back| table.right() - back);
    let y = |row: usize| table.y + 8.0 + (row as f32 + 0.5) * ROW;
    canvas.clock(vec2(time - 34.0, y(0) + 2.0), 11.0);
    canvas.coin(vec2(coins - 26.0, y(0) + 2.0), 12.0);
    canvas.skull(vec2(deaths - 7.0, y(0) + 2.0), 12.0);
    let line = |row, name: &str, score: Option<Score>, all: u32, style: Style| {
        canvas.text_within(name, vec2(table.x + 20.0, y(row)), 170.0, style);
        let cells = score.map_or(["–"; 3].map(String::from), |score| {
            let deaths = score.deaths.to_string();
            [
                clock_time(score.ticks),
                coin_count(score.coins, all),
                deaths,
            ]
        });
        for ((cell, x), room) in cells
            .iter()
            .zip([time, coins, deaths])
            .zip([88.0, 112.0, 44.0])
        {
            canvas.text_within(cell, vec2(x, y(row)), room, style.right());
        }
    };
    let (mut total, mut all) = (Score::default(), 0);
    for (index, entry) in context.levels.iter().enumerate() {
        let (best, coins) = (
            context.progress.best(&entry.whole().record_key),
            entry.whole().coins,
        );
        if shown.contains(&index) {
            let row = index - shown.start + 1;
            line(row, &entry.title(), best, coins, Style::new(21.0, MIST));
            if let (Some(par), Some(best)) = (entry.par(), best) {
                let colours = par.medal(best.ticks).colours();
                canvas.medal(vec2(time - 102.0, y(row)), 11.0, colours);
            }
        }
        let best = best.unwrap_or_default();
        total.ticks = total.ticks.saturating_add(best.ticks);
        total.deaths = total.deaths.saturating_add(best.deaths);
        total.coins += best.coins.min(coins);
        all += coins;
    }
    let is_whole =
        (context.levels.iter()).all(|it| context.progress.best(&it.whole().record_key).is_some());
    let name = if is_whole { "In all" } else { "So far" };
    line(
        shown.len() + 1,
        name,
        Some(total),
        all,
        Style::new(22.0, GOLD).bold(),
    );
}

/// Each scrap's fall is worked out from the time alone.
fn confetti(canvas: &MenuCanvas, time: f32) {
    let random = RandGenerator::new();
    for colour in [GOLD, POPPY, LIME, AQUA, CREAM].repeat(22) {
        let [across, start, speed, spin] = [(); 4].map(|()| random.gen_range(0.0_f32, 1.0));
        let fallen = time * (0.1 + 0.12 * speed) - start;
        let sway = (time * (1.0 + spin) + 9.0 * start).sin();
        let at = canvas.size * vec2(across, fallen % 1.1 - 0.05) + vec2(22.0 * sway, 0.0);
        let half = Vec2::from_angle(time * (6.0 * spin - 3.0)) * 5.0;
        canvas.stroke(at - half, at + half, 7.0, colour);
    }
}
