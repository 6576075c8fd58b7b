//! Builds levels for the route search, from left to right, one obstacle after another.

use std::fmt::Write;

/// The side of a tile, in pixels.
pub const TILE: f64 = 64.0;

/// A level being built. Everything is an object, so sizes are exact to the pixel.
pub struct Course {
    objects: String,
    count: u32,
    /// Where the ground so far ends.
    pub x: f64,
    pub y: f64,
    rows: u32,
}

impl Course {
    /// A map this many tiles high, with the spawn on four tiles of ground at this row.
    pub fn new(rows: u32, row: u32) -> Self {
        let mut course = Self {
            objects: String::new(),
            count: 0,
            x: 0.0,
            y: f64::from(row) * TILE,
            rows,
        };
        course
            .put("spawn", [80.0, -56.0, 32.0, 56.0], "")
            .ground(4.0 * TILE);
        course
    }

    /// Places an object, measured from where the ground ends. Each property is `name=value`, with a
    /// `+` for a space.
    pub fn put(
        &mut self,
        class: &str,
        [x, y, width, height]: [f64; 4],
        properties: &str,
    ) -> &mut Self {
        self.count += 1;
        let (id, x, y) = (self.count, self.x + x, self.y + y);
        let mut words = properties.split_whitespace();
        let name = words.find_map(|it| it.strip_prefix("name=")).unwrap_or("");
        let properties = properties.split_whitespace().map(|property| {
            let (name, value) = property.split_once('=').unwrap();
            let kind = match name {
                "gives" | "text" | "name" | "to" => "string",
                "target" if value.parse::<u32>().is_err() => "string",
                "path" | "target" | "makes" => "object",
                "spiky" | "flies" | "aimed" | "required" => "bool",
                _ => "float",
            };
            let value = value.replace('+', " ");
            format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
        });
        writeln!(
            self.objects,
            r#"<object id="{id}" name="{name}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"><properties>{}</properties></object>"#,
            properties.collect::<String>()
        )
        .unwrap();
        self
    }

    pub fn surface(&mut self, width: f64, properties: &str) -> &mut Self {
        let depth = f64::from(self.rows) * TILE - self.y;
        self.put("solid", [0.0, 0.0, width, depth], properties)
            .gap(width)
    }

    pub fn ground(&mut self, width: f64) -> &mut Self {
        self.surface(width, "")
    }

    /// A pit with no bottom.
    pub fn gap(&mut self, width: f64) -> &mut Self {
        self.x += width;
        self
    }

    pub fn rise(&mut self, height: f64) -> &mut Self {
        self.y -= height;
        self
    }

    /// Adds a line from the origin to `[x, y]`, and gives the property that follows it.
    pub fn path(&mut self, [x, y]: [f64; 2]) -> String {
        self.count += 1;
        let id = self.count;
        writeln!(
            self.objects,
            r#"<object id="{id}" x="0" y="0"><polyline points="0,0 {x},{y}"/></object>"#
        )
        .unwrap();
        format!("path={id}")
    }

    /// A platform two tiles wide that goes back and forth by `by`.
    pub fn mover(&mut self, [left, top]: [f64; 2], by: [f64; 2], speed: f64) -> &mut Self {
        let path = self.path(by);
        self.put(
            "mover",
            [left, top, 2.0 * TILE, 16.0],
            &format!("{path} speed={speed}"),
        )
    }

    /// The property that makes a switch turn on the object last placed.
    pub fn target(&self) -> String {
        format!("target={}", self.count)
    }

    /// Adds an original, deep in the rock under the spawn. Gives the property that copies it.
    pub fn original(&mut self, class: &str, side: f64, properties: &str) -> String {
        let depth = f64::from(self.rows - 1) * TILE - self.y;
        self.put(class, [TILE - self.x, depth, side, side], properties);
        format!("makes={}", self.count)
    }

