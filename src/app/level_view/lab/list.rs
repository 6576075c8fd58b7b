//! The list of the lab's tools. It names their keys, and each of its rows is a button.

use macroquad::prelude::{Rect, vec2};

use super::bar::{FINGER, Hands, ToolButtons, draw_key};
use super::tools::{TOOLS, Tool};
use crate::app::level_view::card::{Card, text_size, window};
use crate::app::paint::{self, CREAM, GOLD, INK, LILAC, PLUM};
use crate::app::text::{Font, Style};

/// Draws it in the middle of the window, with `notes` at its foot. A tool that `is_on` is gold.
pub(super) fn draw(
    font: &Font,
    hands: &Hands,
    is_on: impl Fn(Tool) -> bool,
    notes: &str,
) -> ToolButtons {
    let rows: Vec<_> = TOOLS.iter().filter(|it| !it.2.is_empty()).collect();
    let (text, room) = (hands.text_size(), window().size() - 12.0);
    let (heading, margin) = (text * 2.6, text * 0.6);
    let pitch = if hands.by_touch { FINGER } else { text * 1.8 };
    let indent = text * if hands.by_touch { 0.7 } else { 3.6 };
    let widest = (rows.iter().map(|row| font.width(row.2, text))).fold(0.0, f32::max);

    // One column if the window is high enough, or else two. What still does not fit is shrunk.
    let lay_out = |columns: usize| {
        let width = (columns as f32 * (indent + widest + text) + 2.0 * margin).min(room.x);
        let notes = Card::new(font, notes, text_size() * 0.9, f32::INFINITY, width);
        let lines = rows.len().div_ceil(columns);
        (columns, lines, width, notes)
    };
    let (columns, lines, width, notes) = Some(lay_out(1))
        .filter(|(_, lines, _, notes)| heading + *lines as f32 * pitch + notes.size.y <= room.y)
        .unwrap_or_else(|| lay_out(2));
    let pitch = pitch.min((room.y - heading - notes.size.y) / lines as f32);
    let size = vec2(width, heading + lines as f32 * pitch + notes.size.y);
    let cell = vec2((width - 2.0 * margin) / columns as f32, pitch);
    let letters = text * ((cell.x - indent - margin) / widest).clamp(0.3, 1.0);

    let corner = window().center() - size / 2.0;
    let plate = Rect::new(corner.x, corner.y, size.x, size.y);
    paint::panel(plate, text, INK.with_alpha(0.95));
    let title = Style::new(text * 1.3, CREAM).bold().centred();
    font.draw("Lab tools", corner + vec2(width, heading) / 2.0, title);
    let foot = vec2(plate.x + margin, plate.bottom() - notes.size.y);
    notes.draw_text(font, foot, LILAC);

    let draw_row = |(index, &&(tool, _, meaning)): (usize, &&(Tool, _, &str))| {
        let place = vec2((index / lines) as f32, (index % lines) as f32);
        let at = corner + vec2(margin, heading) + place * cell;
        let row = Rect::new(at.x, at.y, cell.x, cell.y);
        if hands.by_touch || row.contains(hands.pointer) {
            let face = Rect::new(row.x + 2.0, row.y + 2.0, row.w - 4.0, row.h - 4.0);
            paint::panel(face, text * 0.5, PLUM);
        }
        let middle = row.center().y;
        if let Some(key) = hands.key(tool) {
            draw_key(font, &key, vec2(row.x + indent / 2.0, middle), text);
        }
        let colour = if is_on(tool) { GOLD } else { CREAM };
        let style = Style::new(letters, colour);
        font.draw(meaning, vec2(row.x + indent, middle), style);
        (row, tool)
    };
    rows.iter().enumerate().map(draw_row).collect()
}
