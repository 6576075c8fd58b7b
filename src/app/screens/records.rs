//! What a run leaves in the saves: its checkpoints, its results and its ghost.

use super::Screens;
use super::medal::Par;
use super::menus::Results;
use super::run::Mode;
use crate::app::saves::Score;
use crate::project::words::Word;

impl Screens {
    /// Saves the level at a checkpoint, and forgets that at a win.
    pub(super) fn save_level(&mut self) {
        let (is_due, run) = (std::mem::take(&mut self.run.is_due_a_save), &self.run);
        if let (Mode::Level(index), true) = (&run.mode, is_due && !run.view.used_tools()) {
            let progress = run.view.game().progress().filter(|_| !run.is_won());
            let id = self.content.catalog.levels[*index].id();
            (self.saves).keep_level_progress(id, progress.map(|it| (it, run.is_assisted)));
        }
    }

    /// For a new game. The best results stay.
    pub(super) fn forget_place(&mut self) {
        let levels = &self.content.catalog.levels;
        (levels.iter()).for_each(|level| self.saves.keep_level_progress(level.id(), None));
        self.saves.keep_playing(levels[0].id());
    }

    pub(super) fn summon_ghost(&mut self) {
        if let Mode::Level(index) = self.run.mode {
            let level = &self.content.catalog.levels[index];
            let is_wanted = self.settings.ghost && self.skin.show.ghost;
            let ghost = (is_wanted && self.saves.progress().is_finished(level.id()))
                .then(|| self.saves.ghost(&level.whole().record_key));
            self.run.view.set_best_run(ghost.unwrap_or_default());
        }
    }

    /// Works out the results of a run that has just been won, and saves them if they count.
    pub(super) fn score(&mut self) -> Results {
        let (run, view, levels) = (&self.run, &self.run.view, &self.content.catalog.levels);
        let unsaved = (run.is_edited.then_some(Word::WasEdited))
            .or(view.used_tools().then_some(Word::UsedTools));
        let mut results = Results {
            title: view.game().first_room().title.clone(),
            score: Score::of(view.game()),
            coins: view.pickups().coins,
            best: None,
            par: self.listed().and_then(|listed| listed.par).map(Par),
            aside: unsaved.or(run.is_assisted.then_some(Word::Assisted)),
        };
        let (&Mode::Level(index), None) = (&run.mode, unsaved) else {
            return results;
        };
        let key = &levels[index].whole().record_key;
        // Only the end of a resumed run is known, which is no ghost.
        let path = if run.is_resumed { &[] } else { view.path() };
        match run.is_assisted {
            true => self.saves.record_assisted(key, results.score),
            false => results.best = self.saves.record(key, results.score, path),
        }
        if !self.skin.show.level_select {
            self.saves
                .keep_playing(levels[(index + 1) % levels.len()].id());
        }
        results
    }
}
