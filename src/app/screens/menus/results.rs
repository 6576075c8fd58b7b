//! The results of a finished level: time, coins and deaths, beside the best so far, and the medal.

use macroquad::prelude::{Rect, Vec2, vec2};

use super::{Action, Screen, ScreenContext, target_time};
use crate::app::controls::Control;
use crate::app::menu::{BUTTON, MenuCanvas};
use crate::app::paint::{CREAM, GOLD, INK, LILAC};
use crate::app::saves::Score;
use crate::app::screens::destination::Destination;
use crate::app::screens::hud::{clock_time, coin_count};
use crate::app::screens::medal::{Medal, Par};
use crate::app::screens::run::Mode;
use crate::app::text::Style;

/// The height of the strip that shows par and the medal, and of the gap above it, in units.
const STRIP: f32 = 70.0;
const GAP: f32 = 14.0;

pub(crate) struct Results {
    pub title: Option<String>,
    pub score: Score,
    /// How many coins the level has.
    pub coins: u32,
    /// The best before this run.
    pub best: Option<Score>,
    pub par: Option<Par>,
    /// False if the level was edited during the run, or lab tools were used.
    pub earns_medal: bool,
    /// Why this run is kept out of the records, if it is.
    pub not_saved: Option<&'static str>,
}

pub(super) fn show(context: &mut ScreenContext, results: &Results) -> Option<Action> {
    let canvas = context.canvas;
    let sheet = canvas.centred(570.0, 452.0 + results.par.map_or(0.0, |_| GAP + STRIP));
    canvas.sheet(sheet, "Level clear!");
    let subtitle = results
        .not_saved
        .or(results.title.as_deref())
        .unwrap_or_default();
    let (at, style) = (
        vec2(sheet.center().x, sheet.y + 90.0),
        Style::new(21.0, LILAC),
    );
    canvas.text_within(subtitle, at, sheet.w - 60.0, style.centred());
    draw_tiles(canvas, sheet, results);
    if let Some(par) = results.par {
        let strip = Rect::new(sheet.x + 30.0, sheet.y + 280.0 + GAP, sheet.w - 60.0, STRIP);
        let medal = results.earns_medal.then(|| par.medal(results.score.ticks));
        draw_medal(canvas, strip, par, medal);
    }

    let (onward, aside) = match *context.mode {
        Mode::Level(index) if index + 1 < context.levels.len() => (
            ("Next level", Action::Go(Destination::Level(index + 1))),
            true,
        ),
        Mode::Level(_) => (("Onward", Action::Open(Screen::Ending { page: 0 })), true),
        Mode::Map => (("Quit", Action::Quit), false),
        _ => (("Title screen", Action::Go(Destination::Title)), false),
    };
    let again = ("Play again", Action::Restart);
    let choices = match aside {
        true => vec![
            onward,
            again,
            ("Levels", Action::Open(Screen::Levels { page: 0 })),
        ],
        false => vec![again, onward],
    };
    let mut action =
        (context.controls.pressed_in_menu(Control::Restart)).then_some(Action::Restart);
    let (left, top, width) = (sheet.x + 30.0, sheet.bottom() - 148.0, sheet.w - 60.0);
    let share = (width + 14.0) / (choices.len() - 1) as f32;
    for (index, (label, choice)) in choices.into_iter().enumerate() {
        let rect = match index {
            0 => Rect::new(left, top, width, BUTTON),
            _ => Rect::new(
                left + (index - 1) as f32 * share,
                top + 66.0,
                share - 14.0,
                BUTTON,
            ),
        };
        if context.menu.button(canvas, rect, label) {
            action = Some(choice);
        }
    }
    action
}

/// The medal of this run on the left; on the right par, and what the next medal takes.
fn draw_medal(canvas: &MenuCanvas, strip: Rect, par: Par, medal: Option<Medal>) {
    canvas.panel(strip, 20.0, INK);
    let (middle, right) = (strip.center().y, strip.right() - 22.0);
    if let Some(medal) = medal {
        canvas.medal(vec2(strip.x + 40.0, middle), 25.0, medal.colours());
        let (name, style) = (
            format!("{} medal", medal.name()),
            Style::new(28.0, medal.colours()[0]),
        );
        canvas.text_within(&name, vec2(strip.x + 74.0, middle), 200.0, style.bold());
    } else {
        canvas.text(
            "No medal",
            vec2(strip.x + 22.0, middle),
            Style::new(28.0, LILAC).bold(),
        );
    }
    let rule = match medal {
        Some(Medal::Gold) => "You made par".to_owned(),
        Some(Medal::Bronze) => format!("Silver within {}", target_time(par.silver())),
        _ => "Gold within par".to_owned(),
    };
    let par = format!("Par {}", target_time(par.gold()));
    let (large, small) = (Style::new(24.0, CREAM).bold(), Style::new(19.0, LILAC));
    canvas.text_within(&par, vec2(right, middle - 13.0), 200.0, large.right());
    canvas.text_within(&rule, vec2(right, middle + 14.0), 200.0, small.right());
}

fn draw_tiles(canvas: &MenuCanvas, sheet: Rect, results: &Results) {
    let Results {
        score, coins, best, ..
    } = *results;
    let praise = |words: &str| (words.to_owned(), GOLD);
    let plain = |words: &str| (words.to_owned(), LILAC);
    let time = match best {
        Some(best) if score.ticks < best.ticks => praise("New best!"),
        Some(best) => plain(&format!("Best {}", clock_time(best.ticks))),
        None => plain("Time"),
    };
    let gathered = match best {
        _ if score.coins >= coins && coins > 0 => praise("Every coin!"),
        Some(best) if score.coins > best.coins => praise("Most coins yet!"),
        _ => plain("Coins"),
    };
    let deaths = match score.deaths {
        0 => praise("No deaths!"),
        1 => plain("Death"),
        _ => plain("Deaths"),
    };
    type Icon = fn(&MenuCanvas, Vec2, f32);
    let tiles: [(Icon, _, _); 3] = [
        (MenuCanvas::clock, clock_time(score.ticks), time),
        (MenuCanvas::coin, coin_count(score.coins, coins), gathered),
        (MenuCanvas::skull, score.deaths.to_string(), deaths),
    ];
    let share = (sheet.w - 46.0) / 3.0;
    for (index, (icon, figure, (remark, colour))) in tiles.into_iter().enumerate() {
        let left = sheet.x + 30.0 + index as f32 * share;
        let tile = Rect::new(left, sheet.y + 122.0, share - 14.0, 158.0);
        let at = |down: f32| vec2(tile.center().x, tile.y + down);
        canvas.panel(tile, 20.0, INK);
        icon(canvas, at(40.0), 21.0);
        let style = Style::new(34.0, CREAM).bold().centred();
        canvas.text_within(&figure, at(92.0), tile.w - 20.0, style);
        canvas.text_within(
            &remark,
            at(130.0),
            tile.w - 20.0,
            Style::new(19.0, colour).centred(),
        );
    }
}
