//! The level select: a card for each level, with its picture, par, medal and best results.

use macroquad::prelude::{Rect, Vec2, vec2};

use super::{Action, ScreenContext, target_time};
use crate::app::menu::{BUTTON, MenuCanvas, grown};
use crate::app::paint::{CREAM, GOLD, INK, LILAC, LIME, NIGHT, PLUM};
use crate::app::screens::destination::Destination;
use crate::app::screens::hud::{clock_time, coin_count};
use crate::app::screens::medal::Par;
use crate::app::text::Style;

/// The smallest that a card may be, in units, and the most cards in a row.
const SMALLEST: Vec2 = vec2(230.0, 150.0);
const MOST_COLUMNS: usize = 4;
const GAP: f32 = 20.0;
/// The room above the cards for the heading, and below them for the button.
const ABOVE: f32 = 70.0;
const BELOW: f32 = 78.0;
/// The height of the writing on a card.
const CAPTION: f32 = 66.0;

/// The most columns and rows of cards that fit a window of this size, in units.
fn room_for_cards(window: Vec2) -> (usize, usize) {
    let fit = (window - vec2(GAP, ABOVE + BELOW)) / (SMALLEST + GAP);
    (
        (fit.x as usize).clamp(1, MOST_COLUMNS),
        (fit.y as usize).max(1),
    )
}

/// The cards on each page but the last, when the levels are shared evenly over the fewest pages.
pub(crate) fn cards_per_page(window: Vec2, levels: usize) -> usize {
    let (columns, rows) = room_for_cards(window);
    let levels = levels.max(1);
    levels.div_ceil(levels.div_ceil(columns * rows))
}

pub(super) fn show(context: &mut ScreenContext, page: &mut usize) -> Option<Action> {
    let canvas = context.canvas;
    let most = cards_per_page(canvas.size, context.levels.len());
    let pages = context.levels.len().div_ceil(most);
    *page = (*page).min(pages - 1);
    let first = *page * most;
    let count = (context.levels.len() - first).min(most);
    // Every page is laid out as the fullest is, so that the buttons stay where they are.
    let rows = most.div_ceil(room_for_cards(canvas.size).0);
    let grid = vec2(most.div_ceil(rows) as f32, rows as f32);
    let room = (canvas.size - vec2(GAP, ABOVE + BELOW)) / grid - GAP;
    let width = room.x.min(330.0);
    let card = vec2(width, room.y.min(width / 2.0 + CAPTION));
    let all = (card + GAP) * grid - GAP;
    let area = canvas.centred(all.x, all.y + ABOVE + BELOW);
    let heading = Style::new(46.0, CREAM).bold().centred().outlined(INK);
    let words = match pages {
        1 => "Levels".to_owned(),
        _ => format!("Levels  {}/{pages}", *page + 1),
    };
    canvas.text(&words, vec2(area.center().x, area.y + 28.0), heading);

    let mut action = None;
    for index in 0..count {
        let cell = vec2(
            (index % grid.x as usize) as f32,
            (index / grid.x as usize) as f32,
        );
        // A short last row is centred.
        let missing = ((cell.y + 1.0) * grid.x - count as f32).max(0.0);
        let cell = cell + vec2(missing / 2.0, 0.0);
        let corner = area.point() + vec2(0.0, ABOVE) + cell * (card + GAP);
        let rect = Rect::new(corner.x, corner.y, card.x, card.y);
        let (focused, chosen) = context.menu.item(rect);
        draw_card(context, first + index, rect, focused);
        if chosen {
            action = Some(Action::Go(Destination::Level(first + index)));
        }
    }
    let back = Rect::new(
        area.center().x - 100.0,
        area.bottom() - BUTTON - 4.0,
        200.0,
        BUTTON,
    );
    if context.menu.button(canvas, back, "Back") || context.menu.back() {
        action = Some(Action::Close);
    }
    if pages > 1 {
        let turn = |context: &mut ScreenContext, label, x| {
            let rect = Rect::new(x, back.y, 100.0, BUTTON);
            usize::from(context.menu.button(canvas, rect, label))
        };
        let earlier = turn(context, "←", back.x - 100.0 - GAP);
        let later = turn(context, "→", back.right() + GAP);
        *page = (*page + later + (pages - 1) * earlier) % pages;
        if earlier + later > 0 {
            // The buttons come after the cards, of which the new page may have more or fewer.
            let cards = (context.levels.len() - *page * most).min(most);
            context.menu.refocus(cards + 1 + later);
        }
    }
    action
}

