//! Generates the maps whose cost tends to grow with the square of their size.

use std::fmt::Write;
use std::path::{Path, PathBuf};

/// The side of a tile, in pixels.
const TILE: usize = 64;

/// How far a jagged side's corners stray from it, and how far apart they are along it, in pixels.
const JAG: [f64; 2] = [400.0, 8.0];

/// The side of the square in which a pile's shapes start, in pixels.
const PILE: f64 = 1000.0;

/// The columns and rows of each offset layer.
const LAYER: [usize; 2] = [60, 30];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// One polygon with a jagged side, which stands in the floor.
    TallPolygon,
    /// The same on its side.
    WidePolygon,
    /// Rectangles of many sizes, at any angle, in one heap.
    Pile,
    /// One-way platforms of many lengths that overlap along one line.
    OneWayPile,
    /// Tile layers that each have their own offset, with this percentage of the cells filled.
    Layers(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Awkward {
    pub kind: Kind,
    /// How many corners, shapes or layers it has.
    pub count: usize,
}

impl Awkward {
    /// Writes the map into a folder. The player starts on a floor, to the left of the rest.
    pub fn write(self, folder: &Path) -> PathBuf {
        let random = &mut fastrand::Rng::with_seed(1);
        let (mut layers, mut objects) = (String::new(), String::new());
        match self.kind {
            Kind::TallPolygon | Kind::WidePolygon => objects = self.polygon(random),
            Kind::Pile | Kind::OneWayPile => objects = self.pile(random),
            Kind::Layers(percent) => layers = self.layers(percent, random),
        }
        let map = format!(
            r#"<map orientation="orthogonal" infinite="1" width="1" height="1" tilewidth="{TILE}" tileheight="{TILE}">
<tileset firstgid="1" name="rock" tilewidth="{TILE}" tileheight="{TILE}" tilecount="1" columns="0"><tile id="0" type="solid"/></tileset>
{layers}<objectgroup name="Solid">{objects}
<object x="-2000" y="0" width="2100" height="64"/><object type="spawn" x="-1500" y="0"><point/></object>
</objectgroup></map>"#
        );
        let path = folder.join(format!("{:?}-{}.tmx", self.kind, self.count));
        std::fs::write(&path, map).unwrap();
        path
    }

    fn polygon(self, random: &mut fastrand::Rng) -> String {
        let [depth, pitch] = JAG;
        let side = (0..self.count).map(|i| [64.0 + depth * random.f64(), pitch * i as f64]);
        let back = [[0.0, pitch * self.count as f64], [0.0, 0.0]];
        let points = side.chain(back).map(|[across, along]| match self.kind {
            Kind::TallPolygon => format!("{across:.2},{:.2}", -along),
            _ => format!("{along:.2},{:.2}", -across),
        });
        let points = points.collect::<Vec<_>>().join(" ");
        format!(r#"<object x="0" y="32"><polygon points="{points}"/></object>"#)
    }

    fn pile(self, random: &mut fastrand::Rng) -> String {
        let shape = |_| {
            let [x, y, angle] = [PILE, PILE, 360.0].map(|most| most * random.f64());
            let [width, height] = [0; 2].map(|_| 32.0 + 400.0 * random.f64());
            let place = match self.kind {
                Kind::Pile => format!(r#"y="{y:.2}" rotation="{angle:.2}""#),
                _ => r#"y="-600" type="one_way""#.to_owned(),
            };
            format!(r#"<object x="{x:.2}" {place} width="{width:.2}" height="{height:.2}"/>"#)
        };
        (0..self.count).map(shape).collect()
    }

    fn layers(self, percent: u32, random: &mut fastrand::Rng) -> String {
        let ([width, height], mut layers) = (LAYER, String::new());
        for _ in 0..self.count {
            let [x, y] = [0; 2].map(|_| TILE as f64 * random.f64());
            let cell = |_| {
                if random.u32(..100) < percent {
                    "1"
                } else {
                    "0"
                }
            };
            let cells = (0..width * height).map(cell).collect::<Vec<_>>().join(",");
            writeln!(
                layers,
                r#"<layer name="Ground" width="{width}" height="{height}" offsetx="{x:.2}" offsety="{y:.2}"><data encoding="csv"><chunk x="0" y="0" width="{width}" height="{height}">{cells}</chunk></data></layer>"#
            )
            .unwrap();
        }
        layers
    }
}
