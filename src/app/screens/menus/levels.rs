//! The level select: a card for each level, with its picture, par, medal and best results.

use macroquad::prelude::{Rect, Vec2, vec2};

use super::{Action, ScreenContext, target_time};
use crate::app::menu::{BUTTON, MenuCanvas, grown, side_by_side};
use crate::app::screens::catalog::LoadedLevel;
use crate::app::screens::destination::Destination;
use crate::app::screens::hud::{clock_time, coin_count};
use crate::app::screens::medal::Medal;
use crate::app::text::Style;
use crate::project::words::Word;

// In units.
/// The least and the most that a card is wide unless its words need more, and the least that it is high.
const NARROWEST: f32 = 196.0;
const WIDEST: f32 = 330.0;
const LOWEST: f32 = 150.0;
const MOST_COLUMNS: usize = 4;
const GAP: f32 = 20.0;
/// The room above the cards for the heading, and below them for the button.
const ABOVE: f32 = 70.0;
const BELOW: f32 = 78.0;
/// The height of the writing on a card, and the size of its two lines.
const CAPTION: f32 = 66.0;
const NAME: f32 = 23.0;
const REMARK: f32 = 18.0;

/// The most columns and rows of cards of this width that fit a window, in units.
fn room_for_cards(window: Vec2, width: f32) -> (usize, usize) {
    let fit = (window - vec2(GAP, ABOVE + BELOW)) / (vec2(width, LOWEST) + GAP);
    (
        (fit.x as usize).clamp(1, MOST_COLUMNS),
        (fit.y as usize).max(1),
    )
}

/// The cards on each page but the last, when the levels are shared evenly over the fewest pages.
fn shared_out((columns, rows): (usize, usize), levels: usize) -> usize {
    let levels = levels.max(1);
    levels.div_ceil(levels.div_ceil(columns * rows))
}

/// The width at which a card's writing can be read whole.
fn card_width(canvas: &MenuCanvas, levels: &[LoadedLevel]) -> f32 {
    let texts =
        (levels.iter().map(LoadedLevel::title)).chain([canvas.words[Word::NotFinished].to_owned()]);
    let widths = texts.map(|it| canvas.measure(&it, Style::new(REMARK, canvas.theme.text)) + 32.0);
    widths.fold(NARROWEST, f32::max).min(1.5 * WIDEST)
}

pub(crate) fn cards_per_page(canvas: &MenuCanvas, levels: &[LoadedLevel]) -> usize {
    shared_out(
        room_for_cards(canvas.size, card_width(canvas, levels)),
        levels.len(),
    )
}

