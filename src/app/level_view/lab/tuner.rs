//! What the tuning panel's edits do, and the tunings that they leave.

use super::plots;
use super::sheet::{Edit, Sheet, Slider};
use crate::app::level_view::messages::Messages;
use crate::app::level_view::session::Session;
use crate::app::saves::{KeptTunings, Retuning, TuningChanges};
use crate::game::TICK;
use crate::tuning::{Preset, Tuning, TuningError};

/// What keeps clicks from the panel.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cover {
    None,
    /// A menu or the list has just been clicked away, and a second click may follow.
    Click,
    Menu,
}

pub(super) struct Tuner {
    presets: [(&'static str, Tuning); Preset::ALL.len()],
    /// This map's tunings, with every edit that has been made here.
    pub kept: KeptTunings,
    /// In a level, the tuning that the game's lab was left with.
    pub of_lab: Option<Tuning>,
    /// The tuning made by the last manual edit, which the next edit may continue.
    draft: Option<Tuning>,
    /// The edits that have not yet been handed over to be saved.
    pub unkept: Vec<Retuning>,
    /// Why the last edit was refused, if it was.
    refusal: Option<String>,
}

impl Tuner {
    pub fn new() -> Self {
        Self {
            presets: Preset::ALL.map(|preset| (preset.name(), preset.tuning())),
            kept: KeptTunings::default(),
            of_lab: None,
            draft: None,
            unkept: Vec::new(),
            refusal: None,
        }
    }

    /// The whole tunings on offer in a map whose own is `own`, each with its name.
    fn choices(&self, own: Tuning) -> Vec<(String, Tuning)> {
        let of_lab = self.of_lab.map(|tuning| ("kept in the lab", tuning));
        let ready = (self.presets.into_iter().chain(of_lab)).map(|it| (it.0.to_owned(), it.1));
        let by_hand = (1..)
            .zip(self.kept.by_hand())
            .filter_map(|(number, it)| Some((format!("yours {number}"), it.over(own).ok()?)));
        ready.chain(by_hand).collect()
    }

    /// What a panel of this height shows.
    pub fn sheet(&self, session: &Session, height: f32) -> Sheet {
        let (tuning, own) = (*session.game().tuning(), session.own_tuning);
        let plots = plots::of(&session.now).into();
        Sheet::new([tuning, own], self.choices(own), plots, height)
    }

    /// Carries out an edit, or else says why not and changes nothing.
    pub fn edit(&mut self, edit: &Edit, session: &mut Session, messages: &mut Messages) {
        let (before, own) = (*session.game().tuning(), session.own_tuning);
        let choices = self.choices(own);
        let moved = |key, how: fn(&Slider, f64) -> String, by| match Slider::named(key, before) {
            Some(slider) => with_value(before, key, &how(&slider, by)),
            None => Ok(before),
        };
        let edited = match edit {
            Edit::Slide(key, share) => moved(key, Slider::slid_to, *share),
            Edit::Step(key, way) => moved(key, Slider::stepped, *way),
            Edit::Set(key, text) => with_value(before, key, &with_decimal_point(text)),
            Edit::Choose(name) => {
                let choice = choices.iter().find(|it| it.0 == *name);
                Ok(choice.map_or(before, |it| it.1))
            }
            Edit::Reset => Ok(own),
            Edit::Close => return,
        };
        (self.refusal.take().iter()).for_each(|words| messages.retract(words));
        match edited {
            Ok(tuning) if tuning == before => {}
            Ok(tuning) => {
                let is_set = !matches!(edit, Edit::Choose(_) | Edit::Reset);
                let is_by_hand = is_set && tuning != own && choices.iter().all(|it| it.1 != tuning);
                let draft = std::mem::replace(&mut self.draft, is_by_hand.then_some(tuning));
                let replaced = draft.filter(|draft| is_set && *draft == before);
                let retuning = Retuning {
                    to: TuningChanges::between(own, tuning),
                    is_by_hand,
                    replaces: replaced.map(|it| TuningChanges::between(own, it)),
                };
                self.kept.take_in(&retuning);
                self.unkept.push(retuning);
                session.retune(tuning);
            }
            Err(error) => {
                let reason = error.to_string().replace("\n  help: ", ": ");
                messages.say(&*self.refusal.insert(format!("Not changed. {reason}.")));
            }
        }
    }
}

/// Reads `1,5` as `1.5`, since in many countries a phone's keypad has only the comma. `1,500` could
/// as well be a thousand times that, so it is left to be refused.
fn with_decimal_point(text: &str) -> String {
    match text.trim().split_once(',') {
        Some((whole, part)) if part.len() != 3 || matches!(whole, "" | "0") => {
            let number = format!("{whole}.{part}");
            number.parse::<f64>().map_or(text.to_owned(), |_| number)
        }
        _ => text.to_owned(),
    }
}

fn with_value(mut tuning: Tuning, key: &str, text: &str) -> Result<Tuning, TuningError> {
    // With no gravity a jump has no shape, so the measure that is not typed is the default's.
    let shape = tuning
        .jump_shape(TICK)
        .or(Tuning::default().jump_shape(TICK));
    let mut shape = shape.unwrap_or_default();
    let entry = shape.entries().into_iter().find(|entry| entry.key == key);
    match entry {
        Some(entry) => {
            entry.read(text.trim())?;
            tuning = tuning.with_jump_shape(shape, TICK);
        }
        None => tuning.set(key, text)?,
    }
    tuning.check().map(|()| tuning)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::level_view::session::tests::yard;
    use crate::game::Backend;

    struct Bench(Tuner, Session, Messages);

    impl Bench {
        fn new() -> Self {
            let session = Session::new(&yard(Backend::Engine));
            Self(Tuner::new(), session, Messages::default())
        }

        fn edit(&mut self, edit: Edit) -> Tuning {
            self.0.edit(&edit, &mut self.1, &mut self.2);
            *self.1.game().tuning()
        }

        fn set(&mut self, key: &str, text: &str) -> Tuning {
            self.edit(Edit::Set(key.into(), text.into()))
        }

        /// Starts again with only what the edits have saved.
        fn reopened(mut self) -> Self {
            let mut next = Self::new();
            (self.0.unkept.iter()).for_each(|edit| next.0.kept.take_in(edit));
            next.0.unkept = std::mem::take(&mut self.0.unkept);
            next
        }

        /// The gravity of each hand tuning in the list.
        fn yours(&self) -> Vec<f64> {
            let choices = self.0.choices(self.1.own_tuning).into_iter();
            let by_hand = choices.filter(|it| it.0.starts_with("yours"));
            by_hand.map(|it| it.1.gravity).collect()
        }

        /// What the marks of the changed values do.
        fn marks(&self) -> Vec<Edit> {
            let sheet = self.0.sheet(&self.1, 0.0);
            let marked = sheet.rows().filter(|row| row.back.is_enabled);
            marked.filter_map(|row| row.back.edit.clone()).collect()
        }
    }

    #[test]
    fn a_refused_value_changes_nothing_and_says_why_until_the_next_edit() {
        let mut bench = Bench::new();
        for (key, text, reason) in [
            ("body_width", "64", "raise body_height"),
            ("gravity", "", "a number from 0"),
            ("gravity", "1,500", "a point for decimals"),
            ("gravity", "1.000,5", "a point for decimals"),
            ("air_jumps", "1.5", "a whole number"),
            ("height, px", "NaN", "a number from 16"),
        ] {
            assert_eq!(bench.set(key, text), Tuning::default());
            let said = bench.2.text();
            assert!(said.contains(reason) && !said.contains('\n'), "{said}");
        }
        assert!(bench.0.unkept.is_empty() && !bench.1.assisted);
        assert_eq!(bench.set("body_width", " 48 ").body_width, 48.0);
        assert!(bench.0.unkept.len() == 1 && bench.2.text().is_empty());
    }

    #[test]
    fn changed_values_are_marked_and_each_mark_leads_back() {
        let mut bench = Bench::new();
        bench.set("height, px", "200");
        bench.set("coyote", "false");
        let marks = bench.marks();
        let wanted = [("gravity", "2200"), ("jump_speed", "800"), ("coyote", "on")];
        assert_eq!(marks, wanted.map(|it| Edit::Set(it.0.into(), it.1.into())));
        marks.into_iter().for_each(|edit| _ = bench.edit(edit));
        assert_eq!(*bench.1.game().tuning(), Tuning::default());
    }

    #[test]
    fn a_reset_and_a_tour_of_the_presets_do_not_lose_what_was_tuned() {
        let mut bench = Bench::new();
        let tuned = bench.set("gravity", "900");
        assert_eq!(bench.edit(Edit::Reset), Tuning::default());
        for preset in Preset::ALL {
            assert_eq!(
                bench.edit(Edit::Choose(preset.to_string())),
                preset.tuning()
            );
        }
        assert_eq!(bench.reopened().edit(Edit::Choose("yours 1".into())), tuned);
    }

    #[test]
    fn edits_in_a_row_make_one_tuning_and_none_changes_an_earlier_one() {
        let mut bench = Bench::new();
        for gravity in ["700", "800", "900"] {
            bench.set("gravity", gravity);
        }
        assert_eq!(bench.yours(), [900.0]);

        // The next visit begins anew, and its slider passes through the first visit's value.
        let mut bench = bench.reopened();
        for gravity in ["1000", "900", "800"] {
            bench.set("gravity", gravity);
        }
        assert_eq!(bench.yours(), [900.0, 800.0]);

        bench.edit(Edit::Choose("yours 1".into()));
        bench.set("gravity", "600");
        bench.1.start_over();
        bench.set("gravity", "500");
        assert_eq!(bench.reopened().yours(), [900.0, 800.0, 600.0, 500.0]);
    }

    #[test]
    fn a_comma_that_can_only_be_a_decimal_one_is_read_as_such() {
        for (text, number) in [("1,5", 1.5), (" 12,25 ", 12.25), ("0,125", 0.125)] {
            assert_eq!(Bench::new().set("gravity", text).gravity, number);
        }
    }

    #[test]
    fn a_height_typed_with_no_gravity_gives_that_height() {
        let mut bench = Bench::new();
        bench.set("gravity", "0");
        let shape = bench.set("height, px", "200").jump_shape(TICK).unwrap();
        assert!((shape.height - 200.0).abs() < 1e-6, "{shape:?}");
    }
}
