//! An SVG of a map: its tiles, the merged outlines over them, and whatever is marked on top.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::geometry::{Point, Rect, Vector};
use crate::map::{LayerContent, Level, Role, Sprite, TileLayer};
use crate::markup::{Attributes, Markup, path_data, short};
use crate::terrain::Terrain;

/// A layer with more tiles than this is left out, since viewers would crawl.
const MOST_TILES: usize = 50_000;

/// The size at which a tile is shown before any zoom, in screen pixels.
const SHOWN_TILE: f64 = 32.0;

/// The longest side of the picture before any zoom, in screen pixels.
const LONGEST_SIDE: f64 = 8192.0;

/// The colour of each kind of line.
const STYLE: &str = "\
path{fill:none;fill-rule:evenodd;stroke-linejoin:round;stroke-linecap:round}\
.solid{stroke:#2b2340;fill:#2b2340}.one_way{stroke:#1f78d1;fill:#1f78d1}\
.ladder{stroke:#a8681c;fill:#a8681c}.hazard{stroke:#e5404f;fill:#e5404f}\
.area{fill-opacity:.2}.line{fill:none}.special{stroke:#00b8d4}.thing{stroke:#8a4fd6}\
.standing{stroke:#2fbf5b;stroke-opacity:.45}.route{stroke:#ff7a00}.miss{stroke:#d81b8c}\
circle{fill:none}.error{stroke:#e5162c}.warning{stroke:#e69500}.start{stroke:#1b8a3e}\
text{font-family:sans-serif;fill:#2b2340;stroke:#fff;paint-order:stroke;text-anchor:middle}";

/// A picture being built.
pub(crate) struct Drawing {
    svg: Markup,
    /// The height of a tile, which sets every line's width.
    tile: f64,
}

impl Drawing {
    pub fn new(level: &Level, terrain: &Terrain) -> Self {
        let tile = level.tile_size.y;
        let corners = terrain
            .outlines()
            .iter()
            .flat_map(|outline| outline.points.iter().copied());
        let view = Rect::around(corners).map_or(level.bounds, |all| all.union(level.bounds));
        let view = view.grown(tile);
        let (at, size) = (view.min, view.size());
        let shown = size * (SHOWN_TILE / tile).min(LONGEST_SIDE / size.max());
        let mut svg = Markup::default();
        svg.open(
            "svg",
            &[
                ("xmlns", &"http://www.w3.org/2000/svg"),
                ("width", &shown.x.ceil()),
                ("height", &shown.y.ceil()),
                (
                    "viewBox",
                    &format!("{} {} {} {}", at.x, at.y, size.x, size.y),
                ),
            ],
        );
        svg.words("title", &[], level.source.path.display());
        svg.element("style", &[], |svg| svg.verbatim(STYLE));
        svg.leaf(
            "rect",
            &[
                ("x", &at.x),
                ("y", &at.y),
                ("width", &size.x),
                ("height", &size.y),
                ("fill", &"#fbfaf6"),
            ],
        );
        let mut drawing = Self { svg, tile };
        drawing.artwork(level);
        drawing.outlines(terrain);
        for thing in level.things.iter().filter(|it| it.is_in_play) {
            let shapes = thing
                .shapes
                .iter()
                .map(|shape| (&shape.points, shape.is_closed()));
            drawing.path("thing", 0.04, shapes);
            if let Some(track) = &thing.track {
                let shift = thing.bounds.centre() - track.points[0];
                let points: Vec<_> = track.points.iter().map(|point| point + shift).collect();
                drawing.path("thing", 0.015, [(points, track.closed)]);
            }
        }
        drawing
    }

    /// Draws chains of points, each open or closed, with a line that is `width` tiles wide.
    pub fn path<P: AsRef<[Point]>>(
        &mut self,
        class: &str,
        width: f64,
        chains: impl IntoIterator<Item = (P, bool)>,
    ) {
        let (data, width) = (path_data(chains), width * self.tile);
        if !data.is_empty() {
            self.svg.leaf(
                "path",
                &[("class", &class), ("stroke-width", &width), ("d", &data)],
            );
        }
    }

    /// Rings a place and labels it. The `detail` shows when the pointer rests there.
    pub fn mark(&mut self, class: &str, at: Point, label: &str, detail: &str) {
        let [radius, width, letters] = [0.5, 0.08, 0.4].map(|share| share * self.tile);
        let [x, y, above] = [at.x, at.y, at.y - radius - 2.0 * width].map(short);
        self.svg.element("g", &[("pointer-events", &"all")], |svg| {
            svg.words("title", &[], detail);
            svg.leaf(
                "circle",
                &[
                    ("class", &class),
                    ("cx", &x),
                    ("cy", &y),
                    ("r", &radius),
                    ("stroke-width", &width),
                ],
            );
            svg.words(
                "text",
                &[
                    ("x", &x),
                    ("y", &above),
                    ("font-size", &letters),
                    ("stroke-width", &width),
                ],
                label,
            );
        });
    }

