//! The report as a page: the answer first, and then what it rests on.

use super::scenes_page::{self, INTRODUCTIONS};
use super::{BEHIND, Report, figure};
use crate::compare::Row;
use crate::compare::answer::Advice;
use crate::compare::scene::Better;
use crate::game::Backend;
use crate::markup::Markup;

impl Report {
    pub fn page(&self) -> String {
        let map = (self.run.as_ref()).map(|it| it.runs.level().entry().display().to_string());
        let title = map.unwrap_or("engine, stepper or tutorial?".to_owned());
        crate::page::page(&format!("Surefoot: {title}"), |html| {
            html.advice(self.answer.own.iter().map(|it| &it.1));
            self.run.iter().for_each(|run| run.write(html));
            if self.answer.own.is_some() {
                html.words("h2", &[], "The three backends");
            }
            html.paragraph("Three ways to move a platformer's player, given the same input.");
            html.element("div", &[("class", &"cards")], |html| {
                for (backend, words) in Backend::ALL.into_iter().zip(INTRODUCTIONS) {
                    html.element("section", &[("class", &backend)], |html| {
                        html.words("h3", &[], format_args!("The {backend}"));
                        html.paragraph(words);
                    });
                }
            });
            match &self.scorecard {
                Some(scorecard) => scenes_page::write(html, self, scorecard),
                None => self.write_costs(html),
            }
        })
    }

    pub(super) fn write_costs(&self, html: &mut Markup) {
        if let Some(costs) = &self.costs {
            html.words("h2", &[("id", &"costs")], "What each costs");
            html.backend_table("cost", |html| {
                costs.rows().iter().for_each(|row| html.table_row(row))
            });
            html.note(&costs.method);
        }
    }
}

impl Markup {
    pub(super) fn advice<'a>(&mut self, all: impl Iterator<Item = &'a Advice>) {
        self.open("div", &[("class", &"cards answer")]);
        for advice in all {
            self.element("section", &[("class", &advice.key)], |html| {
                html.words("h3", &[], &advice.heading);
                html.open("ul", &[]);
                for reason in &advice.reasons {
                    html.element("li", &[], |html| {
                        html.text(&reason.words);
                        html.small_list(&reason.figures);
                    });
                }
                html.close("ul");
            });
        }
        self.close("div");
    }

    pub(super) fn small_list(&mut self, lines: &[String]) {
        if !lines.is_empty() {
            self.element("ul", &[("class", &"note")], |html| {
                lines.iter().for_each(|line| html.words("li", &[], line));
            });
        }
    }

    /// A table with a column for each backend.
    pub(super) fn backend_table(&mut self, corner: &str, rows: impl FnOnce(&mut Self)) {
        let [engine, stepper, tutorial] = Backend::ALL.map(Backend::name);
        self.table(&[corner, engine, stepper, tutorial], rows);
    }

    pub(super) fn measure_table<'a>(&mut self, rows: impl Iterator<Item = &'a Row>) {
        self.backend_table("measure", |html| rows.for_each(|row| html.measure_row(row)));
    }

    /// A row of the scorecard, for a [`backend_table`](Self::backend_table).
    pub(super) fn measure_row(&mut self, row: &Row) {
        let measure = row.measure;
        let sign = ['≤', '≥'][usize::from(measure.better == Better::Higher)];
        let limit =
            (measure.limit).map_or(String::new(), |it| format!(", limit\u{a0}{sign}\u{a0}{it}"));
        self.element("tr", &[], |html| {
            html.element("td", &[], |html| {
                html.text(format_args!("{} ", measure.name));
                html.words("small", &[], format_args!("({}{limit})", measure.unit));
            });
            for (i, value) in row.figures.into_iter().map(figure).enumerate() {
                let marked = format!("{BEHIND}\u{a0}{value}");
                match row.is_behind(i) {
                    true => html.words("td", &[("class", &"behind")], marked),
                    false => html.words("td", &[], value),
                }
            }
        });
    }
}
