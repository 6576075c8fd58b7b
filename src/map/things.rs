//! A level's things, stored so that each painted cell costs only an index and an offset.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::{Spot, Thing};
use crate::geometry::{Rect, RectIndex, Vector};

/// The things in the map's order, each as an original and a place.
///
/// If a tile's thing stays still, all of a layer's cells with that tile share one original, placed
/// in the first cell. Every other thing is its own original.
#[derive(Clone, Debug)]
pub(crate) struct Things {
    originals: Vec<Thing>,
    places: Vec<Place>,
    cell: Vector,
    written_out: OnceLock<Vec<Thing>>,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    original: u32,
    /// How many columns and rows it is from its original.
    cells: [i32; 2],
}

impl Things {
    pub fn new(cell: Vector) -> Self {
        Self {
            originals: Vec::new(),
            places: Vec::new(),
            cell,
            written_out: OnceLock::new(),
        }
    }

    /// Adds a thing that is its own original.
    pub fn push(&mut self, thing: Thing) {
        self.place(self.originals.len(), [0, 0]);
        self.originals.push(thing);
    }

    pub(super) fn place(&mut self, original: usize, cells: [i32; 2]) {
        let original = original as u32;
        self.written_out.take();
        self.places.push(Place { original, cells });
    }

    pub(super) fn set_originals(&mut self, originals: Vec<Thing>) {
        self.originals = originals;
    }

    /// Keeps the drafts in `originals` that pass `keeps`, drops the places of the others, and
    /// renumbers the rest.
    pub(super) fn retain<T>(&mut self, originals: &mut Vec<T>, keeps: impl Fn(&T) -> bool) {
        let mut kept = 0..;
        let number = |it| keeps(it).then(|| kept.next()).flatten();
        let numbers: Vec<Option<u32>> = originals.iter().map(number).collect();
        self.places.retain_mut(|place| {
            let number = numbers[place.original as usize];
            place.original = number.unwrap_or_default();
            number.is_some()
        });
        originals.retain(keeps);
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn originals(&self) -> &[Thing] {
        &self.originals
    }

    pub fn originals_mut(&mut self) -> &mut [Thing] {
        self.written_out.take();
        &mut self.originals
    }

    pub fn original_index(&self, index: usize) -> usize {
        self.places[index].original as usize
    }

    /// The original of the thing with this index, which differs from the thing only in position.
    pub fn original(&self, index: usize) -> &Thing {
        &self.originals[self.original_index(index)]
    }

    /// A thing, what it makes, what that makes, and so on until one comes round again.
    #[cfg(feature = "window")]
    pub fn line_of<'a>(&'a self, first: &'a Thing) -> Vec<&'a Thing> {
        let (mut line, mut seen) = (vec![first], std::collections::BTreeSet::new());
        while let Some(maker) = line[seen.len()].maker.filter(|it| seen.insert(it.copies)) {
            line.push(self.original(maker.copies));
        }
        line
    }

    pub(super) fn offset_of(&self, [x, y]: [i32; 2]) -> Vector {
        Vector::new(x.into(), y.into()).component_mul(&self.cell)
    }

    /// How far a thing is from its original.
    pub fn offset(&self, index: usize) -> Vector {
        self.offset_of(self.places[index].cells)
    }

    pub fn bounds(&self, index: usize) -> Rect {
        self.original(index).bounds.moved(self.offset(index))
    }

    /// A thing's column and row, if it is painted in a tile layer.
    pub fn cell_of(&self, index: usize) -> Option<(i32, i32)> {
        let [right, down] = self.places[index].cells;
        match self.original(index).spot? {
            Spot::Cell(x, y) => Some((x + right, y + down)),
            _ => None,
        }
    }

    pub fn get(&self, index: usize) -> Cow<'_, Thing> {
        match self.places[index].cells {
            [0, 0] => Cow::Borrowed(self.original(index)),
            _ => Cow::Owned(Thing {
                spot: self.cell_of(index).map(|(x, y)| Spot::Cell(x, y)),
                ..self.original(index).moved(self.offset(index))
            }),
        }
    }

    /// The indices of the things that are in play, and whose original passes a test.
    pub fn indices(&self, test: impl Fn(&Thing) -> bool) -> impl Iterator<Item = usize> {
        let passes: Vec<bool> = self
            .originals
            .iter()
            .map(|it| it.is_in_play && test(it))
            .collect();
        let count = if passes.contains(&true) {
            self.len()
        } else {
            0
        };
        (0..count).filter(move |&index| passes[self.original_index(index)])
    }

    /// The same, each with its thing.
    pub fn those(
        &self,
        test: impl Fn(&Thing) -> bool,
    ) -> impl Iterator<Item = (usize, Cow<'_, Thing>)> {
        self.indices(test).map(|index| (index, self.get(index)))
    }

    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, Thing>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(super) fn all(&self) -> &[Thing] {
        match self.len() == self.originals.len() {
            true => &self.originals,
            false => (self.written_out).get_or_init(|| self.iter().map(Cow::into_owned).collect()),
        }
    }
}

/// Finds some of a level's things by area. Neighbours are filed together, so a cell costs a few bytes.
pub(crate) struct ThingIndex {
    batches: RectIndex<Range<usize>>,
    /// For each original that is filed, its area.
    areas: Vec<Option<Rect>>,
    /// Takes map pixels to those of the areas.
    shrink: f64,
}

impl ThingIndex {
    /// The most things in a batch, and about the most cells that it spans.
    const BATCH: usize = 16;

    /// `area_of` gives the bounding box for an original's index, or `None` to leave it out.
    /// Originals that are not in play are always left out.
    pub fn new(things: &Things, shrink: f64, area_of: impl Fn(usize) -> Option<Rect>) -> Self {
        let mut index = Self {
            batches: RectIndex::default(),
            areas: (things.originals.iter().zip(0..))
                .map(|(it, index)| it.is_in_play.then(|| area_of(index)).flatten())
                .collect(),
            shrink,
        };
        let longest = (Self::BATCH + 2) as f64 * things.cell.max() * shrink;
        let mut batches: Vec<(Rect, Range<usize>)> = Vec::new();
        for (thing, area) in (0..things.len()).filter_map(|it| Some((it, index.area(things, it)?)))
        {
            match batches.last_mut() {
                Some((so_far, batch))
                    if thing < batch.start + Self::BATCH
                        && so_far.union(area).size().sum() <= longest =>
                {
                    (*so_far, batch.end) = (so_far.union(area), thing + 1);
                }
                _ => batches.push((area, thing..thing + 1)),
            }
        }
        index.batches = batches.into_iter().collect();
        index
    }

    fn area(&self, things: &Things, index: usize) -> Option<Rect> {
        Some(self.areas[things.original_index(index)]?.moved(things.offset(index) * self.shrink))
    }

    pub fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    /// The indices of the things that are in play, and whose areas touch this one, in no order.
    pub fn touching(&self, things: &Things, area: Rect) -> impl Iterator<Item = usize> {
        let near = self.batches.touching(area).cloned().flatten();
        near.filter(move |&it| self.area(things, it).is_some_and(|own| own.touches(area)))
    }
}
