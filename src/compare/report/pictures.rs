//! Inline SVG for the page: paths over terrain, and plots against time.

use std::fmt::Write;

use plotters::prelude::*;

use crate::compare::Runs;
use crate::game::{Backend, Player, State, TICK};
use crate::geometry::{Point, Rect, Vector};

/// The colour and width of each backend's line. The wider lie below, so that equal paths all show.
pub(super) const PENS: [(RGBColor, u32); 3] = [
    (RGBColor(0, 90, 181), 2),
    (RGBColor(255, 176, 59), 6),
    (RGBColor(220, 50, 90), 1),
];

/// The stepper's wide line first.
const ORDER: [usize; 3] = [1, 0, 2];

/// A longer run is thinned to about this many points.
const MOST_POINTS: usize = 1500;

fn thinned(run: &[Player]) -> impl Iterator<Item = (usize, &Player)> + Clone {
    run.iter()
        .enumerate()
        .step_by(run.len().div_ceil(MOST_POINTS))
}

fn path_data(points: impl IntoIterator<Item = Point>, closed: bool) -> String {
    let mut data = String::new();
    for (i, point) in points.into_iter().enumerate() {
        let _ = write!(
            data,
            "{}{:.1} {:.1}",
            if i == 0 { 'M' } else { ' ' },
            point.x,
            point.y
        );
    }
    data + if closed { "Z" } else { "" }
}

/// The three paths over the terrain around them, with each body where it ends.
pub(super) fn paths(runs: &Runs) -> String {
    let (level, tile) = (runs.level(), runs.level().tile_size().y);
    let visited = Rect::around(runs.players.iter().flatten().map(|player| player.position));
    let view = visited.unwrap_or(level.bounds()).grown(2.0 * tile);
    let (at, size) = (view.min, view.size());
    let mut svg = format!(
        r#"<svg class="paths" role="img" aria-label="paths" viewBox="{:.0} {:.0} {:.0} {:.0}">"#,
        at.x, at.y, size.x, size.y
    );
    let in_view = |points: &[Point]| {
        Rect::around(points.iter().copied()).is_some_and(|it| it.touches(view.grown(size.max())))
    };

    for role in crate::map::Role::all().filter(|role| role.is_terrain()) {
        let outlines = runs.start.terrain().outlines().iter();
        let outlines = outlines.filter(|outline| outline.role == role && in_view(&outline.points));
        let data: String = outlines
            .map(|it| path_data(it.points.iter().copied(), it.closed))
            .collect();
        let _ = write!(svg, r#"<path class="{role}" d="{data}"/>"#);
    }
    for shape in level
        .things()
        .iter()
        .flat_map(|thing| &thing.shapes)
        .filter(|it| in_view(&it.points))
    {
        let _ = write!(
            svg,
            r#"<path class="thing" d="{}"/>"#,
            path_data(shape.points.iter().copied(), true)
        );
    }
    for index in ORDER {
        let (run, backend) = (&runs.players[index], Backend::ALL[index]);
        let points: Vec<&Player> = thinned(run).map(|(_, player)| player).collect();
        let lives = points.split(|player| player.state == State::Dead);
        let data: String = lives
            .map(|life| path_data(life.iter().map(|it| it.position), false))
            .collect();
        let body = run.last().map_or(String::new(), |end| {
            let corner = end.position - Vector::new(end.size.x / 2.0, end.size.y);
            path_data(
                Rect::new(corner.x, corner.y, end.size.x, end.size.y).corners(),
                true,
            )
        });
        let _ = write!(
            svg,
            r#"<path class="{backend}" d="{data}"/><path class="{backend} body" d="{body}"/>"#
        );
    }
    if let Some((_, [place, _])) = runs.partings()[0].first {
        let _ = write!(
            svg,
            r#"<circle cx="{:.1}" cy="{:.1}" r="{}"/>"#,
            place.x,
            place.y,
            tile / 3.0
        );
    }
    svg + "</svg>"
}

/// One quantity against time, on the three backends.
pub(super) fn plot(
    runs: &Runs,
    label: &str,
    of: impl Fn(&Player) -> f64,
) -> anyhow::Result<String> {
    let values = || runs.players.iter().flatten().map(&of);
    let (least, most) = (
        values().fold(f64::MAX, f64::min),
        values().fold(f64::MIN, f64::max),
    );
    let margin = ((most - least) * 0.08).max(1.0);
    let ticks = runs.players.iter().map(Vec::len).max().unwrap_or(1);
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (380, 200)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(8)
            .x_label_area_size(32)
            .y_label_area_size(56)
            .build_cartesian_2d(0.0..ticks as f64 * TICK, least - margin..most + margin)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(RGBColor(228, 226, 232))
            .x_labels(6)
            .y_labels(5)
            .label_style(("sans-serif", 14))
            .x_desc("time (s)")
            .y_desc(label)
            .draw()?;
        for index in ORDER {
            let points = thinned(&runs.players[index])
                .map(|(tick, player)| (tick as f64 * TICK, of(player)));
            chart.draw_series(LineSeries::new(
                points,
                PENS[index].0.stroke_width(PENS[index].1),
            ))?;
        }
        area.present()?;
    }
    Ok(svg)
}
