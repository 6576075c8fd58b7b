//! Shows the tuning panel's sheet in the window, with egui.

use std::path::{Path, PathBuf};

use egui_macroquad::egui::{self, Color32, ComboBox, Id, Key, Ui};
use egui_plot::{GridInput, Line, PlotPoints, uniform_grid_spacer};
use macroquad::prelude::{MouseButton, Rect, get_time, is_mouse_button_down};

use super::plots::LabPlot;
use super::rows::{Rows, arrows, fold, opaque};
use super::sheet::{Edit, List, Sheet};
use super::tuner::Cover;
use crate::app::level_view::card::window;
use crate::app::level_view::messages::Messages;
use crate::app::paint::{CREAM, GOLD, INK, MIST, NIGHT, PLUM};
use crate::game::TICK;
use crate::tuning::Tuning;

/// In egui's points.
const WIDTH: f32 = 340.0;
const PLOT_HEIGHT: f32 = 96.0;
const HELP_HEIGHT: f32 = 56.0;
/// After this many seconds unseen, the clicks that egui has queued were not meant for it.
const STALE: f64 = 1.0;

pub(super) struct Panel {
    pub open: bool,
    /// Whether it is to take the keyboard when it is next shown.
    pub takes_keys: bool,
    /// Whether one of its controls has the keyboard.
    typing: bool,
    /// Whether it was given the keyboard by a key, and so keeps it until Esc or a click.
    keeps_keys: bool,
    /// Whether the mouse's button was down when it was last shown.
    dragged: bool,
    rows: Rows,
    file: String,
    /// The file that may be saved over without a second look.
    own_file: Option<PathBuf>,
    shown_at: f64,
}

impl Panel {
    pub fn new(tuning_file: Option<PathBuf>) -> Self {
        let file = tuning_file.as_deref().unwrap_or(Path::new("tuning.toml"));
        Self {
            open: false,
            takes_keys: false,
            typing: false,
            keeps_keys: false,
            dragged: false,
            rows: Rows::default(),
            file: file.display().to_string(),
            own_file: tuning_file,
            shown_at: f64::NEG_INFINITY,
        }
    }

    pub fn toggle(&mut self) {
        self.open = !self.open;
        (self.typing, self.dragged, self.rows) = (false, false, Rows::default());
        (self.keeps_keys, self.shown_at) = (false, f64::NEG_INFINITY);
    }

    pub fn is_typing(&self) -> bool {
        self.typing
    }

    /// Whether a slider may be on its way to a value, which is not worth a file yet.
    pub fn is_dragged(&self) -> bool {
        self.dragged
    }

    /// Where it goes: down the window's right side.
    pub fn place(&self, _top: f32, _by_touch: bool) -> Rect {
        let size = window().size();
        Rect::new(size.x - WIDTH, 0.0, WIDTH, size.y)
    }

    pub fn show(
        &mut self,
        place: Rect,
        cover: Cover,
        sheet: Sheet,
        messages: &mut Messages,
    ) -> Vec<Edit> {
        if get_time() - self.shown_at > STALE {
            egui_macroquad::ui(|context| context.set_visuals(visuals()));
            egui_macroquad::draw();
        }
        self.shown_at = get_time();
        let mut edits = Vec::new();
        egui_macroquad::ui(|context| {
            edits = self.lay_out(context, place.w, cover != Cover::None, &sheet, messages);
        });
        egui_macroquad::draw();
        self.dragged = is_mouse_button_down(MouseButton::Left) && !edits.contains(&Edit::Close);
        edits
    }

    fn lay_out(
        &mut self,
        context: &egui::Context,
        width: f32,
        is_covered: bool,
        sheet: &Sheet,
        messages: &mut Messages,
    ) -> Vec<Edit> {
        let side = egui::SidePanel::right("tuning").resizable(false);
        let shown = side.exact_width(width).show(context, |ui| {
            if is_covered {
                ui.disable();
            }
            let help = self.rows.help.take();
            let foot = egui::TopBottomPanel::bottom("help").exact_height(HELP_HEIGHT);
            foot.show_inside(ui, |ui| {
                ui.add_space(6.0);
                ui.colored_label(opaque(MIST), help.as_deref().unwrap_or(sheet.hint));
            });
            ui.add_space(6.0);
            let list = ui.horizontal(|ui| {
                let list = self.list(ui, &sheet.list);
                sheet
                    .buttons
                    .iter()
                    .for_each(|it| _ = self.rows.button(ui, it));
                list
            });
            self.saving(ui, sheet, messages);
            fold(ui, &sheet.plots, plot);
            ui.separator();
            // An area that can be dragged would be an unseen stop for Tab.
            let rows = egui::ScrollArea::vertical().drag_to_scroll(!self.keeps_keys);
            let rows = rows.auto_shrink(false);
            rows.show(ui, |ui| self.rows.show(ui, &sheet.groups));
            list.inner
        });
        self.share_keys(context, shown.inner, is_covered);
        std::mem::take(&mut self.rows.edits)
    }