fn draw_card(context: &ScreenContext, index: usize, rect: Rect, focused: bool) {
    let (canvas, entry) = (context.canvas, &context.levels[index]);
    canvas.panel(rect.offset(vec2(0.0, 5.0)), 20.0, INK);
    if focused {
        canvas.panel(grown(rect, 6.0), 26.0, GOLD);
    }
    canvas.panel(rect, 20.0, NIGHT);
    let mut frame = grown(rect, -7.0);
    frame.h -= CAPTION - 7.0;
    match context.thumbnails.get(&index) {
        Some(Some(picture)) => canvas.picture(frame, 14.0, picture),
        _ => canvas.panel(frame, 14.0, PLUM),
    }

    let best = context.progress.best(&entry.whole().record_key);
    if let Some(par) = entry.par() {
        draw_par(canvas, frame, par, best.map(|best| best.ticks));
    }
    let badge = frame.point() + 22.0;
    let (disc, digit) = if context.progress.is_finished(entry.id()) {
        (LIME, INK)
    } else {
        (NIGHT, CREAM)
    };
    canvas.disc(badge, 16.0, disc);
    let number = Style::new(22.0, digit).bold().centred();
    canvas.text_within(&(index + 1).to_string(), badge, 26.0, number);

    let (left, right) = (rect.x + 16.0, rect.right() - 16.0);
    let name = Style::new(23.0, if focused { GOLD } else { CREAM }).bold();
    canvas.text_within(
        &entry.title(),
        vec2(left, frame.bottom() + 18.0),
        right - left,
        name,
    );
    let y = rect.bottom() - 20.0;
    let Some(best) = best else {
        let words = match context.progress.earlier_best(&entry.whole().record_key) {
            Some(earlier) => format!("{} before it changed", clock_time(earlier.ticks)),
            None => "Not finished yet".to_owned(),
        };
        return canvas.text_within(&words, vec2(left, y), right - left, Style::new(17.0, LILAC));
    };
    canvas.clock(vec2(left + 9.0, y), 9.0);
    canvas.text(
        &clock_time(best.ticks),
        vec2(left + 24.0, y),
        Style::new(18.0, CREAM),
    );
    let coins = entry.whole().coins;
    if coins == 0 {
        return;
    }
    let style = Style::new(18.0, if best.coins >= coins { GOLD } else { CREAM }).right();
    let count = coin_count(best.coins, coins);
    canvas.text(&count, vec2(right, y), style);
    canvas.coin(vec2(right - canvas.measure(&count, style) - 15.0, y), 9.5);
}

/// A label in the top right corner of a card's picture: par, after the medal of the best time.
fn draw_par(canvas: &MenuCanvas, picture: Rect, par: Par, best: Option<u32>) {
    let medal = best.map(|ticks| par.medal(ticks));
    let name = medal.map_or(String::new(), |medal| format!("{} · ", medal.name()));
    let words = format!("{name}Par {}", target_time(par.gold()));
    let style = Style::new(17.0, CREAM).right();
    let icon = medal.map_or(0.0, |_| 22.0);
    // The level's number is in the other corner.
    let room = canvas.measure(&words, style).min(picture.w - 74.0 - icon);
    let width = icon + room + 24.0;
    let label = Rect::new(picture.right() - 6.0 - width, picture.y + 6.0, width, 32.0);
    canvas.panel(label, 16.0, NIGHT);
    let middle = label.center().y;
    canvas.text_within(&words, vec2(label.right() - 12.0, middle), room, style);
    if let Some(medal) = medal {
        canvas.medal(vec2(label.x + 19.0, middle), 12.0, medal.colours());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eleven_levels_fit_a_desktop_and_an_upright_phone_and_are_shared_over_pages_elsewhere() {
        let windows = [
            (1280.0, 720.0),
            (390.0, 844.0),
            (844.0, 390.0),
            (500.0, 475.0),
        ];
        let cards = windows.map(|window| cards_per_page(MenuCanvas::units_in(window.into()), 11));
        assert_eq!(cards, [11, 11, 6, 4]);
    }
}
