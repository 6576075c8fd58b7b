//! Generates sloped caves, about 40% solid, as Tiled saves them.

use std::fmt::Write;
use std::path::{Path, PathBuf};

/// The side of a tile, in pixels.
const TILE: usize = 64;

/// The share of the cells that are filled.
const SOLID: f64 = 0.4;

/// The wavelengths of the noise that shapes the rock, in cells, each with its weight.
const OCTAVES: [(i64, f64); 2] = [(12, 1.0), (4, 0.4)];

/// How many drawings of each tile a freehand tileset has.
const VARIANTS: usize = 4;

/// The furthest that a freehand corner misses its place along each axis, in pixels.
const SHAKE: f64 = 0.45;

/// The corners of a full tile, in tiles, clockwise from the top left. A slope lacks one of them.
const CORNERS: [[f64; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

/// Half the width and the height of the room in the middle, where the player starts, in cells.
const ROOM: [usize; 2] = [8, 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// Exact squares, and triangles for the slopes.
    Tiles,
    /// Polygons whose corners miss the tile's, with a bulge in each slope.
    Freehand,
    /// The exact tiles, each placed as an object, so that no grid orders them.
    Objects,
    /// The freehand tiles, each placed as an object.
    FreehandObjects,
    /// Exact tile objects that are an eighth too large, so that they overlap and share no edge.
    OverlappingObjects,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cave {
    pub style: Style,
    pub size: [usize; 2],
    pub crates: usize,
}

impl Style {
    /// The styles that are measured at every size.
    pub const TILED: [Self; 2] = [Self::Tiles, Self::Freehand];

    pub const OBJECTS: [Self; 3] = [
        Self::Objects,
        Self::FreehandObjects,
        Self::OverlappingObjects,
    ];

    pub fn name(self) -> &'static str {
        [
            "full tiles",
            "freehand",
            "tile objects",
            "freehand objects",
            "overlapping objects",
        ][self as usize]
    }

    fn is_freehand(self) -> bool {
        matches!(self, Self::Freehand | Self::FreehandObjects)
    }

    pub fn cave(self, size: [usize; 2]) -> Cave {
        Cave {
            style: self,
            size,
            crates: 0,
        }
    }

    /// The collision object of a slope that lacks this corner, or with 4, of a full tile.
    fn shape(self, lacks: usize, random: &mut fastrand::Rng) -> String {
        let mut points = CORNERS.to_vec();
        match (self.is_freehand(), lacks) {
            (false, 4) => {
                return format!(r#"<object id="1" x="0" y="0" width="{TILE}" height="{TILE}"/>"#);
            }
            (false, _) => drop(points.remove(lacks)),
            (true, 4) => {}
            (true, _) => points[lacks] = points[lacks].map(|v| 0.4 + 0.2 * v),
        }
        let shake = if self.is_freehand() { SHAKE } else { 0.0 };
        let points = points.iter().map(|point| {
            let [x, y] = point.map(|v| v * TILE as f64 + shake * (2.0 * random.f64() - 1.0));
            format!("{x:.3},{y:.3}")
        });
        let points = points.collect::<Vec<_>>().join(" ");
        format!(r#"<object id="1" x="0" y="0"><polygon points="{points}"/></object>"#)
    }
}

impl Cave {
    pub fn name(self) -> String {
        format!("{}×{}", self.size[0], self.size[1])
    }

    /// Whether each cell is filled, row by row.
    fn rock(self) -> Vec<bool> {
        let [width, height] = self.size;
        // Measured from the middle, so that every cave has the same rock around the player.
        let height_at = |i: usize, pitch: i64| {
            let [x, y] = [(i % width, width), (i / width, height)]
                .map(|(v, side)| v as i64 - side as i64 / 2);
            let knot = |right, down| {
                let seed = (x.div_euclid(pitch) + right) * 1_000_003
                    + (y.div_euclid(pitch) + down) * 101
                    + pitch;
                fastrand::Rng::with_seed(seed as u64).f64()
            };
            let [across, down] = [x, y].map(|v| v.rem_euclid(pitch) as f64 / pitch as f64);
            let row = |down| knot(0, down) + (knot(1, down) - knot(0, down)) * across;
            row(0) + (row(1) - row(0)) * down
        };
        let noise = (0..width * height).map(|i| {
            OCTAVES
                .iter()
                .map(|&(pitch, weight)| weight * height_at(i, pitch))
                .sum()
        });
        let noise: Vec<f64> = noise.collect();
        let rank = (noise.len() as f64 * SOLID) as usize;
        let level = *noise.clone().select_nth_unstable_by(rank, f64::total_cmp).1;
        let cell = |(i, &value): (usize, &f64)| {
            let (across, y) = ((i % width).abs_diff(width / 2), i / width);
            match (height / 2).checked_sub(y) {
                Some(0) if across <= ROOM[0] => true,
                Some(up) if across <= ROOM[0] && up <= ROOM[1] => across == ROOM[0],
                _ => value < level || y + 1 == height,
            }
        };
        noise.iter().enumerate().map(cell).collect()
    }

    /// Writes the map into a folder, unless it is there.
    pub fn write(self, folder: &Path) -> PathBuf {
        let [width, height] = self.size;
        let path = folder.join(format!(
            "{:?}-{width}-{height}-{}.tmx",
            self.style, self.crates
        ));
        if path.exists() {
            return path;
        }
        let (rock, mut random) = (self.rock(), fastrand::Rng::with_seed(1));
        let variants = if self.style.is_freehand() {
            VARIANTS
        } else {
            1
        };
        let mut map = format!(
            r#"<map version="1.8" orientation="orthogonal" width="{width}" height="{height}" tilewidth="{TILE}" tileheight="{TILE}">
<properties><property name="crates" type="int" value="{}"/></properties>
<tileset firstgid="1" name="rock" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{}" columns="5">
<image source="rock.png" width="{}" height="{}"/>"#,
            self.crates,
            5 * variants,
            5 * TILE,
            variants * TILE,
        );
        for id in 0..5 * variants {
            let shape = self.style.shape(id % 5, &mut random);
            writeln!(
                map,
                r#"<tile id="{id}"><objectgroup>{shape}</objectgroup></tile>"#
            )
            .unwrap();
        }
        writeln!(map, r#"</tileset><layer id="1" name="Ground" width="{width}" height="{height}"><data encoding="csv">"#).unwrap();
        let mut objects = String::new();
        let side = TILE + usize::from(self.style == Style::OverlappingObjects) * TILE / 8;
        let is_open = |x: usize, y: usize| x < width && y < height && !rock[y * width + x];
        for (i, &filled) in rock.iter().enumerate() {
            let (x, y) = (i % width, i / width);
            let sides = [
                (x.wrapping_sub(1), y),
                (x, y.wrapping_sub(1)),
                (x + 1, y),
                (x, y + 1),
            ];
            let open = sides.map(|(x, y)| is_open(x, y));
            let lacks = (0..4)
                .find(|&corner| open[corner] && open[(corner + 1) % 4])
                .unwrap_or(4);
            let gid = if filled {
                1 + lacks + 5 * random.usize(..variants)
            } else {
                0
            };
            let gid = if Style::OBJECTS.contains(&self.style) && filled {
                let (id, x, y) = (2 + self.crates + i, x * TILE, (y + 1) * TILE);
                writeln!(objects, r#"<object id="{id}" gid="{gid}" x="{x}" y="{y}" width="{side}" height="{side}"/>"#).unwrap();
                0
            } else {
                gid
            };
            let comma = if i + 1 < rock.len() { "," } else { "" };
            write!(
                map,
                "{gid}{comma}{}",
                if x + 1 == width { "\n" } else { "" }
            )
            .unwrap();
        }
        let (x, y) = (width / 2 * TILE, height / 2 * TILE);
        write!(map, r#"</data></layer><objectgroup id="2" name="Things"><object id="1" type="spawn" x="{x}" y="{y}"><point/></object>"#).unwrap();
        // Each crate starts three cells above a floor, so it falls, lands and tumbles.
        let cells = std::iter::repeat_with(|| (random.usize(..width), random.usize(..height - 4)));
        let drops = cells.filter(|&(x, y)| {
            x % 2 == 0 && (0..4).all(|down| is_open(x, y + down)) && !is_open(x, y + 4)
        });
        let mut used = std::collections::BTreeSet::new();
        for (id, (x, y)) in (2..).zip(drops.filter(|&cell| used.insert(cell)).take(self.crates)) {
            let (x, y) = (x * TILE + 8, y * TILE + 8);
            write!(
                map,
                r#"<object id="{id}" type="crate" x="{x}" y="{y}" width="48" height="48"/>"#
            )
            .unwrap();
        }
        std::fs::write(&path, map + &objects + "</objectgroup></map>\n").unwrap();
        path
    }
}