    pub fn finish(mut self) -> String {
        self.svg.close("svg");
        self.svg.finish() + "\n"
    }

    fn outlines(&mut self, terrain: &Terrain) {
        for role in Role::all() {
            for (closed, kind) in [(true, "area"), (false, "line")] {
                let outlines = terrain.outlines().iter();
                let outlines = outlines.filter(|o| o.role == role && o.closed == closed);
                self.path(
                    &format!("{role} {kind}"),
                    0.05,
                    outlines.map(|o| (&o.points, closed)),
                );
            }
        }
        let special = terrain.outlines().iter().flat_map(|outline| {
            let edges = outline.edges().enumerate();
            edges.filter(|(i, _)| outline.material(*i) != Default::default())
        });
        self.path("special", 0.07, special.map(|(_, edge)| (edge, false)));
    }

    /// The tiles and tile objects that move with the world, faded, with their pictures embedded.
    fn artwork(&mut self, level: &Level) {
        let mut used = BTreeSet::new();
        self.svg.open("g", &[("opacity", &0.6)]);
        for (index, layer) in level.layers.iter().enumerate() {
            match &layer.content {
                _ if !layer.visible || layer.is_mask || layer.parallax != Vector::repeat(1.0) => {}
                LayerContent::Tiles(tiles) => self.tiles(index, tiles, &mut used),
                LayerContent::Objects(objects) => {
                    objects
                        .iter()
                        .for_each(|object| self.sprite(None, &object.sprite, &mut used));
                }
                LayerContent::Image { .. } => {}
            }
        }
        for (_, thing) in level.things.those(|it| it.sprite.is_some()) {
            (thing.sprite.iter()).for_each(|sprite| self.sprite(None, sprite, &mut used));
        }
        self.svg.close("g");
        self.svg.open("defs", &[]);
        for index in used {
            let Ok(bytes) = level.read_picture(&level.art.pictures[index]) else {
                continue;
            };
            let Ok(size) = imagesize::blob_size(&bytes) else {
                continue;
            };
            // Viewers tell the real format from the bytes.
            let source = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes));
            self.svg.leaf(
                "image",
                &[
                    ("id", &format!("p{index}")),
                    ("width", &size.width),
                    ("height", &size.height),
                    ("href", &source),
                ],
            );
        }
        self.svg.close("defs");
    }

    fn tiles(&mut self, layer: usize, tiles: &TileLayer, used: &mut BTreeSet<usize>) {
        if tiles.grid.cells().nth(MOST_TILES).is_some() {
            return;
        }
        self.svg.open("defs", &[]);
        for (value, stamp) in (1..).zip(&tiles.stamps) {
            if let Some(sprite) = &stamp.sprite {
                self.sprite(Some(format!("t{layer}-{value}")), sprite, used);
            }
        }
        self.svg.close("defs");
        for (x, y, value) in tiles
            .grid
            .cells()
            .filter(|cell| tiles.stamp(cell.2).sprite.is_some())
        {
            let at = tiles.offset(x, y);
            let tile = format!("#t{layer}-{value}");
            self.svg
                .leaf("use", &[("href", &tile), ("x", &at.x), ("y", &at.y)]);
        }
    }

    fn sprite(&mut self, id: Option<String>, sprite: &Sprite, used: &mut BTreeSet<usize>) {
        let (frame, [corner, right, _, below]) = (sprite.frames[0], sprite.quad);
        let (from, size) = (frame.source.min, frame.source.size());
        if size.min() <= 0.0 {
            return;
        }
        let (across, down) = ((right - corner) / size.x, (below - corner) / size.y);
        let matrix =
            [across.x, across.y, down.x, down.y, corner.x, corner.y].map(|v| v.to_string());
        used.insert(frame.picture);
        let transform = format!("matrix({})", matrix.join(" "));
        let placed: Attributes = match &id {
            Some(id) => &[("id", id), ("transform", &transform)],
            None => &[("transform", &transform)],
        };
        let part = format!("{} {} {} {}", from.x, from.y, size.x, size.y);
        self.svg.element("g", placed, |svg| {
            let window: Attributes = &[("width", &size.x), ("height", &size.y), ("viewBox", &part)];
            svg.element("svg", window, |svg| {
                svg.leaf("use", &[("href", &format!("#p{}", frame.picture))]);
            });
        });
    }
}
