//! Walks a parsed map's layers and builds the [`Level`].

mod additions;
mod address;
mod cells;
mod edges;
mod hero;
mod notices;
mod objects;
mod palette;
mod paths;
mod properties;
mod raw_shape;
mod sightings;
mod site;
mod spawns;
mod stack;
mod tags;
mod targets;
mod text;
mod tile;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::Arc;

use tiled::{LayerType, RenderOrder};

use self::additions::Draft;
use self::address::Address;
pub(super) use self::address::{Company, Wanted};
use self::edges::{Extents, widen};
pub(crate) use self::hero::HeroTileset;
use self::palette::Palette;
use self::paths::Paths;
use self::raw_shape::vector;
use self::site::{Inherited, Site};
use self::stack::Hints;
use self::tags::{Scope, Tags, Vocabulary};
use super::error::{MapError, Result};
use super::normalise::{self, ClassUsage, ParsedMap, PictureFile};
use super::object::rgba;
use super::{Blend, Grid, Layer, LayerContent, Level, LoadOptions, Origin, Property, Spot, limits};
use crate::geometry::{Point, Rect, Vector};

/// How far a flattened curve may stray, in tiles: half of the 1/64 allowed, leaving half for the weld.
const CURVE_TOLERANCE: f64 = 1.0 / 128.0;

pub(super) enum Reading {
    Done(Box<Level>),
    Again(Wanted),
}

/// The index of each of a level's pictures, by file number and transparent colour.
type PictureIndices = BTreeMap<(usize, Option<[u8; 3]>), usize>;

/// What a tile is read from.
struct Sources {
    tilesets: Vec<Arc<tiled::Tileset>>,
    first_gids: Vec<u32>,
    picture_files: Vec<PictureFile>,
    vocabulary: Vocabulary,
}

struct MapReader<'m> {
    sources: &'m Sources,
    vocabulary: &'m Vocabulary,
    grids: Vec<Grid>,
    /// For each tile layer, its own tags and those of its groups, from the nearest out.
    tile_layers: BTreeMap<usize, (Vec<Tags>, Inherited)>,
    /// The only pictures that there are, if the level has been read already.
    known_pictures: Option<&'m PictureIndices>,
    level: Level,
    pictures: PictureIndices,
    paths: Paths,
    /// The originals of the things, until they are linked.
    drafts: Vec<Draft>,
    /// `wanted` has the addresses that must become things because a link names them. `not_things`
    /// has the addresses of the terrain and decor that could become things, but have not.
    wanted: Wanted,
    not_things: BTreeSet<Address>,
    /// The first tile layer that has terrain.
    main_ground: Option<usize>,
    /// How many walking enemies have been placed.
    walkers: usize,
    spawns: Vec<(spawns::Claim, Point, Origin)>,
    /// The objects or stamps of the layer that is being read, if the level keeps sightings.
    sighted: Vec<super::Sighting>,
    /// The visible objects that are not tile objects.
    bare: BTreeSet<Origin>,
    extents: Extents,
    /// One for each of the level's layers.
    hints: Vec<Hints>,
    /// The words met so far, each with its kind and whether its node had a role.
    words: BTreeSet<(&'static str, String, bool)>,
    /// The first place of each class and each property.
    first_places: BTreeMap<(&'static str, String), String>,
    /// The properties that something has read.
    read_properties: BTreeSet<&'static str>,
    /// What has been warned of, so that it is said once.
    noticed: BTreeSet<String>,
}

/// Reads the level. A first reading may instead return the terrain and decor that links name, which
/// a second reading must turn into things.
pub(super) fn level(
    parsed: ParsedMap,
    options: &LoadOptions,
    company: &Company,
    wanted: Option<Wanted>,
) -> Result<Reading> {
    let map = &parsed.map;
    let cell = vector(map.tile_width, map.tile_height);
    let size = vector(map.width, map.height).component_mul(&cell);
    let mut level = Level::empty(cell, Rect::new(0.0, 0.0, size.x, size.y));
    level.art.background = map.background_color.map(rgba);
    level.art.parallax_origin = vector(map.parallax_origin_x, map.parallax_origin_y).into();
    level.art.reversed = [
        matches!(
            map.render_order,
            RenderOrder::LeftDown | RenderOrder::LeftUp
        ),
        matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp),
    ];
    level.source.roles = [&options.project_roles[..], &options.roles].concat();
    level.source.files = parsed.files;
    level.source.picture_files = parsed
        .pictures
        .iter()
        .filter(|file| file.embedded.is_none())
        .map(|file| file.path.clone())
        .collect();
    level.source.storage = options.storage.clone();
    level.remarks.sightings = options.keeps_sightings.then(Vec::new);
    let sources = Sources {
        tilesets: map.tilesets().to_vec(),
        first_gids: parsed.first_gids,
        picture_files: parsed.pictures,
        vocabulary: Vocabulary::new(&level.source.roles, parsed.classes),
    };
    let mut reader = MapReader::new(&sources, level);
    let is_first = wanted.is_none();
    (reader.grids, reader.wanted) = (parsed.grids, wanted.unwrap_or_default());
    reader.map_properties(map, options)?;
    let tolerance = reader.tolerance();
    for layer in map.layers() {
        reader.paths.find_in(layer, Vector::zeros(), tolerance);
    }
    let top = Scope {
        tags: &Tags::default(),
        outer: None,
    };
    for layer in map.layers() {
        reader.layer(layer, &top, &Inherited::top())?;
    }
    if let Some(wanted) = is_first
        .then(|| reader.wanted(company))
        .filter(|it| !it.is_empty())
    {
        return Ok(Reading::Again(wanted));
    }
    reader.notice_missing_pictures();
    reader.notice_unused(&options.roles);
    reader.list_idle_words();
    let (pictures, layers) = (take(&mut reader.pictures), take(&mut reader.tile_layers));
    let mut level = reader.finish(map, company)?;
    level.source.tilesets = Some(Arc::new(Palette {
        tile_size: level.tile_size,
        player_scale: level.player_scale,
        stamped: Default::default(),
        sources,
        pictures,
        layers,
    }));
    Ok(Reading::Done(Box::new(level)))
}

