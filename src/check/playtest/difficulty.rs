//! How hard each stretch of a route is, as the share of tries that survive small slips of timing.
//!
//! This is a model, and has not been calibrated on real players. The modelled player plays from
//! memory between one hold and the next. At each hold they correct any slip, but do not regain lost
//! time.

use std::ops::Range;

use fastrand::Rng;

use super::inquiry::Inquiry;
use crate::check::route::{
    Beat, Hold, LEEWAY, Patience, Playthrough, Quest, SLIP, Spot, Tape, Tour,
};
use crate::game::{Game, Input};
use crate::parallel;

/// A stretch is tight if no more than this share of tries survive it.
const TIGHT: f64 = 0.25;

/// An easier way is sought where no more than this share do.
const HARD: f64 = 0.5;

/// The rounds of tries for a beat that fails with the largest slips. Within a round, each button
/// change is tried once with each slip from `-SLIP` to `SLIP`.
const ROUNDS: usize = 4;
const TRIES: usize = 2 * SLIP as usize + 1;

/// How many times a beat's timing is moved to the middle of the tries that survived.
const PRACTICE: usize = 2;

/// A place is safe if the player can let go of the buttons there for this many ticks.
const PAUSE: usize = 40;

/// A deadline is judged this many ticks after it ends, by when a player who missed it has fallen
/// behind the route.
const AFTERMATH: usize = 60;

/// How long the search for an easier way goes on in vain, in ticks: for a hard stretch, and a tight one.
const PATIENCE: [Patience; 2] = [Patience::ForProgress(2_000), Patience::ForPlaces(30_000)];

/// The search for an easier way starts `RUN_UP` cuts before the stretch, and shortens deadlines by
/// at most `MOST_HURRY` ticks.
const RUN_UP: usize = 8;
const MOST_HURRY: u32 = 30;

/// A jump that works at very few ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TightJump {
    pub from: Spot,
    pub tick: usize,
    /// At how many ticks in a row it works.
    pub window: usize,
}

/// The play between two safe places.
#[derive(Clone)]
pub(crate) struct Stretch {
    /// Its ticks on the original route. The other fields describe the easiest way that was found.
    pub ticks: Range<usize>,
    /// The share of tries that survive.
    pub share: f64,
    pub trail: Vec<Spot>,
    /// Where its hardest part starts.
    pub crux: Spot,
    pub tight_jump: Option<TightJump>,
    /// The ticks to spare, if a lever's or a gain's time is what makes it hard.
    pub slack: Option<u32>,
    /// The inputs from the level's start to the end of this stretch.
    pub tape: Tape,
    /// The most ticks that slips can cost it against a deadline.
    lateness: u32,
}

impl Stretch {
    /// The name of each grade, and the most that the share is in it.
    pub const GRADES: [(&str, f64); 4] = [
        ("easy", 1.0),
        ("fair", 0.8),
        ("hard", HARD),
        ("tight", TIGHT),
    ];

    pub fn is_tight(&self) -> bool {
        self.share <= TIGHT
    }

    /// One of [`GRADES`](Self::GRADES).
    pub fn grade(&self) -> &'static str {
        Self::GRADES
            .into_iter()
            .rfind(|it| self.share <= it.1)
            .map_or("easy", |it| it.0)
    }

    fn ease(&self) -> (bool, bool, f64) {
        (!self.is_tight(), self.tight_jump.is_none(), self.share)
    }
}

pub(super) fn measure(inquiry: &Inquiry, route: &Playthrough) -> Vec<Stretch> {
    let ease = |stretch: Stretch| match easier_way(inquiry, route, &stretch) {
        Some(other) if other.ease() > stretch.ease() => Stretch {
            ticks: stretch.ticks,
            ..other
        },
        _ => stretch,
    };
    parallel::map(grade(inquiry, route), ease)
}

