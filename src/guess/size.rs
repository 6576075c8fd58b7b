//! Finds how large the player is meant to be, and how high they must jump.

use super::mask::Mask;
use super::reach::{JumpRange, Plan, Reach};
use super::words::{Sense, is_platform};
use super::{Choice, Result, Study, jumping, seen};
use crate::map::{Level, Role};
use crate::sorting;

/// The values of `player_scale` that are tried if a larger one does not fit.
const SCALES: [f64; 4] = [1.0, 1.5, 2.0, 3.0];

/// The heights of a jump that are tried, as multiples of the usual one.
const JUMPS: [f64; 5] = [1.0, 1.5, 2.0, 2.5, 3.0];

/// A jump higher than this is taken only to reach an exit. What else is so far off may be meant
/// for a spring, a lift or a wall jump.
const HIGHEST_WITHOUT_EXIT: f64 = 2.5;

/// A jump is high enough if it reaches this share of the floors that the highest reaches.
const HIGH_ENOUGH: f64 = 0.8;

/// A larger player fits the map if they reach this share of what a player of scale 1 reaches.
const FITTING: f64 = 0.95;

/// A jump so high that only walls and low ceilings stop it, as a multiple of the usual one at scale 1.
const AMPLE_JUMP: f64 = 4.0;

/// Heroes are seldom under this many map pixels tall.
const LEAST_HEIGHT: f64 = 20.0;

/// The roles whose objects are about as tall as the player, the surer first. Each row has the role,
/// its phrase for the report, and the least height that counts, in tiles. A smaller object is a marker.
const YARDSTICKS: [(Role, &str, f64); 2] = [
    (Role::Spawn, "the spawn is", 0.7),
    (Role::Enemy, "the enemies are", 0.9),
];

fn reach(plan: &Plan, scale: f64, jump: f64) -> Reach {
    plan.reach(&JumpRange::new(&jumping(jump), scale))
}

pub(super) fn choose(study: &mut Study) -> Result<()> {
    open_the_platforms(study)?;
    let level = study.level.clone();
    let plan = Plan::of(&level);
    let mut scale = level.player_scale;
    if level.source.given_scale.is_none() && scale == 1.0 {
        let why;
        (scale, why) = choose_scale(&level, &plan);
        study.guess.scale = (scale != 1.0).then_some((scale, why));
    }
    let best = reach(&plan, scale, HIGHEST_WITHOUT_EXIT);
    let is_enough = |&jump: &f64| reach(&plan, scale, jump).rivals(best, HIGH_ENOUGH);
    study.guess.jump = jump_to_exit(&plan, scale, JUMPS.into_iter().find(is_enough));
    Ok(())
}

/// The lowest jump, from the one so far, that reaches this level's exit. If none does, it stays.
pub(super) fn jump_to_exit(plan: &Plan, scale: f64, so_far: Option<f64>) -> Option<f64> {
    let mut jumps = JUMPS.into_iter().filter(|&it| it >= so_far.unwrap_or(1.0));
    let lowest = jumps.find(|&jump| reach(plan, scale, jump).has_exit);
    lowest.or(so_far).filter(|&it| it != 1.0)
}

/// Makes "platforms" one-way, if as solids they bar the way up.
fn open_the_platforms(study: &mut Study) -> Result<()> {
    let is_platforms = |it: &Choice| {
        it.role == Role::Solid
            && is_platform(&it.word)
            && Sense::of(&it.word) != Some(Sense::Collision)
    };
    let Some(index) = study.guess.roles.iter().position(is_platforms) else {
        return Ok(());
    };
    let as_solid = study.level.clone();
    study.guess.roles[index].role = Role::OneWay;
    study.reload()?;
    let cells = |level, role| Mask::of_roles(level, &[role]).cells().count();
    let are_few = cells(&study.level, Role::Solid) > cells(&study.level, Role::OneWay);
    let ample = |level| reach(&Plan::of(level), 1.0, AMPLE_JUMP);
    if are_few && !ample(&as_solid).rivals(ample(&study.level), HIGH_ENOUGH) {
        study.guess.roles[index].why += "; as solids they would bar the way";
    } else {
        study.guess.roles[index].role = Role::Solid;
    }
    study.reload()
}

fn choose_scale(level: &Level, plan: &Plan) -> (f64, String) {
    let tile = level.tile_size().y;
    let small = reach(plan, 1.0, AMPLE_JUMP);
    let fits = |&scale: &f64| {
        scale <= 1.0 || reach(plan, scale, AMPLE_JUMP / scale).rivals(small, FITTING)
    };
    let usual = || {
        let why = format!("heroes are taller than a tile of {tile} px");
        (
            (LEAST_HEIGHT / tile * 2.0).ceil().min(4.0) / 2.0 * tile,
            why,
        )
    };
    let (height, why) = drawn_height(level).unwrap_or_else(usual);
    // A picture has margins, so a body of its full size may not fit where the hero does.
    let drawn = ((height / tile * 4.0).round() / 4.0).clamp(1.0, 8.0);
    let smaller = SCALES.into_iter().rev().filter(|&it| it < drawn);
    let scale = [drawn].into_iter().chain(smaller).find(fits);
    (scale.unwrap_or(1.0), why)
}

/// The player's height as the map's objects suggest it, and the evidence.
fn drawn_height(level: &Level) -> Option<(f64, String)> {
    let tile = level.tile_size().y;
    YARDSTICKS.into_iter().find_map(|(role, whose, least)| {
        let objects = seen(level).filter(|it| it.role == Some(role));
        let sizes = objects.filter_map(|it| Some(it.bounds?.size()));
        // A long box is an area, or the stretch that something walks.
        let sizes =
            sizes.filter(|it| it.y > 0.0 && it.y <= 8.0 * tile && it.max() <= 3.0 * it.min());
        let mut heights: Vec<_> = sizes.map(|it| it.y).collect();
        sorting::sort_by(&mut heights, f64::total_cmp);
        let height = *heights.get(heights.len() / 2)?;
        let why = format!("{whose} {height:.0} px tall, on tiles of {tile}");
        (height >= least * tile).then_some((height, why))
    })
}
