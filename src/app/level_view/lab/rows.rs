//! Shows the sheet's folds, rows and buttons with egui, and notes what is done with them.

use egui_macroquad::egui::style::ScrollAnimation;
use egui_macroquad::egui::text::{CCursor, CCursorRange};
use egui_macroquad::egui::{
    self, CollapsingHeader, Color32, EventFilter, Id, Key, PointerState, Response, RichText,
    Slider, StrokeKind, TextEdit, TextStyle, Ui, vec2,
};
use macroquad::prelude::Color;

use super::sheet::{Button, Control, DIGITS, Edit, Fold, Row};
use crate::app::paint::GOLD;

/// In egui's points.
const SLIDER_WIDTH: f32 = 84.0;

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
    pub edits: Vec<Edit>,
    /// Of the control that is pointed at or has the keyboard.
    pub help: Option<String>,
    /// The slider or switch of the row that last had the keyboard.
    pub anchor: Option<Id>,
    gesture: Gesture,
    /// The key of the field that is being typed in, and its text, which is no value yet.
    draft: Option<(&'static str, String)>,
    /// The control that was last scrolled into view.
    followed: Option<Id>,
}

impl Rows {
    pub fn show(&mut self, ui: &mut Ui, groups: &[Fold<Row>]) {
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        ui.input(|input| self.follow(&input.pointer));
        for group in groups {
            let heading = fold(ui, group, |ui, row| {
                _ = ui.horizontal(|ui| self.row(ui, row))
            });
            self.follow_focus(ui, &heading);
        }
        // Enter, or a click elsewhere, takes the focus from a field. So does Esc, which cancels.
        let is_left = |draft: &mut (&str, _)| !ui.memory(|it| it.has_focus(Id::new(draft.0)));
        if let Some((key, text)) = self.draft.take_if(is_left)
            && ui.is_enabled()
            && !ui.input(|input| input.key_pressed(Key::Escape))
        {
            self.edits.push(Edit::Set(key.to_owned(), text));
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

    /// Scrolls to a control that has just been given the keyboard.
    pub fn follow_focus(&mut self, ui: &Ui, control: &Response) {
        if control.has_focus() && self.followed.replace(control.id) != Some(control.id) {
            ui.scroll_to_rect_animation(control.rect.expand(8.0), None, ScrollAnimation::none());
        }
    }

    /// Shows its help, if it has the keyboard or else is pointed at.
    pub fn explain(&mut self, ui: &Ui, control: &Response, help: &str) {
        if control.has_focus() || (self.help.is_none() && control.contains_pointer()) {
            self.help = Some(help.to_owned());
        }
        ring(ui, control);
    }

    pub fn button(&mut self, ui: &mut Ui, button: &Button) -> Response {
        let shown = ui.add_enabled(button.is_enabled, egui::Button::new(button.label));
        self.explain(ui, &shown, &button.help);
        self.edits
            .extend(button.edit.clone().filter(|_| shown.clicked()));
        shown
    }

    fn row(&mut self, ui: &mut Ui, row: &Row) {
        let name = match row.back.is_enabled {
            true => RichText::new(row.key).color(opaque(GOLD)),
            false => RichText::new(row.key),
        };
        let mut parts = match &row.control {
            &Control::Switch { mut on } => {
                let switch = ui.checkbox(&mut on, name);
                let set = Edit::Set(row.key.to_owned(), on.to_string());
                self.edits.extend(switch.changed().then_some(set));
                vec![switch]
            }
            Control::Number { share, text } => vec![
                self.slider(ui, row.key, *share),
                self.field(ui, row.key, text),
                ui.label(name),
            ],
        };
        parts.iter().for_each(|it| self.explain(ui, it, row.help));
        parts.extend(row.back.is_enabled.then(|| self.button(ui, &row.back)));
        if let Some(focused) = parts.iter().find(|it| it.has_focus()) {
            self.anchor = Some(parts[0].id);
            self.follow_focus(ui, focused);
        }
    }

    fn slider(&mut self, ui: &mut Ui, key: &str, mut share: f64) -> Response {
        let (before, slides) = (share, self.gesture == Gesture::Slide);
        let place = |to: Option<f64>| {
            share = to.filter(|_| slides).unwrap_or(share);
            share
        };
        let slider = ui.add(Slider::from_get_set(0.0..=1.0, place).show_value(false));
        if share != before {
            self.edits.push(Edit::Slide(key.to_owned(), share));
        } else if self.gesture == Gesture::Scroll {
            let by = vec2(0.0, slider.drag_delta().y);
            ui.scroll_with_delta_animation(by, ScrollAnimation::none());
        }
        let steps = arrows(ui, &slider).into_iter();
        (self.edits).extend(steps.map(|way| Edit::Step(key.to_owned(), way)));
        slider
    }

    fn field(&mut self, ui: &mut Ui, key: &'static str, value: &str) -> Response {
        let mut text = match &self.draft {
            Some((own, text)) if *own == key => text.clone(),
            _ => value.to_owned(),
        };
        let digit = ui.fonts(|it| it.glyph_width(&TextStyle::Body.resolve(ui.style()), '0'));
        let field = TextEdit::singleline(&mut text).id(Id::new(key));
        let mut shown = field.desired_width(digit * DIGITS as f32).show(ui);
        if shown.response.changed() {
            // In a slow frame one field can be left and the next typed in.
            let left = self.draft.replace((key, text)).filter(|it| it.0 != key);
            self.edits
                .extend(left.map(|(key, text)| Edit::Set(key.to_owned(), text)));
        } else if shown.response.gained_focus() {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
            shown.state.cursor.set_char_range(Some(all));
            shown.state.store(ui.ctx(), shown.response.id);
        }
        shown.response
    }
}

/// Shows the items under their heading, and gives that.
pub(super) fn fold<T>(ui: &mut Ui, fold: &Fold<T>, mut show: impl FnMut(&mut Ui, &T)) -> Response {
    let heading = match fold.note.is_empty() {
        true => RichText::new(fold.name),
        false => RichText::new([fold.name, &fold.note].concat()).color(opaque(GOLD)),
    };
    let header = CollapsingHeader::new(heading).id_salt(fold.name);
    let shown = header
        .default_open(fold.starts_open)
        .show_unindented(ui, |ui| {
            fold.items.iter().for_each(|item| show(ui, item));
        });
    ring(ui, &shown.header_response);
    shown.header_response
}

/// Marks the control that has the keyboard.
fn ring(ui: &Ui, control: &Response) {
    if control.has_focus() {
        let stroke = (1.5, opaque(GOLD));
        (ui.painter()).rect_stroke(control.rect, 3.0, stroke, StrokeKind::Inside);
    }
}

/// This frame's presses of the left and right arrows on a control, as -1 and 1.
pub(super) fn arrows(ui: &Ui, control: &Response) -> Vec<f64> {
    if !control.has_focus() {
        return Vec::new();
    }
    let keeps_them = EventFilter {
        horizontal_arrows: true,
        ..EventFilter::default()
    };
    ui.memory_mut(|it| it.set_focus_lock_filter(control.id, keeps_them));
    let presses = |(key, way)| vec![way; ui.input(|it| it.num_presses(key))];
    [(Key::ArrowLeft, -1.0), (Key::ArrowRight, 1.0)]
        .map(presses)
        .concat()
}

pub(super) fn opaque(colour: Color) -> Color32 {
    let [red, green, blue, _] = colour.into();
    Color32::from_rgb(red, green, blue)
}

#[cfg(test)]
mod tests {
    use egui_macroquad::egui::{CentralPanel, Context, Event, Modifiers, PointerButton, RawInput};

    use super::super::sheet::Sheet;
    use super::*;
    use crate::tuning::Tuning;

    /// Shows the first group, and gives each event a frame. The events are made from the left end
    /// of its first field. Returns all the edits.
    fn edits_of(events: impl Fn([f32; 2]) -> Vec<Event>) -> Vec<Edit> {
        let sheet = Sheet::new([Tuning::default(); 2], Vec::new(), Vec::new(), 0.0);
        let (context, mut rows) = (Context::default(), Rows::default());
        let mut frame = |event: Option<Event>| {
            let input = RawInput {
                events: event.into_iter().collect(),
                ..RawInput::default()
            };
            _ = context.run(input, |context| {
                CentralPanel::default().show(context, |ui| rows.show(ui, &sheet.groups[..1]));
            });
        };
        (0..2).for_each(|_| frame(None));
        let field = context.read_response(Id::new("run_speed")).unwrap().rect;
        (events(field.left_center().into()).into_iter()).for_each(|event| frame(Some(event)));
        frame(None);
        rows.edits
    }

    /// Clicks on the field first.
    fn typed(events: &[Event]) -> Vec<Edit> {
        edits_of(|field| [&[true, false].map(|it| button(field, it)), events].concat())
    }

    /// Presses on the slider, and lets go after these moves from there.
    fn dragged(moves: &[[f32; 2]]) -> Vec<Edit> {
        edits_of(|[x, y]| {
            let at = |[right, down]: [f32; 2]| [x - 30.0 + right, y + down];
            let mut events = vec![button(at([0.0; 2]), true)];
            events.extend(moves.iter().map(|it| Event::PointerMoved(at(*it).into())));
            events.push(button(at(*moves.last().unwrap_or(&[0.0; 2])), false));
            events
        })
    }

    #[test]
    fn a_click_or_a_drag_along_a_slider_moves_it_and_a_scroll_that_starts_on_it_does_not() {
        assert!(matches!(&dragged(&[])[..], [Edit::Slide(_, to)] if *to > 0.6));
        let to_the_left = dragged(&[[-10.0, 2.0], [-200.0, 300.0]]);
        assert_eq!(
            to_the_left.last(),
            Some(&Edit::Slide("run_speed".into(), 0.0))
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
        let whole = [Edit::Set("run_speed".into(), "64".into())];
        assert_eq!(then(&[]), []);
        assert_eq!(then(&[key(Key::Enter)]), whole);
        assert_eq!(then(&[true, false].map(|it| button([600.0; 2], it))), whole);
        assert_eq!(then(&[key(Key::Escape)]), []);
        assert_eq!(typed(&[key(Key::Enter)]), []);
    }
}
