//! The report as text, which reads well as it is, and is Markdown too.

use super::partings::COLUMNS;
use super::{BEHIND, MARKS, Report, TUTORIAL_CAVEAT, figure};
use crate::compare::answer::Advice;
use crate::compare::parting::Parting;
use crate::compare::{Row, Run, Scorecard};
use crate::game::Backend;

/// The first `words` columns are left-aligned.
fn table<const N: usize>(head: [&str; N], words: usize, rows: Vec<[String; N]>) -> String {
    let rows = [vec![head.map(str::to_owned)], rows].concat();
    let width = |i: usize| rows.iter().map(|row| row[i].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|i| width(i).unwrap_or(0));
    let line = |cell: &dyn Fn(usize, usize) -> String| {
        String::from_iter((0..N).map(|i| format!("|{}", cell(i, widths[i])))) + "|\n"
    };
    let mut lines = Vec::from_iter(rows.iter().map(|row| {
        line(&|i, width| match i < words {
            true => format!(" {:width$} ", row[i]),
            false => format!(" {:>width$} ", row[i]),
        })
    }));
    let rule = line(&|i, width| "-".repeat(width + 1) + if i < words { "-" } else { ":" });
    lines.insert(1, rule);
    lines.concat()
}

impl Report {
    pub fn text(&self) -> String {
        let mut parts = Vec::new();
        // The answer for a user's levels is not buried under the scenes' figures.
        if let (Some(scorecard), true) = (&self.scorecard, self.answer.own.is_none()) {
            parts.extend([scorecard.text(), self.measured_with() + "\n"]);
        }
        parts.extend(self.answer.own.iter().map(|it| it.1.text()));
        parts.extend(self.run.iter().map(Run::text));
        parts.extend((self.scorecard.iter().flat_map(Scorecard::advice)).map(|it| it.text()));
        // The advice names the tutorial. A table or a run has its own caveat.
        if self.answer.own.is_some() && self.run.is_none() {
            parts.push(format!("{TUTORIAL_CAVEAT}\n"));
        }
        if let Some(costs) = &self.costs {
            let [engine, stepper, tutorial] = Backend::ALL.map(Backend::name);
            parts.push(table(
                ["cost", engine, stepper, tutorial],
                1,
                costs.rows().into(),
            ));
            parts.push(format!("{}\n", costs.method));
        }
        parts.join("\n")
    }
}

impl Advice {
    pub(in crate::compare) fn text(&self) -> String {
        let mut text = format!("{}:\n\n", self.heading);
        for reason in &self.reasons {
            text += &format!("- {}\n", reason.words);
            text.extend(reason.figures.iter().map(|line| format!("  - {line}\n")));
        }
        text
    }
}

impl Run {
    fn text(&self) -> String {
        let [main, others @ ..] = &self.pairs;
        let said = |pair| self.verdicts(pair).join("\n") + "\n";
        let mut parts = vec![self.introduction().join("\n") + "\n", said(main)];
        if !main.partings.is_empty() {
            let rows = main.partings.iter().map(Parting::cells);
            parts.push(table(COLUMNS, 0, rows.collect()));
        }
        parts.push(self.scorecard().table());
        parts.extend(others.iter().map(said));
        parts.push(format!("{}\n{TUTORIAL_CAVEAT}\n", self.terms()));
        parts.join("\n")
    }
}

impl Scorecard {
    fn table(&self) -> String {
        let rows = self.rows.iter().map(|row| {
            let mark = |i| if row.is_behind(i) { BEHIND } else { " " };
            let [a, b, c] = [0, 1, 2].map(|i| format!("{} {}", figure(row.figures[i]), mark(i)));
            let [name, unit] = [row.measure.name, row.measure.unit].map(str::to_owned);
            [row.scene.replace('|', "\\|"), name, unit, a, b, c]
        });
        let [engine, stepper, tutorial] = Backend::ALL.map(Backend::name);
        let head = ["scene", "measure", "unit", engine, stepper, tutorial];
        table(head, 3, rows.collect())
    }

    /// A line for each backend, with the rows where it is behind the best.
    pub(super) fn verdicts(&self) -> [String; 3] {
        [0, 1, 2].map(|i| {
            let name = |row: &Row| format!("{} ({})", row.measure.name, row.scene);
            let rows = || self.rows.iter();
            let behind = Vec::from_iter(rows().filter(|row| row.is_behind(i)).map(name));
            let (backend, count, all) = (Backend::ALL[i], behind.len(), self.rows.len());
            let mut line = format!("The {backend} is behind in {count} of {all} rows");
            if (1..=5).contains(&count) {
                line += &format!(": {}", behind.join(", "));
            }
            match rows().filter(|row| row.figures[i].is_none()).count() {
                0 => line + ".",
                unplayed => format!("{line}. It has no figure in {unplayed}."),
            }
        })
    }

    /// The table, its key and the verdicts.
    pub(in crate::compare) fn text(&self) -> String {
        let (table, verdicts) = (self.table(), self.verdicts().join("\n"));
        format!("{table}\n{MARKS}\n\n{verdicts}\n\n{TUTORIAL_CAVEAT}\n")
    }
}