    /// Rock from this far over the ground to above the top of the map.
    pub fn roof(&mut self, width: f64, clearance: f64) -> &mut Self {
        let top = -self.y - 8.0 * TILE;
        self.put("solid", [0.0, top, width, -top - clearance], "")
    }

    /// A gate with no way over it. Gives the property that opens it.
    pub fn gate(&mut self) -> String {
        self.roof(TILE / 2.0, 2.0 * TILE)
            .put("gate", [0.0, -2.0 * TILE, TILE / 2.0, 2.0 * TILE], "")
            .target()
    }

    /// Adds one obstacle that is well within what the default player can do, and ground after it.
    pub fn obstacle(&mut self, random: &mut fastrand::Rng, with_crates: bool) -> &mut Self {
        let kind = random.u32(..if with_crates { 14 } else { 13 });
        let mut tiles =
            |least: f64, most: f64| ((least + random.f64() * (most - least)) * TILE).round();
        let tall = tiles(4.0, 6.0);
        match kind {
            _ if self.y < 9.0 * TILE => self.rise(-tall),
            0 => self.gap(tiles(2.0, 4.2)),
            1 => self.rise(tiles(1.0, 2.1)),
            2 => self.gap(tiles(1.0, 2.5)).rise(tiles(0.5, 1.5)),
            3 => self
                .gap(tiles(2.0, 3.5))
                .ground(TILE / 2.0)
                .gap(tiles(2.0, 3.5)),
            4 => self
                .put("hazard", [0.0, -24.0, tiles(1.0, 2.5), 24.0], "")
                .ground(2.0 * TILE),
            5 => self
                .put("ladder", [-TILE, -tall, TILE, tall], "")
                .rise(tall),
            6 => {
                for step in [1.0, 2.0] {
                    self.put("one_way", [-2.0 * TILE, -tall * step / 3.0, TILE, 16.0], "");
                }
                self.rise(tall)
            }
            7 => {
                let way = tiles(5.0, 9.0);
                self.mover([TILE, 0.0], [way, 0.0], tiles(1.0, 3.0))
                    .gap(way + 4.0 * TILE)
            }
            8 => self
                .mover([16.0, 0.0], [0.0, -tall], tiles(1.0, 3.0))
                .gap(2.5 * TILE)
                .rise(tall),
            9 => self.surface(TILE, "bounce=1.4").rise(tiles(3.0, 3.6)),
            10 => self
                .surface(5.0 * TILE, "friction=0.1")
                .gap(tiles(1.0, 2.5)),
            11 => {
                // Spikes overhead and a pit below leave only a low jump.
                self.put("hazard", [-TILE, -9.0 * TILE, 4.0 * TILE, 6.5 * TILE], "")
                    .gap(tiles(1.2, 1.8))
            }
            12 => {
                // The only way up the cliff starts far back, and comes along a shelf.
                let back = tiles(8.0, 14.0);
                self.ground(back + TILE)
                    .put("ladder", [-back - TILE, -tall, TILE, tall], "");
                self.put("solid", [-back, -tall, back, 32.0], "").rise(tall)
            }
            _ => {
                let back = tiles(4.0, 7.0);
                self.ground(back + TILE)
                    .put("crate", [-back, -TILE, TILE, TILE], "")
                    .rise(3.0 * TILE)
            }
        }
        .ground(3.0 * TILE)
    }

