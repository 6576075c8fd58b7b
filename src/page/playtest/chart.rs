//! Difficulty along the game: a bar for each stretch of each level's route.

use std::ops::Range;

use crate::check::{Playtest, Stretch};
use crate::game::TICK;
use crate::geometry::{Point, Rect};
use crate::markup::{Markup, path_data, short};

/// The part of the picture within the axes, in the units of its `viewBox`.
const FRAME: Rect = Rect {
    min: Point::new(40.0, 10.0),
    max: Point::new(354.0, 110.0),
};

/// A bar is at least this wide and high, so that a short or an easy stretch shows.
const LEAST: f64 = 1.5;

const MODEL: &str = "A route is cut at its safe places. Each stretch is played again with every press and release up to two ticks early or late, \
    by the easiest way that was found. This is a model, calibrated on nobody: it knows nothing of what a person sees, expects or has learnt.";

#[derive(Default)]
pub(super) struct Chart {
    /// Each stretch's ticks from the game's start, its share and its grade.
    bars: Vec<(Range<usize>, f64, &'static str)>,
    levels: Vec<Range<usize>>,
}

impl Chart {
    pub fn add(&mut self, playtest: &Playtest) {
        let start = self.levels.last().map_or(0, |it| it.end);
        let bar = |it: &Stretch| {
            (
                start + it.ticks.start..start + it.ticks.end,
                it.share,
                it.grade(),
            )
        };
        self.bars.extend(playtest.answers.stretches.iter().map(bar));
        self.levels
            .push(start..start + playtest.ticks().unwrap_or(0));
    }

    pub fn write(&self, html: &mut Markup) {
        let Some(end) = self
            .levels
            .last()
            .filter(|_| !self.bars.is_empty())
            .map(|it| it.end)
        else {
            return;
        };
        let x = |tick: usize| FRAME.min.x + FRAME.size().x * tick as f64 / end as f64;
        let y = |lost: f64| FRAME.max.y - FRAME.size().y * lost;
        let rule = |svg: &mut Markup, [a, b]: [[f64; 2]; 2]| {
            svg.leaf(
                "path",
                &[
                    ("class", &"grid"),
                    ("d", &path_data([([a.into(), b.into()], false)])),
                ],
            )
        };
        html.words("h2", &[], "Difficulty along the game");
        html.element("figure", &[("class", &"narrow")], |html| {
            html.element(
                "svg",
                &[
                    ("viewBox", &"0 0 360 130"),
                    ("role", &"img"),
                    (
                        "aria-label",
                        &"The share of tries that fail in each stretch",
                    ),
                ],
                |svg| {
                    for lost in [0.0, 0.5, 1.0] {
                        rule(svg, [[FRAME.min.x, y(lost)], [FRAME.max.x, y(lost)]]);
                        svg.words(
                            "text",
                            &[
                                ("class", &"y"),
                                ("x", &(FRAME.min.x - 4.0)),
                                ("y", &(y(lost) + 4.0)),
                            ],
                            format_args!("{}%", 100.0 * lost),
                        );
                    }
                    for (number, ticks) in (1..).zip(&self.levels).filter(|it| !it.1.is_empty()) {
                        rule(
                            svg,
                            [[x(ticks.end), FRAME.min.y], [x(ticks.end), FRAME.max.y]],
                        );
                        svg.words(
                            "text",
                            &[
                                ("x", &short(x(ticks.start).midpoint(x(ticks.end)))),
                                ("y", &125),
                            ],
                            number,
                        );
                    }
                    for (ticks, share, grade) in &self.bars {
                        let (width, height) = (
                            (x(ticks.end) - x(ticks.start)).max(LEAST),
                            (FRAME.max.y - y(1.0 - share)).max(LEAST),
                        );
                        let bar = Rect::new(x(ticks.start), FRAME.max.y - height, width, height);
                        svg.leaf(
                            "path",
                            &[
                                ("class", &format!("bar {grade}")),
                                ("d", &path_data([(bar.corners(), true)])),
                            ],
                        );
                    }
                },
            );
            html.element("figcaption", &[], |html| {
                html.words(
                    "b",
                    &[],
                    format_args!(
                        "Tries that fail, level by level, over {:.0} s of play",
                        end as f64 * TICK
                    ),
                );
                key(html);
            });
        });
        html.note(MODEL);
    }
}

/// The colour of each grade.
pub(super) fn key(html: &mut Markup) {
    for (number, (grade, most)) in Stretch::GRADES.into_iter().enumerate() {
        let range = if number == 0 {
            String::new()
        } else {
            format!(": up to {:.0}% survive", 100.0 * most)
        };
        html.key_entry(format_args!("way {grade}"), format_args!("{grade}{range}"));
    }
}
