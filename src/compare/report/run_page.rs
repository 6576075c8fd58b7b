//! The page of a user's own run: the first different outcome, and each parting in close-up.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::partings::COLUMNS;
use super::plot::Plot;
use crate::check::counted;
use crate::compare::parting::{Outcome, Pair, Parting};
use crate::compare::{Costs, Runs};
use crate::game::Backend;
use crate::geometry::{Rect, Vector};
use crate::markup::Markup;
use crate::page::clip::{Recorder, Shot};
use crate::page::framing::{self, around_players, centred_on, view_of};
use crate::page::page;
use crate::page::picture::SceneDrawing;

/// A close-up starts this many ticks before a parting, and ends this many after its subject.
const MARGIN: usize = 20;

/// The most ticks of a parting, or of the way to an outcome, that a close-up shows.
const CLOSE_UP_TICKS: usize = 90;

/// The most that a close-up covers around its subject, in tuned pixels.
const CLOSE_UP_RANGE: Vector = Vector::new(960.0, 600.0);

/// How many partings get a close-up: of the engine and the stepper, and of each other pair.
const MOST_CLOSE_UPS: [usize; 3] = [60, 6, 6];

/// How many more are listed without one.
const MOST_LISTED: usize = 300;

/// A longer run, of over three minutes, is animated only in its close-ups. Its whole picture has
/// the bodies where they start.
const LONGEST_ANIMATION: usize = 10_800;

pub(crate) fn run_page(runs: &Runs, costs: Option<&Costs>) -> String {
    let pairs = runs.pairs();
    page(
        &format!("Surefoot: {}", runs.level().source.path.display()),
        |html| {
            let ticks = counted(runs.last_tick(&Backend::ALL), "tick");
            html.paragraph(format_args!(
                "One run of {ticks} on the engine, the stepper and the tutorial. {}",
                runs.tunings_in_words()
            ));
            html.words("h2", &[], pairs[0].name());
            pair(html, runs, &pairs[0], MOST_CLOSE_UPS[0]);
            html.note(runs.terms());

            html.words("h2", &[], "The whole run");
            whole_run(html, runs, &pairs[0]);
            html.backend_table("measure", |html| {
                (runs.scorecard().rows.iter()).for_each(|row| html.measure_row(row));
            });

            html.words("h2", &[], "The tutorial");
            html.tutorial_caveat();
            for (it, most) in pairs.iter().zip(MOST_CLOSE_UPS).skip(1) {
                let summary = format!("{}: {}", it.name(), counted(it.partings.len(), "parting"));
                html.folded(&id(it), summary, |html| pair(html, runs, it, most));
            }
            costs.into_iter().for_each(|costs| html.costs(costs));
        },
    )
}

fn id(pair: &Pair) -> String {
    pair.backends.map(Backend::name).join("-")
}

fn whole_run(html: &mut Markup, runs: &Runs, pair: &Pair) {
    let last = runs.last_tick(&Backend::ALL);
    let shot = Shot {
        backends: Backend::ALL.to_vec(),
        ticks: 0..=last,
        view: view_of(around_players(runs, &Backend::ALL, 0..=last), runs),
    };
    let ticks = if last <= LONGEST_ANIMATION {
        0..=last
    } else {
        0..=0
    };
    let rings = pair.partings.iter().take(MOST_CLOSE_UPS[0]);
    let picture = SceneDrawing {
        runs,
        actors: Recorder::new(runs).record(&Shot {
            ticks,
            ..shot.clone()
        }),
        shot,
        poster: last,
        zoom: None,
        backdrop: None,
        rings: rings.map(|parting| parting.positions[0]).collect(),
    };
    html.element("div", &[("class", &"exhibit wide")], |html| {
        picture.write(html);
        html.element("div", &[("class", &"plots")], |html| {
            Plot::distance(runs, &Backend::ALL, 0..=last).write(html);
            Plot::height(runs).write(html);
            Plot::speed(runs).write(html);
        });
    });
}

