//! The faults that can be seen in a map without playing it.

mod drawing;
mod essentials;
mod idle;
mod links;
mod seams;
mod shapes;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use self::drawing::BAD_PICTURE;
use super::problem::{Problem, Severity, listed};
use crate::game::Game;
use crate::map::{Level, MISSING_FILE};
use crate::sorting;
use crate::terrain::Terrain;
use crate::tuning::Tuning;

/// Every finding, errors first, with the loader's warnings among them.
pub(crate) fn lint(game: &Game) -> Vec<Problem> {
    let others = game.level().other_rooms();
    let others = others.map(|room| game.started_in(&room.source.path));
    let rooms = [game.clone()].into_iter().chain(others).zip(0..);
    let mut problems = Vec::new();
    for (room, number) in rooms {
        let mut own = findings(room.level(), room.terrain(), game.tuning());
        // In a level of several rooms, the search reports a missing exit, and only the first room
        // needs a spawn.
        own.retain(|it| match it.code {
            "no_exit" => !room.level().has_ways_out(),
            "no_spawn" => number == 0,
            "spawn_over_nothing" => number == 0 && !has_room_below(room.level()),
            _ => true,
        });
        problems.extend(own.into_iter().chain(links::doors(&room)));
    }
    sorting::sort_by_key(&mut problems, |problem| problem.severity);
    problems
}

fn has_room_below(level: &Level) -> bool {
    (level.ways.neighbours.iter()).any(|it| it.bounds.max.y > level.bounds().max.y)
}

/// The same for a level of a whole game, which cannot be given away without its pictures.
pub(crate) fn lint_for_shipping(game: &Game) -> Vec<Problem> {
    let mut problems = lint(game);
    // With the window built in, a game's pictures are decoded whole, and a broken one is an error.
    problems.retain(|it| it.code != BAD_PICTURE || !cfg!(feature = "window"));
    for missing in problems.iter_mut().filter(|it| it.code == MISSING_FILE) {
        missing.severity = Severity::Error;
    }
    sorting::sort_by_key(&mut problems, |problem| problem.severity);
    problems
}

/// What is worth knowing, but is no fault.
pub(crate) fn notes(level: &Level) -> Vec<Problem> {
    [words::notes(level), drawing::notes(level)].concat()
}

fn findings(level: &Level, terrain: &Terrain, tuning: &Tuning) -> Vec<Problem> {
    let notices = level.remarks.notices.iter().map(|notice| {
        Problem::warning(level, notice.code, &notice.message, &notice.help).at(notice.position)
    });
    let mut problems: Vec<_> = notices.collect();
    let ground = essentials::collision(level, terrain);
    problems.extend(ground.or_else(|| essentials::fall(level, terrain, tuning)));
    problems.extend(essentials::spawn(level, terrain, tuning));
    problems.extend(essentials::exit(level));
    problems.extend(idle::things(level, tuning));
    problems.extend(links::broken(level));
    problems.extend(words::near_misses(level));
    problems.extend(shapes::missing(level));
    problems.extend(shapes::crossed(level));
    problems.extend(drawing::formats(level));
    problems.extend(drawing::parallax_origin(level));
    problems.extend(seams::unwelded(level, terrain));
    sorting::sort_by_key(&mut problems, |problem| problem.severity);
    problems
}
