//! Where the hero's joints are, for each thing that the hero does.

use std::f64::consts::{PI, TAU};

use crate::app::level_view::draw::heading;
use crate::geometry::Vector;

/// From the hips to the neck.
const SPINE: f64 = 15.0;
/// Seconds between blinks.
const BLINK_EVERY: f64 = 3.4;

#[derive(Clone, Copy)]
pub(super) struct GoatPose {
    pub hips: Vector,
    /// How far the body leans forward, in radians.
    pub lean: f64,
    /// How far the head tips forward, in radians.
    pub nod: f64,
    /// The soles of the far foot and the near one.
    pub feet: [Vector; 2],
    /// How far the toes point down, in radians.
    pub toes: f64,
    /// The far hand and the near one, from the neck.
    pub hands: [Vector; 2],
    /// How far the ears are raised, in radians.
    pub ears: f64,
    /// How far the eyes are open, from 0 to 1.
    pub eyes: f64,
    /// How far the mouth is open, from 0 to 1.
    pub mouth: f64,
}

const fn at(x: f64, y: f64) -> Vector {
    Vector::new(x, y)
}

/// A foot that moves back along the ground for half of a cycle, and swings forward for the rest.
fn stepping(cycle: f64, reach: f64, lift: f64) -> Vector {
    let swing = heading(cycle * TAU);
    at(swing.x * reach, swing.y.min(0.0) * lift)
}

impl GoatPose {
    /// Breathing, blinking, and now and then flicking an ear or looking up.
    pub fn standing(seconds: f64) -> Self {
        let breath = (seconds * 2.6).sin();
        let within = |period: f64, length: f64| seconds % period > period - length;
        let flick = f64::from(within(4.3, 0.3)) * (seconds * 40.0).sin();
        Self {
            hips: at(0.0, -14.5 + breath * 0.5),
            lean: 0.0,
            nod: breath * 0.02 - f64::from(within(9.0, 1.8)) * 0.22,
            feet: [at(5.0, 0.0), at(-4.5, 0.0)],
            toes: 0.0,
            hands: [at(9.0, 12.0), at(-6.5, 13.0 - breath * 0.3)],
            ears: -0.45 + breath * 0.05 + flick * 0.5,
            eyes: f64::from(!within(BLINK_EVERY, 0.12)),
            mouth: 0.0,
        }
    }

    pub fn running(cycle: f64) -> Self {
        let swing = (cycle * TAU).cos();
        let bob = (cycle * 2.0 * TAU).cos();
        let hand = |swing: f64| at(swing * 11.0, 10.5 - swing.abs() * 2.5 - swing * 1.5);
        Self {
            hips: at(0.5, -14.5 - bob * 1.7),
            lean: 0.2,
            nod: 0.03 + bob * 0.03,
            feet: [0.0, 0.5].map(|late| stepping(cycle + late, 13.0, 9.0)),
            hands: [hand(-swing), hand(swing)],
            ears: 0.05 - bob * 0.3,
            ..Self::standing(0.0)
        }
    }

    /// Low and long, with the arms swept back.
    pub fn sprinting(cycle: f64) -> Self {
        let run = Self::running(cycle);
        Self {
            hips: run.hips + at(-1.0, 1.0),
            lean: 0.5,
            nod: 0.12,
            feet: [0.0, 0.5].map(|late| stepping(cycle + late, 15.0, 11.0) - at(2.0, 0.0)),
            hands: [at(-14.0, 7.0), at(-17.0, 4.0)],
            ears: run.ears + 0.25,
            ..run
        }
    }

    /// Already facing the new way, with the feet dug in behind.
    pub fn skidding() -> Self {
        Self {
            hips: at(0.0, -11.0),
            lean: 0.5,
            nod: -0.15,
            feet: [at(-3.0, 0.0), at(-13.0, 0.0)],
            hands: [at(12.0, 12.0), at(-17.0, -3.0)],
            ears: 0.9,
            mouth: 0.7,
            ..Self::standing(0.0)
        }
    }

