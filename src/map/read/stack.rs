//! What the layers' names and contents say about drawing them: which hide the player, and which
//! only mark collision.

use crate::geometry::{Point, Rect, Vector};
use crate::map::{Layer, LayerContent, Level, Stamp, TileLayer};

/// A layer or group with one of these words in its name is in front of the player.
const FRONT_WORDS: [&str; 2] = ["front", "foreground"];
/// Words for a layer or a tileset that other engines collide with, and do not draw.
const MASK_WORDS: [&str; 8] = [
    "collision",
    "collider",
    "collide",
    "collidable",
    "hitbox",
    "mask",
    "meta",
    "physic",
];
/// The most different tiles in a layer of markers: say, for solids, one-ways and ladders.
const MARKER_TILES: usize = 3;
/// The cells of a layer that are compared with the art.
const SAMPLES: usize = 64;

/// Whether a name contains one of these words, or its plural. Words are split at non-letters, and
/// optionally at capitals: `FrontTrees` and `ForeGround_2` match, but `Storefront` does not.
fn has_word(name: &str, words: &[&str]) -> bool {
    let is_word = |word: &str| {
        let word = word.to_lowercase();
        words.contains(&word.strip_suffix('s').unwrap_or(&word))
    };
    name.split(|c: char| !c.is_alphabetic()).any(|run| {
        let capitals = run.match_indices(char::is_uppercase).map(|(at, _)| at);
        let cuts: Vec<_> = [0].into_iter().chain(capitals).chain([run.len()]).collect();
        is_word(run) || cuts.windows(2).any(|cut| is_word(&run[cut[0]..cut[1]]))
    })
}

pub(super) fn says_front(name: &str) -> bool {
    has_word(name, &FRONT_WORDS)
}

pub(super) fn says_mask(name: &str) -> bool {
    has_word(name, &MASK_WORDS)
}

/// What the names of a layer and its groups say.
#[derive(Clone, Copy, Default)]
pub(super) struct Hints {
    pub front: bool,
    pub mask: bool,
}

/// Marks the layers that are collision masks, and finds the first layer that is drawn in front of
/// the player. `hints` has an entry for each layer.
pub(super) fn arrange(level: &mut Level, hints: &[Hints]) {
    for (index, hints) in hints.iter().enumerate() {
        level.layers[index].is_mask = is_mask(level, index, hints.mask);
    }
    let hides_player = |&index: &usize| {
        let layer = &level.layers[index];
        let has_things = || (level.things.originals().iter()).any(|it| it.layer == index);
        (hints[index].front || layer.parallax.max() > 1.0)
            && layer.visible
            && (has_pictures(layer) || has_things())
    };
    level.art.first_in_front = (0..hints.len()).find(hides_player).unwrap_or(usize::MAX);
}

fn has_pictures(layer: &Layer) -> bool {
    match &layer.content {
        LayerContent::Tiles(tiles) => !layer.is_mask && !tiles.stamps.is_empty(),
        LayerContent::Objects(objects) => !objects.is_empty() || !layer.texts.is_empty(),
        LayerContent::Image { .. } => true,
    }
}

/// Whether a layer is named for collision, by itself or by its tileset, and other layers show the
/// same ground. Many maps paint their only ground in a layer named so, and that must stay in view.
fn is_mask(level: &Level, index: usize, is_named: bool) -> bool {
    let layer = &level.layers[index];
    let Some(tiles) = layer.tiles().filter(|it| layer.visible && it.collides()) else {
        return false;
    };
    if (is_named || has_word(&layer.name, &["solid"])) && is_painted_over(level, index, tiles) {
        return true;
    }
    let has_marker_tiles = tiles.stamps.iter().all(|it| says_mask(&it.tileset));
    if !is_named && !has_marker_tiles {
        return false;
    }
    let is_sure = (is_named && has_marker_tiles) || layer.tint[3] < 1.0;
    let art_at = |point| {
        let others = level.layers.iter().enumerate().filter(|it| it.0 != index);
        others.filter(|(_, other)| shows(other, point)).count()
    };
    // A sky painted behind the ground does not depict it, so require more art in a surface cell
    // than in the cell above.
    let is_shown = |&&middle: &&Point| {
        let above = middle - Vector::y() * tiles.cell.y;
        art_at(middle) > if is_sure { 0 } else { art_at(above) }
    };
    let samples = surface(tiles);
    samples.iter().filter(is_shown).count() * 2 > samples.len()
}

/// Whether a few tiles are painted over ground that a lower layer draws whole with other tiles.
/// That layer is then the art, even if it is named as a background.
fn is_painted_over(level: &Level, index: usize, tiles: &TileLayer) -> bool {
    let is_art = |art: &TileLayer| {
        let is_marker = |stamp: &Stamp| {
            (tiles.stamps.iter()).any(|it| it.tile == stamp.tile && it.tileset == stamp.tileset)
        };
        let tops = || (tiles.grid.cells()).filter(|&(x, y, _)| tiles.grid.get(x, y - 1) == 0);
        let ends_there = tops().filter(|&(x, y, _)| art.grid.get(x, y - 1) == 0);
        art.origin == tiles.origin
            && !art.stamps.iter().any(is_marker)
            && tiles.grid.cells().all(|(x, y, _)| art.grid.get(x, y) != 0)
            && ends_there.count() * 2 > tops().count()
    };
    let is_in_view = |it: &&Layer| it.visible && !it.is_mask && it.parallax == Vector::repeat(1.0);
    let lower = level.layers[..index].iter().filter(is_in_view);
    tiles.stamps.len() <= MARKER_TILES && lower.filter_map(Layer::tiles).any(is_art)
}

/// The middles of some of the filled cells that have an empty one above, from all over the layer.
fn surface(tiles: &TileLayer) -> Vec<Point> {
    let tops = || (tiles.grid.cells()).filter(|&(x, y, _)| tiles.grid.get(x, y - 1) == 0);
    let samples = tops().step_by(tops().count().div_ceil(SAMPLES).max(1));
    let middle = |(x, y, _)| Point::from(tiles.offset(x, y) + tiles.cell / 2.0);
    samples.map(middle).collect()
}

/// Whether a layer draws art at a point. An image layer is taken to reach everywhere.
fn shows(layer: &Layer, point: Point) -> bool {
    if !layer.visible || layer.is_mask || layer.is_backdrop() {
        return false;
    }
    let spot = Rect::new(point.x, point.y, 0.0, 0.0);
    let mut tiles = layer.tiles_in(spot).filter_map(|tile| tile.sprite);
    layer.image().is_some()
        || tiles.any(|sprite| sprite.bounds().contains(point))
        || (layer.tile_objects()).any(|(sprite, _)| sprite.bounds().contains(point))
}
