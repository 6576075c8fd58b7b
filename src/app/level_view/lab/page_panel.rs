//! The live panel in a browser, made of the page's own controls by `assets/web/panel.js`. With
//! egui and its fonts, the player would be a fifth larger to download.

use std::path::PathBuf;

use macroquad::prelude::Rect;

use super::sheet::{Button, Edit, Sheet};
use super::tuner::Cover;
use crate::app::controls::THUMB_ROOM;
use crate::app::level_view::card::window;
use crate::app::level_view::messages::Messages;
use crate::app::page;

/// In logical pixels.
const WIDTH: f32 = 340.0;
/// In a window that is narrower than this and upright, the panel lies across the top, and takes
/// this share of the height.
const NARROW: f32 = 600.0;
const SHARE: f32 = 0.4;

pub(super) struct Panel {
    pub open: bool,
    /// Whether it is to take the keyboard when it is next shown.
    pub takes_keys: bool,
}

impl Panel {
    /// A page has no file to save a tuning in, and downloads it instead.
    pub fn new(_: Option<PathBuf>) -> Self {
        Self {
            open: false,
            takes_keys: false,
        }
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
        mut sheet: Sheet,
        _: &mut Messages,
    ) -> Vec<Edit> {
        let help = "Saves it as a tuning.toml, for --tuning or a game of your own.";
        sheet.buttons.insert(1, Button::new("Download", help, None));
        // The panel lies over the whole canvas, so it makes way for a menu.
        if cover != Cover::Menu {
            let place = [place.x, place.y, place.w, place.h].map(f64::from);
            let state = (&sheet, place, std::mem::take(&mut self.takes_keys));
            page::show_panel(&serde_json::to_string(&state).unwrap_or_default());
        }
        // One request a frame, so that a download has the edit that came before it.
        let request = page::take_panel_request();
        if request == "press\tdownload\t" {
            page::download("tuning.toml", &sheet.tuning.to_toml());
        }
        edit_of(&request, &sheet).into_iter().collect()
    }
}

/// Reads a request: a verb, a control's name and a value, with tabs between them.
fn edit_of(request: &str, sheet: &Sheet) -> Option<Edit> {
    let (verb, rest) = request.split_once('\t')?;
    let (name, value) = rest.split_once('\t')?;
    Some(match verb {
        "set" => Edit::Set(name.to_owned(), value.to_owned()),
        "slide" => Edit::Slide(name.to_owned(), value.parse().ok()?),
        "step" => Edit::Step(name.to_owned(), value.parse().ok()?),
        "choose" => Edit::Choose(value.to_owned()),
        _ => {
            let mut buttons = sheet.rows().map(|row| &row.back).chain(&sheet.buttons);
            buttons.find(|it| it.name == name)?.edit.clone()?
        }
    })
}
