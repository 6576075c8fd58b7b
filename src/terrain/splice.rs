//! Replaces the edges that pass through an edit with those of a merge of what is near it.
//!
//! That merge sees only a few cells, so a long floor stops short in it. Each edge that leads away
//! from the edit is therefore matched with the old edge that it lies along, and takes that one's far
//! end. So a floor of any length is cut, or made whole again, at the same cost.

use super::edge::{Edge, EdgeFinder, EdgeId};
use super::fixed_point::{ROUNDING, UNITS};
use super::weld::LONG;
use super::{Changes, Outline, Terrain};
use crate::geometry::{self, Rect, Vector};
use crate::map::Role;

/// How far from a shape its welds can move a corner, in welds. It differs along x and y, so that no
/// usual slope runs exactly through a corner of the area, where rounding would say whether it touches.
const WELDED: Vector = Vector::new(3.1, 3.37);

/// The margin that the local merge needs around the edges taken from it, in welds. Whether a corner
/// is kept depends on whether its edges are `LONG`.
const CONTEXT: f64 = LONG + 4.0;

/// The attempts in which old and new edges must agree exactly. After those, they may miss each other
/// by two welds: where many freehand objects meet, the welds depend on how many are merged at once.
const EXACT_ATTEMPTS: u32 = 4;

/// The cosine of the angle up to which a new edge can be an old one, a little bent by a weld.
const SAME_WAY: f64 = 0.9;

/// The changes to one role's edges, when shapes within `edited` have come or gone. `merge` gives
/// outlines that are right inside an area, and `weld` is in map pixels.
pub(super) fn changes(
    terrain: &Terrain,
    role: Role,
    edited: Rect,
    weld: f64,
    merge: &mut dyn FnMut(Rect) -> Vec<Outline>,
) -> Changes {
    let mut area = Rect {
        min: edited.min - WELDED * weld,
        max: edited.max + WELDED * weld,
    };
    // Each attempt covers a larger area. Eventually no edge leaves the area, and then the join
    // cannot fail.
    let mut attempt = 0;
    loop {
        let old = old_edges(terrain, role, area);
        // Only a straight edge with plain corners is the same however little of it is merged.
        let in_full = old.iter().filter(|edge| attempt > 0 || edge.is_rough());
        let known = in_full.map(Edge::bounds).fold(area, Rect::union);
        let new = new_edges(&merge(known.grown(CONTEXT * weld)), area);
        let is_known = |edge: &Edge| !edge.is_rough() || known.grown(weld).holds(edge.bounds());
        let slack = match attempt < EXACT_ATTEMPTS {
            true => 2.0 * ROUNDING / UNITS as f64,
            false => 2.0 * weld,
        };
        if new.iter().all(is_known)
            && let Some(changes) = join(terrain, old, new, area, slack)
        {
            return changes;
        }
        if attempt > 0 {
            area = area.grown(CONTEXT * weld * f64::from(1 << attempt.min(30)));
        }
        attempt += 1;
    }
}

fn passes_through(edge: &Edge, area: Rect) -> bool {
    geometry::clip_edge(edge.ends, area).is_some()
}

/// The edge that another meets at one of its ends.
fn neighbour(terrain: &Terrain, edge: &Edge, end: usize) -> Option<Edge> {
    let (mut found, corner) = (None, edge.ends[end]);
    terrain.visit_edges(
        Rect {
            min: corner,
            max: corner,
        },
        &mut |other| {
            if edge.meets(end, other) {
                found = Some(*other);
            }
        },
    );
    found
}

/// The terrain's edges that pass through an area, and those that they lead to by soft corners.
fn old_edges(terrain: &Terrain, role: Role, area: Rect) -> Vec<Edge> {
    let mut edges = Vec::with_capacity(16);
    terrain.visit_edges(area, &mut |edge| {
        if edge.role == role && passes_through(edge, area) {
            edges.push(*edge);
        }
    });
    let mut beyond = rustc_hash::FxHashSet::default();
    let mut index = 0;
    while let Some(&edge) = edges.get(index) {
        for end in (0..2).filter(|&end| edge.soft[end]) {
            let next = neighbour(terrain, &edge, end);
            edges.extend(next.filter(|it| !passes_through(it, area) && beyond.insert(it.id)));
        }
        index += 1;
    }
    edges
}

/// Like `old_edges`, for the outlines of the local merge.
fn new_edges(outlines: &[Outline], area: Rect) -> Vec<Edge> {
    let mut edges = Vec::with_capacity(16);
    for outline in outlines {
        let count = outline.edge_count();
        let passes = outline
            .edges()
            .map(|it| geometry::clip_edge(it, area).is_some());
        let mut taken: Vec<bool> = passes.collect();
        // Twice round, each way, since a run of soft corners can pass the outline's start.
        let corners = (0..2 * outline.marks.len()).map(|corner| corner % count);
        for corner in corners.clone().chain(corners.rev()) {
            let before = (corner + count - 1) % count;
            if outline.marks[corner].soft && (taken[before] || taken[corner]) {
                (taken[before], taken[corner]) = (true, true);
            }
        }
        edges.extend(
            (0..count)
                .filter(|&i| taken[i])
                .map(|i| outline.edge(i, EdgeId(0))),
        );
    }
    edges
}

