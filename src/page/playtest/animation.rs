//! The part of a finding's recording that shows it, as a picture that can be played.

use crate::check::{Playtest, Problem, Spot};
use crate::markup::Markup;
use crate::page::clip::{Recorder, Shot};
use crate::page::picture::SceneDrawing;
use crate::page::runs::{Playing, Runs};

/// The most ticks that are shown before and after the one that matters.
const AROUND: usize = 300;

/// `backdrop` gives the id of a room's art.
pub(super) fn write(
    html: &mut Markup,
    playtest: &Playtest,
    finding: &Problem,
    backdrop: impl Fn(usize) -> Option<String>,
) {
    let (Some(evidence), Some(recording)) = (&finding.evidence, playtest.recording(finding)) else {
        return;
    };
    let start = Playing::new(&playtest.start, &recording);
    let spot = |it: &Playing| {
        (
            playtest.layout.number_of(it.game.level()).unwrap_or(0),
            it.game.player().position,
        )
    };
    let (mut playing, mut trail) = (start.clone(), vec![spot(&start)]);
    while playing.step() {
        trail.push(spot(&playing));
    }
    let nearest = |(room, at): Spot| {
        let own = trail.iter().enumerate().rev().filter(|it| it.1.0 == room);
        own.min_by(|a, b| (a.1.1 - at).norm().total_cmp(&(b.1.1 - at).norm()))
            .map(|it| it.0)
    };
    let focus = evidence
        .focus
        .and_then(nearest)
        .unwrap_or(evidence.tape.inputs().len());
    let room = trail[focus].0;
    let is_here = |it: &&Spot| it.0 == room;
    let before = trail[..focus]
        .iter()
        .rev()
        .take(AROUND)
        .take_while(is_here)
        .count();
    let ticks = before
        + trail[focus + 1..]
            .iter()
            .take(AROUND)
            .take_while(is_here)
            .count();

    let mut playing = start;
    (0..focus - before).for_each(|_| _ = playing.step());
    let (backend, runs) = (playing.game.backend(), Runs::of_one(playing, ticks));
    let shot = Shot::new(&runs, &[backend], 0..=ticks, 0);
    let actors = Recorder::new(&runs).record(&shot);
    let picture = SceneDrawing {
        backdrop: backdrop(room),
        ..SceneDrawing::new(&runs, shot, actors, before)
    };
    html.element("div", &[("class", &"exhibit")], |html| picture.write(html));
}
