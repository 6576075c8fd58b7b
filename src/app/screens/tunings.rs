//! Keeps what the lab's panel changes, for each map of a game.
//!
//! Only the game's lab starts with its kept tuning. A level always starts with its own, so that
//! its records stay comparable, and offers the kept ones in the panel.

use super::Screens;
use super::run::Mode;

impl Screens {
    /// For a scene that has just been given its own tuning.
    pub(super) fn bring_kept_tunings(&mut self) {
        let (catalog, view) = (&self.content.catalog, &mut self.run.view);
        match (&self.run.mode, &catalog.lab) {
            (Mode::Lab, Some(lab)) => {
                let kept = self.saves.tunings(None);
                match kept.set.over(lab.tuning) {
                    Ok(tuning) if tuning == lab.tuning => {}
                    Ok(tuning) => view.resume_tuning(tuning),
                    Err(error) => (view.messages).warn(format!(
                        "Your kept tuning no longer fits the lab's own: {error}"
                    )),
                }
                view.offer_tunings(kept, None);
            }
            (&Mode::Level(index), lab) => {
                let of_lab = lab.as_ref().and_then(|lab| {
                    let tuning = self.saves.tunings(None).set.over(lab.tuning).ok();
                    tuning.filter(|tuning| *tuning != lab.tuning)
                });
                let kept = self.saves.tunings(Some(catalog.levels[index].id()));
                view.offer_tunings(kept, of_lab);
            }
            _ => {}
        }
    }

    /// Saves what the panel has changed. A lone map's tuning is up to its files and flags.
    pub(super) fn keep_tuning(&mut self) {
        let edits = self.run.view.take_retunings();
        let level = match self.run.mode {
            _ if edits.is_empty() => return,
            Mode::Level(index) => Some(self.content.catalog.levels[index].id()),
            Mode::Lab => None,
            Mode::Map | Mode::Backdrop(_) => return,
        };
        self.saves.keep_retunings(level, edits);
    }
}