    /// Tucked up, beating the air with both arms.
    pub fn flapping(seconds: f64) -> Self {
        let beat = (seconds * 5.0 * TAU).cos();
        Self {
            hips: at(0.0, -17.0),
            nod: -0.3,
            feet: [at(6.0, -10.0), at(-2.0, -9.0)],
            toes: 0.5,
            hands: [at(17.0, 3.0 - beat * 8.0), at(-17.0, 3.0 - beat * 8.0)],
            ears: beat * 0.8,
            mouth: 0.6,
            ..Self::standing(0.0)
        }
    }

    /// With hands and hooves on the wall in front.
    pub fn clinging() -> Self {
        Self {
            hips: at(2.0, -14.0),
            lean: -0.22,
            nod: -0.35,
            feet: [at(12.0, -10.0), at(11.0, -2.0)],
            toes: -0.9,
            hands: [at(16.0, 0.0), at(15.0, 7.0)],
            ears: 0.9,
            eyes: 0.5,
            ..Self::standing(0.0)
        }
    }

    /// Stretched away from the wall behind.
    pub fn kicking_off() -> Self {
        Self {
            hips: at(-2.0, -15.0),
            lean: 0.4,
            feet: [at(-9.0, -3.0), at(-13.0, -7.0)],
            toes: 1.2,
            hands: [at(17.0, -4.0), at(13.0, 5.0)],
            ..Self::flying(-800.0)
        }
    }

    /// Horns first.
    pub fn charging() -> Self {
        Self {
            hips: at(-10.0, -15.0),
            lean: 0.95,
            nod: 0.7,
            feet: [at(-19.0, -4.0), at(-22.0, -9.0)],
            toes: 1.3,
            hands: [at(-12.0, 9.0), at(-16.0, 5.0)],
            ears: -0.4,
            eyes: 0.35,
            ..Self::standing(0.0)
        }
    }

    /// The same legs, under a punch with the near hoof.
    pub fn striking(self) -> Self {
        Self {
            lean: self.lean.max(0.3),
            nod: 0.2,
            hands: [at(-13.0, 8.0), at(20.0, 4.0)],
            ears: 0.5,
            eyes: 0.5,
            mouth: 0.5,
            ..self
        }
    }

    /// Thrown back, with the eyes shut.
    pub fn reeling() -> Self {
        Self {
            hips: at(1.0, -15.0),
            lean: -0.45,
            nod: -0.4,
            feet: [at(12.0, -7.0), at(6.0, -1.0)],
            toes: -0.6,
            hands: [at(17.0, -3.0), at(13.0, 8.0)],
            ears: 1.1,
            eyes: 0.0,
            mouth: 1.0,
        }
    }

    /// A dog's paddle with the chin up, which flattens out with the speed forward, in px/s.
    pub fn swimming(seconds: f64, speed: f64) -> Self {
        let (stroke, flat) = (seconds * 1.8 * TAU, (speed / 150.0).min(1.0));
        let paddle = |late: f64| at(13.0, 7.0) + heading(stroke + late) * 5.0;
        let kick = |late: f64| {
            let beat = (stroke + late).sin();
            at(
                -3.0 - flat * 13.0 + beat * 4.0,
                -3.0 - flat * (5.0 - beat * 3.0),
            )
        };
        Self {
            hips: at(-2.0 - flat * 5.0, -16.0 - flat * 2.0),
            lean: 0.2 + flat * 0.6,
            nod: -0.25,
            feet: [0.0, PI].map(kick),
            toes: 0.8 + flat * 0.6,
            hands: [0.0, PI].map(paddle),
            ears: 0.5 + stroke.sin() * 0.2,
            ..Self::standing(0.0)
        }
    }

