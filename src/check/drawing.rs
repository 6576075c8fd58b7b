//! An SVG of a map: its tiles, the merged outlines over them, and whatever is marked on top.

use super::Artwork;
use crate::geometry::{Point, Rect};
use crate::map::{Level, Role};
use crate::markup::{Markup, path_data, short};
use crate::terrain::Terrain;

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
        let mut artwork = Artwork::default();
        svg.element("g", &[("opacity", &0.6)], |svg| artwork.draw(svg, level));
        svg.element("defs", &[], |svg| svg.append(artwork.finish()));
        let mut drawing = Self { svg, tile };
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
}
