//! A run's part of the page: the engine against the stepper, with each parting in close-up.

use super::TUTORIAL_CAVEAT;
use super::partings::COLUMNS;
use crate::check::counted;
use crate::compare::Run;
use crate::compare::levels::RIVALS;
use crate::compare::parting::{Pair, Parting};
use crate::game::Backend;
use crate::markup::Markup;
use crate::page::clip::{Recorder, Shot};
use crate::page::picture::SceneDrawing;
use crate::page::plot::Plot;
use crate::sorting;

/// A close-up starts this many ticks before a parting, and ends this many after its subject.
const MARGIN: usize = 20;

/// The most ticks of a parting, or of the way to an outcome, that a close-up shows.
const CLOSE_UP_TICKS: usize = 90;

/// How many partings get a close-up: of the engine and the stepper, and of each other pair.
const MOST_CLOSE_UPS: [usize; 2] = [60, 6];

/// How many more are listed without one.
const MOST_LISTED: usize = 300;

/// How many stays in a room get a picture.
const MOST_STAYS: usize = 12;

/// A longer stay, of over three minutes, is animated only in its close-ups. Its whole picture has
/// the bodies where they start.
const LONGEST_ANIMATION: usize = 10_800;

impl Run {
    pub(super) fn write(&self, html: &mut Markup) {
        let [main, others @ ..] = &self.pairs;
        html.words("h2", &[], "The engine against the stepper");
        self.introduction().iter().for_each(|it| html.paragraph(it));
        self.pair(html, main, MOST_CLOSE_UPS[0]);
        html.note(self.terms());

        html.words("h2", &[], "The whole run");
        html.element("div", &[("class", &"exhibit wide")], |html| {
            self.whole(html)
        });
        html.measure_table(self.scorecard().rows.iter());

        html.words("h2", &[], "The tutorial");
        html.note(TUTORIAL_CAVEAT);
        for pair in others {
            let summary = format!(
                "{}: {}",
                pair.name(),
                counted(pair.partings.len(), "parting")
            );
            html.folded(&id(pair), summary, |html| {
                self.pair(html, pair, MOST_CLOSE_UPS[1])
            });
        }
    }

    /// A picture of each of the engine's stays in a room, and the plots.
    fn whole(&self, html: &mut Markup) {
        let (runs, mut recorder) = (&self.runs, Recorder::new(&self.runs));
        let last = runs.last_tick(&RIVALS);
        let (ticks, room) = (Vec::from_iter(0..=last), |tick| {
            runs.room_at(RIVALS[0], tick)
        });
        let stays = Vec::from_iter(ticks.chunk_by(|a, b| room(*a) == room(*b)));
        for stay in stays.iter().take(MOST_STAYS) {
            let (first, end) = (stay[0], stay[stay.len() - 1]);
            let shot = Shot::new(runs, &RIVALS, first..=end, first);
            let ticks = first..=if stay.len() <= LONGEST_ANIMATION {
                end
            } else {
                first
            };
            let actors = recorder.record(&Shot {
                ticks,
                ..shot.clone()
            });
            let picture = SceneDrawing::new(runs, shot, actors, end);
            self.pairs[0].ringed(picture).write(html);
        }
        if stays.len() > MOST_STAYS {
            html.note(format_args!(
                "These are the first {MOST_STAYS} of {} stays in a room.",
                stays.len()
            ));
        }
        Plot::write_all(html, runs, &RIVALS, 0..=last);
    }

