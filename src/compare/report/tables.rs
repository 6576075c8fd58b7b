//! The tables that both of the comparison's pages have.

use super::{BEHIND, TUTORIAL_CAVEAT, figure};
use crate::compare::scene::Better;
use crate::compare::{Costs, Row};
use crate::game::Backend;
use crate::markup::Markup;

impl Markup {
    /// A table with a column for each backend.
    pub(super) fn backend_table(&mut self, corner: &str, rows: impl FnOnce(&mut Self)) {
        let [engine, stepper, tutorial] = Backend::ALL.map(Backend::name);
        self.table(&[corner, engine, stepper, tutorial], rows);
    }

    /// A row of the scorecard, for a [`backend_table`](Self::backend_table).
    pub(super) fn measure_row(&mut self, row: &Row) {
        let measure = row.measure;
        let sign = if measure.better == Better::Higher {
            '≥'
        } else {
            '≤'
        };
        let limit =
            (measure.limit).map_or(String::new(), |it| format!(", limit\u{a0}{sign}\u{a0}{it}"));
        self.element("tr", &[], |html| {
            html.element("td", &[], |html| {
                html.text(format_args!("{} ", measure.name));
                html.words("small", &[], format_args!("({}{limit})", measure.unit));
            });
            for (i, value) in row.figures.into_iter().map(figure).enumerate() {
                match row.is_behind(i) {
                    true => html.words(
                        "td",
                        &[("class", &"behind")],
                        format_args!("{BEHIND}\u{a0}{value}"),
                    ),
                    false => html.words("td", &[], value),
                }
            }
        });
    }

    pub(super) fn tutorial_caveat(&mut self) {
        self.note(TUTORIAL_CAVEAT);
    }

    pub(super) fn costs(&mut self, costs: &Costs) {
        self.words("h2", &[("id", &"costs")], "What each costs");
        self.backend_table("cost", |html| {
            costs.rows().iter().for_each(|row| html.table_row(row));
        });
        costs
            .methods()
            .into_iter()
            .for_each(|method| self.note(method));
    }
}