    /// The same, with one of the obstacles that need a `surefoot.toml`.
    pub fn reacting_obstacle(
        &mut self,
        random: &mut fastrand::Rng,
        with_crates: bool,
    ) -> &mut Self {
        let kind = random.u32(..if with_crates { 17 } else { 15 });
        let (either, count) = (random.bool(), random.u32(1..=3));
        let mut tiles =
            |least: f64, most: f64| ((least + random.f64() * (most - least)) * TILE).round();
        let (tall, long) = (tiles(4.0, 6.0), tiles(8.0, 14.0));
        let small = |x: f64, y: f64| [x, y - 48.0, 48.0, 48.0];
        match kind {
            _ if self.y < 9.0 * TILE => self.rise(-tall),
            0 => {
                // The key is far back along a shelf, whose ladder is beside the gate.
                let target = self.ground(long + 3.0 * TILE).gate();
                self.put("ladder", [-2.0 * TILE, -tall, TILE, tall], "")
                    .put("solid", [-long - 2.0 * TILE, -tall, long, 32.0], "")
                    .put("key", small(-long - TILE, -tall), &target)
            }
            1 => {
                // The key is up three ledges.
                let target = self.ground(long).gate();
                for step in [1.0, 2.0, 3.0] {
                    let x = -long + (3.0 - step) * 2.0 * TILE;
                    self.put("one_way", [x, -tall * step / 3.0, TILE, 16.0], "");
                }
                self.put("key", small(-long, -tall - TILE), &target)
            }
            2 => {
                // The lever is out of the way, and leaves about a second to spare.
                let target = self.ground(long).gate();
                let timed = format!("{target} time={}", long / 320.0 + 1.0);
                self.put("one_way", [-long, -2.0 * TILE, 2.0 * TILE, 16.0], "")
                    .put("lever", small(-long, -2.0 * TILE - 32.0), &timed)
                    .put("hazard", [-long / 2.0, -24.0, TILE, 24.0], "")
            }
            3 => {
                // A lever on a ledge starts a lift, or a ferry.
                let (by, rise) = if either {
                    ([0.0, -tall], tall)
                } else {
                    ([tall, 0.0], 0.0)
                };
                let target = self
                    .ground(long)
                    .mover([16.0, 0.0], by, tiles(1.0, 3.0))
                    .target();
                self.put("one_way", [-long, -2.0 * TILE, 2.0 * TILE, 16.0], "")
                    .put("lever", small(-long, -2.0 * TILE - 32.0), &target)
                    .gap(by[0] + 2.5 * TILE)
                    .rise(rise)
            }
            4 => {
                // A pool with a deadly bed.
                self.put("water", [0.0, 16.0, long, 3.0 * TILE], "")
                    .put("hazard", [0.0, 3.0 * TILE, long, 24.0], "")
                    .gap(long)
            }
            5 => {
                // A flooded passage leads under a wall.
                self.put("water", [0.0, 16.0, tall + 4.0 * TILE, 3.5 * TILE], "")
                    .rise(-3.5 * TILE)
                    .ground(2.0 * TILE)
                    .roof(tall, 1.5 * TILE)
                    .ground(tall + 2.0 * TILE)
                    .rise(3.5 * TILE)
            }
            6 | 7 => {
                // Enemies pace a hollow, under a low roof or not.
                self.rise(-TILE / 2.0)
                    .roof(long, if either { 3.0 } else { 5.0 } * TILE);
                for nth in 1..=count {
                    let own = format!("spiky={} speed={}", kind == 7, tiles(1.0, 2.5));
                    self.put("enemy", small(long * f64::from(nth) / 4.0, 0.0), &own);
                }
                self.ground(long).rise(TILE / 2.0)
            }
            8 => {
                // Only a bounce off a flying enemy crosses the pit.
                let path = self.path([0.0, TILE]);
                self.put("enemy", [3.0 * TILE, 0.0, TILE, 48.0], &path)
                    .gap(tiles(6.0, 7.0))
            }
            9 => {
                // Saws go up and down across a corridor.
                self.roof(long, 3.0 * TILE);
                for nth in 1..=count {
                    let (path, speed) = (self.path([0.0, -2.0 * TILE]), tiles(1.0, 3.0));
                    let saw = [long * f64::from(nth) / 4.0, -TILE, TILE, TILE];
                    self.put("hazard", saw, &format!("{path} speed={speed} spin=360"));
                }
                self.ground(long)
            }
            10 => {
                // Crumbling stepping stones.
                for _ in 0..=count {
                    self.gap(tiles(1.5, 3.0))
                        .put("crumbling", [0.0, 0.0, TILE, 32.0], "")
                        .gap(TILE);
                }
                self.gap(2.0 * TILE)
            }
            11 => {
                // The way on is under a crumbling floor.
                self.put(
                    "crumbling",
                    [0.0, 0.0, 2.0 * TILE, 32.0],
                    &format!("time={count}"),
                )
                .rise(-2.0 * TILE)
                .ground(2.0 * TILE)
                .roof(TILE, 1.5 * TILE)
                .ground(3.0 * TILE)
                .rise(2.0 * TILE)
            }
            12 => {
                let speed = tiles(2.0, 3.5) * if either { 1.0 } else { -1.0 };
                self.put("hazard", [long / 2.0, -24.0, TILE / 2.0, 24.0], "")
                    .surface(long, &format!("conveyor={speed}"))
                    .gap(tiles(1.0, 1.5))
            }
            13 => {
                // An updraft, which may need a lever.
                let draught = [0.0, -tall, 2.0 * TILE, tall + 2.0 * TILE];
                let target = self.put("wind", draught, "push_y=-3000").target();
                if either {
                    self.put("lever", small(-3.0 * TILE, -1.5 * TILE), &target);
                }
                self.gap(2.0 * TILE).rise(tall)
            }
            14 => {
                // A bar that turns over a pit is the only foothold.
                let spin = format!("spin={}", tiles(0.3, 0.6));
                self.put("solid", [2.0 * TILE, 0.0, 4.0 * TILE, 24.0], &spin)
                    .gap(8.0 * TILE)
            }
            _ => {
                // A crate goes onto a plate, towards the gate or away from it.
                let target = self.ground(long + 4.0 * TILE).gate();
                let [near, far] = [-5.0 * TILE, -long - 2.0 * TILE];
                let (from, to) = if either { (near, far) } else { (far, near) };
                self.put("crate", [from, -TILE, TILE, TILE], "").put(
                    "plate",
                    [to, -8.0, TILE, 8.0],
                    &target,
                )
            }
        }
        .ground(3.0 * TILE)
    }

