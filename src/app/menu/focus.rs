//! Which item of a menu has the focus, and where a direction takes it.

use macroquad::prelude::{Rect, Vec2};

/// The item that lies that way from `from`. Up and down wrap round; sideways stays in the row.
pub(super) fn neighbour(items: &[Rect], from: usize, way: Vec2) -> Option<usize> {
    /// Being a unit out of line is as bad as being this many further on. It is small, so that the
    /// next row wins over a later one that is better in line.
    const ASIDE: f32 = 0.05;
    let here = *items.get(from)?;
    let costs = items.iter().enumerate().filter_map(|(index, item)| {
        let offset = item.center() - here.center();
        let in_row = offset.y.abs() < here.h.min(item.h) / 2.0;
        let ahead = offset.dot(way);
        let allowed = match way.y == 0.0 {
            true => in_row && ahead > 0.0,
            false => !in_row,
        };
        let cost = (ahead < 0.0, ahead + ASIDE * offset.perp_dot(way).abs());
        allowed.then_some((index, cost))
    });
    let best = costs.min_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    best.map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrows_walk_a_grid_of_levels_and_the_button_under_it() {
        let card = |index: usize| {
            let (column, row) = ((index % 3) as f32, (index / 3) as f32);
            Rect::new(column * 300.0, row * 200.0, 280.0, 180.0)
        };
        let mut items: Vec<Rect> = (0..6).map(card).collect();
        items.push(Rect::new(340.0, 420.0, 200.0, 50.0));
        assert_eq!(neighbour(&items, 0, Vec2::X), Some(1));
        assert_eq!(neighbour(&items, 2, Vec2::X), None);
        assert_eq!(neighbour(&items, 2, Vec2::Y), Some(5));
        assert_eq!(neighbour(&items, 5, Vec2::Y), Some(6));
        assert_eq!(neighbour(&items, 6, Vec2::Y), Some(1));
        assert_eq!(neighbour(&items, 0, Vec2::NEG_Y), Some(6));
    }
}
