//! A quantity plotted against time, with its axes and its key.

use std::ops::RangeInclusive;

use super::Runs;
use super::framing::round_number;
use super::track::Keyframes;
use crate::game::{Backend, Player};
use crate::geometry::{Point, Rect};
use crate::markup::{Markup, numbers, path_data, short};

/// The whole plot, and the part of it within the axes, in the units of its `viewBox`.
const SIZE: [f64; 2] = [360.0, 150.0];
const FRAME: Rect = Rect {
    min: Point::new(46.0, 10.0),
    max: Point::new(340.0, 126.0),
};

/// The first ticks of a run, while the player gets up to speed, are ignored when deciding whether a
/// plot is flat.
const GETTING_STARTED: usize = 3;

/// Distances get a logarithmic axis once they reach this many times the tolerance.
const WIDE_RANGE: f64 = 20.0;

pub(crate) struct Plot {
    title: String,
    first_tick: usize,
    /// A value for each tick.
    lines: Vec<(Backend, Vec<f64>)>,
    /// A line that varies by no more than this is flat.
    noticeable: f64,
    /// For a plot of distances, the one at which backends count as parted.
    tolerance: Option<f64>,
}

/// From two to six round numbers between these two, at least `finest` apart.
fn graduations([least, most]: [f64; 2], finest: f64) -> Vec<f64> {
    let step = round_number((most - least) / 2.2).max(finest);
    let steps = (least / step).ceil() as i64..=(most / step).floor() as i64;
    steps.map(|i| i as f64 * step).collect()
}

fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[least, most], it| {
        [least.min(it), most.max(it)]
    })
}

impl Plot {
    /// The height, the horizontal speed and the distance apart, from the start of a run.
    pub fn write_all(
        html: &mut Markup,
        runs: &Runs,
        backends: &[Backend],
        ticks: RangeInclusive<usize>,
    ) {
        let of_players = |title: &str, noticeable: f64, of: &dyn Fn(&Player) -> f64| {
            let line = |&it: &Backend| (it, runs.players[it as usize].iter().map(of).collect());
            Self {
                title: title.to_owned(),
                first_tick: 0,
                lines: backends.iter().map(line).collect(),
                noticeable: noticeable * runs.level().scale(),
                tolerance: None,
            }
        };
        let start = runs.players[0][0].position.y;
        // A flicker of under a fifth of a run's speed does not count as a change.
        let flicker = runs.start().tuning().run_speed / 5.0;
        html.element("div", &[("class", &"plots")], |html| {
            of_players("Height (px)", 1.0, &|it| start - it.position.y).write(html);
            of_players("Horizontal speed (px/s)", flicker, &|it| it.velocity.x).write(html);
            Self::distance(runs, backends, ticks).write(html);
        });
    }

    /// How far each of the other backends is from the first.
    pub fn distance(runs: &Runs, backends: &[Backend], ticks: RangeInclusive<usize>) -> Self {
        let line = |&other: &Backend| {
            let gaps = ticks
                .clone()
                .map(|tick| runs.gap([backends[0], other], tick));
            (other, gaps.collect())
        };
        Self {
            title: format!("Distance from the {} (px)", backends[0]),
            first_tick: *ticks.start(),
            lines: backends[1..].iter().map(line).collect(),
            noticeable: runs.tolerance() / 2.0,
            tolerance: Some(runs.tolerance()),
        }
    }

    /// Whether it would show a single level line.
    fn is_flat(&self) -> bool {
        let skipped = if self.tolerance.is_some() {
            0
        } else {
            GETTING_STARTED
        };
        let values = self
            .lines
            .iter()
            .flat_map(|line| line.1.iter().skip(skipped));
        let [least, most] = range(values.copied());
        most - least <= self.noticeable
    }

    /// Writes it as a figure, unless it is flat.
    pub fn write(&self, html: &mut Markup) {
        if self.is_flat() {
            return;
        }
        let axes = Axes::around(self);
        html.element("figure", &[("class", &"plot")], |html| {
            html.element("figcaption", &[], |html| {
                let scale = if axes.knee.is_some() {
                    ", log scale"
                } else {
                    ""
                };
                html.words("b", &[], format_args!("{} by tick{scale}", self.title));
                (self.lines.iter()).for_each(|(backend, _)| html.key_entry(backend, backend));
                if let Some(tolerance) = self.tolerance {
                    html.key_entry("tolerance", format_args!("{} px", short(tolerance)));
                }
            });
            let view = numbers([0.0, 0.0, SIZE[0], SIZE[1]]);
            html.element(
                "svg",
                &[
                    ("viewBox", &view),
                    ("role", &"img"),
                    ("aria-label", &self.title),
                ],
                |svg| {
                    axes.write(svg);
                    if let Some(tolerance) = self.tolerance {
                        let line = axes.ticks.map(|tick| axes.place(tick, tolerance));
                        svg.leaf(
                            "path",
                            &[("class", &"tolerance"), ("d", &path_data([(line, false)]))],
                        );
                    }
                    for (backend, values) in &self.lines {
                        let data = path_data([(self.line(&axes, values), false)]);
                        svg.leaf(
                            "path",
                            &[("class", &format_args!("{backend} line")), ("d", &data)],
                        );
                    }
                    let cursor =
                        path_data([([FRAME.min, Point::new(FRAME.min.x, FRAME.max.y)], false)]);
                    let axis = numbers([axes.ticks[0], axes.ticks[1], FRAME.size().x]);
                    svg.leaf(
                        "path",
                        &[("class", &"cursor"), ("data-axis", &axis), ("d", &cursor)],
                    );
                },
            );
        });
    }

