//! One edge of the terrain with its neighbours, and the way from outlines to edges and back.

use rustc_hash::FxHashMap;

use super::Outline;
use super::simplify::Mark;
use crate::geometry::{Point, Rect};
use crate::map::{Material, Role};
use crate::sorting;

/// Identifies an edge. An edge that changes in any way gets a new id, and ids are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EdgeId(pub(crate) u64);

/// One edge of an [`Outline`], with all that a physics engine needs to make it without seams.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// The same in every clone that has this edge.
    pub id: EdgeId,
    /// Solid, one-way, ladder or hazard.
    pub role: Role,
    /// What it is made of.
    pub material: Material,
    /// Whether its outline is closed. If so, the inside is on its right as seen on screen.
    pub closed: bool,
    /// Where it starts and ends, in map pixels.
    pub ends: [Point; 2],
    /// The corners before its start and after its end: Box2D's ghost vertices. An open line has
    /// none beyond its ends.
    pub neighbours: [Option<Point>; 2],
    /// The [`Mark`]s of its two corners.
    pub(super) soft: [bool; 2],
    pub(super) straightened: bool,
}

/// Tells the edges of one role apart by their ends, and by whether they are closed.
pub(super) type Key = ([[u64; 2]; 2], bool);

impl Edge {
    pub(super) fn bounds(&self) -> Rect {
        let [a, b] = self.ends;
        Rect {
            min: a.inf(&b),
            max: a.sup(&b),
        }
    }

    /// Whether straightening has changed it, or could change it after a nearby edit.
    pub(super) fn is_rough(&self) -> bool {
        self.straightened || self.soft[0] || self.soft[1]
    }

    pub(super) fn key(&self) -> Key {
        self.key_of(self.ends)
    }

    /// The key of the neighbouring edge at its start, if `end` is 0, or at its end, if `end` is 1.
    pub(super) fn key_beyond(&self, end: usize) -> Option<Key> {
        let mut ends = [self.ends[end]; 2];
        ends[end] = self.neighbours[end]?;
        Some(self.key_of(ends))
    }

    fn key_of(&self, ends: [Point; 2]) -> Key {
        (ends.map(|at| [at.x.to_bits(), at.y.to_bits()]), self.closed)
    }

    /// Whether `other` is this edge's neighbour at the given end.
    pub(super) fn meets(&self, end: usize, other: &Self) -> bool {
        (other.role, other.closed) == (self.role, self.closed)
            && other.ends[1 - end] == self.ends[end]
            && Some(other.ends[end]) == self.neighbours[end]
            && other.neighbours[1 - end] == Some(self.ends[1 - end])
    }
}

impl Outline {
    pub(super) fn edge_count(&self) -> usize {
        self.points.len().saturating_sub(usize::from(!self.closed))
    }

    /// The index of the corner after this one, if the outline is closed.
    pub(super) fn next(&self, corner: usize) -> usize {
        if corner + 1 < self.points.len() {
            corner + 1
        } else {
            0
        }
    }

    pub(super) fn edge(&self, from: usize, id: EdgeId) -> Edge {
        let (points, to) = (&self.points, self.next(from));
        let before = from.checked_sub(1).unwrap_or(points.len() - 1);
        let mark = |corner: usize| self.marks.get(corner).copied().unwrap_or_default();
        Edge {
            id,
            role: self.role,
            material: self.material(from),
            closed: self.closed,
            ends: [points[from], points[to]],
            neighbours: [
                (self.closed || from > 0).then(|| points[before]),
                (self.closed || to + 1 < points.len()).then(|| points[self.next(to)]),
            ],
            soft: [mark(from).soft, mark(to).soft],
            straightened: mark(from).straightened,
        }
    }
}

/// Finds edges of a list by their keys. Overlapping one-ways can share a key.
pub(super) struct EdgeFinder {
    last: FxHashMap<Key, usize>,
    /// For each edge, the one before it with the same key.
    before: Vec<Option<usize>>,
}

impl EdgeFinder {
    pub fn new(edges: &[Edge]) -> Self {
        let mut last = FxHashMap::with_capacity_and_hasher(edges.len(), Default::default());
        let before = (edges.iter().enumerate()).map(|(i, edge)| last.insert(edge.key(), i));
        Self {
            before: before.collect(),
            last,
        }
    }

    /// The indices of the edges with a key.
    pub fn find(&self, key: Option<Key>) -> impl Iterator<Item = usize> {
        let last = key.and_then(|key| self.last.get(&key).copied());
        std::iter::successors(last, |&index| self.before[index])
    }
}

/// Joins all of a terrain's edges into its outlines, role by role.
pub(super) fn outlines(edges: Vec<Edge>) -> Vec<Outline> {
    let (finder, mut taken) = (EdgeFinder::new(&edges), vec![false; edges.len()]);
    let mut outlines = Vec::new();
    let starts = (0..edges.len()).filter(|&i| edges[i].neighbours[0].is_none());
    for first in starts.chain(0..edges.len()) {
        let (mut points, mut marks) = (Vec::new(), Vec::new());
        let (mut materials, mut last) = (Vec::new(), None::<&Edge>);
        let mut next = Some(first).filter(|&first| !taken[first]);
        while let Some(index) = next {
            let edge = &edges[index];
            taken[index] = true;
            if edge.material != last.map_or_else(Material::default, |it| it.material) {
                materials.push((points.len(), edge.material));
            }
            points.push(edge.ends[0]);
            marks.push(Mark {
                soft: edge.soft[0],
                straightened: edge.straightened,
            });
            last = Some(edge);
            next = (finder.find(edge.key_beyond(1)))
                .find(|&other| !taken[other] && edge.meets(1, &edges[other]))
                .filter(|_| !edge.meets(1, &edges[first]));
        }
        if let Some(last) = last {
            points.extend((!last.closed).then_some(last.ends[1]));
            outlines.push(Outline {
                role: last.role,
                closed: last.closed,
                points,
                materials: materials.into(),
                marks: marks.into(),
            });
        }
    }
    sorting::sort_by_key(&mut outlines, |outline| outline.role);
    outlines
}
