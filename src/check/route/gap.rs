//! Measures by how much the best jump fell short of the next ledge.

use super::explorer::{Explorer, FLIGHT_PRINT, FOOTPRINT};
use super::grid::CELL;
use super::moves::JumpReach;
use crate::game::Game;
use crate::geometry::{Point, Rect, Vector};
use crate::map::Role;

/// How many of the ledges nearest to where the search stopped are thought of.
const LEDGES: usize = 24;

/// The heuristic's highest cost for a cell of open air. A way that costs more goes round or through
/// rock, which a longer jump would not fix.
const OPEN_AIR: f64 = 8.0;

/// In map pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// The nearest end of the ledge, or the goal itself.
    pub to: Point,
    /// How much further and higher a jump would have to reach.
    pub short: Vector,
}

impl Gap {
    /// The explorer must be aimed at the `goals`, which are in tuned pixels.
    pub(super) fn find(explorer: &Explorer, game: &Game, goals: &[Rect]) -> Option<Self> {
        let (scale, body) = (game.level().scale(), game.shape().size);
        let distance = |at: Point| explorer.heuristic.distance(at);
        let place = |at: &[i32; 2], grid: f64| Point::from(at.map(f64::from)) * grid;
        let (best, stop) = (explorer.stood.iter())
            .map(|it| (distance(place(it, FOOTPRINT)), it))
            .min()?;
        let stop = place(stop, FOOTPRINT);

        // Each is a line that the soles must get over.
        let floors = game
            .terrain()
            .outlines()
            .iter()
            .filter(|it| matches!(it.role, Role::Solid | Role::OneWay));
        let tops = floors.flat_map(|outline| {
            let is_top = move |[a, b]: &[Point; 2]| {
                (b - a).y.abs()
                    <= if outline.closed {
                        b.x - a.x
                    } else {
                        (b.x - a.x).abs()
                    }
            };
            outline.edges().filter(is_top).filter_map(Rect::around)
        });
        let platforms = game
            .piece_views()
            .filter(|it| it.bears())
            .map(|it| it.undisturbed_reach());
        let platforms = platforms.map(|it| Rect::new(it.min.x, it.min.y, it.size().x, 0.0));
        let nearest = |it: Rect| stop.sup(&it.min).inf(&it.max);
        let ledges = tops.map(|it| it.scaled(1.0 / scale)).chain(platforms);
        let mut ledges = Vec::from_iter(
            ledges
                .filter(|&it| distance(nearest(it)) + 1 < best)
                .map(|it| (it, 0.0)),
        );
        ledges.extend(goals.iter().map(|&it| (it, body.y)));
        crate::sorting::sort_by(&mut ledges, |a, b| {
            a.0.distance(stop).total_cmp(&b.0.distance(stop))
        });

        let mut flown = Vec::from_iter(&explorer.flown);
        flown.sort_unstable();
        let flown = flown.into_iter().map(|it| place(it, FLIGHT_PRINT));
        let reach = 2.0 * JumpReach::of(game).length;
        let flown = Vec::from_iter(flown.filter(|it| (it.x - stop.x).abs() <= reach));
        let gaps = ledges
            .into_iter()
            .take(LEDGES)
            .filter_map(|(ledge, reach)| {
                let (to, left) = (nearest(ledge), f64::from(distance(nearest(ledge))));
                let shortfalls = flown.iter().filter_map(|&at| {
                    let aside = (at.x - at.x.clamp(ledge.min.x, ledge.max.x)).abs() - body.x / 2.0;
                    let short = Vector::new(aside, at.y - ledge.max.y - reach)
                        .map(|it| if it > FLIGHT_PRINT / 2.0 { it } else { 0.0 });
                    let detour = f64::from(distance(at)) - left;
                    (detour <= OPEN_AIR * ((at - to).abs().sum() / CELL + 1.0)).then_some(short)
                });
                // Prefer a shortfall along one axis, which is more use to the author than one along
                // both.
                let size = |it: &Vector| it.sum() + it.min();
                let short = shortfalls.min_by(|a, b| size(a).total_cmp(&size(b)))?;
                (short.sum() > 0.0).then(|| Self {
                    to: to * scale,
                    short: short * scale,
                })
            });
        gaps.min_by(|a, b| a.short.sum().total_cmp(&b.short.sum()))
    }
}
