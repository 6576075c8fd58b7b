//! Builds levels in which the player must gain, fight, talk and take hits to get on.

use fastrand::Rng;

use crate::course::{Course, TILE};

/// How many kinds of [`Quest::challenge`] there are.
pub const KINDS: u32 = 19;

/// The kinds below this cannot be passed without their means.
pub const NEEDING_MEANS: u32 = 16;

/// What the player starts with.
pub const TUNING: [&str; 2] = ["--set", "health=3"];

const GUN: &str = "gives=shot_speed=700+shot_time=1";
const SWORD: &str = "gives=shot_speed=700+shot_time=0.12";

/// A level being built, which can be finished by construction.
pub struct Quest {
    pub course: Course,
    random: Rng,
    /// Without them, whatever opens the way is buried.
    has_means: bool,
    air_jumps: u32,
}

/// A thing of 48 px that stands at a point.
fn small(x: f64, y: f64) -> [f64; 4] {
    [x, y - 48.0, 48.0, 48.0]
}

impl Quest {
    pub fn new(seed: u64, has_means: bool) -> Self {
        Self {
            course: Course::new(48, 40),
            random: Rng::with_seed(seed),
            has_means,
            air_jumps: 0,
        }
    }

    fn tiles(&mut self, least: f64, most: f64) -> f64 {
        ((least + self.random.f64() * (most - least)) * TILE).round()
    }

    fn means(&mut self, class: &str, rect: [f64; 4], properties: &str) -> &mut Course {
        match self.has_means {
            true => self.course.put(class, rect, properties),
            // The rock would crush it, and so defeat it.
            false if class == "enemy" => &mut self.course,
            false => self
                .course
                .put(class, [-TILE, 3.0 * TILE, 16.0, 16.0], properties),
        }
    }

    /// Adds ground, with a pickup or a friend on the way, on a ledge, or far back along a shelf.
    fn offer(&mut self, class: &str, properties: &str) -> &mut Course {
        let (long, tall) = (self.tiles(6.0, 10.0), self.tiles(4.0, 5.0));
        let course = self.course.ground(long + 5.0 * TILE);
        let left = -long - 5.0 * TILE;
        let height = match self.random.u32(..3) {
            0 => 0.0,
            1 => {
                course.put("one_way", [left, -2.0 * TILE, 2.0 * TILE, 16.0], "");
                2.0 * TILE
            }
            _ => {
                course.put("ladder", [left + long, -tall, TILE, tall], "");
                // A wall keeps the player from jumping off the shelf towards what comes next.
                course.put("solid", [left, -tall, long, 32.0], "");
                course.put(
                    "solid",
                    [left + long + TILE, -9.0 * tall, 16.0, 8.0 * tall + TILE],
                    "",
                );
                tall
            }
        };
        self.means(class, small(left + TILE / 2.0, -height), properties)
    }

    fn arm(&mut self) -> &mut Course {
        let weapon = if self.random.bool() { GUN } else { SWORD };
        self.offer("pickup", weapon)
    }

