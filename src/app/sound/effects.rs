//! The recipe for each sound effect. Those with a pitch are in the music's key, C major.

use super::synth::{MonoBuffer, Tone, pitch};
use crate::map::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    Step,
    Jump,
    AirJump,
    WallJump,
    WallSlide,
    Sprint,
    Skid,
    Dash,
    Land,
    Bounce,
    Coin,
    Checkpoint,
    Death,
    Win,
    Stomp,
    /// Something other than the player removes an enemy.
    Defeat,
    Lever,
    Plate,
    SwitchOff,
    Key,
    GateOpen,
    GateClose,
    Crack,
    Crumble,
    /// An enemy takes a hit, and has health left.
    Hit,
    /// A breakable takes a hit, and has health left.
    Chip,
    Break,
    Splash,
    /// A stroke.
    Swim,
    Wind,
    /// The hero takes a hit, and has health left.
    Hurt,
    Attack,
    ShotLand,
    Gain,
    /// A pickup that gives only health.
    Heal,
    /// A gain's time runs out.
    Expire,
    Make,
    Appear,
    /// A page begins.
    Talk,
    /// The hero catches a rope.
    Catch,
    Door,
    /// The focus moves in a menu.
    Tick,
    Confirm,
    Back,
}

impl Effect {
    pub const ALL: [Self; 44] = [
        Self::Step,
        Self::Jump,
        Self::AirJump,
        Self::WallJump,
        Self::WallSlide,
        Self::Sprint,
        Self::Skid,
        Self::Dash,
        Self::Land,
        Self::Bounce,
        Self::Coin,
        Self::Checkpoint,
        Self::Death,
        Self::Win,
        Self::Stomp,
        Self::Defeat,
        Self::Lever,
        Self::Plate,
        Self::SwitchOff,
        Self::Key,
        Self::GateOpen,
        Self::GateClose,
        Self::Crack,
        Self::Crumble,
        Self::Hit,
        Self::Chip,
        Self::Break,
        Self::Splash,
        Self::Swim,
        Self::Wind,
        Self::Hurt,
        Self::Attack,
        Self::ShotLand,
        Self::Gain,
        Self::Heal,
        Self::Expire,
        Self::Make,
        Self::Appear,
        Self::Talk,
        Self::Catch,
        Self::Door,
        Self::Tick,
        Self::Confirm,
        Self::Back,
    ];

