//! The panel's controls for the tuning: a row for each key, in groups.

use egui_macroquad::egui::style::ScrollAnimation;
use egui_macroquad::egui::text::{CCursor, CCursorRange};
use egui_macroquad::egui::{
    CollapsingHeader, Color32, Id, Key, PointerState, RichText, Slider, SliderClamping, TextEdit,
    Ui, vec2,
};
use macroquad::prelude::Color;

use super::tuner::{Edit, OPEN_GROUPS, RowValue, TuningRow};
use crate::app::paint::GOLD;

/// A slider whose top is over this is logarithmic, to give the useful values room.
const LINEAR_UP_TO: f64 = 4.0;
/// In egui's points.
const SLIDER_WIDTH: f32 = 84.0;
const FIELD_WIDTH: f32 = 42.0;

/// A pointer that has moved this far since its press is dragging, in egui's points.
const DRAG: f32 = 6.0;

/// What a press turns out to be. Until that is known it moves no slider.
#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    Undecided,
    /// A click, or a drag along the slider.
    Slide,
    /// A drag up or down.
    Scroll,
}

#[derive(Default)]
pub(super) struct Rows {
    gesture: Gesture,
    /// The key of the field that is being typed in, and its text, which is no value yet.
    draft: Option<(&'static str, String)>,
}

impl Rows {
    pub fn show(&mut self, ui: &mut Ui, rows: &[TuningRow], edits: &mut Vec<Edit>) {
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        ui.input(|input| self.follow(&input.pointer));
        for rows in rows.chunk_by(|a, b| a.group == b.group) {
            let group = rows[0].group;
            let heading = match rows.iter().filter(|row| row.own.is_some()).count() {
                0 => RichText::new(group),
                count => RichText::new(format!("{group}: {count} changed")).color(opaque(GOLD)),
            };
            let header = CollapsingHeader::new(heading).id_salt(group);
            (header.default_open(OPEN_GROUPS.contains(&group))).show(ui, |ui| {
                for row in rows {
                    ui.horizontal(|ui| self.row(ui, row, edits));
                }
            });
        }
        // Enter, or a click elsewhere, takes the focus from a field. So does Esc, which cancels.
        let is_left = |draft: &mut (&str, _)| !ui.memory(|it| it.has_focus(Id::new(draft.0)));
        if let Some((key, text)) = self.draft.take_if(is_left)
            && ui.is_enabled()
            && !ui.input(|input| input.key_pressed(Key::Escape))
        {
            edits.push(Edit::Set(key.to_owned(), text));
        }
    }

    fn follow(&mut self, pointer: &PointerState) {
        if pointer.any_pressed() || !(pointer.any_down() || pointer.any_released()) {
            self.gesture = Gesture::Undecided;
        }
        let ends = pointer.press_origin().zip(pointer.latest_pos());
        let moved = ends.map(|(from, to)| (to - from).abs()).unwrap_or_default();
        let is_let_go = pointer.any_released() && pointer.delta().length() <= DRAG;
        self.gesture = match self.gesture {
            Gesture::Undecided if moved.y > moved.x.max(DRAG) => Gesture::Scroll,
            Gesture::Undecided if moved.x > DRAG || pointer.any_click() || is_let_go => {
                Gesture::Slide
            }
            known => known,
        };
    }

    fn row(&mut self, ui: &mut Ui, row: &TuningRow, edits: &mut Vec<Edit>) {
        let set = |text: String| Edit::Set(row.key.to_owned(), text);
        let name = match row.own {
            Some(_) => RichText::new(row.key).color(opaque(GOLD)),
            None => RichText::new(row.key),
        };
        match row.value {
            RowValue::Switch(mut on) => {
                if ui.checkbox(&mut on, name).on_hover_text(row.help).changed() {
                    edits.push(set(on.to_string()));
                }
            }
            RowValue::Number {
                value,
                min,
                max,
                is_whole,
            } => {
                let decimals = match value {
                    _ if is_whole => 0,
                    ..100.0 => 3,
                    _ => 1,
                };
                let (mut slid, slides) = (value, self.gesture == Gesture::Slide);
                let place = |to: Option<f64>| {
                    slid = to.filter(|_| slides).unwrap_or(slid);
                    slid
                };
                let slider = Slider::from_get_set(min..=max, place)
                    .show_value(false)
                    .logarithmic(max > LINEAR_UP_TO)
                    .smallest_positive(max / 1e3)
                    .max_decimals(decimals)
                    .clamping(SliderClamping::Edits);
                let slider = ui.add(slider).on_hover_text(row.help);
                if slider.changed() {
                    edits.push(set(slid.to_string()));
                } else if self.gesture == Gesture::Scroll {
                    let by = vec2(0.0, slider.drag_delta().y);
                    ui.scroll_with_delta_animation(by, ScrollAnimation::none());
                }
                let scale = 10_f64.powi(decimals as i32);
                self.field(ui, row.key, (value * scale).round() / scale, edits);
                ui.label(name).on_hover_text(row.help);
            }
        }
        if let Some(own) = &row.own {
            let back = ui.small_button("↺");
            if back.on_hover_text(format!("Back to {own}")).clicked() {
                edits.push(set(own.clone()));
            }
        }
    }

