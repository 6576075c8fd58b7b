//! The scorecard, the answer and a user's own run, as text, as JSON and as pages.

mod answer;
mod partings;
mod plot;
mod run_page;
mod scenes_page;
mod tables;
#[cfg(test)]
mod tests;
mod tuning;

use std::fmt::Write;

use serde_json::{Value, json};

use super::scorecard::Worth;
use super::{Row, Scorecard};
use crate::game::Backend;
use crate::markup::short;
pub(crate) use run_page::run_page;
pub(crate) use scenes_page::scenes_page;
pub(crate) use tuning::tuning_in_words;

/// Goes wherever the tutorial's figures do. Box2D's are from the scenes `seams`, `landing` and
/// `crest`, built as `docs/comparing.md` says.
const TUTORIAL_CAVEAT: &str = "The tutorial runs on plain rapier, and its bounce and its sinking are rapier's, not the approach's. \
    On Box2D 2.4.1, with the default tuning, the same body bounces 0.05 px on seams and sinks 0.36 px on landing. \
    It still leaves the ground over crests, for 132 ticks.";

/// What the marks in the scorecard mean.
const MARKS: &str = "▲ is behind the best in its row. \
    - has no figure: it cannot play the scene, or would be compared with itself. \
    Where a row measures nearness to the stepper, the tutorial meets a stepper that has no assists either.";

/// Follows a figure that is noticeably worse than the best in its row.
const BEHIND: &str = "▲";

/// To two decimals, without trailing zeros.
pub(super) fn figure(figure: Option<f64>) -> String {
    figure.map_or("-".to_owned(), |figure| short(figure).to_string())
}

/// A table that reads well as it is, and is Markdown too. The first `words` columns are left-aligned.
fn table<const N: usize>(head: [&str; N], words: usize, rows: Vec<[String; N]>) -> String {
    let rows: Vec<[String; N]> = std::iter::once(head.map(str::to_owned))
        .chain(rows)
        .collect();
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: [usize; N] = std::array::from_fn(width);
    let mut text = String::new();
    for (line, row) in rows.iter().enumerate() {
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            let _ = match column < words {
                true => write!(text, "| {cell:width$} "),
                false => write!(text, "| {cell:>width$} "),
            };
        }
        text += "|\n";
        if line == 0 {
            for (column, &width) in widths.iter().enumerate() {
                let _ = write!(
                    text,
                    "|{}{}",
                    "-".repeat(width + 1),
                    if column < words { '-' } else { ':' }
                );
            }
            text += "|\n";
        }
    }
    text
}

impl Scorecard {
    pub fn table(&self) -> String {
        let rows = self.rows.iter().map(|row| {
            let [engine, stepper, tutorial] = [0, 1, 2].map(|i| {
                format!(
                    "{} {}",
                    figure(row.figures[i]),
                    if row.is_behind(i) { BEHIND } else { " " }
                )
            });
            let [name, unit] = [row.measure.name, row.measure.unit].map(str::to_owned);
            [
                row.scene.replace('|', "\\|"),
                name,
                unit,
                engine,
                stepper,
                tutorial,
            ]
        });
        let [engine, stepper, tutorial] = Backend::ALL.map(Backend::name);
        table(
            ["scene", "measure", "unit", engine, stepper, tutorial],
            3,
            rows.collect(),
        )
    }

    /// A line for each backend, with the rows where it is behind the best.
    pub fn verdicts(&self) -> [String; 3] {
        [0, 1, 2].map(|i| {
            let name = |row: &Row| format!("{} ({})", row.measure.name, row.scene);
            let behind: Vec<String> = self
                .rows
                .iter()
                .filter(|row| row.is_behind(i))
                .map(name)
                .collect();
            let unplayed = self
                .rows
                .iter()
                .filter(|row| row.figures[i].is_none())
                .count();
            let mut line = format!(
                "The {} is behind in {} of {} rows",
                Backend::ALL[i],
                behind.len(),
                self.rows.len()
            );
            if (1..=5).contains(&behind.len()) {
                let _ = write!(line, ": {}", behind.join(", "));
            }
            if unplayed > 0 {
                let _ = write!(line, ". It has no figure in {unplayed}");
            }
            line + "."
        })
    }

    /// The table, its key and the verdicts.
    pub fn text(&self) -> String {
        format!(
            "{}\n{MARKS}\n\n{}\n\n{TUTORIAL_CAVEAT}\n",
            self.table(),
            self.verdicts().join("\n")
        )
    }

    pub fn json(&self) -> Value {
        let rows = self.rows.iter().map(|row| {
            let [engine, stepper, tutorial] = row.figures;
            json!({
                "scene": row.scene, "measure": row.measure.name, "unit": row.measure.unit,
                "engine": engine, "stepper": stepper, "tutorial": tutorial,
            })
        });
        json!({ "rows": rows.collect::<Vec<_>>(), "notes": [TUTORIAL_CAVEAT] })
    }
}

impl Worth {
    /// Each figure that suffers, as "scene, measure: with → without".
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.breaks.iter().map(|breakage| {
            let Row { scene, measure, .. } = &breakage.row;
            let (with, without) = (figure(breakage.with), figure(breakage.without));
            format!(
                "{scene}, {}: {with} → {without} {}",
                measure.name, measure.unit
            )
        })
    }
}
