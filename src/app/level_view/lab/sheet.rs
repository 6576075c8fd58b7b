//! The tuning panel, described once: its words, its controls, and how a slider maps to a value.
//!
//! `panel` shows it with egui in the window, and `assets/web/panel.js` with the page's controls.

use serde::Serialize;

use super::plots::LabPlot;
use crate::game::TICK;
use crate::tuning::{JumpShape, Tuning, TuningEntry, TuningSlot};

/// The groups of rows that start unfolded.
const OPEN_GROUPS: [&str; 2] = ["Run", "Jump"];

/// In a lower panel than this the plots start folded, so that it opens on its sliders, in logical pixels.
const ROOM_FOR_PLOTS: f32 = 560.0;

/// The most characters that a number is shown with. A field has room for them all.
pub(super) const DIGITS: usize = 7;

/// All that the panel shows in one frame, from top to bottom.
#[derive(Serialize)]
pub(super) struct Sheet {
    #[serde(skip)]
    pub tuning: Tuning,
    /// The level's own, before any edit.
    #[serde(skip)]
    pub own: Tuning,
    pub list: List,
    pub buttons: Vec<Button>,
    pub plots: Fold<LabPlot>,
    pub groups: Vec<Fold<Row>>,
    /// Shown at the foot, until a control's help takes its place.
    pub hint: &'static str,
}

/// The whole tunings on offer.
#[derive(Serialize)]
pub(super) struct List {
    pub help: &'static str,
    pub names: Vec<String>,
    /// One of the names, or words for a tuning that has none.
    pub chosen: String,
}

#[derive(Serialize)]
pub(super) struct Button {
    /// No other button has it.
    pub name: String,
    pub label: &'static str,
    pub help: String,
    pub is_enabled: bool,
    /// None, if the panel that has added it acts on it.
    #[serde(skip)]
    pub edit: Option<Edit>,
}

/// Items under a heading that folds them away.
#[derive(Serialize)]
pub(super) struct Fold<T> {
    pub name: &'static str,
    /// Follows the name, in gold.
    pub note: String,
    pub starts_open: bool,
    pub items: Vec<T>,
}

/// A tuning key, or a measure of the jump's shape.
#[derive(Serialize)]
pub(super) struct Row {
    pub key: &'static str,
    pub help: &'static str,
    pub control: Control,
    /// Leads back to the level's own value. It is shown, and the row is gold, while it is enabled.
    pub back: Button,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Control {
    /// A slider whose knob is this share of the way along it, and a field with this text.
    Number {
        share: f64,
        text: String,
    },
    Switch {
        on: bool,
    },
}

/// What the player has done in the panel. A row is named by its key.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Edit {
    /// A whole value, as text.
    Set(String, String),
    /// A knob moved to this share of the way.
    Slide(String, f64),
    /// An arrow key on a slider: -1 or 1.
    Step(String, f64),
    /// One of the list's names.
    Choose(String),
    /// Back to the level's own tuning.
    Reset,
    Close,
}

impl Sheet {
    /// `own` is the level's tuning, and `height` the panel's, in logical pixels.
    pub fn new(
        [tuning, own]: [Tuning; 2],
        choices: Vec<(String, Tuning)>,
        plots: Vec<LabPlot>,
        height: f32,
    ) -> Self {
        let chosen = choices.iter().find(|it| it.1 == tuning);
        let (reset, close) = (Some(Edit::Reset), Some(Edit::Close));
        Self {
            tuning,
            own,
            list: List {
                help: "Each of these sets every value.",
                chosen: chosen.map_or("your own", |it| &it.0).to_owned(),
                names: choices.into_iter().map(|it| it.0).collect(),
            },
            buttons: vec![
                Button {
                    is_enabled: tuning != own,
                    ..Button::new("Reset", "Back to the level's own tuning.", reset)
                },
                Button::new("Close", "Closes the panel.", close),
            ],
            plots: Fold {
                name: "Plots",
                note: String::new(),
                starts_open: height >= ROOM_FOR_PLOTS,
                items: plots,
            },
            groups: groups(tuning, own),
            hint: "Point at a name, or tap it, to read here what it does.",
        }
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.groups.iter().flat_map(|group| &group.items)
    }
}

impl Button {
    pub fn new(label: &'static str, help: &str, edit: Option<Edit>) -> Self {
        Self {
            name: label.to_ascii_lowercase(),
            label,
            help: help.to_owned(),
            is_enabled: true,
            edit,
        }
    }
}

fn groups(mut tuning: Tuning, mut own: Tuning) -> Vec<Fold<Row>> {
    let mut shape = tuning.jump_shape(TICK).unwrap_or_default();
    let mut groups: Vec<Fold<Row>> = Vec::new();
    for (entry, own) in tuning.entries().into_iter().zip(own.entries()) {
        if groups.last().is_none_or(|it| it.name != entry.group) {
            // The shape follows from the keys under it, so only those are marked.
            let is_jump = entry.group == JumpShape::GROUP;
            let shape = shape.entries().into_iter().filter(|_| is_jump);
            groups.push(Fold {
                name: entry.group,
                note: String::new(),
                starts_open: OPEN_GROUPS.contains(&entry.group),
                items: shape.map(|it| row(&it, &it)).collect(),
            });
        }
        if let Some(group) = groups.last_mut() {
            group.items.push(row(&entry, &own));
        }
    }
    for group in &mut groups {
        match group.items.iter().filter(|it| it.back.is_enabled).count() {
            0 => {}
            count => group.note = format!(": {count} changed"),
        }
    }
    groups
}