    /// Each outcome after the parting that led to it, and then the other partings. If there are too
    /// many of those, the widest get the close-ups.
    fn pair(&self, html: &mut Markup, pair: &Pair, most: usize) {
        let mut recorder = Recorder::new(&self.runs);
        let mut others = Vec::from_iter(&pair.partings);
        for (i, words) in self.verdicts(pair).into_iter().enumerate() {
            html.words("p", &[("class", &"verdict")], words);
            let Some(outcome) = pair.outcomes.get(i) else {
                break;
            };
            let cause = outcome.parting.map(|it| &pair.partings[it]);
            if let Some(cause) = cause.filter(|it| others.contains(it)) {
                others.retain(|it| *it != cause);
                html.words("h3", &[], "Where they part");
                self.parting(html, &mut recorder, pair, cause);
            }
            let tick = outcome.tick;
            let first = tick
                .saturating_sub(CLOSE_UP_TICKS)
                .max(cause.map_or(tick, |it| it.tick));
            html.words(
                "h3",
                &[],
                format_args!("The {} {}", outcome.backend, outcome.names()[1]),
            );
            // It shows the tick before, when a player who dies is still to be seen.
            self.close_up(
                html,
                &mut recorder,
                pair,
                [first, tick.saturating_sub(1), tick],
                3.0,
            );
        }
        sorting::sort_by(&mut others, |a, b| b.furthest.total_cmp(&a.furthest));
        let mut rest = others.split_off(most.min(others.len()));
        sorting::sort_by_key(&mut others, |it| it.tick);
        sorting::sort_by_key(&mut rest, |it| it.tick);
        for parting in others {
            let id = format!("{}-{}", id(pair), parting.tick);
            html.folded(&id, self.parting_in_words(pair, parting), |html| {
                self.parting(html, &mut recorder, pair, parting);
            });
        }
        if !rest.is_empty() {
            let summary = counted(rest.len(), "smaller parting");
            html.folded(&(id(pair) + "-more"), summary, |html| {
                html.table(&COLUMNS, |html| {
                    (rest.iter().take(MOST_LISTED)).for_each(|it| html.table_row(&it.cells()));
                });
                if rest.len() > MOST_LISTED {
                    html.note(format_args!(
                        "These are the first {MOST_LISTED}. --json has them all."
                    ));
                }
            });
        }
    }

    fn parting(&self, html: &mut Markup, recorder: &mut Recorder, pair: &Pair, parting: &Parting) {
        let first = parting.tick;
        let last = (parting.rejoins.unwrap_or(usize::MAX)).min(first + CLOSE_UP_TICKS);
        let poster = parting.furthest_at.min(first + MARGIN / 2);
        self.close_up(html, recorder, pair, [first, poster, last], 1.0);
    }

    /// Writes a picture that keeps both bodies in view, beside a plot of the distance between them.
    /// The view is at least `width` times as wide as `CLOSEST`.
    fn close_up(
        &self,
        html: &mut Markup,
        recorder: &mut Recorder,
        pair: &Pair,
        [first, poster, last]: [usize; 3],
        width: f64,
    ) {
        let (runs, end) = (&self.runs, self.runs.last_tick(&pair.backends));
        let ticks = first.saturating_sub(MARGIN)..=end.min(last + MARGIN);
        let shot = Shot::new(runs, &pair.backends, ticks.clone(), poster);
        let picture = SceneDrawing::close_up(runs, shot, recorder, poster, width);
        html.element("div", &[("class", &"exhibit")], |html| {
            pair.ringed(picture).write(html);
            html.element("div", &[("class", &"plots")], |html| {
                Plot::distance(runs, &pair.backends, ticks).write(html);
            });
        });
    }
}

fn id(pair: &Pair) -> String {
    pair.backends.map(Backend::name).join("-")
}

impl Pair {
    /// The picture with a ring where each of its partings begins.
    pub(super) fn ringed<'a>(&self, picture: SceneDrawing<'a>) -> SceneDrawing<'a> {
        let is_in = |it: &&Parting| picture.shot.shows(picture.runs, self.backends[0], it.tick);
        let partings = self.partings.iter().filter(is_in).take(MOST_CLOSE_UPS[0]);
        let rings = partings.map(|it| it.positions[0]).collect();
        SceneDrawing { rings, ..picture }
    }
}