    /// Its key under `[sounds]` in `surefoot.toml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Jump => "jump",
            Self::AirJump => "air_jump",
            Self::WallJump => "wall_jump",
            Self::WallSlide => "wall_slide",
            Self::Sprint => "sprint",
            Self::Skid => "skid",
            Self::Dash => "dash",
            Self::Land => "land",
            Self::Bounce => "bounce",
            Self::Coin => "coin",
            Self::Checkpoint => "checkpoint",
            Self::Death => "death",
            Self::Win => "win",
            Self::Stomp => "stomp",
            Self::Defeat => "defeat",
            Self::Lever => "lever",
            Self::Plate => "plate",
            Self::SwitchOff => "switch_off",
            Self::Key => "key",
            Self::GateOpen => "gate_open",
            Self::GateClose => "gate_close",
            Self::Crack => "crack",
            Self::Crumble => "crumble",
            Self::Hit => "hit",
            Self::Chip => "chip",
            Self::Break => "break",
            Self::Splash => "splash",
            Self::Swim => "swim",
            Self::Wind => "wind",
            Self::Hurt => "hurt",
            Self::Attack => "attack",
            Self::ShotLand => "shot_land",
            Self::Gain => "gain",
            Self::Heal => "heal",
            Self::Expire => "expire",
            Self::Make => "make",
            Self::Appear => "appear",
            Self::Talk => "talk",
            Self::Catch => "catch",
            Self::Door => "door",
            Self::Tick => "tick",
            Self::Confirm => "confirm",
            Self::Back => "back",
        }
    }

    /// The effect of this name, spelled as loosely as a role may be.
    pub fn named(name: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|effect| fold(effect.name()) == fold(name))
    }

    /// One channel of samples.
    pub fn render(self) -> Vec<f32> {
        let mut track = MonoBuffer::default();
        let mut run = |notes: &[i32], every: f64, decay, level| {
            for (index, &note) in notes.iter().enumerate() {
                track.pluck(index as f64 * every, note, decay, level);
            }
        };
        match self {
            Self::Step => {
                track.tone(0.0, Tone::new(420.0, 0.012, 0.08).sliding(0.85));
                track.puff(0.0, Tone::new(1500.0, 0.014, 0.16));
            }
            Self::Jump => {
                track.tone(
                    0.0,
                    Tone::new(290.0, 0.05, 0.22).sliding(1.5).swelling(0.012),
                );
                track.tone(
                    0.0,
                    Tone::new(580.0, 0.05, 0.04).sliding(1.5).swelling(0.012),
                );
                track.puff(0.0, Tone::new(1100.0, 0.025, 0.07));
            }
            Self::AirJump => {
                for (at, hertz) in [(0.0, 392.0), (0.045, 523.0)] {
                    track.tone(at, Tone::new(hertz, 0.04, 0.16).sliding(1.5).swelling(0.01));
                    track.puff(at, Tone::new(2000.0, 0.02, 0.06));
                }
            }
            Self::WallJump => {
                track.tone(0.0, Tone::new(520.0, 0.012, 0.14).sliding(0.8));
                track.puff(0.0, Tone::new(1700.0, 0.015, 0.16));
                track.tone(
                    0.015,
                    Tone::new(330.0, 0.05, 0.2).sliding(1.5).swelling(0.012),
                );
            }
            Self::WallSlide => track.puff(0.0, Tone::new(2300.0, 0.08, 0.11).swelling(0.04)),
            Self::Sprint => {
                track.puff(0.0, Tone::new(900.0, 0.09, 0.2).swelling(0.08));
                track.tone(
                    0.0,
                    Tone::new(196.0, 0.07, 0.08).sliding(1.33).swelling(0.05),
                );
            }
            Self::Skid => {
                track.puff(0.0, Tone::new(1900.0, 0.1, 0.16).swelling(0.02));
                track.tone(
                    0.0,
                    Tone::new(880.0, 0.07, 0.04).sliding(0.85).swelling(0.02),
                );
            }
            Self::Dash => {
                track.puff(0.0, Tone::new(2600.0, 0.035, 0.2).swelling(0.01));
                track.puff(0.03, Tone::new(1000.0, 0.06, 0.24).swelling(0.02));
                track.tone(0.0, Tone::new(392.0, 0.05, 0.1).sliding(0.7));
            }
            Self::Land => {
                track.tone(0.0, Tone::new(190.0, 0.035, 0.26).sliding(0.72));
                track.puff(0.0, Tone::new(700.0, 0.035, 0.26));
            }
            Self::Bounce => {
                track.tone(0.0, Tone::new(160.0, 0.1, 0.26).sliding(2.3).swelling(0.01));
                track.tone(0.0, Tone::new(330.0, 0.1, 0.08).sliding(2.3).swelling(0.01));
            }
            Self::Coin => run(&[84, 91], 0.06, 0.09, 0.15),
            Self::Checkpoint => run(&[67, 72, 76, 79], 0.075, 0.22, 0.13),
            Self::Death => {
                run(&[64, 62, 57], 0.1, 0.11, 0.15);
                track.tone(0.0, Tone::new(480.0, 0.08, 0.1).sliding(0.66));
                track.puff(0.0, Tone::new(900.0, 0.07, 0.24));
            }
            Self::Win => {
                run(&[67, 72, 76, 79, 76, 79], 0.11, 0.14, 0.14);
                for (index, note) in [48, 64, 72, 79, 84].into_iter().enumerate() {
                    track.pluck(0.72 + index as f64 * 0.018, note, 0.42, 0.075);
                }
            }
            Self::Stomp => {
                track.tone(0.0, Tone::new(330.0, 0.03, 0.24).sliding(0.6));
                track.puff(0.0, Tone::new(800.0, 0.02, 0.18));
                track.tone(0.05, Tone::new(392.0, 0.06, 0.17).sliding(1.8));
            }
            Self::Defeat => {
                track.tone(0.0, Tone::new(587.0, 0.06, 0.14).sliding(0.65));
                track.puff(0.0, Tone::new(1000.0, 0.05, 0.18));
            }
            Self::Lever => {
                track.knock(0.0, 700.0, 0.1);
                track.knock(0.06, 420.0, 0.15);
                track.pluck(0.09, 79, 0.12, 0.11);
            }
            Self::Plate => {
                track.knock(0.0, 260.0, 0.16);
                track.pluck(0.04, 72, 0.08, 0.1);
            }
            Self::SwitchOff => {
                track.knock(0.0, 340.0, 0.11);
                track.pluck(0.04, 67, 0.07, 0.08);
            }
            Self::Key => run(&[79, 84, 88, 91, 96], 0.05, 0.14, 0.11),
            Self::GateOpen => {
                for link in (0..6).map(f64::from) {
                    track.knock(link * 0.045, 300.0 + link * 45.0, 0.07);
                }
                track.tone(
                    0.0,
                    Tone::new(131.0, 0.12, 0.14).sliding(1.25).swelling(0.06),
                );
            }
            Self::GateClose => {
                track.knock(0.0, 440.0, 0.06);
                track.knock(0.045, 350.0, 0.07);
                track.tone(0.1, Tone::new(147.0, 0.06, 0.22).sliding(0.8));
                track.tone(0.1, Tone::new(622.0, 0.09, 0.04));
                track.puff(0.1, Tone::new(600.0, 0.04, 0.2));
            }
            Self::Crack => {
                for (at, hertz) in [(0.0, 2400.0), (0.035, 1700.0), (0.09, 2900.0)] {
                    track.puff(at, Tone::new(hertz, 0.01, 0.24));
                }
            }
            Self::Crumble => {
                track.puff(0.0, Tone::new(420.0, 0.11, 0.24).swelling(0.02));
                for (at, hertz) in [(0.02, 310.0), (0.09, 240.0), (0.14, 370.0), (0.23, 200.0)] {
                    track.knock(at, hertz, 0.07);
                }
            }
            Self::Hit => {
                track.tone(0.0, Tone::new(440.0, 0.03, 0.2).sliding(0.7));
                track.puff(0.0, Tone::new(1200.0, 0.02, 0.16));
            }
            Self::Chip => {
                track.knock(0.0, 230.0, 0.14);
                track.puff(0.02, Tone::new(2600.0, 0.015, 0.2));
            }
            Self::Break => {
                track.tone(0.0, Tone::new(150.0, 0.05, 0.18).sliding(0.7));
                track.puff(0.0, Tone::new(1400.0, 0.06, 0.22));
                for (at, hertz) in [(0.05, 620.0), (0.1, 470.0), (0.17, 740.0), (0.22, 390.0)] {
                    track.knock(at, hertz, 0.06);
                }
            }
            Self::Splash => {
                track.puff(0.0, Tone::new(2100.0, 0.1, 0.18).swelling(0.015));
                track.tone(0.0, Tone::new(170.0, 0.04, 0.16).sliding(1.8));
                for (at, hertz) in [(0.11, 620.0), (0.19, 830.0), (0.25, 700.0)] {
                    track.tone(at, Tone::new(hertz, 0.018, 0.06).sliding(1.4));
                }
            }
            Self::Swim => {
                track.puff(0.0, Tone::new(600.0, 0.07, 0.13).swelling(0.04));
                for (at, hertz) in [(0.0, 260.0), (0.07, 390.0)] {
                    track.tone(at, Tone::new(hertz, 0.025, 0.1).sliding(1.5));
                }
            }
            Self::Wind => {
                for (at, hertz) in [(0.0, 450.0), (0.1, 750.0), (0.2, 1100.0)] {
                    track.puff(at, Tone::new(hertz, 0.18, 0.16).swelling(0.25));
                }
            }
            Self::Hurt => {
                run(&[69, 64], 0.06, 0.06, 0.14);
                track.tone(0.0, Tone::new(220.0, 0.05, 0.16).sliding(0.65));
                track.puff(0.0, Tone::new(1100.0, 0.03, 0.18));
            }
            Self::Attack => {
                track.puff(0.0, Tone::new(1800.0, 0.03, 0.15).swelling(0.015));
                track.tone(0.0, Tone::new(659.0, 0.025, 0.07).sliding(0.7));
            }
            Self::ShotLand => track.knock(0.0, 520.0, 0.08),
            Self::Gain => run(&[60, 67, 72, 76, 79, 84], 0.055, 0.15, 0.11),
            Self::Heal => run(&[72, 76, 81], 0.07, 0.12, 0.12),
            Self::Expire => run(&[79, 72, 67], 0.08, 0.09, 0.1),
            Self::Make => {
                track.tone(0.0, Tone::new(196.0, 0.025, 0.09).sliding(1.4));
                track.puff(0.0, Tone::new(600.0, 0.02, 0.07));
            }
            Self::Appear => {
                track.puff(0.0, Tone::new(1300.0, 0.06, 0.12).swelling(0.05));
                track.tone(
                    0.0,
                    Tone::new(262.0, 0.07, 0.11).sliding(1.5).swelling(0.03),
                );
            }
            Self::Talk => run(&[67, 69, 64], 0.055, 0.03, 0.09),
            Self::Catch => {
                track.puff(0.0, Tone::new(900.0, 0.025, 0.1));
                track.tone(0.02, Tone::new(147.0, 0.06, 0.1).sliding(1.3));
            }
            Self::Door => {
                track.tone(0.0, Tone::new(220.0, 0.05, 0.07).sliding(1.25));
                track.puff(0.1, Tone::new(420.0, 0.03, 0.1));
                track.tone(0.1, Tone::new(98.0, 0.05, 0.12));
            }
            Self::Tick => track.tone(0.0, Tone::new(pitch(79), 0.018, 0.11)),
            Self::Confirm => run(&[72, 79], 0.055, 0.06, 0.13),
            Self::Back => run(&[74, 67], 0.055, 0.05, 0.11),
        }
        track.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_can_be_heard_leaves_headroom_and_ends_without_a_click() {
        for effect in Effect::ALL {
            let samples = effect.render();
            let peak = samples.iter().fold(0.0_f32, |peak, s| peak.max(s.abs()));
            assert!((0.05..0.45).contains(&peak), "{effect:?} peaks at {peak}");
            assert_eq!(samples[0], 0.0, "{effect:?}");
            assert!(samples[samples.len() - 1].abs() < 0.001, "{effect:?}");
        }
    }
}
