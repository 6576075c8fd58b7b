//! All that `surefoot compare` found, as text, as JSON and as a page.

mod json;
mod page;
mod partings;
mod run_page;
mod scenes_page;
#[cfg(test)]
mod tests;
mod text;
mod tuning;

use super::{Answer, Costs, Run, Scorecard};
use crate::markup::short;
use crate::tuning::Tuning;

/// Shown wherever the tutorial's figures are. A test in `compare/outsiders.rs` checks its claims
/// against both versions of Box2D.
const TUTORIAL_CAVEAT: &str = "The tutorial runs on plain rapier. \
    The same body bounces and sinks as much on Box2D v3, and hardly at all on Box2D 2.4. \
    It leaves the ground over crests on all three.";

/// What the marks in the scorecard mean.
const MARKS: &str = "▲ is behind the best in its row. \
    - has no figure: it cannot play the scene, or would be compared with itself. \
    Where a row measures nearness to the stepper, the tutorial meets a stepper that has no assists either.";

/// Follows a figure that is noticeably worse than the best in its row.
const BEHIND: &str = "▲";

#[derive(Default)]
pub(crate) struct Report {
    pub answer: Answer,
    /// The user's input, or the route that was found through their map.
    pub run: Option<Run>,
    /// Of the scenes, under `tuning`.
    pub scorecard: Option<Scorecard>,
    pub tuning: Tuning,
    pub costs: Option<Costs>,
}

/// To two decimals, without trailing zeros.
pub(super) fn figure(figure: Option<f64>) -> String {
    figure.map_or("-".to_owned(), |figure| short(figure).to_string())
}

/// To two figures at least, which is as steady as a timing is.
fn time(seconds: f64) -> String {
    let (number, unit) = match seconds {
        ..1e-3 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = usize::from(number < 10.0) + usize::from(number < 1.0);
    format!("{number:.decimals$} {unit}")
}

impl Costs {
    /// Each cost, and then its figure on each backend.
    fn rows(&self) -> [[String; 4]; 2] {
        [("Time a tick", self.tick), ("Load time", self.load)].map(|(name, times)| {
            let [a, b, c] = times.map(|it| it.map_or("-".to_owned(), time));
            [name.to_owned(), a, b, c]
        })
    }
}
