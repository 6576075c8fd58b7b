//! Does what each of the lab's signs says, on the engine, the stepper and the tutorial.

use std::sync::Arc;

use surefoot::game::{Backend, Game, Piece};
use surefoot::geometry::{Point, Vector};
use surefoot::map::Level;
use surefoot::tuning::Tuning;

use super::Reader;
use crate::command::project_file;

/// Whether it holds on the engine, the stepper and the tutorial.
const ALL: [bool; 3] = [true; 3];
const TUTORIAL: [bool; 3] = [false, false, true];
const RIGID: [bool; 3] = [true, false, true];

/// The height of most of the floor.
const FLOOR: f64 = 832.0;

/// Some words of a sign, whom they hold for, and a player who tries them.
type Claim = (&'static str, [bool; 3], fn(Reader) -> bool);

#[rustfmt::skip]
const CLAIMS: &[Claim] = &[
    ("and bumps on the joins", TUTORIAL, |it| it.at(520.0, FLOOR).plays("200 right").highest < FLOOR - 0.1),
    ("tutorial flies off the top", TUTORIAL, |it| it.at(1760.0, FLOOR).leaves_the_ground(220, "1 right")),
    ("round feet sink over the corner", TUTORIAL, |it| !it.at(3444.0, 704.0).plays("120").is_alive_at_height(704.0)),
    ("The tutorial sticks to it", TUTORIAL, |it| it.at(4540.0, 384.0).plays("120 left").soles().y < 700.0),
    ("tutorial cuts the jump short", TUTORIAL, |it| it.at(4896.0, FLOOR).plays("5, 40 jump").highest > 704.0),
    ("and jump to drop. The tutorial", ALL, |it| it.at(4896.0, 640.0).plays("5, 5 down jump, 40").is_alive_at_height(704.0)),
    ("trips if you walk back under", TUTORIAL, |it| it.at(5700.0, FLOOR).plays("100 left").highest < 800.0),
    ("tutorial slips on one", TUTORIAL, |it| {
        let aboard = it.at(6336.0, 728.0).plays("10");
        (aboard.offset(21) - aboard.plays("220").offset(21)).norm() > 1.0
    }),
    ("and hops on the other", TUTORIAL, |it| it.at(6080.0, 728.0).plays("10").leaves_the_ground(300, "1")),
    ("all three slide about as far", ALL, |it| (it.at(7050.0, FLOOR).plays("60 right, 200").soles().x - 7448.0).abs() < 3.0),
    ("All three can push them", ALL, |it| it.at(8990.0, 896.0).plays("60 right").moved(41).x > 100.0),
    ("and stand on them", ALL, |it| it.at(9344.0, 770.0).plays("60").is_alive_at_height(776.0)),
    ("seesaw tips for engine and tutorial", RIGID, |it| it.at(9990.0, 840.0).plays("120").is_tipped(44)),
    ("Land on the beetle", ALL, |it| it.at(11230.0, 740.0).plays("30").is_rid_of(47)),
    ("or the bat", ALL, |it| it.at(11180.0, 640.0).plays("20").is_rid_of(50)),
    ("hold {jump} to bounce higher", ALL, |it| {
        let [held, not] = ["45 jump", "45"].map(|steps| it.at(11180.0, 640.0).plays(steps).highest);
        held < not - 50.0
    }),
    ("bat hurts from below", ALL, |it| it.at(11230.0, 740.0).plays("30 jump").has_died()),
    ("hedgehog from every side", ALL, |it| it.at(11680.0, 740.0).plays("20").has_died()),
    ("Jump as it comes", ALL, |it| {
        let ready = it.at(12250.0, FLOOR).plays("170, 15 right");
        ready.clone().plays("110 right").has_died() && ready.plays("40 right jump, 70 right").is_alive_past(12850.0)
    }),
    ("opens its gate for good", ALL, |it| it.at(13100.0, FLOOR).plays("40 right, 400, 60 right").is_alive_past(13550.0)),
    ("hold it open for three seconds", ALL, |it| {
        let open = it.at(13800.0, FLOOR).plays("40 right, 150");
        open.is_rid_of(61) && !open.plays("40").is_rid_of(61)
    }),
    ("never shuts on you", ALL, |it| it.at(13800.0, FLOOR).plays("118 right, 300").is_rid_of(61)),
    ("ride it to the ledge", ALL, |it| {
        let lifted = it.at(14976.0, FLOOR).plays("2, 30 jump, 70");
        lifted.plays("10 right, 20 right jump, 10 right, 30").is_alive_at_height(512.0)
    }),
    ("Hold {down} and jump to drop", ALL, |it| {
        it.at(14976.0, FLOOR).plays("2, 30 jump, 30, 5 down jump, 40").is_alive_at_height(FLOOR)
    }),
    ("opens every cell of this gate", ALL, |it| {
        let passes = |x, y| it.at(x, y).plays("10, 40 right, 60, 80 right").is_alive_past(15600.0);
        passes(15150.0, 500.0) && !passes(15150.0, FLOOR)
    }),
    ("Keep running", ALL, |it| it.at(15780.0, FLOOR).plays("130 right").is_alive_past(16400.0)),
    ("half a second after you step on it, and comes back", ALL, |it| {
        let stood = it.at(16100.0, FLOOR).plays("25");
        let back = stood.clone().plays("15").put(15780.0, FLOOR).plays("300").put(16100.0, FLOOR);
        stood.is_alive_at_height(FLOOR) && stood.plays("15").soles().y > 850.0 && back.plays("20").is_alive_at_height(FLOOR)
    }),
    ("be carried, and so is the crate", ALL, |it| {
        let carried = it.at(16900.0, FLOOR).plays("60");
        carried.is_alive_past(16910.0) && carried.moved(74).x > 10.0
    }),
    ("tutorial only creeps", TUTORIAL, |it| !it.at(16900.0, FLOOR).plays("60").is_alive_past(16950.0)),
    ("to swim up and leap out", ALL, |it| it.at(18400.0, 900.0).plays("100 jump").highest < 650.0),
    ("or {down} to dive", ALL, |it| it.at(18400.0, 760.0).plays("60 down").soles().y > 930.0),
    ("Wood floats and a dense crate sinks, on all three", ALL, |it| {
        let mut it = it.at(17900.0, FLOOR);
        let sunk = [(77, 18360.0), (78, 18440.0)].map(|(id, x)| it.game.make(it.index(id), Point::new(x, 850.0), Vector::zeros()));
        let pieces = it.plays("400").game.pieces();
        let [wood, dense] = sunk.map(|made| middle(pieces.iter().find(|it| Some(it.entity) == made).unwrap()).y);
        wood < 720.0 && dense > 920.0
    }),
    ("engine and tutorial it tips and dips", RIGID, |it| {
        let boarded = it.at(19170.0, 690.0).plays("200");
        boarded.is_tipped(82) && boarded.soles().y > 710.0
    }),
    ("stepper it floats level", [false, true, false], |it| {
        let boarded = it.at(19170.0, 690.0).plays("200");
        !boarded.is_tipped(82) && boarded.moved(82).y.abs() < 8.0
    }),
    ("Jump into it, and then with it", ALL, |it| {
        let flight = |x: f64, steps| (it.at(x, FLOOR).plays(steps).soles().x - x).abs();
        flight(20680.0, "40 left jump") > 2.0 * flight(20330.0, "40 right jump")
    }),
    ("Push the crate onto the plate, then ride the draught", ALL, |it| {
        let rises = |steps| it.at(21000.0, FLOOR).plays(steps).put(21504.0, FLOOR).plays("120").highest < 450.0;
        rises("5, 75 right, 30") && !rises("5")
    }),
    ("it carries you over", ALL, |it| it.at(22272.0, 690.0).plays("200").is_alive_past(22400.0)),
    ("hit the bricks with your head", ALL, |it| it.at(22816.0, FLOOR).plays("5, 30 jump").is_rid_of(109)),
    ("third block takes three hits", ALL, |it| {
        let twice = it.at(22944.0, FLOOR).plays("5, 30 jump, 10, 30 jump, 10");
        !twice.is_rid_of(111) && twice.plays("30 jump").is_rid_of(111)
    }),
    ("a dash breaks them too", ALL, |mut it| {
        let mut tuning = *it.game.tuning();
        tuning.dash_speed = 900.0;
        it.game.retune(tuning);
        it.at(23480.0, FLOOR).plays("2 right, 20 action").is_rid_of(116)
    }),
    ("The lever drops it", ALL, |it| it.at(23200.0, FLOOR).plays("20 right, 100").is_rid_of(116)),
];

fn middle(piece: &Piece) -> Point {
    piece.motion * piece.rest.centre()
}

/// Things are named by their ids in the map.
impl Reader {
    fn index(&self, id: u32) -> usize {
        let things = self.game.level().things();
        things.iter().position(|it| it.id == id).unwrap()
    }

    fn piece(&self, id: u32) -> Piece {
        let mut pieces = self.game.pieces().into_iter();
        pieces.find(|it| it.thing == self.index(id)).unwrap()
    }

    /// How far a thing's middle is from where the map puts it.
    fn moved(&self, id: u32) -> Vector {
        let piece = self.piece(id);
        middle(&piece) - piece.rest.centre()
    }

    /// How far the soles are from a thing's middle.
    fn offset(&self, id: u32) -> Vector {
        self.soles() - middle(&self.piece(id))
    }

    fn is_tipped(&self, id: u32) -> bool {
        self.piece(id).motion.rotation.angle().abs() > 0.05
    }

    fn is_rid_of(&self, id: u32) -> bool {
        !self.has_died() && !self.game.is_present(self.index(id))
    }

    /// Moves the player, and leaves all else as it is.
    fn put(mut self, x: f64, y: f64) -> Self {
        self.game.teleport(Point::new(x, y));
        self
    }

    fn leaves_the_ground(mut self, times: u32, step: &str) -> bool {
        (0..times).any(|_| {
            self = self.clone().plays(step);
            !self.game.player().on_ground
        })
    }
}

#[test]
fn every_station_s_sign_is_true_on_each_backend() {
    let level = Arc::new(Level::load(project_file("maps/lab/lab.tmx")).unwrap());
    let readers = [Backend::Engine, Backend::Stepper, Backend::Tutorial].map(|backend| Reader {
        game: Game::new(level.clone(), Tuning::default(), backend),
        highest: f64::INFINITY,
    });
    let signs: Vec<&str> = level.things().iter().map(|it| &*it.text).collect();
    let untrue = CLAIMS.iter().filter_map(|(words, holds, tried)| {
        assert!(signs.iter().any(|it| it.contains(words)), "{words}");
        let found = readers.clone().map(tried);
        (found != *holds).then_some((words, found))
    });
    assert_eq!(untrue.collect::<Vec<_>>(), []);

    let is_station = |sign: &&str| {
        sign.chars()
            .take(3)
            .filter(char::is_ascii_uppercase)
            .count()
            == 3
    };
    for sign in signs.into_iter().filter(is_station) {
        assert!(CLAIMS.iter().any(|it| sign.contains(it.0)), "{sign}");
    }
}
