//! A level's walking enemies: which of them have a body now, and where the others are.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::gait::{Gait, Heading, Legs};
use super::{LevelState, Movement, Pose, Scenery, Timeline};
use crate::controller::{Motion, TICK};
use crate::geometry::{Point, Rect, Vector};
use crate::tuning::Tuning;

/// An enemy has a body while its patrol is within this of the player, in px.
const WAKING: f64 = 640.0;

/// Once in so many ticks, the crates wake the enemies near them, and far enemies doze off.
const REVIEW: u64 = 16;

/// A crate wakes the enemies that it could reach by the next review, and any within this, in px.
const CRATE_MARGIN: f64 = 128.0;

/// An enemy with a body.
#[derive(Clone)]
pub(super) struct Walker<B> {
    pub piece: usize,
    pub body: B,
    pub heading: Heading,
}

/// An enemy with none.
#[derive(Clone, Copy)]
enum Idle {
    /// It was at this step of its patrol at that tick.
    Asleep {
        step: u64,
        tick: u64,
    },
    Gone(Pose),
}

#[derive(Clone)]
pub(super) struct Walkers<B> {
    /// In the order of their pieces.
    pub awake: Vec<Walker<B>>,
    idle: Arc<BTreeMap<usize, Idle>>,
}

impl<B> Default for Walkers<B> {
    fn default() -> Self {
        Self {
            awake: Vec::new(),
            idle: Arc::default(),
        }
    }
}

/// What the enemies need to know of the level around them.
#[derive(Clone, Copy)]
pub(super) struct WalkerContext<'a> {
    pub scenery: &'a Arc<Scenery>,
    pub timeline: &'a Timeline,
    /// The player's.
    pub tuning: &'a Tuning,
    /// The player's soles.
    pub player: Point,
}

fn gait(scenery: &Scenery, piece: usize) -> &Gait {
    match &scenery.pieces[piece].movement {
        Movement::Walker(gait) => gait,
        _ => unreachable!("only a walker's part is given a body or a beat"),
    }
}

impl WalkerContext<'_> {
    fn gait(&self, piece: usize) -> &Gait {
        gait(self.scenery, piece)
    }

    fn sight(&self) -> Rect {
        Rect::new(self.player.x, self.player.y, 0.0, 0.0).grown(WAKING)
    }

    /// The enemies whose patrols the player or a crate is near.
    fn disturbed(&self, pose_of: impl Fn(usize) -> Pose) -> BTreeSet<usize> {
        let (scenery, mut areas) = (self.scenery, vec![self.sight()]);
        for &piece in &scenery.crates {
            let pose = pose_of(piece);
            let area = scenery.pieces[piece].extent(&pose).grown(CRATE_MARGIN);
            areas.push(area.union(area.moved(pose.velocity * TICK * REVIEW as f64)));
        }
        let patrols = &Scenery::patrols(scenery).by_area;
        let near = areas.into_iter().flat_map(|area| patrols.touching(area));
        near.copied().collect()
    }

    /// An enemy as it dozes, if it is on its patrol.
    fn as_sleeper(&self, piece: usize, soles: Point, is_right: bool) -> Option<Idle> {
        let patrol = Scenery::patrols(self.scenery).of[piece].as_ref()?;
        Some(Idle::Asleep {
            step: patrol.step_at(soles, is_right, self.gait(piece).speed)? as u64,
            tick: self.timeline.tick,
        })
    }
}

impl<B: Clone> Walkers<B> {
    /// Where a walker's piece is.
    pub fn pose(
        &self,
        legs: &impl Legs<Body = B>,
        scenery: &Arc<Scenery>,
        piece: usize,
        now: u64,
    ) -> Pose {
        let (soles, velocity, mirrored) = match (self.find(piece), self.idle.get(&piece)) {
            (Ok(place), _) => {
                let walker = &self.awake[place];
                let motion = legs.state(&walker.body).0;
                (
                    motion.position,
                    motion.free_velocity(),
                    walker.heading.is_right,
                )
            }
            (_, Some(Idle::Asleep { step, tick })) => {
                let patrol = Scenery::patrols(scenery).of[piece].as_ref();
                let patrol = patrol.expect("only an enemy with a patrol dozes");
                let [(soles, is_right), (next, _)] =
                    [0, 1].map(|on| patrol.place(step + now - tick + on));
                (soles, (next - soles) / TICK, is_right)
            }
            (_, Some(Idle::Gone(pose))) => return *pose,
            (_, None) => return scenery.pieces[piece].first_pose(),
        };
        let angle = gait(scenery, piece).spin * now as f64 * TICK;
        Pose {
            turn: Pose::turn(libm::cos(angle), libm::sin(angle)),
            velocity,
            mirrored,
            ..Pose::shifted(soles - scenery.pieces[piece].rest.foot())
        }
    }

    /// The piece and the motion of each enemy that has a body.
    pub fn motions(&self, legs: &impl Legs<Body = B>) -> Vec<(usize, Motion)> {
        let motion = |walker: &Walker<B>| (walker.piece, *legs.state(&walker.body).0);
        self.awake.iter().map(motion).collect()
    }

