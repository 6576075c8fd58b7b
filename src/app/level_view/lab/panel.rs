//! The live panel: a control for each tuning value, and plots of height and speed.

use std::path::{Path, PathBuf};

use egui_macroquad::egui::{self, Button, ComboBox, Ui};
use egui_plot::{GridInput, Line, PlotPoints, uniform_grid_spacer};
use macroquad::prelude::{MouseButton, Rect, get_time, is_mouse_button_down};

use super::plots::LabPlot;
use super::rows::{Rows, opaque};
use super::tuner::{Cover, Edit, Sheet};
use crate::app::level_view::backend_colour::colour_of;
use crate::app::level_view::card::window;
use crate::app::level_view::messages::Messages;
use crate::app::level_view::session::TRAIL;
use crate::app::paint::{CREAM, GOLD, INK, NIGHT, PLUM};
use crate::game::TICK;
use crate::tuning::Tuning;

/// In egui's points.
const WIDTH: f32 = 340.0;
const PLOT_HEIGHT: f32 = 96.0;
/// After this many seconds unseen, the clicks that egui has queued were not meant for it.
const STALE: f64 = 1.0;

pub(super) struct Panel {
    pub open: bool,
    /// Whether a text field has the keyboard.
    typing: bool,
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
            typing: false,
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
        self.shown_at = f64::NEG_INFINITY;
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
        sheet: &Sheet,
        messages: &mut Messages,
    ) -> Vec<Edit> {
        if get_time() - self.shown_at > STALE {
            egui_macroquad::ui(|context| context.set_visuals(visuals()));
            egui_macroquad::draw();
        }
        self.shown_at = get_time();
        let (covered, mut edits) = (cover != Cover::None, Vec::new());
        egui_macroquad::ui(|context| {
            let side = egui::SidePanel::right("tuning").resizable(false);
            side.exact_width(place.w).show(context, |ui| {
                if covered {
                    ui.disable();
                }
                sheet.plots.iter().for_each(|it| plot(ui, it));
                ui.separator();
                self.choices(ui, sheet, &mut edits);
                self.saving(ui, sheet.tuning, messages);
                ui.separator();
                let list = egui::ScrollArea::vertical().auto_shrink(false);
                list.show(ui, |ui| self.rows.show(ui, &sheet.rows, &mut edits));
            });
            // Only a click hands the keyboard to the panel: Tab and the arrows are the game's.
            let clicked =
                context.input(|input| input.pointer.any_click() || input.pointer.any_down());
            self.typing =
                self.open && !covered && context.wants_keyboard_input() && (self.typing || clicked);
            if !self.typing {
                context.memory_mut(egui::Memory::stop_text_input);
            }
        });
        egui_macroquad::draw();
        self.dragged = self.open && is_mouse_button_down(MouseButton::Left);
        edits
    }

    fn choices(&mut self, ui: &mut Ui, sheet: &Sheet, edits: &mut Vec<Edit>) {
        ui.horizontal(|ui| {
            let list = ComboBox::from_id_salt("choice").width(150.0);
            let list = list.selected_text(sheet.chosen.as_deref().unwrap_or("your own"));
            let list = list.show_ui(ui, |ui| {
                for name in &sheet.choices {
                    if (ui.selectable_label(sheet.chosen.as_ref() == Some(name), name)).clicked() {
                        edits.push(Edit::Choose(name.clone()));
                    }
                }
            });
            list.response.on_hover_text("Each sets every value.");
            let is_changed = sheet.rows.iter().any(|row| row.own.is_some());
            let reset = ui.add_enabled(is_changed, Button::new("Reset"));
            let reset = reset.on_hover_text("Back to the level's own tuning.");
            edits.extend(reset.clicked().then_some(Edit::Reset));
            self.open &= !ui.button("Close").clicked();
        });
    }

    fn saving(&mut self, ui: &mut Ui, tuning: Tuning, messages: &mut Messages) {
        ui.horizontal(|ui| {
            let file = PathBuf::from(self.file.trim());
            let foreign = self.own_file.as_ref() != Some(&file) && file.exists();
            let label = if foreign { "Overwrite" } else { "Save as" };
            if ui.button(label).clicked() {
                match save_tuning(&file, tuning.to_toml()) {
                    Ok(()) => {
                        messages.say(format!("Saved. Play with --tuning {}", file.display()));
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

/// Writes a tuning file, over nothing but another.
fn save_tuning(file: &Path, toml: String) -> std::io::Result<()> {
    let is_tuning = |old: &[u8]| {
        crate::decode::text(old).is_ok_and(|text| Tuning::default().read_toml(&text).is_ok())
    };
    if file.is_file() && !is_tuning(&std::fs::read(file)?) {
        let cause = "it is not a tuning file, and is left as it is. Give another name";
        return Err(std::io::Error::other(cause));
    }
    crate::atomic::write(file, toml.as_bytes())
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
    ui.horizontal(|ui| {
        ui.strong(plot.title);
        for backend in plot.legend() {
            ui.colored_label(opaque(colour_of(backend)), backend.name());
        }
    });
    let axes = egui_plot::Plot::new(plot.title)
        .height(PLOT_HEIGHT)
        .y_axis_min_width(30.0)
        .y_grid_spacer(uniform_grid_spacer(round_steps))
        .include_x(-(TRAIL as f64) * TICK)
        .include_y(0.0)
        .include_y(plot.least_top)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    axes.show(ui, |axes| {
        for line in &plot.lines {
            let point = |&(age, value): &(usize, f64)| [-(age as f64) * TICK, value];
            let points: PlotPoints = line.points.iter().map(point).collect();
            let drawn = Line::new(points).color(opaque(colour_of(line.backend)));
            axes.line(drawn.width(if line.is_ghost { 3.5 } else { 1.5 }));
        }
    });
}

#[cfg(test)]
mod tests {
    #[test]
    fn saving_replaces_a_tuning_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        for (old, replaced) in [
            ("\u{feff}gravity = 9", true),
            ("<map/>", false),
            ("[package]", false),
        ] {
            std::fs::write(&file, old).unwrap();
            assert_eq!(super::save_tuning(&file, "new".into()).is_ok(), replaced);
            let now = std::fs::read_to_string(&file).unwrap();
            assert_eq!(now, if replaced { "new" } else { old });
        }
    }
}
