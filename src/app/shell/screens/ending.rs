//! The ending: every level's best results, and how to make a level of one's own.

use macroquad::prelude::{Rect, Vec2, vec2};
use macroquad::rand::RandGenerator;

use super::super::catalog::coins_in;
use super::{Action, CAN_QUIT, Destination, Screen, View, clock_time, coin_count, next_unfinished};
use crate::app::menu::{BUTTON, Canvas};
use crate::app::paint::{AQUA, CREAM, GOLD, INK, LILAC, LIME, MIST, POPPY};
use crate::app::saves::Score;
use crate::app::text::Style;

pub(super) fn show(view: &mut View) -> Option<Action> {
    let canvas = view.canvas;
    if !view.settings.reduced_motion {
        confetti(canvas, view.age);
    }
    let sheet = canvas.centred(570.0, 544.0);
    canvas.sheet(sheet, "You made it to the top!");
    let table = Rect::new(sheet.x + 30.0, sheet.y + 88.0, sheet.w - 60.0, 296.0);
    canvas.panel(table, 20.0, INK);
    draw_table(view, table);

    let invitation = match CAN_QUIT {
        true => "Make a level of your own:  surefoot new my-level",
        false => "Install Surefoot to make levels of your own in Tiled.",
    };
    for (line, down, colour) in [
        ("Thank you for playing.", 26.0, CREAM),
        (invitation, 54.0, LILAC),
    ] {
        let at = vec2(sheet.center().x, table.bottom() + down);
        canvas.text(line, at, Style::new(20.0, colour).centred());
    }
    let button = |x| Rect::new(x, sheet.bottom() - 78.0, 248.0, BUTTON);
    let title = view.menu.button(canvas, button(table.x), "Title screen");
    let levels = (view.menu).button(canvas, button(table.right() - 248.0), "Levels");
    let title = (title || view.menu.back()).then_some(Action::Go(Destination::Title));
    title.or(levels.then_some(Action::Open(Screen::Levels)))
}

fn draw_table(view: &View, table: Rect) {
    let canvas = view.canvas;
    let pitch = (table.h - 16.0) / (view.levels.len() + 2) as f32;
    let [time, coins, deaths] = [190.0, 86.0, 24.0].map(|back| table.right() - back);
    let y = |row: usize| table.y + 8.0 + (row as f32 + 0.5) * pitch;
    canvas.clock(vec2(time - 34.0, y(0) + 2.0), 11.0);
    canvas.coin(vec2(coins - 26.0, y(0) + 2.0), 12.0);
    canvas.skull(vec2(deaths - 7.0, y(0) + 2.0), 12.0);
    let line = |row, name: &str, score: Option<Score>, all: u32, style: Style| {
        canvas.text_within(name, vec2(table.x + 20.0, y(row)), 200.0, style);
        let cells = score.map_or(["–"; 3].map(String::from), |score| {
            let deaths = score.deaths.to_string();
            [
                clock_time(score.ticks),
                coin_count(score.coins, all),
                deaths,
            ]
        });
        for (cell, x) in cells.iter().zip([time, coins, deaths]) {
            canvas.text(cell, vec2(x, y(row)), style.right());
        }
    };
    let (mut total, mut all) = (Score::default(), 0);
    for (index, entry) in view.levels.iter().enumerate() {
        let (best, coins) = (view.progress.best(&entry.id), coins_in(&entry.level));
        line(index + 1, &entry.title, best, coins, Style::new(21.0, MIST));
        let best = best.unwrap_or_default();
        total.ticks = total.ticks.saturating_add(best.ticks);
        total.deaths = total.deaths.saturating_add(best.deaths);
        total.coins += best.coins.min(coins);
        all += coins;
    }
    let is_whole = next_unfinished(view.levels, view.progress).is_none();
    let name = if is_whole { "In all" } else { "So far" };
    line(
        view.levels.len() + 1,
        name,
        Some(total),
        all,
        Style::new(22.0, GOLD).bold(),
    );
}

/// Each scrap's fall is worked out from the time alone.
fn confetti(canvas: &Canvas, time: f32) {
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
