//! Finds the terrain near the view that the window draws itself: bare shapes, and belts.
//!
//! It is gathered from the game for each frame, so an edit or a rewind shows at once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::things::{is_ground, opacity};
use crate::app::level_view::index::Index;
use crate::app::level_view::scenery::{TileObjectIndex, VisibleArea, cells_near};
use crate::game::{Game, Piece};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Edits, Layer, Level, Shape, Spot};
use crate::terrain::{Edge, Terrain};

/// The area that is gathered has its sides at multiples of this, so that it seldom changes.
/// In pixels of the tuning.
const GRAIN: f64 = 256.0;

/// Some shapes, and their edges once they are merged.
#[derive(Clone, Default)]
pub(super) struct Merged {
    pub shapes: Vec<Shape>,
    pub edges: Vec<Edge>,
}

impl Merged {
    /// Merges again only if the shapes have changed.
    fn set(&mut self, level: &Level, shapes: Vec<Shape>) {
        if shapes != self.shapes {
            let mut alone = Level::empty(level.tile_size(), level.bounds());
            alone.loose = shapes;
            self.edges = Terrain::merge(&alone).edges();
            self.shapes = alone.loose;
        }
    }
}

pub(super) struct Ground {
    /// For each layer, the bare shapes that are drawn with it.
    pub bare: Vec<Merged>,
    /// The same for belts. A hidden layer has them too, since a map may hide its collision under its art.
    pub belts: Vec<Merged>,
    /// For each layer, whether it has tiles with shapes, and none with a picture.
    is_bare: Vec<bool>,
    /// The last layer with bare shapes. Those of the layers before are drawn with it, to merge with them.
    last_bare: usize,
    /// By layer and stamp value, the index from which the stamp's shapes belong to a thing. The
    /// thing draws those shapes itself.
    things_from: FxHashMap<(usize, u32), usize>,
    /// The level's loose shapes that are bare or belts: the index of each, and whether it is bare.
    loose: Vec<(usize, bool)>,
    index: Index,
    /// The originals that are bare terrain, though they are things: turrets, and walls that appear.
    bare_things: FxHashSet<usize>,
}

impl Ground {
    pub fn new(level: &Level, scenery: &TileObjectIndex, sizes: &[Option<Vector>]) -> Self {
        let (mut things_from, mut is_a_thing) =
            (FxHashMap::default(), vec![false; level.loose.len()]);
        for thing in (level.things.originals().iter()).filter(|it| !it.merged.is_empty()) {
            match (
                thing.spot,
                level.layers.get(thing.layer).and_then(Layer::tiles),
            ) {
                (Some(Spot::Cell(x, y)), Some(tiles)) => {
                    things_from.insert((thing.layer, tiles.grid.get(x, y)), thing.merged.start);
                }
                _ => is_a_thing[thing.merged.clone()].fill(true),
            }
        }
        let is_bare = level.layers.iter().enumerate().map(|(index, layer)| {
            let stamps = layer.tiles().map_or(&[][..], |it| &it.stamps);
            let mut own = (stamps.iter().zip(1..)).map(|(it, value)| {
                things_from
                    .get(&(index, value))
                    .map_or(it.shapes.len(), |it| *it)
            });
            is_shown(level, layer)
                && stamps.iter().all(|it| it.sprite.is_none())
                && own.any(|it| it > 0)
        });
        let is_bare: Vec<_> = is_bare.collect();
        let mut last_bare = is_bare.iter().rposition(|&it| it).unwrap_or(0);

        let mut is_plain = vec![level.art.pictures.is_empty(); level.loose.len()];
        (level.art.bare.iter()).for_each(|&place| is_plain[place] = true);
        let mut loose = Vec::new();
        for (place, shape) in level
            .loose
            .iter()
            .enumerate()
            .filter(|it| !is_a_thing[it.0])
        {
            let is_bare = is_plain[place] && !is_depicted(shape, level, scenery, sizes);
            if is_bare {
                last_bare = last_bare.max(layer_of(level, place));
            }
            loose.extend((is_bare || is_belt(shape)).then_some((place, is_bare)));
        }
        let mut bare_things = FxHashSet::default();
        for (thing, index) in level.things.originals().iter().zip(0..) {
            if is_ground(thing)
                && (opacity(level, thing) > 0.0 || level.art.pictures.is_empty())
                && !is_depicted(&thing.shapes[0], level, scenery, sizes)
            {
                last_bare = last_bare.max(thing.layer);
                bare_things.insert(index);
            }
        }
        // A sketched scene may have no layer at all.
        let none = vec![Merged::default(); level.layers.len().max(1)];
        Self {
            bare: none.clone(),
            belts: none,
            index: Index::new(loose.iter().map(|it| level.loose[it.0].bounds())),
            is_bare,
            last_bare,
            things_from,
            loose,
            bare_things,
        }
    }

