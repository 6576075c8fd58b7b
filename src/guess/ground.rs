//! Finds the layers that are walked on: by their names, and then by how they lie.

use super::candidate::Candidate;
use super::evidence::Evidence;
use super::mask::{Mask, share};
use super::words::{Sense, is_platform, is_still_platform};
use super::{Result, Study, sightings};
use crate::map::{Role, SightedLayer};
use crate::sorting;

const FLOORS: [Role; 2] = [Role::Solid, Role::OneWay];

/// While less than this share of the level's width has a floor, more layers are tried as ground.
const ENOUGH_WIDTH: f64 = 0.5;

/// How much another layer must add to that share, to count as ground too.
const WORTH_ADDING: f64 = 0.15;

/// The order in which layers are tried when too little ground has been found, the likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    Named,
    PlainTiles,
    Front,
    /// Objects, or tiles that leave no cell empty.
    Other,
    Scenery,
}

impl Doubt {
    fn of(layer: &Candidate) -> Option<Self> {
        match layer.sense {
            Some(Sense::Collision | Sense::Ground) => Some(Self::Named),
            None if layer.tiles.is_some() && layer.air.is_empty() => Some(Self::PlainTiles),
            Some(Sense::Front) => Some(Self::Front),
            None => Some(Self::Other),
            Some(Sense::Scenery) if layer.tiles.is_some() => Some(Self::Scenery),
            _ => None,
        }
    }
}

pub(super) fn choose(study: &mut Study) -> Result<()> {
    quiet_the_scenery(study)?;
    let level = study.level.clone();
    let layers = sightings(&level).iter();
    let all = Vec::from_iter(layers.filter_map(|it| Candidate::of(&level, it)));
    let mut ground = Mask::of_roles(&level, &FLOORS);
    let evidence = Evidence::of(&level, &all, &ground);
    let by_tiles = ground.clone();
    let open = || {
        all.iter()
            .filter(|it| !evidence.is_buried_by(&it.mask) && !it.speaks_for_itself(&by_tiles))
    };

    // Collision layers and outlines come first. If they cover a tile layer, that layer is only art.
    let is_named = |it: &Candidate| it.sense.is_some_and(Sense::is_ground);
    let is_unseen = |it: &Candidate| it.is_outlines() || it.sense == Some(Sense::Collision);
    for layer in open().filter(|it| is_named(it) && is_unseen(it)) {
        layer.take(study, &mut ground, "a layer of collision, by its name");
    }
    for layer in open().filter(|it| it.sense.is_none() && it.is_outlines()) {
        let lies_on = |art: &Candidate| share(layer.mask.cells(), |cell| art.mask.has(cell)) > 0.7;
        let adds_ground = layer.is_polygons() || evidence.floored(&layer.mask) > WORTH_ADDING;
        let is_new = adds_ground && !layer.is_picture_of(&ground);
        if layer.is_nameless() && is_new && all.iter().filter(|it| it.tiles.is_some()).any(lies_on)
        {
            layer.take(study, &mut ground, "shapes that are drawn over the tiles");
        }
    }
    // If the author drew collision on purpose, it is taken to be complete unless it is tiny.
    let is_deliberate = ground.cells().next().is_some();
    study.reload()?;
    let unseen = study.level.clone();
    for layer in open().filter(|it| is_named(it) && !is_unseen(it) && it.air.is_empty()) {
        let of_others = Mask::of_shapes(&unseen, |it| FLOORS.contains(&it), Some(layer.index));
        if !layer.is_picture_of(&of_others) {
            layer.take(study, &mut ground, "a layer of ground, by its name");
        }
    }

    // Then the others, the likeliest first, for as long as the player lacks ground.
    let mut rest: Vec<_> = open()
        .filter_map(|it| Some((Doubt::of(it)?, evidence.merit(it, &all), it)))
        .collect();
    sorting::sort_by(&mut rest, |a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    for (doubt, _, layer) in rest {
        let floored = evidence.floored(&ground);
        let needs_more = floored < WORTH_ADDING
            || (floored < ENOUGH_WIDTH && !is_deliberate && doubt <= Doubt::Front);
        let mut with = ground.clone();
        with.add(&layer.mask);
        let is_wider = floored == 0.0 || evidence.floored(&with) - floored >= WORTH_ADDING;
        if evidence.spawn_falls_through(&ground) && !evidence.spawn_falls_through(&with) {
            layer.take(study, &mut ground, "a layer that the player lands on");
        } else if doubt < Doubt::Scenery
            && layer.air.is_empty()
            && evidence.stands_on(&layer.mask, &ground)
        {
            layer.take(study, &mut ground, "a layer that things stand on");
        } else if needs_more && is_wider && !layer.is_picture_of(&ground) {
            layer.take(study, &mut ground, "a layer that adds missing floors");
        }
    }
    study.reload()?;
    find_one_ways(study);
    study.reload()
}

/// Scenery that is painted with the ground's tiles has their shapes, and must not block.
fn quiet_the_scenery(study: &mut Study) -> Result<()> {
    let level = study.level.clone();
    let blocking = |layer: &SightedLayer| {
        let tiles = level.layers[layer.index].tiles()?;
        let blocks = |value| (tiles.stamp(value).shapes.iter()).any(|it| it.role == Role::Solid);
        let count = tiles.grid.cells().filter(|cell| blocks(cell.2)).count();
        (count > 0 && layer.role.is_none()).then(|| (layer.index, Sense::of_layer(layer), count))
    };
    let layers: Vec<_> = sightings(&level).iter().filter_map(blocking).collect();
    let is_art = |sense| matches!(sense, Some(Sense::Scenery | Sense::Front));
    let of_others: usize = layers
        .iter()
        .filter(|it| !is_art(it.1))
        .map(|it| it.2)
        .sum();
    let has_more = of_others > 0 || layers.iter().any(|it| it.1 == Some(Sense::Front));
    for (index, sense, count) in layers {
        // "Foreground" often names the ground itself, so it is scenery only if it has under a
        // quarter as many solid cells as the other layers.
        if (sense == Some(Sense::Scenery) && has_more)
            || (sense == Some(Sense::Front) && 4 * count < of_others)
        {
            let word = study.word_for_layer(index);
            study.give(&word, Role::Decor, "scenery, though its tiles would block");
        }
    }
    study.reload()
}

/// Among plain solid shapes, those that are called "platform" can be jumped through.
fn find_one_ways(study: &mut Study) {
    let level = study.level.clone();
    for SightedLayer { index, seen, .. } in sightings(&level) {
        let name = &level.layers[*index].name;
        let solids = || seen.iter().filter(|it| it.role == Some(Role::Solid));
        if is_platform(name) || !solids().any(|it| it.words.is_empty()) {
            continue;
        }
        for word in solids().filter_map(|it| it.words.iter().find(|word| is_still_platform(word))) {
            let word = word.to_string();
            let why = format!("marked out from the plain ground of layer {name:?}");
            (study.guess.roles).retain(|it| it.word != word || it.role != Role::Solid);
            study.give(&word, Role::OneWay, why);
        }
    }
}
