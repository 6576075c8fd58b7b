//! The live panel in a browser, made of the page's own controls by `assets/web/panel.js`. With
//! egui and its fonts, the player would be a fifth larger to download.

use std::path::PathBuf;

use macroquad::prelude::Rect;
use serde_json::json;

use super::plots::LabPlot;
use super::tuner::{Cover, Edit, OPEN_GROUPS, RowValue, Sheet, TuningRow};
use crate::app::controls::THUMB_ROOM;
use crate::app::level_view::backend_colour::colour_of;
use crate::app::level_view::card::window;
use crate::app::level_view::messages::Messages;
use crate::app::level_view::session::TRAIL;
use crate::app::page;
use crate::game::Backend;

/// In logical pixels.
const WIDTH: f32 = 340.0;
/// In a window that is narrower than this and upright, the panel lies across the top, and takes
/// this share of the height.
const NARROW: f32 = 600.0;
const SHARE: f32 = 0.4;

pub(super) struct Panel {
    pub open: bool,
}

impl Panel {
    /// A page has no file to save a tuning in, and downloads it instead.
    pub fn new(_: Option<PathBuf>) -> Self {
        Self { open: false }
    }

    pub fn toggle(&mut self) {
        self.open = !self.open;
    }

    /// What is typed into the page's fields does not reach the game.
    pub fn is_typing(&self) -> bool {
        false
    }

    /// A page stores a tuning fast enough to keep up with a slider.
    pub fn is_dragged(&self) -> bool {
        false
    }

    /// Where it goes, which is clear of the thumbs. `top` is under the HUD.
    pub fn place(&self, top: f32, by_touch: bool) -> Rect {
        let size = window().size();
        if size.x < NARROW && size.x < size.y {
            return Rect::new(0.0, top, size.x, size.y * SHARE);
        }
        let width = WIDTH.min(size.x * 0.6);
        let thumbs = if by_touch { THUMB_ROOM } else { 0.0 };
        Rect::new(size.x - width, 0.0, width, size.y - thumbs)
    }

    pub fn show(
        &mut self,
        place: Rect,
        cover: Cover,
        sheet: &Sheet,
        _: &mut Messages,
    ) -> Vec<Edit> {
        // The panel lies over the whole canvas, so it makes way for a menu.
        if cover != Cover::Menu {
            let state = json!({
                "place": [place.x, place.y, place.w, place.h],
                "choices": sheet.choices,
                "chosen": sheet.chosen,
                "open": OPEN_GROUPS,
                "rows": sheet.rows.iter().map(row).collect::<Vec<_>>(),
                "plots": sheet.plots.each_ref().map(plot),
            });
            page::show_panel(&state.to_string());
        }
        // One request a frame, so that a download has the edit that came before it.
        let request = page::take_panel_request();
        match request.split_once('=') {
            Some(("choose", name)) => return vec![Edit::Choose(name.to_owned())],
            Some((key, text)) => return vec![Edit::Set(key.to_owned(), text.to_owned())],
            None => {}
        }
        match request.as_str() {
            "reset" => return vec![Edit::Reset],
            "download" => page::download("tuning.toml", &sheet.tuning.to_toml()),
            "close" => self.open = false,
            _ => {}
        }
        Vec::new()
    }
}

fn row(row: &TuningRow) -> serde_json::Value {
    let mut fields = match row.value {
        RowValue::Number {
            value,
            min,
            max,
            is_whole,
        } => json!({ "value": value, "min": min, "max": max, "whole": is_whole }),
        RowValue::Switch(on) => json!({ "value": on }),
    };
    (fields["key"], fields["help"]) = (row.key.into(), row.help.into());
    (fields["group"], fields["own"]) = (row.group.into(), row.own.as_deref().into());
    fields
}

fn plot(plot: &LabPlot) -> serde_json::Value {
    let colour = |backend: Backend| <[u8; 4]>::from(colour_of(backend))[..3].to_vec();
    let legend = (plot.legend()).map(|it| json!({ "name": it.name(), "colour": colour(it) }));
    let lines = (plot.lines.iter()).map(
        |it| json!({ "colour": colour(it.backend), "ghost": it.is_ghost, "points": it.points }),
    );
    json!({
        "title": plot.title,
        "ticks": TRAIL,
        "least": plot.least_top,
        "legend": legend.collect::<Vec<_>>(),
        "lines": lines.collect::<Vec<_>>(),
    })
}