    pub fn look(&mut self, game: &Game, view: Rect) {
        let (level, edits) = (game.level(), game.edits());
        let grain = GRAIN * level.scale();
        let area = Rect {
            min: view.min.map(|it| (it / grain - 0.25).floor() * grain),
            max: view.max.map(|it| (it / grain + 0.25).ceil() * grain),
        };
        let [mut bare, mut belts] = [(); 2].map(|()| vec![Vec::new(); self.bare.len()]);
        let mut add = |layer: usize, is_bare: bool, shape: &Shape, by: Vector| {
            let layer = if is_bare {
                layer.max(self.last_bare)
            } else {
                layer
            };
            bare[layer].extend(is_bare.then(|| shape.moved(by)));
            belts[layer].extend(is_belt(shape).then(|| shape.moved(by)));
        };
        let painted = game.state().all_made().iter().filter_map(|made| {
            let merged = &level.things.original(made.thing).merged;
            Some((made.cell?, merged.clone().next()?))
        });
        let painted: FxHashMap<_, _> = painted.collect();
        for (index, layer) in level.layers.iter().enumerate() {
            let Some(tiles) = layer
                .tiles()
                .filter(|it| it.collides() || !edits.is_empty())
            else {
                continue;
            };
            for (x, y, stamp, value) in cells_near(level, edits, index, area) {
                let (is_bare, things_from) = match value {
                    Some(value) => (self.is_bare[index], self.things_from.get(&(index, value))),
                    None => (
                        is_shown(level, layer) && stamp.sprite.is_none(),
                        painted.get(&(index, (x, y))),
                    ),
                };
                for shape in stamp
                    .shapes
                    .iter()
                    .take(*things_from.unwrap_or(&usize::MAX))
                {
                    add(index, is_bare, shape, tiles.offset(x, y));
                }
            }
        }
        for (place, is_bare) in self.index.within(area).into_iter().map(|it| self.loose[it]) {
            add(
                layer_of(level, place),
                is_bare,
                &level.loose[place],
                Vector::zeros(),
            );
        }
        let pieces = (!self.bare_things.is_empty()).then(|| game.pieces_in(area));
        for Piece { entity, thing, .. } in pieces.into_iter().flatten() {
            let is_bare = self
                .bare_things
                .contains(&level.things.original_index(thing));
            if is_bare && !entity.is_made() && game.is_present(entity) {
                bare[self.last_bare].extend(level.thing(thing).shapes.iter().cloned());
            }
        }
        let all = self.bare.iter_mut().chain(&mut self.belts);
        for (merged, shapes) in all.zip(bare.into_iter().chain(belts)) {
            merged.set(level, shapes);
        }
    }
}

/// With no pictures at all, even hidden shapes are better seen than not.
fn is_shown(level: &Level, layer: &Layer) -> bool {
    layer.visible || level.art.pictures.is_empty()
}

fn is_belt(shape: &Shape) -> bool {
    shape.material.conveyor != 0.0
}