fn row(entry: &TuningEntry, own: &TuningEntry) -> Row {
    let text = |entry: &TuningEntry| match &entry.slot {
        TuningSlot::Number { value, .. } => value.to_string(),
        TuningSlot::Count { value, .. } => value.to_string(),
        TuningSlot::Switch(on) => if **on { "on" } else { "off" }.to_owned(),
    };
    let (key, own) = (entry.key, text(own));
    Row {
        key,
        help: entry.help,
        control: match Slider::of(entry) {
            Some(slider) => Control::Number {
                share: slider.share(),
                text: shown(slider.value),
            },
            None => Control::Switch {
                on: matches!(entry.slot, TuningSlot::Switch(&mut true)),
            },
        },
        back: Button {
            name: format!("back {key}"),
            label: "↺",
            help: format!("Back to {own}, the level's own value."),
            is_enabled: own != text(entry),
            edit: Some(Edit::Set(key.to_owned(), own)),
        },
    }
}

/// A number, with as many decimals as fit in [`DIGITS`].
fn shown(value: f64) -> String {
    let whole = (value.abs() as u64).max(1).ilog10() + 1;
    let scale = f64::from(10_u32.pow((DIGITS as u32 - 1).saturating_sub(whole)));
    ((value * scale).round() / scale).to_string()
}

/// A number and its limits.
pub(super) struct Slider {
    value: f64,
    min: f64,
    max: f64,
    is_whole: bool,
}

impl Slider {
    /// The slider of a row, unless that has a switch.
    pub fn named(key: &str, mut tuning: Tuning) -> Option<Self> {
        let mut shape = tuning.jump_shape(TICK).unwrap_or_default();
        let mut entries = tuning.entries().into_iter().chain(shape.entries());
        Self::of(&entries.find(|it| it.key == key)?)
    }

    fn of(entry: &TuningEntry) -> Option<Self> {
        let ([value, min, max], is_whole) = match &entry.slot {
            TuningSlot::Number { value, limits } => {
                ([**value, *limits.start(), *limits.end()], false)
            }
            TuningSlot::Count { value, limits } => (
                [**value, *limits.start(), *limits.end()].map(f64::from),
                true,
            ),
            TuningSlot::Switch(_) => return None,
        };
        Some(Self {
            value,
            min,
            max,
            is_whole,
        })
    }

    /// One with a high top goes by the fourth power of its share, to give the useful values room.
    fn is_curved(&self) -> bool {
        self.max > 4.0
    }

    fn share(&self) -> f64 {
        match ((self.value - self.min) / (self.max - self.min)).clamp(0.0, 1.0) {
            even if self.is_curved() => even.sqrt().sqrt(),
            even => even,
        }
    }

    /// The value with the knob this share of the way along, to three digits.
    pub fn slid_to(&self, share: f64) -> String {
        let even = share.powi(if self.is_curved() { 4 } else { 1 });
        let exact = self.min + (self.max - self.min) * even;
        self.rounded(exact, decade(exact) / 100.0)
    }

    /// The next value down or up that has two digits. Near 0 the steps get no finer.
    pub fn stepped(&self, way: f64) -> String {
        let low = self.max / if self.is_curved() { 100.0 } else { 4.0 };
        let step = match self.is_whole {
            true => 1.0,
            false => decade(self.value.max(low)) / 10.0,
        };
        self.rounded(self.value + way * step, step)
    }

    fn rounded(&self, value: f64, unit: f64) -> String {
        let unit = unit.max(f64::from(self.is_whole));
        shown(((value / unit).round() * unit).clamp(self.min, self.max) + 0.0)
    }
}

/// The power of ten that a number's first digit counts.
fn decade(value: f64) -> f64 {
    let powers = [1e5, 1e4, 1e3, 100.0, 10.0, 1.0, 0.1];
    powers.into_iter().find(|it| *it <= value).unwrap_or(0.01)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_slider_reaches_both_limits_steps_both_ways_and_fits_its_field() {
        let tuning = Tuning::default();
        for row in Sheet::new([tuning; 2], Vec::new(), Vec::new(), 0.0).rows() {
            let Some(mut slider) = Slider::named(row.key, tuning) else {
                continue;
            };
            let read = |text: String| {
                assert!(text.len() <= DIGITS, "{}: {text}", row.key);
                text.parse::<f64>().unwrap()
            };
            let ends = [0.0, 1.0].map(|share| read(slider.slid_to(share)));
            assert_eq!(ends, [slider.min, slider.max], "{}", row.key);
            for share in (0..=100).map(|it| f64::from(it) / 100.0) {
                slider.value = read(slider.slid_to(share));
                let [down, up] = [-1.0, 1.0].map(|way| read(slider.stepped(way)));
                assert!(down < slider.value || down == slider.min, "{}", row.key);
                assert!(up > slider.value || up == slider.max, "{}", row.key);
                assert!(slider.is_whole || (slider.share() - share).abs() < 0.11);
                read(shown(slider.value / 7.0));
            }
        }
    }
}
