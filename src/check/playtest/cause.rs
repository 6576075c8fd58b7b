//! Why there is no route: what is shut, what would open it, and which jump is too far.

use super::inquiry::Inquiry;
use crate::check::layout::{Address, Layout};
use crate::check::prospects::with_gain;
use crate::check::route::{Gap, JumpReach, Miss, Patience, Playthrough, Quest, Tour};
use crate::game::Game;
use crate::geometry::Rect;

/// How near a shut gate must be to the nearest miss to be what stopped it, in tuned pixels.
const AT_THE_GATE: f64 = 64.0;

/// How long a search with a switch or gain granted in advance goes on without finding a new place,
/// in ticks.
const PATIENCE: u64 = 10_000;

/// The most things that are each granted alone.
const MOST_SUSPECTS: usize = 8;

#[derive(Default)]
pub(crate) struct Cause {
    /// Switches and gains that were reached only when their own effect was granted in advance, such
    /// as a key behind its own gate.
    pub locked_out: Vec<Address>,
    /// The target that was off at the nearest miss, and those of its switches that were never
    /// reached.
    pub barrier: Option<(Address, Vec<Address>)>,
    /// The jump that fell short, in the room of the nearest miss: on the way to one of the
    /// barrier's switches, or else to the goal.
    pub gap: Option<Gap>,
    /// Whether the player only ever fell.
    pub has_no_footing: bool,
}

pub(super) fn find(
    inquiry: &Inquiry,
    tour: &mut Tour,
    miss: &Miss,
    way: &Playthrough,
    is_quick: bool,
) -> Cause {
    let (layout, game) = (inquiry.layout, way.end());
    let mut cause = Cause {
        has_no_footing: tour.is_falling(),
        ..Cause::default()
    };
    if cause.has_no_footing {
        return cause;
    }
    if !is_quick {
        let mut untouched = layout
            .those(|it| it.parts.can_be_required() && (it.circuit.is_some() || it.gives.is_some()));
        untouched.retain(|it| !tour.touched.contains(it));
        cause.locked_out = locked_out(inquiry, way, untouched);
    }
    let mut places = miss.places.clone();
    if let Some(barrier) = barrier(game, layout, miss.room) {
        let mut switches = layout.switches_of(barrier);
        switches.retain(|it| !tour.touched.contains(it));
        let own = switches.iter().filter(|it| it.0 == miss.room);
        places = own.map(|it| game.reach_of(it.1)).collect::<Vec<Rect>>();
        cause.barrier = Some((barrier, switches));
    }
    if cause.locked_out.is_empty() && !places.is_empty() {
        cause.gap = tour.gap(miss, &places);
    }
    cause
}

/// The nearest target that is off and may have stopped the player: a gate that they are at, or a
/// lift, wind, bridge or exit within a jump.
fn barrier(game: &Game, layout: &Layout, room: usize) -> Option<Address> {
    let (level, reach) = (&layout.rooms[room], JumpReach::of(game));
    let middle = game
        .shape()
        .bounds(game.player().position / level.scale())
        .centre();
    let off = level
        .circuits
        .iter()
        .flatten()
        .copied()
        .filter(|&it| !game.is_target_on(it));
    let near = off.filter_map(|thing| {
        let (parts, away) = (
            level.things.original(thing).parts,
            game.reach_of(thing).distance(middle),
        );
        let helps =
            parts.is_field() || game.piece_of(thing).bears() || parts.act == crate::map::Act::Win;
        let is_near = if parts.opens {
            away < AT_THE_GATE
        } else {
            helps && away < reach.length
        };
        is_near.then_some((away, thing))
    });
    near.min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|it| (room, it.1))
}

/// Those of the suspects that are reached once their own effect is granted.
fn locked_out(inquiry: &Inquiry, way: &Playthrough, mut suspects: Vec<Address>) -> Vec<Address> {
    loop {
        let reached = reached_with(inquiry, way, &suspects);
        if std::mem::replace(&mut suspects, reached) == suspects {
            break;
        }
    }
    // Prefer suspects that are locked out by themselves, since the others may only lie behind
    // those. If there are none, the suspects lock each other out.
    let alone = suspects.iter().copied().take(MOST_SUSPECTS);
    let alone = Vec::from_iter(
        alone.filter(|&it| suspects.len() == 1 || !reached_with(inquiry, way, &[it]).is_empty()),
    );
    if alone.is_empty() { suspects } else { alone }
}

fn reached_with(inquiry: &Inquiry, way: &Playthrough, things: &[Address]) -> Vec<Address> {
    let layout = inquiry.layout;
    let granted = Vec::from_iter(things.iter().flat_map(|&it| layout.targets_of(it)));
    let gains = Vec::from_iter(
        things
            .iter()
            .filter_map(|&it| layout.original(it).gives.as_deref()),
    );
    let mut tour = Tour::new(Quest {
        granted: &granted,
        ..Quest::new(layout)
    });
    tour.start_along(way, 0..way.cuts.len(), |game| {
        (gains.iter()).for_each(|it| game.retune(with_gain(*game.tuning(), it)));
    });
    tour.want(things.iter().copied());
    inquiry.seek(&mut tour, Patience::ForPlaces(PATIENCE), |it| it.has_all());
    Vec::from_iter(
        things
            .iter()
            .copied()
            .filter(|it| tour.touched.contains(it)),
    )
}
