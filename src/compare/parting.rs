//! Where two backends part and rejoin in a run, and the first thing that befalls only one of them.

use crate::game::{Backend, Event};
use crate::geometry::Point;
use crate::page::Runs;

/// Two backends have rejoined when they stay together for this many ticks, or to the run's end.
/// Paths that merely cross have not.
pub(super) const TOGETHER: usize = 10;

/// An event is the same outcome on both backends if it comes within this many ticks on each.
pub(super) const SAME_MOMENT: usize = 30;

/// A stretch of a run in which two backends are apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Parting {
    /// The first tick after which they are apart.
    pub tick: usize,
    /// Where each is then.
    pub positions: [Point; 2],
    /// The first tick after which they are together again, if they ever are.
    pub rejoins: Option<usize>,
    /// The greatest distance between them, in map pixels, and its tick.
    pub furthest: f64,
    pub furthest_at: usize,
}

/// Something that befalls one backend, and at about that time not the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outcome {
    pub tick: usize,
    pub backend: Backend,
    pub event: Event,
    pub position: Point,
    /// The tick at which the same befalls the other after all.
    pub other_at: Option<usize>,
    /// The parting that it comes in or just after, as an index into the pair's.
    pub parting: Option<usize>,
}

/// How two backends differ over one run.
pub(super) struct Pair {
    pub backends: [Backend; 2],
    pub partings: Vec<Parting>,
    /// The first outcome that differs, followed by the first differing death or win if that is
    /// another.
    pub outcomes: Vec<Outcome>,
}

impl Pair {
    pub fn of(runs: &Runs, backends: [Backend; 2]) -> Self {
        let mut pair = Self {
            backends,
            partings: partings(runs, backends),
            outcomes: Vec::new(),
        };
        let any = pair.first_outcome(runs, |_| true);
        let decisive = pair.first_outcome(runs, |event| matches!(event, Event::Died | Event::Won));
        pair.outcomes.extend(any.into_iter().chain(decisive));
        pair.outcomes.dedup();
        pair
    }

    /// The one of the two that is not this.
    pub fn other_than(&self, backend: Backend) -> Backend {
        self.backends[usize::from(self.backends[0] == backend)]
    }

    /// Goes through one backend's events in order, and crosses off a match for each among the
    /// other's. The earliest event of either that has none is the first different outcome.
    fn first_outcome(&self, runs: &Runs, counts: impl Fn(&Event) -> bool) -> Option<Outcome> {
        let unmatched = self.backends.into_iter().filter_map(|backend| {
            let [own, others] =
                [backend, self.other_than(backend)].map(|it| &runs.outcomes[it as usize]);
            let mut is_matched = vec![false; others.len()];
            own.iter()
                .filter(|(_, event)| counts(event))
                .find_map(|&(tick, event)| {
                    let from = others.partition_point(|(at, _)| at + SAME_MOMENT < tick);
                    let same =
                        (from..others.len()).find(|&i| others[i].1 == event && !is_matched[i]);
                    if let Some(i) = same.filter(|&i| others[i].0 <= tick + SAME_MOMENT) {
                        is_matched[i] = true;
                        return None;
                    }
                    let begun = self
                        .partings
                        .partition_point(|parting| parting.tick <= tick);
                    let is_recent = |i: &usize| {
                        (self.partings[*i].rejoins).is_none_or(|end| tick <= end + SAME_MOMENT)
                    };
                    Some(Outcome {
                        tick,
                        backend,
                        event,
                        position: runs.player(backend, tick).position,
                        // The same coin or win can come later on the other backend. A later death
                        // is a different death.
                        other_at: same.filter(|_| event != Event::Died).map(|i| others[i].0),
                        parting: begun.checked_sub(1).filter(is_recent),
                    })
                })
        });
        unmatched.min_by_key(|outcome| outcome.tick)
    }
}

fn partings(runs: &Runs, backends: [Backend; 2]) -> Vec<Parting> {
    let (mut partings, last) = (Vec::<Parting>::new(), runs.last_tick(&backends));
    for tick in 0..=last {
        let gap = runs.gap(backends, tick);
        if gap <= runs.tolerance() {
            continue;
        }
        let rejoins = (tick < last).then_some(tick + 1);
        match partings.last_mut() {
            Some(parting) if parting.rejoins.is_some_and(|since| tick < since + TOGETHER) => {
                parting.rejoins = rejoins;
                if gap > parting.furthest {
                    (parting.furthest, parting.furthest_at) = (gap, tick);
                }
            }
            _ => partings.push(Parting {
                tick,
                positions: runs.positions(backends, tick),
                rejoins,
                furthest: gap,
                furthest_at: tick,
            }),
        }
    }
    partings
}
