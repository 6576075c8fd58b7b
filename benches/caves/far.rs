//! What things that are far from the player cost, against the same level without them.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use crate::job::{Figures, Job};
use crate::{Bench, heading, memory, row, time, times};

const COLUMNS: usize = 4000;
const ROWS: usize = 48;

/// The row of the level ground's top.
const FLOOR: usize = 44;

/// The player runs to and fro within this many columns, and all that is far lies beyond them.
const YARD: usize = 40;

/// A level of 4,000 tiles.
#[derive(Clone, Copy, Debug, Default)]
struct Strip {
    /// Whether the ground beyond the yard goes up and down by a tile at 45°.
    has_hills: bool,
    enemies: usize,
    movers: usize,
    crates: usize,
    /// A layer's name, and how many of its cells are painted, in the sky.
    painted: (&'static str, usize),
}

fn layer(name: &str, tile: impl Fn(usize, usize) -> u32) -> String {
    let cells = (0..ROWS * COLUMNS).map(|it| tile(it % COLUMNS, it / COLUMNS).to_string());
    let cells = cells.collect::<Vec<_>>().join(",");
    format!(
        r#"<layer name="{name}" width="{COLUMNS}" height="{ROWS}"><data encoding="csv">{cells}</data></layer>"#
    )
}

impl Strip {
    fn write(self, folder: &Path) -> PathBuf {
        let ground = layer("solid", |x, y| match x {
            _ if y >= FLOOR => 1,
            _ if y + 1 < FLOOR || x < YARD => u32::from(x == YARD / 2 && y + 4 > FLOOR),
            _ if self.has_hills => [2, 1, 3, 0][x % 4],
            _ => 0,
        });
        let (name, count) = self.painted;
        let painted = layer(name, |x, y| {
            u32::from(x >= YARD && y * (COLUMNS - YARD) + x - YARD < count)
        });
        let mut objects = format!(
            r#"<object type="spawn" x="{}" y="{}"/>"#,
            12 * 64,
            FLOOR * 64
        );
        let spread = |count: usize| {
            (0..count).map(move |it| 64 * YARD + 64 * (COLUMNS - YARD - 2) * it / count)
        };
        let top = (FLOOR - usize::from(self.has_hills)) * 64;
        for (role, count) in [("enemy", self.enemies), ("crate", self.crates)] {
            for x in spread(count) {
                let y = top - 48;
                _ = write!(
                    objects,
                    r#"<object type="{role}" x="{x}" y="{y}" width="48" height="48"/>"#
                );
            }
        }
        objects += r#"<object id="1" x="0" y="0"><polyline points="0,0 0,-192"/></object>"#;
        for x in spread(self.movers) {
            let (y, path) = (
                top - 256,
                r#"<property name="path" type="object" value="1"/>"#,
            );
            _ = write!(
                objects,
                r#"<object type="mover" x="{x}" y="{y}" width="96" height="16"><properties>{path}</properties></object>"#
            );
        }
        let slope = |id: u32, points: &str| {
            format!(
                r#"<tile id="{id}"><objectgroup><object x="0" y="0"><polygon points="{points}"/></object></objectgroup></tile>"#
            )
        };
        let tiles = slope(1, "0,64 64,0 64,64") + &slope(2, "0,0 64,64 0,64");
        let map = format!(
            r#"<map orientation="orthogonal" width="{COLUMNS}" height="{ROWS}" tilewidth="64" tileheight="64"><tileset firstgid="1" name="t" tilewidth="64" tileheight="64"><image source="t.png" width="192" height="64"/>{tiles}</tileset>{ground}{painted}<objectgroup>{objects}</objectgroup></map>"#
        );
        let path = folder.join(
            format!("{self:?}.tmx").replace(|it: char| !it.is_alphanumeric() && it != '.', ""),
        );
        std::fs::write(&path, map).unwrap();
        path
    }
}

pub fn table(bench: &mut Bench) {
    heading(&["With / without", "Target", "Engine", "Stepper"]);
    type Figure = (fn(Figures) -> f64, fn(f64) -> String);
    let tick: Figure = (|it| it.tick, time);
    let load: Figure = (|it| it.seconds, time);
    let peak: Figure = (|it| it.megabytes.unwrap_or(f64::NAN), memory);
    let mut ratio = |case: &str, target: &str, (figure, unit): Figure, with: Strip| {
        let without = Strip {
            has_hills: with.has_hills,
            painted: ("solid", with.painted.1),
            ..Strip::default()
        };
        let [engine, stepper] = [Job::Engine, Job::Stepper].map(|job| {
            let maps = [with, without].map(|it| it.write(bench.folder.path()));
            times(maps.map(|map| figure(bench.measure_file(job, map))), unit)
        });
        row([case, target, &engine, &stepper]);
    };
    let (flat, twice) = (Strip::default(), "2× at most");
    let hills = |enemies| Strip {
        has_hills: true,
        enemies,
        ..flat
    };
    let painted = |name, count| Strip {
        painted: (name, count),
        ..flat
    };
    ratio("A tick, 200 enemies on slopes", twice, tick, hills(200));
    ratio("A tick, 2,000 enemies on slopes", twice, tick, hills(2000));
    ratio(
        "A tick, 2,000 movers",
        twice,
        tick,
        Strip {
            movers: 2000,
            ..flat
        },
    );
    ratio(
        "A tick, 2,000 crates that have settled",
        "",
        tick,
        Strip {
            crates: 2000,
            ..flat
        },
    );
    let floor = Strip {
        enemies: 100,
        ..flat
    };
    ratio(
        "Loading, 100 enemies on one floor",
        "2×, or 20 ms more",
        load,
        floor,
    );
    for (name, count) in [
        ("water", 100_000),
        ("crumbling", 20_000),
        ("breakable", 100_000),
    ] {
        let case = format!("Peak memory, {count} cells of {name} / of solid");
        ratio(&case, twice, peak, painted(name, count));
    }
}
