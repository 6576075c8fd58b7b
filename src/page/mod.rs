//! What every report shares: one HTML file that needs no network, and pictures that can be played.

pub(crate) mod clip;
pub(crate) mod framing;
pub(crate) mod picture;
mod playtest;
pub(crate) mod plot;
mod runs;
mod track;

use std::fmt::Display;

pub(crate) use playtest::{PLAYTEST_MARK, PlaytestPage};
pub(crate) use runs::{Playing, Runs};

use crate::game::Backend;
use crate::markup::Markup;

/// A whole page around what `body` writes.
pub(crate) fn page(title: &str, body: impl FnOnce(&mut Markup)) -> String {
    let mut html = Markup::default();
    html.verbatim(concat!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n",
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    ));
    html.element("style", &[], |css| {
        // `cli/outputs` recognises this page, as one that it may replace, by the CSS rule for the
        // stepper.
        for backend in Backend::ALL {
            let colour = format!("#{:06x}", backend.colour());
            css.text(format_args!(
                "\n.{backend} {{ stroke: {colour}; --pen: {colour}; }}"
            ));
        }
        css.verbatim(concat!("\n", include_str!("page.css")));
    });
    html.words("title", &[], title);
    html.element("main", &[], |html| {
        html.words("h1", &[], title);
        body(html);
    });
    html.element("script", &[("type", &"module")], |script| {
        script.verbatim(include_str!("page.js"));
    });
    html.finish()
}

impl Markup {
    pub(crate) fn paragraph(&mut self, words: impl Display) {
        self.element("p", &[], |html| html.text(words));
    }

    /// A paragraph in small print.
    pub(crate) fn note(&mut self, words: impl Display) {
        self.element("p", &[("class", &"note")], |html| html.text(words));
    }

    /// A link to another part of the page.
    pub(crate) fn link(&mut self, id: &str, words: impl Display) {
        self.words("a", &[("href", &format_args!("#{id}"))], words);
    }

    /// A part of the page that shows only its summary until it is asked for.
    pub(crate) fn folded(&mut self, id: &str, summary: impl Display, fill: impl FnOnce(&mut Self)) {
        self.element("details", &[("id", &id)], |html| {
            html.words("summary", &[], summary);
            fill(html);
        });
    }

    /// A table whose first column names its rows, and whose others are figures.
    pub(crate) fn table(&mut self, head: &[&str], rows: impl FnOnce(&mut Self)) {
        self.element("table", &[], |html| {
            html.element("thead", &[], |html| {
                html.element("tr", &[], |html| {
                    head.iter().for_each(|name| html.words("th", &[], name));
                });
            });
            html.element("tbody", &[], rows);
        });
    }

    pub(crate) fn table_row(&mut self, cells: &[String]) {
        self.element("tr", &[], |html| {
            cells.iter().for_each(|cell| html.words("td", &[], cell));
        });
    }

    /// One entry of a picture's or a plot's key: a sample in this class's style, and its meaning.
    pub(crate) fn key_entry(&mut self, class: impl Display, meaning: impl Display) {
        self.words("i", &[("class", &class)], meaning);
    }
}