fn easier_way(inquiry: &Inquiry, route: &Playthrough, stretch: &Stretch) -> Option<Stretch> {
    let is_a_finding = stretch.is_tight() || stretch.tight_jump.is_some();
    if !is_a_finding && stretch.share > HARD {
        return None;
    }
    let rejoin = Some((route, stretch.ticks.end));
    let mut tour = Tour::new(Quest {
        rejoin,
        is_wary: true,
        ..Quest::new(inquiry.layout)
    });
    let before = route
        .cuts
        .partition_point(|it| it.tick <= stretch.ticks.start);
    let hurry = |game: &mut Game| game.hurry(stretch.lateness.min(MOST_HURRY));
    tour.start_along(route, before.saturating_sub(RUN_UP)..before, hurry);
    inquiry.seek(&mut tour, PATIENCE[usize::from(is_a_finding)], |it| {
        it.end.is_some()
    });
    let (tape, end) = tour.end?;
    let inputs = tape.inputs();
    let shared = inputs
        .iter()
        .zip(&*route.inputs)
        .take_while(|(a, b)| a == b)
        .count();
    let from = &route.cuts[route.cuts[..before].partition_point(|it| it.tick <= shared) - 1];
    let way = Playthrough::of(inquiry.layout, &from.game, inputs, from.tick);
    // The search shortened the deadlines. With their full length the same inputs may end elsewhere.
    if (way.end().player().position - end.player().position).norm() > end.player().size.x {
        return None;
    }
    let stretches = grade(inquiry, &way).into_iter();
    let hardest = stretches.reduce(|a, b| if b.ease() < a.ease() { b } else { a });
    let needless = || Stretch {
        share: 1.0,
        tight_jump: None,
        slack: None,
        ..stretch.clone()
    };
    let trail = way.trail(from.tick..way.inputs.len()).to_vec();
    Some(hardest.map_or_else(needless, |it| Stretch { trail, ..it }))
}

/// One beat's marks.
struct Grade {
    share: f64,
    tight_jump: Option<TightJump>,
    ends_safe: bool,
    /// The ticks to spare and the most that slips can cost, if a near deadline starts in it.
    deadline: Option<(u32, u32)>,
}

fn grade(inquiry: &Inquiry, way: &Playthrough) -> Vec<Stretch> {
    let grade_beat = |number: usize| {
        let (beat, mut spent) = (way.beat(number), 0);
        let share = share(&beat, &mut spent);
        let start = way.cuts[number].tick;
        let grade = Grade {
            share,
            tight_jump: (share < 1.0)
                .then(|| tight_jump(way, start, &beat, &mut spent))
                .flatten(),
            ends_safe: is_safe(&way.cuts[number + 1].game, &mut spent),
            deadline: None,
        };
        inquiry.count(spent);
        grade
    };
    let mut grades = parallel::map(0..way.cuts.len() - 1, grade_beat);
    for timed in &way.timed {
        grade_deadline(inquiry, way, timed, &mut grades);
    }
    let mut first = 0;
    let stretches = grades.split_inclusive(|it| it.ends_safe).map(|beats| {
        let cuts = &way.cuts[first..=first + beats.len()];
        first += beats.len();
        let ticks = cuts[0].tick..cuts[beats.len()].tick;
        let hardest = beats
            .iter()
            .zip(cuts)
            .min_by(|a, b| a.0.share.total_cmp(&b.0.share));
        let (crux, deadline) = hardest.map_or((ticks.start, None), |it| (it.1.tick, it.0.deadline));
        Stretch {
            share: beats.iter().map(|it| it.share).product(),
            trail: way.trail(ticks.clone()).to_vec(),
            crux: way.trail(crux..crux)[0],
            tight_jump: beats
                .iter()
                .filter_map(|it| it.tight_jump)
                .min_by_key(|it| it.window),
            slack: deadline.map(|it| it.0),
            lateness: beats
                .iter()
                .filter_map(|it| Some(it.deadline?.1))
                .max()
                .unwrap_or(0),
            tape: way.tape_to(ticks.end),
            ticks,
        }
    });
    stretches.collect()
}

