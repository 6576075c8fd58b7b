//! A screen of rows on a panel, as wide as its words need.

use macroquad::prelude::{Rect, Vec2, vec2};

use super::flow::{Flow, GAP};
use super::{BUTTON, Menu, MenuCanvas, Row};

// In units.
/// From the window's edge to the panel, and from the panel's edge to the rows.
const MARGIN: f32 = 8.0;
const PADDING: f32 = 18.0;
/// From the panel's top to what is under the heading.
const HEADING: f32 = 76.0;
/// `NARROWEST` is the width wanted by rows that share a line. Any row grows up to `WIDEST` to fit
/// long words.
const NARROWEST: f32 = 190.0;
const WIDEST: f32 = 900.0;
/// The rows of other pages lie this far above and below, so that up and down lead to them.
const PAGE: f32 = 1e5;

pub(crate) struct Sheet<'a> {
    pub heading: &'a str,
    /// The least width of a row, and the height to leave free above the rows if there is room.
    pub width: f32,
    pub free: f32,
}

impl Menu {
    /// Gives what was chosen, and the space that is left free.
    pub fn sheet<T>(
        &mut self,
        canvas: &MenuCanvas,
        sheet: Sheet,
        rows: Vec<Row<T>>,
    ) -> (Option<T>, Rect) {
        let frame = vec2(2.0 * PADDING, HEADING + PADDING);
        let room = canvas.size - 2.0 * MARGIN - frame;
        let width = (sheet.width).max(canvas.measure(sheet.heading, canvas.heading()));
        let flow = flow_of(canvas, &rows, width, room, sheet.free);
        let free = sheet.free.min(room.y - flow.size.y).max(0.0);
        let size = flow.size + frame + vec2(0.0, free);
        let panel = canvas.centred(size.x, size.y);
        let theme = &canvas.theme;
        let edge = if theme.is_round {
            theme.deep
        } else {
            theme.faint
        };
        canvas.raised(panel, 32.0, theme.panel, edge);

        let pages = (rows.iter().zip(&flow.places)).flat_map(|(row, it)| vec![it.0; row.items()]);
        let pages = Vec::from_iter(pages);
        let mut page = pages.get(self.focus).copied().unwrap_or(0);
        let mut head = Rect::new(panel.x + PADDING, panel.y + 12.0, flow.size.x, BUTTON);
        let mut heading = sheet.heading.to_owned();
        if flow.pages > 1 {
            let turns = [
                ("←", head.x, flow.pages - 1),
                ("→", head.right() - BUTTON, 1),
            ];
            for (arrow, x, by) in turns {
                if self.pointer_button(canvas, Rect::new(x, head.y, BUTTON, BUTTON), arrow) {
                    page = (page + by) % flow.pages;
                    self.refocus(pages.partition_point(|it| *it < page));
                }
            }
            heading += &format!(" {}/{}", page + 1, flow.pages);
            (head.x, head.w) = (head.x + BUTTON + GAP, head.w - 2.0 * (BUTTON + GAP));
        }
        canvas.text_in(&heading, head, canvas.heading());

        let top = Rect::new(panel.x + PADDING, panel.y + HEADING, flow.size.x, free);
        let corner = vec2(top.x, top.bottom());
        (self.show_rows(canvas, rows, &flow, corner, page), top)
    }

    /// Rows with no panel, in the middle of an area's top edge, or as much higher as they need.
    /// Gives what was chosen, and where the rows begin.
    pub fn rows<T>(
        &mut self,
        canvas: &MenuCanvas,
        area: Rect,
        rows: Vec<Row<T>>,
    ) -> (Option<T>, f32) {
        let flow = flow_of(canvas, &rows, 250.0, area.size(), GAP);
        let top = area.y.min(area.bottom() - flow.size.y);
        let corner = vec2(area.center().x - flow.size.x / 2.0, top);
        (self.show_rows(canvas, rows, &flow, corner, 0), top)
    }

    fn show_rows<T>(
        &mut self,
        canvas: &MenuCanvas,
        rows: Vec<Row<T>>,
        flow: &Flow,
        corner: Vec2,
        shown: usize,
    ) -> Option<T> {
        let mut chosen = None;
        for (row, &(page, rect)) in rows.into_iter().zip(&flow.places) {
            let aside = vec2(0.0, (page as f32 - shown as f32) * PAGE);
            chosen = row
                .show(self, canvas, rect.offset(corner + aside))
                .or(chosen);
        }
        chosen
    }
}

/// Space that is to be left `free` gives way before the rows take a second page.
fn flow_of<T>(canvas: &MenuCanvas, rows: &[Row<T>], width: f32, room: Vec2, free: f32) -> Flow {
    let widest = |least: f32, may_share: bool| {
        let those = rows.iter().filter(|row| row.kind().is_some() == may_share);
        (those.map(|row| row.width(canvas)).fold(least, f32::max)).min(WIDEST)
    };
    let widths = [widest(NARROWEST, true), widest(width, false)];
    let kinds = Vec::from_iter(rows.iter().map(Row::kind));
    Flow::new(&kinds, widths, room - vec2(0.0, free), free == 0.0)
}