    /// Only the panel's key or a click hands it the keyboard. Else Tab and the arrows are the game's.
    fn share_keys(&mut self, context: &egui::Context, first: Id, is_covered: bool) {
        let [clicked, leaves, tabs] = context.input(|it| {
            let clicked = it.pointer.any_click() || it.pointer.any_down();
            [
                clicked,
                it.key_pressed(Key::Escape),
                it.key_pressed(Key::Tab),
            ]
        });
        self.keeps_keys &= !clicked && !leaves;
        if std::mem::take(&mut self.takes_keys) {
            (self.keeps_keys, self.rows.anchor) = (true, None);
            context.memory_mut(|it| it.request_focus(first));
        }
        self.keeps_keys &= !is_covered;
        let is_focused = context.wants_keyboard_input();
        self.typing = self.keeps_keys || (!is_covered && is_focused && (self.typing || clicked));
        context.memory_mut(|memory| match self.typing {
            // A field has taken its number, or a button has gone. After Tab the focus is on its way.
            true if !is_focused && !tabs => memory.request_focus(self.rows.anchor.unwrap_or(first)),
            true => {}
            false => memory.stop_text_input(),
        });
    }

    fn list(&mut self, ui: &mut Ui, list: &List) -> Id {
        let mut picked = None;
        let closed = ComboBox::from_id_salt("choice").width(150.0);
        let shown = closed.selected_text(&list.chosen).show_ui(ui, |ui| {
            for name in &list.names {
                let item = ui.selectable_label(*name == list.chosen, name);
                self.rows.follow_focus(ui, &item);
                picked = picked.or(item.clicked().then_some(name));
            }
        });
        if picked.is_some() {
            ui.memory_mut(|it| it.close_popup());
        }
        let shown = shown.response;
        if shown.has_focus() {
            self.rows.anchor = None;
        }
        self.rows.explain(ui, &shown, list.help);
        if let Some(way) = arrows(ui, &shown).last() {
            let place = list.names.iter().position(|it| *it == list.chosen);
            let next = place.map_or(0, |it| it.saturating_add_signed(*way as isize));
            picked = list.names.get(next);
        }
        (self.rows.edits).extend(picked.cloned().map(Edit::Choose));
        shown.id
    }

    fn saving(&mut self, ui: &mut Ui, sheet: &Sheet, messages: &mut Messages) {
        ui.horizontal(|ui| {
            let file = PathBuf::from(self.file.trim());
            let foreign = self.own_file.as_ref() != Some(&file) && file.exists();
            let label = if foreign { "Overwrite" } else { "Save as" };
            let button = ui.button(label);
            let help = "Saves it under the name beside this, for --tuning or a game's `tuning`.";
            self.rows.explain(ui, &button, help);
            if button.clicked() {
                match save_tuning(&file, sheet.tuning, sheet.own) {
                    Ok(()) => {
                        messages.say(format!("Saved in {}.", file.display()));
                        self.own_file = Some(file);
                    }
                    Err(error) => {
                        messages.warn(format!("{}: cannot save: {error}", file.display()))
                    }
                }
            }
            ui.text_edit_singleline(&mut self.file);
        });
    }
}

/// Writes a new tuning file, or changes the values in one that is there. `own` is the level's tuning.
fn save_tuning(file: &Path, tuning: Tuning, own: Tuning) -> std::io::Result<()> {
    let text = if file.is_file() {
        let old = std::fs::read(file)?;
        let edited = crate::decode::text(&old).ok();
        let edited = edited.and_then(|text| tuning.written_into(&text, own).ok());
        let cause = "it is not a tuning file, and is left as it is. Give another name";
        edited.ok_or_else(|| std::io::Error::other(cause))?
    } else {
        tuning.to_toml()
    };
    crate::atomic::write(file, text.as_bytes())
}

fn visuals() -> egui::Visuals {
    let mut visuals = egui::Visuals::dark();
    visuals.panel_fill = opaque(NIGHT);
    visuals.window_fill = opaque(INK);
    visuals.extreme_bg_color = opaque(INK);
    visuals.override_text_color = Some(opaque(CREAM));
    visuals.selection.bg_fill = opaque(GOLD).gamma_multiply(0.6);
    visuals.slider_trailing_fill = true;
    visuals.widgets.inactive.bg_fill = opaque(PLUM);
    visuals.widgets.inactive.weak_bg_fill = opaque(PLUM);
    visuals.widgets.active.bg_stroke.color = opaque(GOLD);
    visuals
}

