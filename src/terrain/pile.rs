//! Unites shapes that lie on top of each other a few at a time.
//!
//! A union costs as much as its edges have crossings, and in a pile nearly every pair of shapes
//! crosses. Each small union buries most of its edges, so the next has few left to cross.

use rstar::RTree;
use rstar::primitives::Rectangle;

use super::fixed_point::{self, FixedPoint, Region, Ring};
use super::overlay;
use crate::{parallel, sorting};

/// Fewer regions than this are quick to unite at once, however they lie.
const FEWEST_REGIONS: usize = 16;

/// Shapes are a pile when their areas add up to more than this many times the box around them.
const DEPTH: f64 = 1.25;

/// A pile with fewer corners than this has too few crossings to matter.
const FEWEST_CORNERS: usize = 32;

/// Rings that stay together, since a hole means nothing without its island.
struct Lump {
    /// Each with its place among all the rings.
    rings: Vec<(usize, Ring)>,
    bounds: [FixedPoint; 2],
    area: f64,
}

impl Lump {
    fn new(rings: Vec<(usize, Ring)>) -> Self {
        Self {
            bounds: fixed_point::bounds(rings.iter().flat_map(|(_, ring)| ring)),
            area: rings.iter().map(|(_, ring)| fixed_point::area(ring)).sum(),
            rings,
        }
    }
}

/// The regions' rings in their order, with each pile replaced by its union.
pub(super) fn flatten(regions: Vec<Region>) -> Vec<Ring> {
    if regions.len() < FEWEST_REGIONS {
        return regions.into_iter().flatten().collect();
    }
    rings_of(unite_halves(lumps(regions)))
}

/// A lump for each island that surely has no hole, and one for the rest of each region.
fn lumps(regions: Vec<Region>) -> Vec<Lump> {
    let (mut lumps, mut places) = (Vec::new(), 0..);
    for region in regions {
        let around = |ring: &Ring| fixed_point::envelope(fixed_point::bounds(ring));
        let holes = region.iter().filter(|ring| fixed_point::area(ring) < 0.0);
        let holes = RTree::bulk_load(
            holes
                .map(|hole| Rectangle::from_aabb(around(hole)))
                .collect(),
        );
        let mut rest = Vec::new();
        for (ring, place) in region.into_iter().zip(&mut places) {
            match holes.locate_in_envelope_intersecting(&around(&ring)).next() {
                Some(_) => rest.push((place, ring)),
                None => lumps.push(Lump::new(vec![(place, ring)])),
            }
        }
        lumps.extend((!rest.is_empty()).then(|| Lump::new(rest)));
    }
    lumps
}

/// Splits the lumps in two by position and recurses, then unites the result if it is still a pile.
fn unite_halves(mut lumps: Vec<Lump>) -> Vec<Lump> {
    if lumps.len() < 3 {
        return lumps;
    }
    let [min, max] = fixed_point::bounds_of(lumps.iter().flat_map(|lump| lump.bounds));
    let [least, most] =
        fixed_point::bounds_of(lumps.iter().map(|lump| lump.bounds[0] + lump.bounds[1]));
    let is_wide = most.x - least.x > most.y - least.y;
    lumps.sort_by_key(|lump| {
        let middle = lump.bounds[0] + lump.bounds[1];
        if is_wide { middle.x } else { middle.y }
    });
    let second = lumps.split_off(lumps.len() / 2);
    let (mut lumps, second) = parallel::join(|| unite_halves(lumps), || unite_halves(second));
    lumps.extend(second);

    let area: f64 = lumps.iter().map(|lump| lump.area).sum();
    let rings = lumps.iter().flat_map(|lump| &lump.rings);
    let corners: usize = rings.map(|(_, ring)| ring.len()).sum();
    if lumps.len() < 3
        || corners < FEWEST_CORNERS
        || area <= DEPTH * fixed_point::between(min, max).product()
    {
        return lumps;
    }
    let place = lumps[0].rings[0].0;
    let united = overlay::union(&rings_of(lumps))
        .into_iter()
        .map(|ring| (place, ring));
    let united: Vec<_> = united.collect();
    Vec::from_iter((!united.is_empty()).then(|| Lump::new(united)))
}

fn rings_of(lumps: Vec<Lump>) -> Vec<Ring> {
    let mut rings: Vec<_> = lumps.into_iter().flat_map(|lump| lump.rings).collect();
    sorting::sort_by_key(&mut rings, |(place, _)| *place);
    rings.into_iter().map(|(_, ring)| ring).collect()
}