/// The layer of one of the level's loose shapes.
fn layer_of(level: &Level, place: usize) -> usize {
    (level.remarks.loose_origins.get(place)).map_or(0, |from| from.layer)
}

/// Whether pictures cover most of a shape, as they do a collision box drawn over tiles.
fn is_depicted(
    shape: &Shape,
    level: &Level,
    scenery: &TileObjectIndex,
    sizes: &[Option<Vector>],
) -> bool {
    const MOST_SAMPLES: usize = 8;
    let covered = |point: &Point| {
        let shot = VisibleArea {
            level,
            edits: &Edits::default(),
            area: Rect::new(point.x, point.y, 0.0, 0.0),
            milliseconds: 0,
            sizes,
        };
        let mut quads = Vec::new();
        for index in (0..level.layers.len()).filter(|&index| !level.layers[index].is_backdrop()) {
            scenery.cull(shot, index, &mut quads);
        }
        let mut places = quads
            .iter()
            .filter_map(|(_, quad)| Rect::around(quad.corners));
        places.any(|place| place.contains(*point))
    };
    let centre = shape.bounds().centre();
    let stride = shape.points.len().div_ceil(MOST_SAMPLES).max(1);
    let corners = shape.points.iter().step_by(stride);
    let samples: Vec<_> = corners.map(|corner| corner.lerp(&centre, 0.25)).collect();
    samples.iter().filter(|point| covered(point)).count() * 2 > samples.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Backend;
    use crate::map::{Fill, Role};
    use crate::sketch::Sketch;
    use crate::tuning::Tuning;

    fn start(sketch: &Sketch) -> (Game, Ground) {
        let level = sketch.level();
        let ground = Ground::new(&level, &TileObjectIndex::new(&level), &[]);
        (
            Game::new(level, Tuning::default(), Backend::Stepper),
            ground,
        )
    }

    /// How many bare shapes, edges of those, and belts there are.
    fn counts(ground: &mut Ground, game: &Game) -> [usize; 3] {
        ground.look(game, Rect::new(0.0, 0.0, 640.0, 360.0));
        let (bare, belts) = (&ground.bare[0], &ground.belts[0]);
        [bare.shapes.len(), bare.edges.len(), belts.shapes.len()]
    }

    #[test]
    fn an_edit_shows_at_once_and_an_earlier_game_is_without_it() {
        let (earlier, mut ground) = start(&Sketch::new("P . . .\n# # # #"));
        let mut game = earlier.clone();
        assert_eq!(counts(&mut ground, &game), [4, 4, 0]);
        game.set_cell(0, (1, 1), Fill::Empty).unwrap();
        assert_eq!(counts(&mut ground, &game), [3, 8, 0]);
        let mut belt = Shape::rectangle(Role::Solid, Rect::new(0.0, 0.0, 64.0, 64.0));
        belt.material.conveyor = 100.0;
        game.set_cell(0, (6, 1), Fill::Shapes(vec![belt])).unwrap();
        assert_eq!(counts(&mut ground, &game), [4, 12, 1]);
        assert_eq!(counts(&mut ground, &earlier), [4, 4, 0]);
    }

    #[test]
    fn a_breakable_is_left_to_draw_itself() {
        let object = Rect::new(256.0, 0.0, 64.0, 64.0);
        let (game, mut ground) = start(&Sketch::new("P . X\n# # #").thing(Role::Breakable, object));
        assert_eq!(counts(&mut ground, &game), [3, 4, 0]);
    }

    #[test]
    fn a_wall_that_is_a_thing_is_drawn_as_one_with_the_ground_while_it_is_there() {
        let wall = Rect::new(128.0, 64.0, 64.0, 64.0);
        let (mut game, mut ground) = start(&Sketch::new("P .\n# #").thing(Role::Solid, wall));
        assert_eq!(counts(&mut ground, &game), [3, 4, 0]);
        game.remove(0);
        assert_eq!(counts(&mut ground, &game), [2, 4, 0]);
    }
}
