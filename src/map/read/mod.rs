//! Walks a parsed map's layers and builds the [`Level`].

mod additions;
mod cells;
mod edges;
mod hero;
mod notices;
mod objects;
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

use tiled::{LayerType, RenderOrder};

use self::additions::Draft;
use self::edges::{Extents, widen};
pub(crate) use self::hero::HeroTileset;
use self::paths::Paths;
use self::raw_shape::vector;
use self::site::{Inherited, Site};
use self::stack::Hints;
use self::tags::{Scope, Tags, Vocabulary};
use super::error::{MapError, Result};
use super::normalise::{self, ClassUsage, ParsedMap, PictureFile};
use super::object::rgba;
use super::{Blend, Grid, Layer, LayerContent, Level, LoadOptions, Origin, Property, Role, limits};
use crate::geometry::{Point, Rect, Vector};

/// How far a flattened curve may stray, in tiles: half of the 1/64 allowed, leaving half for the weld.
const CURVE_TOLERANCE: f64 = 1.0 / 128.0;

struct MapReader<'m> {
    map: &'m tiled::Map,
    first_gids: Vec<u32>,
    grids: Vec<Grid>,
    picture_files: Vec<PictureFile>,
    vocabulary: Vocabulary,
    level: Level,
    /// The level's pictures, by file number and transparent colour.
    pictures: BTreeMap<(usize, Option<[u8; 3]>), usize>,
    paths: Paths,
    /// The things, until they are linked.
    drafts: Vec<Draft>,
    /// How many of them are enemies that walk.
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

pub(super) fn level(parsed: ParsedMap, options: &LoadOptions) -> Result<Level> {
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
    let mut reader = MapReader {
        map,
        first_gids: parsed.first_gids,
        grids: parsed.grids,
        picture_files: parsed.pictures,
        vocabulary: Vocabulary::new(&level.source.roles, parsed.classes),
        level,
        pictures: BTreeMap::new(),
        paths: Paths::default(),
        drafts: Vec::new(),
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
    };
    reader.map_properties(options)?;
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
    reader.notice_missing_pictures();
    reader.notice_unused(&options.roles);
    reader.list_idle_words();
    reader.finish()
}

impl MapReader<'_> {
    fn map_properties(&mut self, options: &LoadOptions) -> Result<()> {
        let tags = self.vocabulary.tags(
            ClassUsage::Map,
            &self.map.user_type,
            "",
            &self.map.properties,
        );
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
        match self.map.infinite() {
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
                let grid = std::mem::take(&mut self.grids[layer.id() as usize]);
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

    fn finish(mut self) -> Result<Level> {
        self.remove_followed_lines();
        self.connect_switches();
        let level = &mut self.level;
        level.things = self.drafts.into_iter().map(|it| it.thing).collect();
        stack::arrange(level, &self.hints);
        let is_bare = |&i: &usize| self.bare.contains(&level.remarks.loose_origins[i]);
        level.art.bare = (0..level.loose.len()).filter(is_bare).collect();
        spawns::choose(level, self.spawns);
        if self.map.infinite() {
            let cell = level.tile_size;
            level.bounds = (self.extents.content).unwrap_or(Rect::new(0.0, 0.0, cell.x, cell.y));
        } else {
            self.extents.grow(level);
        }
        if self.map.width.min(self.map.height) == 0 && !self.map.infinite() {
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
        let file = self.picture_files.get(number)?;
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

    fn place(&mut self, mut draft: Draft, site: &Site) -> Result<()> {
        let thing = &mut draft.thing;
        self.cover_played(thing.bounds, thing.role.is_body(), site)?;
        self.check_count(self.drafts.len(), site)?;
        self.walkers += usize::from(thing.role == Role::Enemy && !thing.is_driven());
        if self.walkers > limits::WALKERS {
            return Err(site.refuse(MapError::new(
                format_args!(
                    "the map is past the limit of {} walking enemies",
                    limits::WALKERS
                ),
                "split the map, or check that this layer's name is meant as a role",
            )));
        }
        (thing.layer, thing.spot) = (site.index, site.spot);
        self.drafts.push(draft);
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