/// Round steps between grid lines, such that even a low plot has two or three with labels.
fn round_steps(axis: GridInput) -> [f64; 3] {
    let most = (axis.bounds.1 - axis.bounds.0) / 1.5;
    let power = 10_f64.powf(most.log10().floor());
    let step = [5.0, 2.0].into_iter().find(|times| times * power <= most);
    [1.0, 2.0, 4.0].map(|times| times * step.unwrap_or(1.0) * power)
}

fn plot(ui: &mut Ui, plot: &LabPlot) {
    let rgb = |[red, green, blue]: [u8; 3]| Color32::from_rgb(red, green, blue);
    ui.horizontal(|ui| {
        ui.strong(plot.title);
        for &(name, colour) in &plot.legend {
            ui.colored_label(rgb(colour), name);
        }
    });
    let axes = egui_plot::Plot::new(plot.title)
        .height(PLOT_HEIGHT)
        .y_axis_min_width(30.0)
        .y_grid_spacer(uniform_grid_spacer(round_steps))
        .include_x(-(plot.ticks as f64) * TICK)
        .include_y(0.0)
        .include_y(plot.least_top)
        .sense(egui::Sense::hover())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    axes.show(ui, |axes| {
        for line in &plot.lines {
            let point = |&(age, value): &(usize, f64)| [-(age as f64) * TICK, value];
            let points: PlotPoints = line.points.iter().map(point).collect();
            axes.line(
                Line::new(points)
                    .color(rgb(line.colour))
                    .width(line.width as f32),
            );
        }
    });
}

#[cfg(test)]
mod tests {
    use egui_macroquad::egui::{Event, Modifiers, RawInput};

    use super::*;

    #[test]
    fn once_it_has_the_keyboard_keys_alone_work_it_until_esc() {
        let (context, mut panel, mut edits) = (egui::Context::default(), Panel::new(None), vec![]);
        let tuning = Tuning::default();
        let choices = ["a", "b"].map(|it| (it.to_owned(), tuning)).to_vec();
        let sheet = Sheet::new([tuning; 2], choices, Vec::new(), 0.0);
        let mut press = |panel: &mut Panel, keys: &str| {
            for name in keys.split(' ') {
                let key = |pressed| Event::Key {
                    key: Key::from_name(name).unwrap(),
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers: Modifiers::NONE,
                };
                let typed = (name.len() == 1).then(|| Event::Text(name.to_owned()));
                for event in [Some(key(true)), typed, Some(key(false)), None] {
                    let input = RawInput {
                        events: event.into_iter().collect(),
                        screen_rect: Some([[0.0; 2], [640.0, 400.0]].map(Into::into).into()),
                        ..RawInput::default()
                    };
                    _ = context.run(input, |context| {
                        let unheard = &mut Messages::default();
                        edits.extend(panel.lay_out(context, WIDTH, false, &sheet, unheard));
                    });
                }
            }
        };
        press(&mut panel, "Tab Tab Right Enter");
        assert!(!panel.is_typing());
        panel.takes_keys = true;
        // Close, Save as, its name, Plots and Run come before the first slider.
        press(
            &mut panel,
            "I Right Tab Tab Tab Tab Tab Tab Right Tab 9 Enter Left",
        );
        assert!(panel.is_typing() && panel.rows.help.as_ref().unwrap().contains("of a run"));
        press(&mut panel, "Escape Right");
        assert!(!panel.is_typing());
        let step = |way| Edit::Step("run_speed".into(), way);
        let set = Edit::Set("run_speed".into(), "9".into());
        assert_eq!(
            edits,
            [Edit::Choose("b".into()), step(1.0), set, step(-1.0)]
        );
    }

    #[test]
    fn saving_changes_a_tuning_file_and_nothing_else() {
        let (folder, tuning) = (tempfile::tempdir().unwrap(), Tuning::default());
        let file = folder.path().join("file");
        for (old, new) in [
            ("\u{feff}gravity = 9 # mine", "gravity = 2200.0 # mine"),
            ("<map/>", "<map/>"),
            ("[package]", "[package]"),
        ] {
            std::fs::write(&file, old).unwrap();
            assert_eq!(save_tuning(&file, tuning, tuning).is_ok(), new != old);
            assert_eq!(std::fs::read_to_string(&file).unwrap(), new);
        }
    }
}