/// Where some edges stop outside an area: each as an index, and 0 for that edge's start or 1 for its end.
fn loose_ends(edges: &[Edge], area: Rect) -> Vec<(usize, usize)> {
    let finder = EdgeFinder::new(edges);
    let ends = (0..edges.len()).flat_map(|index| [(index, 0), (index, 1)]);
    let is_loose = |&(index, end): &(usize, usize)| {
        let edge = &edges[index];
        !area.contains(edge.ends[end])
            && !(finder.find(edge.key_beyond(end))).any(|other| edge.meets(end, &edges[other]))
    };
    ends.filter(is_loose).collect()
}

/// A score for matching a new edge to an old one at one end, lowest best, or `None` if neither can
/// be a shortened copy of the other. Overlapping one-ways tie, and then their other ends decide.
fn mismatch(old: &Edge, new: &Edge, end: usize, slack: f64) -> Option<f64> {
    let [old_way, new_way] = [old, new].map(|edge| edge.ends[1] - edge.ends[0]);
    let off = |a: &Edge, b: &Edge| (a.ends[end] - geometry::nearest(b.ends, a.ends[end])).norm();
    let cosine = old_way.normalize().dot(&new_way.normalize());
    let gap = off(old, new).min(off(new, old));
    let is_alike = (old.closed, old.material) == (new.closed, new.material);
    let inner = |edge: &Edge| [Some(edge.ends[1 - end]), edge.neighbours[1 - end]];
    let moved = (0..2).filter(|&i| inner(old)[i] != inner(new)[i]).count() as f64;
    (is_alike && cosine > SAME_WAY && gap <= slack).then_some(gap + (1.0 - cosine) + 1e-9 * moved)
}

/// Extends the new edges to the loose ends of the old ones. `None` if some end has no match.
fn join(
    terrain: &Terrain,
    mut old: Vec<Edge>,
    mut new: Vec<Edge>,
    area: Rect,
    slack: f64,
) -> Option<Changes> {
    let (old_ends, mut new_ends) = (loose_ends(&old, area), loose_ends(&new, area));
    if old_ends.len() != new_ends.len() {
        return None;
    }
    let mut pairs = Vec::with_capacity(old_ends.len());
    for (was, end) in old_ends {
        let scored = new_ends.iter().enumerate().filter(|it| it.1.1 == end);
        let scored =
            scored.filter_map(|(i, it)| Some((i, mismatch(&old[was], &new[it.0], end, slack)?)));
        let best = scored.min_by(|a, b| a.1.total_cmp(&b.1))?.0;
        pairs.push((was, new_ends.swap_remove(best).0, end));
    }
    for &(was, now, end) in &pairs {
        let (was, edge) = (old[was], new[now]);
        if let Some(inner) = new.iter_mut().find(|other| edge.meets(1 - end, other)) {
            inner.neighbours[end] = Some(was.ends[end]);
        }
        let edge = &mut new[now];
        edge.ends[end] = was.ends[end];
        edge.neighbours[end] = was.neighbours[end];
        edge.soft[end] = was.soft[end];
    }
    // The edge beyond each loose end stays, but it may have a new corner for a neighbour.
    let (old_count, new_count) = (old.len(), new.len());
    for &(was, now, end) in &pairs {
        let corner = Some(new[now].ends[1 - end]);
        if corner == Some(old[was].ends[1 - end]) {
            continue;
        }
        if let Some(outer) = neighbour(terrain, &old[was], end) {
            let known = old[old_count..].iter().position(|it| it.id == outer.id);
            let index = known.unwrap_or_else(|| {
                old.push(outer);
                new.push(outer);
                old.len() - 1 - old_count
            });
            new[new_count + index].neighbours[1 - end] = corner;
        }
    }
    Some(difference(old, new))
}

/// The changes that turn some edges into others. An edge that is among both keeps its id.
fn difference(mut removed: Vec<Edge>, mut added: Vec<Edge>) -> Changes {
    let (finder, mut stays) = (EdgeFinder::new(&removed), vec![false; removed.len()]);
    added.retain(|edge| {
        let is_same = |&i: &usize| {
            !stays[i]
                && removed[i]
                    == Edge {
                        id: removed[i].id,
                        ..*edge
                    }
        };
        let same = finder.find(Some(edge.key())).find(is_same);
        same.inspect(|&i| stays[i] = true).is_none()
    });
    let mut stays = stays.into_iter();
    removed.retain(|_| stays.next() == Some(false));
    Changes { removed, added }
}
