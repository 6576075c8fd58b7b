//! Things that cannot do their job, such as a wind with no push or a gate that nothing opens.

use std::collections::{BTreeMap, BTreeSet};

use super::{Problem, listed};
use crate::check::prospects::{self, made_by, with_gain};
use crate::geometry::Vector;
use crate::map::{Act, Body, Level, Rig, Thing};
use crate::tuning::Tuning;

pub(super) fn things(level: &Level, tuning: &Tuning) -> Vec<Problem> {
    let (things, tunings) = (&level.things, prospects::tunings(level, tuning));
    let in_play = |test: &dyn Fn(&Thing) -> bool| Vec::from_iter(things.indices(test));
    let makers = things.originals().iter().filter_map(|it| it.maker);
    let copied = BTreeSet::from_iter(makers.map(|it| it.copies));
    // A fault in an original is one in every copy.
    let any = |test: &dyn Fn(&Thing) -> bool| {
        let copied = copied
            .iter()
            .copied()
            .filter(|&it| test(things.original(it)));
        Vec::from_iter(things.indices(test).chain(copied))
    };
    let makers = things.originals().iter().filter(|it| it.is_in_play);
    let made = BTreeSet::from_iter(makers.flat_map(|it| made_by(level, it)));

    let switches = prospects::switches(level);
    let counts = switches_of_targets(level, &switches, |_| true);
    let mut shut = in_play(&|it| it.parts.opens);
    shut.retain(|it| !counts.contains_key(it));
    let short = short_of_switches(level, &counts);
    let waiting = never_on(level, &switches);

    let goes = |it: &Thing| it.parts.can_end() || matches!(it.parts.act, Act::GiveWay { .. });
    // One pickup may take back what another gave.
    let is_known = |gives: &str| tunings.iter().all(|it| with_gain(*it, gives) == *it);
    let has_health = tunings.iter().any(|it| it.health > 1);

    // ROLE in the words stands for the thing's own.
    let find = |code, idle: Vec<usize>, what: &str, help: &str| {
        listed(idle, |index| {
            let thing = level.thing(index);
            let [what, help] = [what, help].map(|it| it.replace("ROLE", thing.role.name()));
            let what = format!("{}: {what}", level.place_of(&thing));
            Problem::warning(level, code, what, help).at(thing.bounds.centre())
        })
    };
    [
        find(
            "mover_without_path",
            in_play(&|it| it.parts.is_mover() && !it.is_driven()),
            "the ROLE has no path that names a polyline or polygon, so it stands still",
            "draw a polyline, and give the ROLE an object property \"path\" that points to it",
        ),
        find(
            "gate_without_switch",
            shut,
            "nothing opens the ROLE",
            "add a lever, a plate or a key, with a property \"target\" that names the ROLE",
        ),
        find(
            "too_few_switches",
            Vec::from_iter(short.iter().copied()),
            "the ROLE needs more switches than it has, so it is never on",
            "lower its \"needs\", or make it the \"target\" of more things",
        ),
        find(
            "switch_never_there",
            Vec::from_iter(waiting.difference(&short).copied()),
            "the ROLE is never on, since its switches are targets that never appear",
            "a target is there only while it is on, so start the chain with a switch that is no target",
        ),
        find(
            "wind_without_push",
            any(&|it| it.parts.body == Body::Wind(Vector::zeros())),
            "the ROLE has no push, so it does nothing",
            "give it a float property \"push_x\" or \"push_y\", in px/s²; up is negative",
        ),
        find(
            "rope_on_its_side",
            any(&|it| it.parts.rig() == Some(Rig::Rope) && it.bounds.size().x > it.bounds.size().y),
            "the ROLE is wider than it is long, and hangs straight down from the middle of its top",
            "draw it tall and thin, or make it a rope_bridge",
        ),
        find(
            "gives_nothing",
            any(&|it| it.gives.as_deref().is_some_and(is_known)),
            "the ROLE gives only what the tuning has already",
            "turn that off in the game's tuning, or change \"gives\"",
        ),
        find(
            "heals_nothing",
            any(&|it| matches!(it.parts.act, Act::Give { heals: 1.., .. }) && !has_health),
            "the ROLE heals, but the player's health is 1, so every hit kills",
            "set \"health\" to 2 or more in the game's tuning",
        ),
        find(
            "npc_without_text",
            any(&|it| it.parts.act == Act::Talk && it.text.trim().is_empty()),
            "the ROLE has nothing to say",
            "give it a string property \"text\", with a blank line between pages",
        ),
        find(
            "aimed_without_launch",
            any(&|it| it.maker.is_some_and(|it| it.is_aimed && it.launch == Vector::zeros())),
            "the ROLE is aimed, but its copies have no speed",
            "give it a float property \"launch_x\", in px/s",
        ),
        find(
            "maker_without_every",
            any(&|it| it.maker.is_some_and(|it| it.every.is_none()) && !goes(it)),
            "the ROLE makes its copy when it goes, but it cannot be taken, defeated or broken",
            "give it a float property \"every\", in seconds",
        ),
        find(
            "never_made",
            Vec::from_iter(copied.difference(&made).copied()),
            "the ROLE is out of play since a \"makes\" names it, but nothing in play makes it",
            "point the \"makes\" of some other object to it, or to its maker",
        ),
    ]
    .concat()
}

/// For each target, how many switches it can have among those that `count`.
fn switches_of_targets(
    level: &Level,
    switches: &[Vec<usize>],
    count: impl Fn(&usize) -> bool,
) -> BTreeMap<usize, u32> {
    let mut counts = BTreeMap::<usize, u32>::new();
    for (circuit, targets) in level.circuits.iter().enumerate() {
        let worth = |&index: &usize| {
            let thing = level.things.original(index);
            let family = made_by(level, thing).map(|it| level.things.original(it));
            let (mut sum, mut copies) = (0, 1);
            for member in [thing].into_iter().chain(family) {
                sum = u32::saturating_add(sum, copies * u32::from(member.circuit == Some(circuit)));
                // A maker that keeps time makes switches without end.
                if member.maker.is_some_and(|it| it.every.is_some()) {
                    copies = u32::MAX;
                }
            }
            sum
        };
        let there = switches[circuit].iter().filter(|it| count(it));
        let sum = (there.map(worth)).fold(level.switches_afar(circuit), u32::saturating_add);
        for &target in targets {
            let count = counts.entry(target).or_default();
            *count = count.saturating_add(sum);
        }
    }
    counts
}

fn short_of_switches(level: &Level, counts: &BTreeMap<usize, u32>) -> BTreeSet<usize> {
    let short = counts
        .iter()
        .filter(|it| *it.1 < level.things.original(*it.0).parts.needs);
    short.map(|it| *it.0).collect()
}

/// The targets that stay off even if the player works every switch that comes to be there.
fn never_on(level: &Level, switches: &[Vec<usize>]) -> BTreeSet<usize> {
    let mut off = BTreeSet::from_iter(level.circuits.iter().flatten().copied());
    loop {
        let is_there = |it: &usize| !(off.contains(it) && level.things.original(*it).appears());
        let still_off = short_of_switches(level, &switches_of_targets(level, switches, is_there));
        if still_off.len() == off.len() {
            return off;
        }
        off = still_off;
    }
}