/// The share of tries that survive a beat, after some practice.
fn share(beat: &Beat, spent: &mut u64) -> f64 {
    // Try the largest slips first: all late, all early, and alternating.
    let patterns = [[1, 1], [-1, -1], [1, -1], [-1, 1]].into_iter();
    let mut greatest = patterns.take(2 * beat.telling_changes());
    if greatest.all(|ways| beat.survives(|it| SLIP * ways[it % 2], spent)) {
        return 1.0;
    }
    let (mut timing, mut best) = (vec![0; beat.changes()], 0.0_f64);
    let mut random = Rng::with_seed(beat.changes() as u64);
    for _ in 0..=PRACTICE {
        let (mut survivors, mut sums) = (0, vec![0; timing.len()]);
        for _ in 0..ROUNDS {
            let shuffled = |_| {
                let mut slips: [i32; TRIES] = std::array::from_fn(|it| it as i32 - SLIP);
                random.shuffle(&mut slips);
                slips
            };
            let slips = Vec::from_iter(timing.iter().map(shuffled));
            for attempt in 0..TRIES {
                if beat.survives(|it| timing[it] + slips[it][attempt], spent) {
                    survivors += 1;
                    (sums.iter_mut().zip(&slips)).for_each(|(sum, slips)| *sum += slips[attempt]);
                }
            }
        }
        best = best.max(survivors as f64 / (ROUNDS * TRIES) as f64);
        let means = sums
            .iter()
            .map(|&sum| (f64::from(sum) / survivors.max(1) as f64).round() as i32);
        if best == 1.0 || means.clone().all(|it| it == 0) {
            break;
        }
        timing
            .iter_mut()
            .zip(means)
            .for_each(|(it, mean)| *it += mean);
    }
    best
}

/// The takeoff of a beat with the narrowest timing window, if that is too narrow. Shifting a
/// takeoff shifts all the later button changes with it.
fn tight_jump(way: &Playthrough, start: usize, beat: &Beat, spent: &mut u64) -> Option<TightJump> {
    let jumps = beat.takeoffs().map(|(change, tick)| {
        let mut works = |by: &i32| beat.survives(|it| if it >= change { *by } else { 0 }, spent);
        let late = (1..=LEEWAY as i32).take_while(&mut works).count();
        let early = (1..=LEEWAY as i32 - late as i32)
            .map(|it| -it)
            .take_while(works)
            .count();
        let tick = start + tick;
        TightJump {
            from: way.trail(tick..tick)[0],
            tick,
            window: early + 1 + late,
        }
    });
    jumps
        .min_by_key(|it| it.window)
        .filter(|it| it.window <= LEEWAY as usize)
}

fn is_safe(game: &Game, spent: &mut u64) -> bool {
    let is_held = |game: &Game| {
        matches!(
            Hold::of(game),
            Some(Hold::Ground | Hold::Ladder | Hold::Afloat | Hold::Out)
        )
    };
    let (mut idle, health) = (game.clone(), game.player().health);
    is_held(game)
        && (0..PAUSE).all(|_| {
            idle.step(Input::default());
            *spent += 1;
            idle.player().health >= health
        })
        && is_held(&idle)
}

/// If slips can make the player miss a deadline, that counts against the beat in which its time
/// starts, and no place is safe until some way after it is up.
fn grade_deadline(
    inquiry: &Inquiry,
    way: &Playthrough,
    timed: &Range<usize>,
    grades: &mut [Grade],
) {
    let cut_after = |tick: usize| {
        way.cuts
            .partition_point(|it| it.tick < tick)
            .min(grades.len())
    };
    let (first, last) = (cut_after(timed.start) - 1, cut_after(timed.end));
    let (from, to) = (
        &way.cuts[first],
        &way.cuts[cut_after(timed.end + AFTERMATH)],
    );
    // Each beat with something to time loses from none to `SLIP` ticks, and so does setting off.
    let losses = (first..last)
        .filter(|&it| way.beat(it).changes() > 0)
        .count()
        .max(1)
        + 1;
    let (most, mut spent) = (losses as u32 * SLIP as u32, 0);
    let mut is_in_time = |lateness: u32| {
        let mut start = from.game.clone();
        start.hurry(lateness);
        Beat::new(&start, &way.inputs[from.tick..to.tick], &to.game).survives(|_| 0, &mut spent)
    };
    if !is_in_time(most) {
        let slack = Vec::from_iter(1..most).partition_point(|&it| is_in_time(it));
        // The chance of each total loss up to the slack.
        let mut chances = vec![0.0; slack + 1];
        chances[0] = 1.0;
        for _ in 0..losses {
            let ways = |total: usize| &chances[total.saturating_sub(SLIP as usize)..=total];
            chances = (0..=slack)
                .map(|it| ways(it).iter().sum::<f64>() / f64::from(SLIP + 1))
                .collect();
        }
        grades[first].share *= chances.iter().sum::<f64>();
        grades[first].deadline = Some((slack as u32, most));
        grades[first..last]
            .iter_mut()
            .for_each(|it| it.ends_safe = false);
    }
    inquiry.count(spent);
}