    pub fn pushing(cycle: f64) -> Self {
        Self {
            hips: at(-8.0, -12.5 - (cycle * 2.0 * TAU).cos() * 0.6),
            lean: 0.42,
            nod: 0.25,
            feet: [0.0, 0.5].map(|late| stepping(cycle + late, 7.0, 4.0) - at(11.0, 0.0)),
            hands: [at(15.0, 2.5), at(15.0, 6.5)],
            ears: 0.1,
            eyes: 0.3,
            ..Self::standing(0.0)
        }
    }

    /// From a leap to a fall, by the downward speed in px/s.
    pub fn flying(speed: f64) -> Self {
        let leaping = Self {
            hips: at(0.0, -15.5),
            lean: 0.08,
            nod: -0.2,
            feet: [at(8.0, -7.5), at(-6.0, 0.0)],
            toes: 0.6,
            hands: [at(16.0, -1.0), at(-11.0, 10.0)],
            ears: -1.0,
            ..Self::standing(0.0)
        };
        let falling = Self {
            lean: -0.06,
            nod: 0.14,
            feet: [at(7.0, -0.5), at(-6.5, -3.5)],
            toes: 0.15,
            hands: [at(16.0, 2.0), at(-16.0, -1.0)],
            ears: 0.85,
            mouth: (speed / 300.0 - 2.0).clamp(0.0, 1.0),
            ..leaping
        };
        leaping.blend(&falling, (speed / 700.0 + 0.45).clamp(0.0, 1.0))
    }

    /// Seen from behind.
    pub fn climbing(cycle: f64) -> Self {
        let reach = (cycle * TAU).sin();
        Self {
            hips: at(reach * 0.8, -15.0),
            nod: reach * 0.06,
            feet: [at(5.5, -4.0 + reach * 4.0), at(-5.5, -4.0 - reach * 4.0)],
            hands: [at(15.0, -2.0 - reach * 6.0), at(-15.0, -2.0 + reach * 6.0)],
            ears: -0.2,
            ..Self::standing(0.0)
        }
    }

    /// Hopping, with both arms up.
    pub fn cheering(seconds: f64) -> Self {
        let hop = (seconds * 2.2 * PI).sin().abs();
        let up = at(0.0, -hop * 12.0);
        Self {
            hips: at(0.0, -13.0 - hop * 2.0) + up,
            lean: -0.08,
            nod: -0.2,
            feet: [at(6.0, 0.0) + up, at(-6.0, 0.0) + up],
            hands: [at(18.0, -1.0 - hop * 3.0), at(-16.0, -2.0 - hop * 3.0)],
            ears: hop * 0.9 - 0.3,
            mouth: 1.0,
            ..Self::standing(0.0)
        }
    }

    /// Puts the feet on ground that falls by `slope` for each unit forward.
    pub fn stand_on(&mut self, slope: f64) {
        let tilt = slope.atan();
        for foot in &mut self.feet {
            *foot = heading(tilt) * foot.x + at(0.0, foot.y);
        }
        self.toes += tilt;
        self.hips.y += self.hips.x * slope;
    }

    pub fn neck(&self) -> Vector {
        self.hips + heading(self.lean - PI / 2.0) * SPINE
    }

    /// Where the scarf is tied.
    pub fn knot(&self) -> Vector {
        self.neck() + at(-6.0, 1.0)
    }

    pub fn blend(&self, to: &Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        let both = |from: [Vector; 2], to: [Vector; 2]| [0, 1].map(|i| from[i].lerp(&to[i], share));
        Self {
            hips: self.hips.lerp(&to.hips, share),
            lean: mix(self.lean, to.lean),
            nod: mix(self.nod, to.nod),
            feet: both(self.feet, to.feet),
            toes: mix(self.toes, to.toes),
            hands: both(self.hands, to.hands),
            ears: mix(self.ears, to.ears),
            eyes: mix(self.eyes, to.eyes),
            mouth: mix(self.mouth, to.mouth),
        }
    }
}