    /// Puts every enemy where its pose says, or at the nearest spot where it fits.
    pub fn restore(
        &mut self,
        legs: &mut impl Legs<Body = B>,
        context: WalkerContext,
        poses: &[Pose],
    ) {
        std::mem::take(self)
            .awake
            .into_iter()
            .for_each(|walker| legs.remove(walker.body));
        if context.scenery.walkers.is_empty() {
            return;
        }
        let state = LevelState {
            scenery: context.scenery,
            timeline: context.timeline,
            roaming: &|piece| poses[piece],
        };
        let disturbed = context.disturbed(|piece| poses[piece]);
        for &index in &context.scenery.walkers {
            let (piece, pose) = (&context.scenery.pieces[index], poses[index]);
            let shape = legs.shape(&context.gait(index).tuning(context.tuning));
            let soles = state.nearest_free(shape, piece.rest.foot() + pose.shift);
            let idle = match context.timeline.is_present(piece.thing) {
                false => Some(Idle::Gone(pose)),
                true if disturbed.contains(&index) => None,
                true => context.as_sleeper(index, soles, pose.mirrored),
            };
            match idle {
                Some(idle) => _ = Arc::make_mut(&mut self.idle).insert(index, idle),
                None => self.wake(legs, context, index, soles, pose),
            }
        }
    }

    /// Before a tick: takes the bodies from the enemies that the rules have removed.
    pub fn remove_defeated(&mut self, legs: &mut impl Legs<Body = B>, context: WalkerContext) {
        let is_gone = |it: &Walker<B>| {
            !context
                .timeline
                .is_present(context.scenery.pieces[it.piece].thing)
        };
        while let Some(place) = self.awake.iter().position(is_gone) {
            let pose = self.pose(
                legs,
                context.scenery,
                self.awake[place].piece,
                context.timeline.tick,
            );
            self.remove_body(legs, place, Idle::Gone(pose));
        }
    }

    /// After a tick: steers those that have a body, and sees who needs one.
    pub fn follow<L: Legs<Body = B>>(
        &mut self,
        legs: &mut L,
        context: WalkerContext,
        crate_pose: impl Fn(&L, usize) -> Pose,
    ) {
        if context.scenery.walkers.is_empty() {
            return;
        }
        for walker in &mut self.awake {
            walker.heading = context
                .gait(walker.piece)
                .steer(legs, &walker.body, walker.heading);
        }
        if !context.timeline.tick.is_multiple_of(REVIEW) {
            let near = Scenery::patrols(context.scenery)
                .by_area
                .touching(context.sight());
            return near.for_each(|&piece| self.wake_if_asleep(legs, context, piece));
        }
        let disturbed = context.disturbed(|piece| crate_pose(legs, piece));
        disturbed
            .iter()
            .for_each(|&piece| self.wake_if_asleep(legs, context, piece));
        for place in (0..self.awake.len()).rev() {
            let Walker {
                piece,
                body,
                heading,
            } = &self.awake[place];
            let motion = legs.state(body).0;
            let is_calm = !disturbed.contains(piece) && motion.footing().is_some();
            let as_sleeper = || context.as_sleeper(*piece, motion.position, heading.is_right);
            if let Some(idle) = is_calm.then(as_sleeper).flatten() {
                self.remove_body(legs, place, idle);
            }
        }
    }

    fn find(&self, piece: usize) -> Result<usize, usize> {
        self.awake
            .binary_search_by_key(&piece, |walker| walker.piece)
    }

    fn remove_body(&mut self, legs: &mut impl Legs<Body = B>, place: usize, idle: Idle) {
        let walker = self.awake.remove(place);
        Arc::make_mut(&mut self.idle).insert(walker.piece, idle);
        legs.remove(walker.body);
    }

    /// Wakes an enemy if it is dozing.
    fn wake_if_asleep(
        &mut self,
        legs: &mut impl Legs<Body = B>,
        context: WalkerContext,
        piece: usize,
    ) {
        if let Some(Idle::Asleep { .. }) = self.idle.get(&piece) {
            let pose = self.pose(legs, context.scenery, piece, context.timeline.tick);
            Arc::make_mut(&mut self.idle).remove(&piece);
            let soles = context.scenery.pieces[piece].rest.foot() + pose.shift;
            self.wake(legs, context, piece, soles, pose);
        }
    }

    fn wake(
        &mut self,
        legs: &mut impl Legs<Body = B>,
        context: WalkerContext,
        piece: usize,
        soles: Point,
        pose: Pose,
    ) {
        let gait = context.gait(piece);
        let body = legs.add(
            &gait.tuning(context.tuning),
            soles,
            Vector::y() * pose.velocity.y,
        );
        let heading = gait.steer(legs, &body, Heading::facing(pose.mirrored));
        let (Ok(place) | Err(place)) = self.find(piece);
        self.awake.insert(
            place,
            Walker {
                piece,
                body,
                heading,
            },
        );
    }
}