impl<'m> MapReader<'m> {
    fn new(sources: &'m Sources, level: Level) -> Self {
        Self {
            sources,
            vocabulary: &sources.vocabulary,
            grids: Vec::new(),
            tile_layers: BTreeMap::new(),
            known_pictures: None,
            level,
            pictures: BTreeMap::new(),
            paths: Paths::default(),
            drafts: Vec::new(),
            wanted: Wanted::default(),
            not_things: BTreeSet::new(),
            main_ground: None,
            walkers: 0,
            first_places: BTreeMap::new(),
            read_properties: BTreeSet::new(),
            spawns: Vec::new(),
            sighted: Vec::new(),
            bare: BTreeSet::new(),
            extents: Extents::default(),
            hints: Vec::new(),
            words: BTreeSet::new(),
            noticed: BTreeSet::new(),
        }
    }

    fn map_properties(&mut self, map: &tiled::Map, options: &LoadOptions) -> Result<()> {
        let tags = self
            .vocabulary
            .tags(ClassUsage::Map, &map.user_type, "", &map.properties);
        let site = Site {
            is_map: true,
            ..Site::default()
        };
        let scope = Scope {
            tags: &tags,
            outer: None,
        };
        let scale = self.number(&scope, "player_scale", limits::PLAYER_SCALE, &site)?;
        self.level.source.given_scale =
            (options.player_scale).or(options.project_scale.filter(|_| scale.is_none()));
        self.level.player_scale = self.level.source.given_scale.or(scale).unwrap_or(1.0);
        self.level.title = self
            .property(&scope, "title")
            .and_then(Property::as_str)
            .map(str::to_owned);
        self.note_properties(&tags, &site);
        self.level.properties = tags.properties;
        match map.infinite() {
            true => Ok(()),
            false => self.check_reach(self.level.bounds, &site),
        }
    }

    fn layer(&mut self, layer: tiled::Layer, outer: &Scope, group: &Inherited) -> Result<()> {
        let tags = self.vocabulary.tags(
            ClassUsage::Layer,
            &layer.user_type,
            &layer.name,
            &layer.properties,
        );
        let scope = outer.with(&tags);
        let own = group.enter(&layer, tags.role, self.level.layers.len());
        self.note_words(&tags, scope.role(), &own.whole());
        let mut texts = Vec::new();
        let content = match layer.layer_type() {
            LayerType::Group(inner) => {
                return inner
                    .layers()
                    .try_for_each(|layer| self.layer(layer, &scope, &own));
            }
            LayerType::Tiles(_) => {
                let grid = take(&mut self.grids[layer.id() as usize]);
                LayerContent::Tiles(self.tile_layer(grid, &scope, &own)?)
            }
            LayerType::Objects(objects) => {
                LayerContent::Objects(self.object_layer(objects, &scope, &own, &mut texts)?)
            }
            LayerType::Image(layer) => {
                let Some(picture) = layer.image.as_ref().and_then(|image| self.picture(image))
                else {
                    return Ok(());
                };
                LayerContent::Image {
                    picture,
                    origin: own.offset.into(),
                    repeat: [layer.repeat_x, layer.repeat_y],
                }
            }
        };
        self.sight_layer(&scope, own.index);
        let Inherited {
            name,
            visible,
            tint,
            parallax,
            hints,
            ..
        } = own;
        self.hints.push(hints);
        if !texts.is_empty() {
            // A text object's words are also its property `text`.
            self.read_properties.insert("text");
        }
        self.level.layers.push(Layer {
            name,
            visible,
            tint,
            parallax,
            content,
            texts,
            // Tiled does not hand a group's mode on to its layers.
            blend: Blend::named(&layer.blend_mode),
            is_mask: false,
        });
        Ok(())
    }

