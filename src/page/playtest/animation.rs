//! The part of a finding's recording that shows it, as a picture that can be played.

use crate::check::{Playtest, Problem, Spot};
use crate::markup::Markup;
use crate::page::clip::{Recorder, Shot};
use crate::page::framing::{around_players, view_of};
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
    let start = Playing {
        game: playtest.start.clone(),
        inputs: recording.playback(),
    };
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
    let (backends, runs) = (vec![playing.game.backend()], Runs::of_one(playing, ticks));
    let view = view_of(around_players(&runs, &backends, 0..=ticks), &runs);
    let shot = Shot {
        backends,
        ticks: 0..=ticks,
        view,
    };
    let picture = SceneDrawing {
        actors: Recorder::new(&runs).record(&shot),
        runs: &runs,
        shot,
        poster: before,
        rings: Vec::new(),
        zoom: None,
        backdrop: backdrop(room),
    };
    html.element("div", &[("class", &"exhibit")], |html| picture.write(html));
}