    /// The corners of a line. Where many ticks share a column of the plot, the lowest and the
    /// highest of them stand for all, so that no spike is lost.
    fn line(&self, axes: &Axes, values: &[f64]) -> Vec<Point> {
        let column = values.len().div_ceil(FRAME.size().x as usize);
        let mut track = Keyframes::new([0.3]);
        for start in (0..values.len()).step_by(column) {
            let within = start..values.len().min(start + column);
            let order = |a: &usize, b: &usize| values[*a].total_cmp(&values[*b]);
            let mut extremes: Vec<_> = [within.clone().min_by(order), within.max_by(order)]
                .into_iter()
                .flatten()
                .collect();
            extremes.sort_unstable();
            extremes.dedup();
            for i in extremes {
                track.push(self.first_tick + i, [axes.place(0.0, values[i]).y]);
            }
        }
        let corners = track
            .keys()
            .iter()
            .map(|&(tick, [y])| Point::new(axes.place(tick as f64, 0.0).x, y));
        corners
            .map(|at| at.map(|it| (it * 10.0).round() / 10.0))
            .collect()
    }
}

/// The least and the most of each axis.
struct Axes {
    ticks: [f64; 2],
    values: [f64; 2],
    /// On a logarithmic axis, the value below which it is nearly straight, so that it can reach 0.
    knee: Option<f64>,
}

impl Axes {
    fn around(plot: &Plot) -> Self {
        let count = plot.lines.iter().map(|line| line.1.len()).max();
        let last = plot.first_tick + count.unwrap_or(0).max(2) - 1;
        let values = plot.lines.iter().flat_map(|line| &line.1).copied();
        let [least, most] = range(values.chain([0.0]).chain(plot.tolerance));
        Self {
            ticks: [plot.first_tick as f64, last as f64],
            values: [least, most + (most - least) * 0.05],
            knee: plot.tolerance.filter(|it| most > WIDE_RANGE * it),
        }
    }

    fn place(&self, tick: f64, value: f64) -> Point {
        let bent = |value: f64| self.knee.map_or(value, |knee| libm::log1p(value / knee));
        let share = |of: f64, [least, most]: [f64; 2]| (of - least) / (most - least);
        Point::new(
            FRAME.min.x + FRAME.size().x * share(tick, self.ticks),
            FRAME.max.y - FRAME.size().y * share(bent(value), self.values.map(bent)),
        )
    }

    /// The grid and its numbers.
    fn write(&self, svg: &mut Markup) {
        let levels = match self.knee {
            Some(knee) => {
                let powers = (0..10).map(|power| f64::from(10_u32.pow(power)));
                // A short axis has room for 30 between 10 and 100.
                let times: &[f64] = if self.values[1] < 100.0 * knee {
                    &[1.0, 3.0]
                } else {
                    &[1.0]
                };
                let levels = powers.flat_map(|power| times.iter().map(move |it| it * power));
                let levels = levels.filter(|it| (knee..=self.values[1]).contains(it));
                [0.0].into_iter().chain(levels).collect()
            }
            None => graduations(self.values, 0.01),
        };
        let mut grid = Vec::new();
        let mut label = |class: &str, at: Point, number: f64| {
            svg.words(
                "text",
                &[
                    ("class", &class),
                    ("x", &at.x.round()),
                    ("y", &at.y.round()),
                ],
                short(number),
            );
        };
        for level in levels {
            let line = self
                .ticks
                .map(|tick| self.place(tick, level).map(f64::round));
            label("y", Point::new(line[0].x - 6.0, line[0].y + 4.0), level);
            grid.push((line, false));
        }
        for tick in graduations(self.ticks, 1.0) {
            let line = self
                .values
                .map(|value| self.place(tick, value).map(f64::round));
            label("x", Point::new(line[0].x, line[0].y + 17.0), tick);
            grid.push((line, false));
        }
        svg.leaf("path", &[("class", &"grid"), ("d", &path_data(grid))]);
    }
}
