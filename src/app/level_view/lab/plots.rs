//! What the panel plots: the height and the speed of the player and the ghost at the last ticks.

use serde::Serialize;

use crate::app::level_view::backend_colour::colour_of;
use crate::app::level_view::session::{Moment, Sample, TRAIL};
use crate::game::Backend;

/// A stretch of ticks that one backend played, for the player or for the ghost.
#[derive(Serialize)]
pub(super) struct PlotLine {
    pub colour: [u8; 3],
    /// In logical pixels.
    pub width: f64,
    /// Each tick's age in ticks, with its value.
    pub points: Vec<(usize, f64)>,
}

#[derive(Serialize)]
pub(super) struct LabPlot {
    pub title: &'static str,
    /// How far back it reaches.
    pub ticks: usize,
    /// The axis reaches at least this high.
    pub least_top: f64,
    /// The name and colour of each backend that has a line.
    pub legend: Vec<(&'static str, [u8; 3])>,
    /// The ghost's are first and wider, to be drawn underneath.
    pub lines: Vec<PlotLine>,
}

fn rgb(backend: Backend) -> [u8; 3] {
    let [red, green, blue, _] = colour_of(backend).into();
    [red, green, blue]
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
                    colour: rgb(sample.backend),
                    width: if is_ghost { 3.5 } else { 1.5 },
                    points: Vec::new(),
                }));
                if let Some(line) = lines.last_mut() {
                    line.points.push((age, measure(&sample)));
                }
            }
        }
        let mut legend = Backend::ALL.map(|it| (it.name(), rgb(it))).to_vec();
        legend.retain(|it| lines.iter().any(|line| line.colour == it.1));
        LabPlot {
            title,
            ticks: TRAIL,
            legend,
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
    use super::rgb;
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
                .map(|it| (it.width > 2.0, it.colour, it.points[0].0, it.points.len()))
                .collect();
            let ghost = [(true, rgb(Tutorial), 0, 7), (true, rgb(Stepper), 7, 10)];
            let player = [(false, rgb(Stepper), 0, 2), (false, rgb(Engine), 2, 15)];
            assert_eq!(lines, [ghost, player].concat());
            assert_eq!(plot.legend.len(), 3);
        }
    }
}
