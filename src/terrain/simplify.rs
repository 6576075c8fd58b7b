//! Takes the tiny steps and the corners that turn nowhere out of merged outlines.

use super::fixed_point::{self, Corner, ROUNDING, Ring};
use super::nearby::after;
use super::weld::Welder;

/// The sine of a turn that is surely a corner, whatever welding did nearby: about 6°.
const PLAIN_TURN: f64 = 0.1;

/// Records how straightening affected a corner that was kept, and the edge that leaves it.
///
/// Straightening starts afresh at each corner that is not soft. So an edit can change an outline
/// only as far as the next such corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Mark {
    /// The corner might have been dropped, had the corners beside it been elsewhere.
    pub soft: bool,
    /// The edge passes over corners that were dropped.
    pub straightened: bool,
}

/// Polishes a ring, and gives its corners' marks, or none if all are plain. The ring is left empty
/// if nothing of it remains.
pub(super) fn ring(ring: &mut Ring, welder: Welder) -> Vec<Mark> {
    fixed_point::drop_idle_corners(ring);
    if ring.len() < 3 || welder.is_pinhole(ring) {
        ring.clear();
        return Vec::new();
    }
    let mut welded = close_steps(ring, welder);
    let count = ring.len();
    let around = |i: usize| {
        let before = if i == 0 { count - 1 } else { i - 1 };
        [ring[before], ring[i], ring[after(ring, i)]]
    };
    let is_soft = |i: usize| is_soft(around(i), welded.get(i) == Some(&true), welder);
    if !(0..count).any(is_soft) {
        return Vec::new();
    }
    let mut soft: Vec<bool> = (0..count).map(is_soft).collect();
    welded.resize(count, false);
    // Welding bends a long edge by a hair wherever one of its corners lies between pixels.
    for (i, welded) in welded.iter_mut().enumerate() {
        let [a, b, c] = around(i).map(|corner| corner.at);
        let is_long = |to| welder.is_long(b, to);
        *welded |= is_long(a) && is_long(c) && ![a, b, c].into_iter().all(fixed_point::is_whole);
    }
    let firm = soft.iter().position(|soft| !soft);
    let first = firm
        .or_else(|| (0..count).min_by_key(|&i| ring[i]))
        .unwrap_or(0);
    ring.rotate_left(first);
    welded.rotate_left(first);
    soft.rotate_left(first);
    ring.push(ring[0]);
    let (mut straight, mut marks) = straighten(ring, &welded, &soft, welder);
    straight.pop();
    ring.pop();
    if straight.len() >= 3 {
        *ring = straight;
    } else {
        marks = vec![
            Mark {
                soft: true,
                straightened: false
            };
            count
        ];
    }
    marks
}

/// Polishes an open line, some of whose corners were `welded`, and gives its edges' marks.
pub(super) fn line(chain: &[Corner], welded: &[bool], welder: Welder) -> (Vec<Corner>, Vec<Mark>) {
    let inner = chain.array_windows().zip(&welded[1..]);
    let inner = inner.map(|(&corners, &welded)| is_soft(corners, welded, welder));
    let soft: Vec<bool> = [false].into_iter().chain(inner).collect();
    straighten(chain, welded, &soft, welder)
}

/// Whether the middle of three corners may be dropped: it hardly turns, or it is the result of a
/// weld and too near one of the others for its turn to mean much.
fn is_soft([a, b, c]: [Corner; 3], is_welded: bool, welder: Welder) -> bool {
    let arrives = fixed_point::between(a.at, b.at);
    let leaves = fixed_point::between(b.at, c.at);
    let lengths = arrives.norm_squared() * leaves.norm_squared();
    let hardly_turns =
        arrives.perp(&leaves).powi(2) <= PLAIN_TURN.powi(2) * lengths && arrives.dot(&leaves) > 0.0;
    let is_cramped = || !(welder.is_long(a.at, b.at) && welder.is_long(b.at, c.at));
    a.material_id == b.material_id && (hardly_turns || (is_welded && is_cramped()))
}

/// Shrinks each short edge between a left and a right turn to one of its ends. The end of
/// a thin shape and the edges of a fine curve turn one way only, and stay.
///
/// Returns which of the remaining corners were steps, or nothing if none was.
fn close_steps(ring: &mut Ring, welder: Welder) -> Vec<bool> {
    let count = ring.len();
    let is_step = |ring: &Ring, i: usize| {
        let (b, c) = (ring[i].at, ring[if i + 1 < count { i + 1 } else { 0 }].at);
        welder.reaches(b, c) && {
            let [a, d] = [count - 1, 2].map(|by| ring[(i + by) % count].at);
            let turns = fixed_point::turn(a, b, c).signum() * fixed_point::turn(b, c, d).signum();
            turns < 0 || fixed_point::between(b, c).norm() <= ROUNDING
        }
    };
    let Some(first) = (0..count).find(|&i| is_step(ring, i)) else {
        return Vec::new();
    };
    // Steps in a row are paired from the first of them, wherever the ring happens to start.
    let last_plain = (0..count).rfind(|&i| first == 0 && !is_step(ring, i));
    ring.rotate_left(last_plain.map_or(first, |i| (i + 1) % count));
    let (mut kept, mut welded) = (Vec::with_capacity(count), Vec::with_capacity(count));
    let mut i = 0;
    while i < count {
        let step = i + 1 < count && is_step(ring, i);
        let mut corner = ring[i];
        if step {
            let ends = [corner.at, ring[i + 1].at];
            let firmer = |&at: &_| (std::cmp::Reverse(welder.firmness(at)), at);
            corner.at = std::cmp::min_by_key(ends[0], ends[1], firmer);
            corner.material_id = ring[i + 1].material_id;
        }
        kept.push(corner);
        welded.push(step);
        i += 1 + usize::from(step);
    }
    if kept.len() < 3 {
        return Vec::new();
    }
    *ring = kept;
    welded
}

/// Drops the `soft` corners of an open chain that lie on the line between those that are kept.
/// A `welded` corner is only roughly where it is, so it may miss the line by half the weld.
fn straighten(
    chain: &[Corner],
    welded: &[bool],
    soft: &[bool],
    welder: Welder,
) -> (Vec<Corner>, Vec<Mark>) {
    let (mut kept, mut marks) = (Vec::with_capacity(chain.len()), Vec::new());
    let mut anchor = 0;
    while anchor + 1 < chain.len() {
        let start = chain[anchor];
        kept.push(start);
        let mut end = anchor + 1;
        let mut last = fixed_point::between(start.at, chain[end].at);
        let heading = last.normalize();
        // The slopes, against the heading, of the lines that pass near every corner so far.
        let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
        while end + 1 < chain.len() && soft[end] {
            let slack = if welded[end] {
                welder.reach / 2.0
            } else {
                ROUNDING
            };
            let (along, across) = (heading.dot(&last), heading.perp(&last));
            least = least.max((across - slack) / along);
            most = most.min((across + slack) / along);
            last = fixed_point::between(start.at, chain[end + 1].at);
            let onward = heading.dot(&last);
            if !(onward > along && (least..=most).contains(&(heading.perp(&last) / onward))) {
                break;
            }
            end += 1;
        }
        marks.push(Mark {
            soft: soft[anchor],
            straightened: end > anchor + 1,
        });
        anchor = end;
    }
    kept.extend(chain.last());
    (kept, marks)
}