    fn field(&mut self, ui: &mut Ui, key: &'static str, value: f64, edits: &mut Vec<Edit>) {
        let mut text = match &self.draft {
            Some((own, text)) if *own == key => text.clone(),
            _ => value.to_string(),
        };
        let field = TextEdit::singleline(&mut text).id(Id::new(key));
        let mut shown = field.desired_width(FIELD_WIDTH).show(ui);
        if shown.response.changed() {
            // In a slow frame one field can be left and the next typed in.
            let left = self.draft.replace((key, text)).filter(|it| it.0 != key);
            edits.extend(left.map(|(key, text)| Edit::Set(key.to_owned(), text)));
        } else if shown.response.gained_focus() {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
            shown.state.cursor.set_char_range(Some(all));
            shown.state.store(ui.ctx(), shown.response.id);
        }
    }
}

pub(super) fn opaque(colour: Color) -> Color32 {
    let [red, green, blue, _] = colour.into();
    Color32::from_rgb(red, green, blue)
}

#[cfg(test)]
mod tests {
    use egui_macroquad::egui::{CentralPanel, Context, Event, Modifiers, PointerButton, RawInput};

    use super::*;

    /// Shows a row whose value is 32, and gives each event a frame. The events are made from the
    /// middle of the row's field. Returns all the edits.
    fn edits_of(events: impl Fn([f32; 2]) -> Vec<Event>) -> Vec<Edit> {
        let row = TuningRow {
            group: OPEN_GROUPS[0],
            key: "width",
            help: "",
            value: RowValue::Number {
                value: 32.0,
                min: 4.0,
                max: 512.0,
                is_whole: false,
            },
            own: None,
        };
        let (context, mut rows, mut edits) = (Context::default(), Rows::default(), Vec::new());
        let mut frame = |event: Option<Event>| {
            let input = RawInput {
                events: event.into_iter().collect(),
                ..RawInput::default()
            };
            _ = context.run(input, |context| {
                let row = std::slice::from_ref(&row);
                CentralPanel::default().show(context, |ui| rows.show(ui, row, &mut edits));
            });
        };
        (0..2).for_each(|_| frame(None));
        let field = context.read_response(Id::new("width")).unwrap().rect;
        (events(field.center().into()).into_iter()).for_each(|event| frame(Some(event)));
        frame(None);
        edits
    }

    /// Clicks on the field first.
    fn typed(events: &[Event]) -> Vec<Edit> {
        edits_of(|field| [&[true, false].map(|it| button(field, it)), events].concat())
    }

    /// Presses on the slider, and lets go after these moves from there.
    fn dragged(moves: &[[f32; 2]]) -> Vec<Edit> {
        edits_of(|[x, y]| {
            let at = |[right, down]: [f32; 2]| [x - FIELD_WIDTH - 10.0 + right, y + down];
            let mut events = vec![button(at([0.0; 2]), true)];
            events.extend(moves.iter().map(|it| Event::PointerMoved(at(*it).into())));
            events.push(button(at(*moves.last().unwrap_or(&[0.0; 2])), false));
            events
        })
    }

    #[test]
    fn a_click_or_a_drag_along_a_slider_moves_it_and_a_scroll_that_starts_on_it_does_not() {
        assert!(matches!(&dragged(&[])[..], [Edit::Set(_, to)] if to != "32"));
        let to_the_left = dragged(&[[-10.0, 2.0], [-200.0, 300.0]]);
        assert_eq!(
            to_the_left.last(),
            Some(&Edit::Set("width".into(), "4".into()))
        );
        assert_eq!(dragged(&[[1.0, 3.0], [2.0, 20.0], [-60.0, 20.0]]), []);
    }

    fn button(at: [f32; 2], pressed: bool) -> Event {
        Event::PointerButton {
            pos: at.into(),
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }
    }

    #[test]
    fn a_typed_number_counts_once_it_is_whole_and_esc_cancels_it() {
        let key = |key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let digits = ["6", "4"].map(|digit| Event::Text(digit.to_owned()));
        let then = |end: &[Event]| typed(&[&digits, end].concat());
        let whole = [Edit::Set("width".into(), "64".into())];
        assert_eq!(then(&[]), []);
        assert_eq!(then(&[key(Key::Enter)]), whole);
        assert_eq!(then(&[true, false].map(|it| button([600.0; 2], it))), whole);
        assert_eq!(then(&[key(Key::Escape)]), []);
        assert_eq!(typed(&[key(Key::Enter)]), []);
    }
}