    /// Adds a challenge of one kind, and ground after it.
    pub fn challenge(&mut self, kind: u32) -> &mut Self {
        let (long, count) = (self.tiles(8.0, 12.0), self.random.u32(2..=4));
        let (speed, either) = (self.tiles(1.0, 2.0), self.random.bool());
        let (every, name) = (self.tiles(1.2, 2.5) / TILE, format!("at{}", self.course.x));
        let fires = |course: &mut Course| {
            let makes = course.original("hazard", 16.0, "damage=1");
            format!("{makes} every={every} launch_x={}", -2.5 * speed)
        };
        let jumps = f64::from(self.air_jumps + 1);
        match kind {
            // A cliff that takes one more jump, for good or for a time.
            0 => {
                self.air_jumps += 1;
                let gives = format!("gives=air_jumps={}", self.air_jumps);
                self.offer("pickup", &gives)
                    .rise((2.0 * jumps + 1.3) * TILE)
            }
            1 => {
                let gives = format!("gives=air_jumps={} time=8", self.air_jumps + 1);
                self.offer("pickup", &gives)
                    .rise((2.0 * jumps + 1.3) * TILE)
            }
            // A pit that takes a dash.
            2 => (self.offer("pickup", "gives=dash_speed=1200+dash_time=0.25")).gap(7.0 * TILE),
            // A lever at the end of a slit that only a shot gets through, low or high in the wall.
            3 => {
                let course = self.offer("pickup", GUN);
                let slit = if either { 10.0 } else { 2.2 * TILE };
                (course.roof(3.0 * TILE, slit + 80.0))
                    .put(
                        "lever",
                        [2.0 * TILE, -slit - 40.0, 40.0, 40.0],
                        &format!("target={name}"),
                    )
                    .put(
                        "gate",
                        [0.0, -slit, 3.0 * TILE, slit],
                        &format!("name={name}"),
                    )
                    .put(
                        "gate",
                        [0.0, -slit - 80.0, 3.0 * TILE, 40.0],
                        &format!("name={name}"),
                    );
                course.ground(3.0 * TILE)
            }
            // A wall to break.
            4 => {
                let course = self.arm().roof(2.0 * TILE, TILE + 8.0);
                for x in [0.0, TILE] {
                    course.put(
                        "breakable",
                        [x, -TILE - 8.0, TILE, TILE + 8.0],
                        &format!("health={count}"),
                    );
                }
                course.ground(2.0 * TILE)
            }
            // A spiky enemy that fills a tunnel, and whose touch kills.
            5 => {
                let own = format!(
                    "spiky=true damage=9 health={count} speed={}",
                    if either { speed } else { 0.0 }
                );
                (self.arm().rise(-16.0).ground(TILE).roof(long, 1.3 * TILE))
                    .put("enemy", small(long / 2.0, 0.0), &own)
                    .ground(long + TILE)
                    .rise(16.0)
            }
            // A boss that shoots back. It is shot, or stomped.
            6 | 7 => {
                if kind == 6 {
                    self.arm();
                }
                let target = self.course.rise(-TILE / 2.0).ground(long).gate();
                let fires = fires(&mut self.course);
                let own = format!(
                    "{target} {fires} aimed=true health={} spiky={} speed={speed}",
                    count + 2,
                    kind == 6
                );
                self.means("enemy", [-3.0 * TILE, -80.0, 80.0, 80.0], &own)
                    .rise(TILE / 2.0)
            }
            // A tunnel of spikes that must be suffered, with a heart before it.
            8 => {
                self.course
                    .put("pickup", small(-2.0 * TILE, 0.0), "heals=3");
                let damage = if self.has_means { "damage=1" } else { "" };
                (self.course.roof(4.0 * TILE, 1.3 * TILE))
                    .put("hazard", [TILE, -24.0, 2.0 * TILE, 24.0], damage)
                    .ground(4.0 * TILE)
            }
            // A friend who opens the gate.
            9 => {
                self.offer("npc", &format!("text=Hello&#10;&#10;there. target={name}"));
                self.gate(&name, 1)
            }
            // An ambush, all of whom must be beaten.
            10 => {
                let trigger = [0.0, -20.0 * TILE, 16.0, 20.0 * TILE];
                self.means("trigger", trigger, &format!("target=foes{name}"))
                    .rise(-TILE / 2.0);
                for nth in 1..=count {
                    let own = format!("name=foes{name} target={name} speed={speed}");
                    self.course
                        .put("enemy", small(long * f64::from(nth) / 5.0, 0.0), &own);
                }
                self.course.ground(long).rise(TILE / 2.0);
                self.gate(&name, count)
            }
            // Several keys for one gate.
            11 => {
                for _ in 0..2 {
                    self.offer("key", &format!("target={name}"));
                }
                self.gate(&name, 2)
            }
            // A bridge that a lever brings, for good or for a time.
            12 => {
                let time = if either { 0 } else { 12 };
                let width = long + 5.0 * TILE * (jumps + 1.0);
                (self.offer("lever", &format!("target={name} time={time}")))
                    .put("solid", [0.0, 0.0, width, 32.0], &format!("name={name}"))
                    .gap(width)
            }
            // A key that appears behind the player.
            13 => {
                let key = format!("name=key{name} target={name}");
                self.course.put("key", small(-TILE, -TILE), &key);
                self.offer("lever", &format!("target=key{name}"));
                self.gate(&name, 1)
            }
            // A key or a coin that a block or an enemy leaves.
            14 | 15 => {
                let class = if either { "key" } else { "coin" };
                let makes = self.course.original(class, 32.0, &format!("target={name}"));
                self.course.rise(-TILE / 2.0).ground(long).rise(TILE / 2.0);
                match kind {
                    14 => self.means("breakable", [-long / 2.0, -2.0 * TILE, TILE, TILE], &makes),
                    _ => self.means("enemy", small(-long / 2.0, TILE / 2.0), &makes),
                };
                self.gate(&name, 1)
            }
            // A turret that fires along a corridor, with bullets that kill.
            16 => {
                let makes = self.course.original("hazard", 24.0, "");
                let own = format!("{makes} every={every} launch_x={}", -2.5 * speed);
                (self
                    .course
                    .rise(-TILE)
                    .ground(2.0 * TILE)
                    .roof(long - 2.0 * TILE, 3.0 * TILE)
                    .ground(long))
                .put("solid", [-TILE, -TILE, TILE, TILE], &own)
                .rise(TILE)
            }
            // Bats that swoop over a pit.
            17 => {
                for x in [0.0, 4.0 * TILE] {
                    let own =
                        format!("flies=true chases=400 speed={speed} spiky={either} damage=9");
                    self.course.put("enemy", small(x, -3.0 * TILE), &own);
                }
                self.course.ground(2.0 * TILE).gap(3.0 * TILE).ground(long)
            }
            // Chasers that hop about a hollow.
            _ => {
                self.course.rise(-TILE / 2.0).roof(long, 4.0 * TILE);
                for nth in 1..count {
                    let own =
                        format!("hops={every} chases=300 speed={speed} spiky={either} damage=9");
                    self.course
                        .put("enemy", small(long * f64::from(nth) / 4.0, 0.0), &own);
                }
                self.course.ground(long).rise(TILE / 2.0)
            }
        }
        .ground(3.0 * TILE);
        self
    }

