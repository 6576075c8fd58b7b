//! Where a player can get stuck for good.
//!
//! A player can always die or retry, so a state is a dead end only if its respawn is. That depends
//! on the checkpoint and on what is held, and not on where the player has got to since.

use super::inquiry::Inquiry;
use crate::check::layout::Address;
use crate::check::route::{Patience, Playthrough, Quest, Sighting, Sightings, Spot, Tape, Tour};
use crate::game::{Event, Game, Input};
use crate::parallel;

/// The least ticks with no new place after which a search takes a state for a dead end.
const PATIENCE: u64 = 20_000;

/// The patience is raised to this many times the route search's longest run without a new place.
const MARGIN: u64 = 3;

/// A respawn takes no longer than this, in ticks.
const LONGEST_RESPAWN: usize = 3_600;

pub(crate) struct DeadEnd {
    /// With none, it is the level's start.
    pub checkpoint: Option<Address>,
    /// Where the player comes back.
    pub respawn: Spot,
    /// The way into it.
    pub tape: Tape,
    /// The state at the end of that.
    pub game: Game,
}

/// The game after a retry.
fn retried(game: &Game) -> Game {
    let mut game = game.clone();
    game.kill();
    for _ in 0..LONGEST_RESPAWN {
        game.step(Input::default());
        if game.events().contains(&Event::Respawned) {
            break;
        }
    }
    game
}

/// `drought` is the most ticks that the search for the route played without finding a new place.
pub(super) fn find(
    inquiry: &Inquiry,
    route: &Playthrough,
    sightings: &Sightings,
    drought: u64,
) -> Vec<DeadEnd> {
    let patience = Patience::ForPlaces(PATIENCE.max(MARGIN * drought));
    let order =
        |it: &Option<Address>| it.map(|it| (route.taken.get(&it).unwrap_or(&usize::MAX), it));
    let all = |leans: bool| {
        let found = parallel::map(&sightings.0, |(checkpoint, all)| {
            let is_out = |tour: &Tour| {
                let mut earlier = tour
                    .sightings
                    .0
                    .keys()
                    .filter(|it| order(it) < order(checkpoint));
                tour.end.is_some()
                    || (leans && earlier.any(|it| tour.sightings.matches(sightings, it)))
            };
            all.iter()
                .find_map(|it| dead_end(inquiry, route, (*checkpoint, it), patience, is_out))
        });
        Vec::from_iter(found.into_iter().flatten())
    };
    // Getting back to an earlier checkpoint is enough, so long as none of them is a dead end.
    let found = all(true);
    match found.iter().any(|it| {
        sightings
            .0
            .keys()
            .any(|later| order(later) > order(&it.checkpoint))
    }) {
        true => all(false),
        false => found,
    }
}

fn dead_end(
    inquiry: &Inquiry,
    route: &Playthrough,
    (checkpoint, sighting): (Option<Address>, &Sighting),
    patience: Patience,
    is_out: impl Fn(&Tour) -> bool,
) -> Option<DeadEnd> {
    let mut tour = Tour::new(Quest {
        rejoin: Some((route, 0)),
        ..Quest::new(inquiry.layout)
    });
    let once = retried(&sighting.game);
    let respawn = (
        inquiry.layout.number_of(once.level())?,
        once.player().position,
    );
    // A second retry at once puts every crate back.
    let twice = once.crates().next().map(|_| retried(&once));
    ([once].into_iter().chain(twice)).for_each(|it| tour.arrive(Tape::default(), it));
    let is_cut = inquiry.seek(&mut tour, patience, &is_out);
    (!is_out(&tour) && !is_cut).then(|| DeadEnd {
        checkpoint,
        respawn,
        tape: sighting.tape.clone(),
        game: sighting.game.clone(),
    })
}
