//! What the panel plots: the height and the speed of the player and the ghost at the last ticks.

use crate::app::level_view::session::{Moment, Sample};
use crate::game::Backend;

/// A stretch of ticks that one backend played, for the player or for the ghost.
pub(super) struct PlotLine {
    pub backend: Backend,
    pub is_ghost: bool,
    /// Each tick's age in ticks, with its value.
    pub points: Vec<(usize, f64)>,
}

pub(super) struct LabPlot {
    pub title: &'static str,
    /// The axis reaches at least this high.
    pub least_top: f64,
    /// The ghost's are first, to be drawn underneath.
    pub lines: Vec<PlotLine>,
}

impl LabPlot {
    /// The backends that have a line.
    pub fn legend(&self) -> impl Iterator<Item = Backend> {
        let has_line = |backend: &Backend| self.lines.iter().any(|it| it.backend == *backend);
        Backend::ALL.into_iter().filter(has_line)
    }
}

pub(super) fn of(now: &Moment) -> [LabPlot; 2] {
    let floor = (now.trail.iter().map(|pair| pair.0.position.y)).fold(f64::MIN, f64::max);
    let plot = |title, measure: &dyn Fn(&Sample) -> f64| {
        let mut lines = Vec::new();
        for is_ghost in [true, false] {
            let trail = now.trail.iter().rev();
            let samples = trail.map(|pair| if is_ghost { pair.1 } else { Some(pair.0) });
            let mut newer = None;
            for (age, sample) in samples.enumerate() {
                let is_new = std::mem::replace(&mut newer, sample.map(|it| it.backend)) != newer;
                let Some(sample) = sample else { continue };
                lines.extend(is_new.then(|| PlotLine {
                    backend: sample.backend,
                    is_ghost,
                    points: Vec::new(),
                }));
                if let Some(line) = lines.last_mut() {
                    line.points.push((age, measure(&sample)));
                }
            }
        }
        LabPlot {
            title,
            least_top: now.game.player().size.y,
            lines,
        }
    };
    [
        plot("Height, px", &|sample| floor - sample.position.y),
        plot("Speed, px/s", &|sample| sample.velocity.norm()),
    ]
}

#[cfg(test)]
mod tests {
    use crate::app::level_view::session::Session;
    use crate::app::level_view::session::tests::yard;
    use crate::game::Backend::{Engine, Stepper, Tutorial};
    use crate::game::Input;

    #[test]
    fn a_swap_or_a_new_ghost_leaves_the_earlier_ticks_with_the_physics_that_played_them() {
        let mut session = Session::new(&yard(Engine));
        let play = |session: &mut Session, ticks| {
            (0..ticks).for_each(|_| session.step(Input::default()));
        };
        session.haunt(Some(Stepper));
        play(&mut session, 10);
        session.haunt(Some(Tutorial));
        play(&mut session, 5);
        session.swap(Stepper);
        play(&mut session, 2);
        for plot in super::of(&session.now) {
            let lines: Vec<_> = (plot.lines.iter())
                .map(|it| (it.is_ghost, it.backend, it.points[0].0, it.points.len()))
                .collect();
            let ghost = [(true, Tutorial, 0, 7), (true, Stepper, 7, 10)];
            let player = [(false, Stepper, 0, 2), (false, Engine, 2, 15)];
            assert_eq!(lines, [ghost, player].concat());
            assert_eq!(plot.legend().count(), 3);
        }
    }
}