/// A pair's outcomes, and then its partings. If there are too many of those, the ones that lead
/// to an outcome and then the widest get the close-ups.
fn pair(html: &mut Markup, runs: &Runs, pair: &Pair, most: usize) {
    let mut camera = CloseUps {
        recorder: Recorder::new(runs),
        runs,
        pair,
    };
    for (i, words) in pair.verdicts().into_iter().enumerate() {
        html.words("p", &[("class", &"verdict")], words);
        (pair.outcomes.get(i).into_iter()).for_each(|outcome| camera.outcome(html, outcome));
    }
    html.paragraph(pair.summary());

    let causes: Vec<usize> = pair.outcomes.iter().filter_map(|it| it.parting).collect();
    let mut order: Vec<usize> = (0..pair.partings.len()).collect();
    order.sort_by(|a, b| {
        pair.partings[*b]
            .furthest
            .total_cmp(&pair.partings[*a].furthest)
    });
    order.sort_by_key(|i| !causes.contains(i));
    let shown: BTreeSet<usize> = order.into_iter().take(most).collect();
    for &i in &shown {
        let parting = &pair.partings[i];
        let cause = if causes.contains(&i) {
            ". It changes the outcome"
        } else {
            ""
        };
        let id = format!("{}-{}", id(pair), parting.tick);
        html.folded(&id, format_args!("{}{cause}", parting.in_words()), |html| {
            camera.parting(html, parting)
        });
    }

    let more = pair.partings.len() - shown.len();
    if more > 0 {
        html.folded(
            &(id(pair) + "-more"),
            counted(more, "smaller parting"),
            |html| {
                let rest = pair
                    .partings
                    .iter()
                    .enumerate()
                    .filter(|(i, _)| !shown.contains(i));
                html.table(&COLUMNS, |html| {
                    (rest.take(MOST_LISTED))
                        .for_each(|(_, parting)| html.table_row(&parting.cells()));
                });
                if more > MOST_LISTED {
                    html.note(format_args!(
                        "These are the first {MOST_LISTED}. The command prints them all."
                    ));
                }
            },
        );
    }
}

/// Takes the close-ups of one pair.
struct CloseUps<'a> {
    runs: &'a Runs,
    pair: &'a Pair,
    recorder: Recorder<'a>,
}

impl<'a> CloseUps<'a> {
    /// From a margin before `first` to one after `last`, within the run.
    fn around(&self, first: usize, last: usize) -> RangeInclusive<usize> {
        let end = self.runs.last_tick(&self.pair.backends);
        first.saturating_sub(MARGIN)..=end.min(last.saturating_add(MARGIN))
    }

    fn parting(&mut self, html: &mut Markup, parting: &Parting) {
        let (runs, backends) = (self.runs, self.pair.backends);
        let (first, last) = (parting.tick, parting.rejoins.unwrap_or(usize::MAX));
        let ticks = self.around(first, last.min(first + CLOSE_UP_TICKS));
        let poster = parting.furthest_at.min(first + MARGIN / 2);
        let range = self.range_around(poster, backends[0]);
        let zoom = framing::close_up(runs.gap(backends, poster), runs).inf(&range.size());
        let soles = ticks
            .clone()
            .map(|tick| runs.player(backends[0], tick).position);
        let way = Rect::around(soles).unwrap_or(runs.level().bounds());
        let way = way.confined_to(range);
        let view = centred_on(way.centre(), way.size() + 1.5 * zoom);
        let picture = SceneDrawing {
            zoom: Some(zoom),
            ..self.picture(ticks, poster, view)
        };
        self.exhibit(html, &picture, self.around(first, last));
    }

    fn outcome(&mut self, html: &mut Markup, outcome: &Outcome) {
        let tick = outcome.tick;
        let cause = outcome.parting.map_or(tick, |i| self.pair.partings[i].tick);
        let ticks = self.around(cause.max(tick.saturating_sub(CLOSE_UP_TICKS)), tick);
        let players = around_players(self.runs, &self.pair.backends, ticks.clone());
        let view = view_of(
            players.confined_to(self.range_around(tick, outcome.backend)),
            self.runs,
        );
        // It shows the tick before, when a player who dies is still to be seen.
        let picture = self.picture(ticks, tick.saturating_sub(1), view);
        self.exhibit(html, &picture, self.around(cause, tick));
    }

    /// What a close-up may cover of a backend at a tick. A respawn far away must not widen it.
    fn range_around(&self, tick: usize, backend: Backend) -> Rect {
        let size = CLOSE_UP_RANGE * self.runs.level().scale();
        centred_on(self.runs.player(backend, tick).position, size)
    }

    fn picture(
        &mut self,
        ticks: RangeInclusive<usize>,
        poster: usize,
        view: Rect,
    ) -> SceneDrawing<'a> {
        let partings = self
            .pair
            .partings
            .iter()
            .filter(|it| ticks.contains(&it.tick));
        let rings = partings.map(|it| it.positions[0]).collect();
        let backends = self.pair.backends.to_vec();
        let shot = Shot {
            backends,
            ticks,
            view,
        };
        SceneDrawing {
            runs: self.runs,
            actors: self.recorder.record(&shot),
            zoom: None,
            backdrop: None,
            shot,
            poster,
            rings,
        }
    }

    /// A picture, beside a plot of the distance apart over these ticks.
    fn exhibit(&self, html: &mut Markup, picture: &SceneDrawing, ticks: RangeInclusive<usize>) {
        html.element("div", &[("class", &"exhibit")], |html| {
            picture.write(html);
            html.element("div", &[("class", &"plots")], |html| {
                Plot::distance(self.runs, &self.pair.backends, ticks).write(html);
            });
        });
    }
}
