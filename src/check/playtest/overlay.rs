//! What is drawn over a room: the merged outlines, the route with its difficulty, and the ground within reach.

use serde::Serialize;

use super::outcome::Playtest;
use crate::geometry::{Point, Vector};
use crate::map::USUAL_VIEW;
use crate::sorting;

/// Places where the player stood are one stretch of ground if they are no further apart than this
/// along each axis, in tuned pixels. The search notes them on a grid of 8.
const STRIDE: f64 = 17.0;

/// Points in map pixels.
type Polyline = Vec<[f64; 2]>;

#[derive(Serialize)]
pub(crate) struct Overlay {
    outlines: Vec<OverlayOutline>,
    /// The soles along the winning route, or else the nearest miss, until it first leaves the room.
    route: Polyline,
    /// Each piece of ground that was stood on, from left to right.
    pub reach: Vec<Polyline>,
    pub stretches: Vec<OverlayStretch>,
    /// The width and height in view: the game's `view`, or else what a window of 16:9 shows.
    pub view: [f64; 2],
}

#[derive(Serialize)]
struct OverlayOutline {
    role: &'static str,
    closed: bool,
    points: Polyline,
}

#[derive(Serialize)]
pub(crate) struct OverlayStretch {
    /// Of the tries that survive it.
    pub share: f64,
    pub grade: &'static str,
    pub points: Polyline,
}

impl Overlay {
    pub fn of(playtest: &Playtest, room: usize) -> Self {
        let game = playtest
            .start
            .started_in(&playtest.layout.rooms[room].source.path);
        let outlines = game.terrain().outlines().iter().map(|it| OverlayOutline {
            role: it.role.name(),
            closed: it.closed,
            points: line(&it.points),
        });
        let stood = playtest
            .answers
            .ground
            .get(room)
            .cloned()
            .unwrap_or_default();
        let reach = stretches(stood, STRIDE * game.level().scale());
        let graded = playtest.answers.stretches.iter().flat_map(|stretch| {
            let lines = playtest.lines_in(room, &stretch.trail).into_iter();
            lines.map(|it| OverlayStretch {
                share: stretch.share,
                grade: stretch.grade(),
                points: line(&it),
            })
        });
        Self {
            outlines: outlines.collect(),
            route: playtest
                .lines_in(room, playtest.trail())
                .first()
                .map_or(Vec::new(), |it| line(it)),
            reach: reach.iter().map(|points| line(points)).collect(),
            stretches: graded.collect(),
            view: USUAL_VIEW.map(|side| side * game.level().scale()),
        }
    }
}

fn line(points: &[Point]) -> Polyline {
    let rounded = |point: &Point| [point.x, point.y].map(|v| (v * 100.0).round() / 100.0);
    let mut line: Polyline = points.iter().map(rounded).collect();
    line.dedup();
    line
}

/// Joins points into lines that run from left to right. Each is lengthened a little at both ends,
/// so that a lone point shows too.
fn stretches(mut points: Vec<Point>, stride: f64) -> Vec<Vec<Point>> {
    sorting::sort_by(&mut points, |a, b| {
        a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
    });
    let (mut ended, mut open) = (Vec::new(), Vec::<Vec<Point>>::new());
    let end = |line: &[Point]| line[line.len() - 1];
    for point in points {
        ended.extend(open.extract_if(.., |line| point.x - end(line).x > stride));
        match open
            .iter_mut()
            .find(|line| (point.y - end(line).y).abs() <= stride)
        {
            Some(line) if end(line).x == point.x => {}
            Some(line) => {
                // Level ground needs only its two ends.
                if matches!(line[..], [.., a, b] if a.y == b.y && b.y == point.y) {
                    line.pop();
                }
                line.push(point);
            }
            None => open.push(vec![point - Vector::x() * stride / 4.0, point]),
        }
    }
    ended.extend(open);
    for line in &mut ended {
        line.push(end(line) + Vector::x() * stride / 4.0);
    }
    ended
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_floor_with_a_pit_and_a_ledge_above_it_are_three_stretches() {
        let row = |xs: std::ops::Range<i32>, y| xs.map(move |x| Point::new(f64::from(x * 8), y));
        let stood = row(0..10, 64.0)
            .chain(row(20..30, 64.0))
            .chain(row(5..6, 0.0));
        let found = stretches(stood.collect(), 16.0);
        let ends = |line: &Vec<Point>| [line[0].x, line[line.len() - 1].x, line[0].y];
        assert_eq!(
            found.iter().map(ends).collect::<Vec<_>>(),
            [[36.0, 44.0, 0.0], [-4.0, 76.0, 64.0], [156.0, 236.0, 64.0]]
        );
    }
}