    fn finish(mut self, map: &tiled::Map, company: &Company) -> Result<Level> {
        self.remove_followed_lines();
        self.connect(company);
        let level = &mut self.level;
        (level.things).set_originals(self.drafts.into_iter().map(|it| it.thing).collect());
        stack::arrange(level, &self.hints);
        let is_bare = |&i: &usize| self.bare.contains(&level.remarks.loose_origins[i]);
        level.art.bare = (0..level.loose.len()).filter(is_bare).collect();
        level.merge_objects();
        spawns::choose(level, self.spawns);
        if map.infinite() {
            let cell = level.tile_size;
            level.bounds = (self.extents.content).unwrap_or(Rect::new(0.0, 0.0, cell.x, cell.y));
        } else {
            self.extents.grow(level);
        }
        if map.width.min(map.height) == 0 && !map.infinite() {
            return Err(MapError::new(
                "the map's size is zero",
                "give it one with Map > Resize Map",
            ));
        }
        Ok(self.level)
    }

    /// How far a flattened curve may stray, in map pixels.
    fn tolerance(&self) -> f64 {
        self.level.tile_size.min() * CURVE_TOLERANCE
    }

    /// An image's index among the level's pictures.
    fn picture(&mut self, image: &tiled::Image) -> Option<usize> {
        let number = normalise::numbered(&image.source)?;
        let transparent = image.transparent_colour.map(|c| [c.red, c.green, c.blue]);
        if let Some(known) = self.known_pictures {
            return known.get(&(number, transparent)).copied();
        }
        let file = self.sources.picture_files.get(number)?;
        Some(
            *self
                .pictures
                .entry((number, transparent))
                .or_insert_with(|| {
                    self.level.art.pictures.push(file.picture(transparent));
                    self.level.art.pictures.len() - 1
                }),
        )
    }

    fn check_reach(&self, area: Rect, site: &Site) -> Result<()> {
        let allowed = Rect::new(0.0, 0.0, 0.0, 0.0).grown(limits::REACH * self.level.scale());
        match allowed.contains(area.min) && allowed.contains(area.max) {
            true => Ok(()),
            false => Err(site.refuse(limits::too_far())),
        }
    }

    /// Counts an area as part of the map's content.
    fn cover(&mut self, area: Rect, site: &Site) -> Result<()> {
        self.check_reach(area, site)?;
        if !site.drifts {
            widen(&mut self.extents.content, area);
        }
        Ok(())
    }

    /// Counts an area as ground, or else as another thing that is played.
    fn cover_played(&mut self, area: Rect, is_ground: bool, site: &Site) -> Result<()> {
        self.cover(area, site)?;
        if !site.inert {
            match is_ground {
                true => widen(&mut self.extents.ground, area),
                false => widen(&mut self.extents.things, area),
            }
            if site.is_dragged {
                widen(&mut self.extents.dragged, area);
            }
        }
        Ok(())
    }

    /// Gives its index among the originals. It is in the level only where it is then [placed](Self::place).
    fn add_original(&mut self, mut draft: Draft, site: &Site) -> usize {
        (draft.thing.layer, draft.thing.spot) = (site.index, site.spot);
        self.drafts.push(draft);
        self.drafts.len() - 1
    }

    /// Puts an original in the level: where it is, or in another cell of its layer.
    fn place(&mut self, original: usize, site: &Site) -> Result<()> {
        let thing = &self.drafts[original].thing;
        let cells = match (thing.spot, site.spot) {
            (Some(Spot::Cell(left, top)), Some(Spot::Cell(x, y))) => [x - left, y - top],
            _ => [0, 0],
        };
        let bounds = thing.bounds.moved(self.level.things.offset_of(cells));
        self.walkers += usize::from(thing.parts.walks() && thing.roams());
        self.cover_played(bounds, thing.parts.is_solid(), site)?;
        self.check_count(self.level.things.len(), site)?;
        if self.walkers > limits::WALKERS {
            return Err(site.refuse(MapError::new(
                format_args!(
                    "the map is past the limit of {} walking enemies",
                    limits::WALKERS
                ),
                "split the map, or check that this layer's name is meant as a role",
            )));
        }
        self.level.things.place(original, cells);
        Ok(())
    }

    fn check_count(&self, so_far: usize, site: &Site) -> Result<()> {
        if so_far < limits::THINGS {
            return Ok(());
        }
        Err(site.refuse(MapError::new(
            format_args!(
                "the map is past the limit of {} coins, crates and other things",
                limits::THINGS
            ),
            "check that this layer's name is meant as a role",
        )))
    }
}