    /// Ends the level with an exit, and gives it as TMX.
    pub fn finish(&mut self) -> String {
        self.put("exit", [TILE, -TILE, TILE, TILE], "")
            .ground(2.0 * TILE)
            .tmx()
    }

    pub fn tmx(&self) -> String {
        format!(
            r#"<map version="1.8" orientation="orthogonal" width="{}" height="{}" tilewidth="64" tileheight="64">
<objectgroup id="1" name="Course">
{}</objectgroup></map>"#,
            (self.x / TILE).ceil(),
            self.rows,
            self.objects
        )
    }
}

/// The letters of [`painted`]: each one's class and health, and whether it opens the gates.
const TILES: [(char, &str, u32, bool); 13] = [
    ('#', "solid", 0, false),
    ('E', "exit", 0, false),
    ('P', "spawn", 0, false),
    ('H', "ladder", 0, false),
    ('G', "gate", 0, false),
    ('~', "water", 0, false),
    ('%', "crumbling", 0, false),
    ('X', "breakable", 0, false),
    ('5', "breakable", 5, false),
    ('b', "breakable", 3, true),
    ('e', "enemy", 3, true),
    ('c', "coin", 0, true),
    ('t', "trigger", 0, true),
];

/// A map of one tile layer, from rows of letters. Any other letter is an empty cell.
pub fn painted(rows: &str) -> String {
    let picture = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/things/crumbling.png");
    let tile = |(id, (_, class, health, opens)): (usize, &(char, &str, u32, bool))| {
        let target = if *opens { "Cells" } else { "" };
        format!(
            r#"<tile id="{id}" type="{class}"><properties><property name="health" value="{health}"/>
            <property name="target" value="{target}"/></properties>
            <image width="64" height="64" source="{picture}"/></tile>"#
        )
    };
    let tiles: String = TILES.iter().enumerate().map(tile).collect();
    let rows: Vec<&str> = rows.split_whitespace().collect();
    let gid = |letter| (TILES.iter().position(|it| it.0 == letter)).map_or(0, |id| id + 1);
    let cells = rows.iter().flat_map(|row| row.chars());
    let cells: Vec<String> = cells.map(|it| gid(it).to_string()).collect();
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    format!(
        r#"<map orientation="orthogonal" {size} tilewidth="64" tileheight="64">
<tileset firstgid="1" name="t" tilewidth="64" tileheight="64" tilecount="{}" columns="0">{tiles}</tileset>
<layer name="Cells" {size}><data encoding="csv">{}</data></layer></map>"#,
        TILES.len(),
        cells.join(",")
    )
}