    fn gate(&mut self, name: &str, needs: u32) -> &mut Course {
        let rect = [0.0, -2.0 * TILE, TILE / 2.0, 2.0 * TILE];
        (self.course.roof(TILE / 2.0, 2.0 * TILE)).put(
            "gate",
            rect,
            &format!("name={name} needs={needs}"),
        )
    }

    /// Ends the level with an exit that is there, that a friend brings, or that an enemy leaves.
    pub fn finish(&mut self, ending: u32) -> String {
        match ending {
            0 => return self.course.finish(),
            1 => (self.offer("npc", "text=Go. target=out")).put(
                "exit",
                small(-TILE, 0.0),
                "name=out",
            ),
            _ => {
                let makes = self.course.original("exit", 48.0, "") + " health=2";
                self.course.rise(-TILE / 2.0).ground(6.0 * TILE).put(
                    "enemy",
                    small(-TILE, 0.0),
                    &makes,
                )
            }
        }
        .tmx()
    }
}

/// A level of four different challenges.
pub fn generated(seed: u64) -> String {
    let mut quest = Quest::new(seed, true);
    let mut kinds = Vec::from_iter(0..KINDS);
    quest.random.shuffle(&mut kinds);
    kinds[..4]
        .iter()
        .for_each(|&kind| _ = quest.challenge(kind));
    let ending = quest.random.u32(..3);
    quest.finish(ending)
}