pub(super) fn show(context: &mut ScreenContext, page: &mut usize) -> Option<Action> {
    let (canvas, words, theme) = (context.canvas, &context.canvas.words, &context.canvas.theme);
    let needed = card_width(canvas, context.levels);
    let fit = room_for_cards(canvas.size, needed);
    let most = shared_out(fit, context.levels.len());
    let pages = context.levels.len().div_ceil(most);
    *page = (*page).min(pages - 1);
    let first = *page * most;
    let count = (context.levels.len() - first).min(most);
    // Every page is laid out as the fullest is, so that the buttons stay where they are.
    let rows = most.div_ceil(fit.0);
    let grid = vec2(most.div_ceil(rows) as f32, rows as f32);
    let room = (canvas.size - vec2(GAP, ABOVE + BELOW)) / grid - GAP;
    let width = room.x.min(WIDEST.max(needed));
    let card = vec2(width, room.y.min(width / 2.0 + CAPTION));
    let all = (card + GAP) * grid - GAP;
    let area = canvas.centred(all.x, all.y + ABOVE + BELOW);
    let style = canvas.heading().outlined(theme.deep);
    let heading = match pages {
        1 => words[Word::Levels].to_owned(),
        _ => format!("{}  {}/{pages}", &words[Word::Levels], *page + 1),
    };
    canvas.text_within(
        &heading,
        vec2(area.center().x, area.y + 28.0),
        canvas.size.x - GAP,
        style,
    );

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
    let width = (if pages > 1 { 560.0 } else { 240.0_f32 }).min(canvas.size.x - 2.0 * GAP);
    let foot = Rect::new(
        area.center().x - width / 2.0,
        area.bottom() - BUTTON - 4.0,
        width,
        BUTTON,
    );
    let places = Vec::from_iter(side_by_side(foot, if pages > 1 { 3 } else { 1 }));
    if context
        .menu
        .button(canvas, places[places.len() / 2], &words[Word::Back])
        || context.menu.back()
    {
        action = Some(Action::Close);
    }
    if let [left, _, right] = places[..] {
        let earlier = usize::from(context.menu.button(canvas, left, "←"));
        let later = usize::from(context.menu.button(canvas, right, "→"));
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
    let (canvas, entry, progress) = (context.canvas, &context.levels[index], context.progress);
    let (words, theme, key) = (&canvas.words, &canvas.theme, &entry.whole().record_key);
    canvas.raised(rect, 20.0, theme.panel, theme.deep);
    if focused {
        canvas.panel(grown(rect, canvas.whole(6.0)), 26.0, theme.accent);
        canvas.panel(rect, 20.0, theme.panel);
    }
    let mut frame = grown(rect, -7.0);
    frame.h -= CAPTION - 7.0;
    match context.thumbnails.get(&index) {
        Some(Some(picture)) => canvas.picture(frame, 14.0, picture),
        _ => canvas.panel(frame, 14.0, theme.button),
    }

    let (best, assisted) = (progress.best(key), progress.only_assisted(key));
    if assisted.is_some() {
        draw_label(canvas, frame, &words[Word::Assisted], None);
    } else if let Some(par) = entry.par() {
        let medal = best.map(|best| par.medal(best.ticks));
        let name = medal.map_or(String::new(), |it| format!("{} · ", &words[it.word()]));
        draw_label(
            canvas,
            frame,
            &(name + &words.with(Word::Par, &[&target_time(par.gold())])),
            medal,
        );
    }
    let (badge, is_finished) = (frame.point() + 22.0, progress.is_finished(entry.id()));
    let (plate, digit) = match is_finished {
        true => (theme.accent, theme.on_accent),
        false => (theme.panel, theme.text),
    };
    canvas.bar(badge, badge, 32.0, plate);
    let number = Style::new(22.0, digit).bold().centred();
    canvas.text_within(&(index + 1).to_string(), badge, 28.0, number);

    let (left, right, y) = (rect.x + 16.0, rect.right() - 16.0, rect.bottom() - 20.0);
    let name = Style::new(NAME, if focused { theme.highlight } else { theme.text }).bold();
    canvas.text_within(
        &entry.title(),
        vec2(left, frame.bottom() + 18.0),
        right - left,
        name,
    );
    let remark = |text: &str, width| {
        canvas.text_within(text, vec2(left, y), width, Style::new(REMARK, theme.faint))
    };
    let Some(best) = best.or(assisted) else {
        let text = match progress.earlier_best(key).filter(|_| context.show.clock) {
            Some(earlier) => &words.with(Word::BeforeChange, &[&clock_time(earlier.ticks)]),
            None if is_finished => &words[Word::Finished],
            None => &words[Word::NotFinished],
        };
        return remark(text, right - left);
    };
    let (coins, mut room) = (entry.whole().coins, right - left);
    if coins > 0 {
        let colour = if best.coins >= coins {
            theme.highlight
        } else {
            theme.text
        };
        let (count, style) = (
            coin_count(best.coins, coins),
            Style::new(REMARK, colour).right(),
        );
        canvas.text(&count, vec2(right, y), style);
        room -= canvas.measure(&count, style) + 28.0;
        canvas.coin(vec2(left + room + 14.0, y), 9.5);
    }
    if context.show.clock {
        canvas.clock(vec2(left + 9.0, y), 9.0);
        let (at, style) = (vec2(left + 22.0, y), Style::new(REMARK, theme.text));
        canvas.text_within(&clock_time(best.ticks), at, room - 22.0, style);
    } else {
        remark(&words[Word::Finished], room);
    }
}

/// In the top right corner of a card's picture.
fn draw_label(canvas: &MenuCanvas, picture: Rect, text: &str, medal: Option<Medal>) {
    let style = Style::new(17.0, canvas.theme.text).right();
    let icon = medal.map_or(0.0, |_| 22.0);
    // The level's number is in the other corner.
    let room = canvas.measure(text, style).min(picture.w - 74.0 - icon);
    let width = icon + room + 24.0;
    let label = Rect::new(picture.right() - 6.0 - width, picture.y + 6.0, width, 32.0);
    canvas.panel(label, 16.0, canvas.theme.panel);
    let middle = label.center().y;
    canvas.text_within(text, vec2(label.right() - 12.0, middle), room, style);
    if let Some(medal) = medal {
        canvas.medal(vec2(label.x + 19.0, middle), 12.0, medal.colours());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eleven_levels_fit_a_desktop_and_are_shared_evenly_over_pages_on_a_phone() {
        let windows = [
            (1280.0, 720.0),
            (390.0, 844.0),
            (844.0, 390.0),
            (320.0, 568.0),
        ];
        let units = windows.map(|window| MenuCanvas::units_in(window.into(), 0.0));
        let cards = units.map(|window| shared_out(room_for_cards(window, NARROWEST), 11));
        assert_eq!(cards, [11, 6, 4, 3]);
    }
}