/// A level of this many obstacles, finishable by construction.
pub fn generated(seed: u64, obstacles: usize, with_crates: bool) -> String {
    let (mut course, mut random) = (Course::new(24, 20), fastrand::Rng::with_seed(seed));
    for _ in 0..obstacles {
        course.obstacle(&mut random, with_crates);
    }
    course.finish()
}

/// The same for a map in a project. Three in four of its obstacles react to the player.
pub fn reacting(seed: u64, obstacles: usize, with_crates: bool) -> String {
    let (mut course, mut random) = (Course::new(32, 24), fastrand::Rng::with_seed(seed));
    for _ in 0..obstacles {
        match random.u32(..4) {
            0 => course.obstacle(&mut random, with_crates),
            _ => course.reacting_obstacle(&mut random, with_crates),
        };
    }
    course.finish()
}

/// A side-scroller of about 200 tiles: pits, pipes, stairs, rows of blocks and walking enemies.
pub fn scroller(seed: u64) -> String {
    let (mut course, mut random) = (Course::new(16, 14), fastrand::Rng::with_seed(seed));
    while course.x < 200.0 * TILE {
        let size = f64::from(random.u8(1..=2)) * TILE;
        let run = f64::from(random.u8(5..12)) * TILE;
        match random.u32(..4) {
            0 => course.gap(size + TILE),
            1 => course.rise(size).ground(2.0 * TILE).rise(-size),
            2 => (course.rise(TILE).ground(TILE).rise(size).ground(TILE))
                .gap(size)
                .rise(-size - TILE),
            _ => course.put("solid", [0.0, -3.0 * TILE, run / 2.0, TILE], ""),
        };
        for nth in 0..random.u8(..3) {
            let spiky = format!("spiky={}", random.u8(..4) == 0);
            course.put(
                "enemy",
                [run - f64::from(nth + 1) * 1.5 * TILE, -48.0, 48.0, 48.0],
                &spiky,
            );
        }
        course.ground(run);
    }
    course.finish()
}

/// A level of 200×50 tiles: eight corridors of steps and spikes, run from end to end, each way in turn.
pub fn winding(seed: u64) -> String {
    let (mut course, mut random) = (Course::new(50, 49), fastrand::Rng::with_seed(seed));
    course.ground(196.0 * TILE);
    let tiles = |rect: [f64; 4]| rect.map(|length| length * TILE);
    for floor in 0..8 {
        course.x = 0.0;
        let mut x = 6.0;
        while x < 190.0 {
            let height = f64::from(random.u8(1..=2));
            match random.bool() {
                true => course.put("solid", tiles([x, -height, 2.0, height]), ""),
                false => course.put("hazard", tiles([x, -0.4, height, 0.4]), ""),
            };
            x += f64::from(random.u8(6..12));
        }
        let (ladder, roof) = if floor % 2 == 0 {
            (199.0, 0.0)
        } else {
            (0.0, 1.0)
        };
        course.put("ladder", tiles([ladder, -6.0, 1.0, 6.0]), "");
        course
            .put("solid", tiles([roof, -6.0, 199.0, 1.0]), "")
            .rise(6.0 * TILE);
    }
    course
        .put("exit", tiles([2.0, -1.0, 1.0, 1.0]), "")
        .gap(200.0 * TILE)
        .tmx()
}
