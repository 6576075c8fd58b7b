//! Where a screen's rows go: in one column if they fit, or else side by side, and then on pages.

use macroquad::prelude::{Rect, Vec2, vec2};

use super::BUTTON;

/// Between two rows, in units.
pub(crate) const GAP: f32 = 8.0;
const PITCH: f32 = BUTTON + GAP;
/// Between two that lie side by side.
const GUTTER: f32 = 12.0;
const MOST_COLUMNS: usize = 3;
/// Rows go side by side only if each keeps this share of the width that it wants.
const MOST_SQUEEZED: f32 = 0.85;

pub(super) struct Flow {
    /// Each row's page, and its place from the top left corner.
    pub places: Vec<(usize, Rect)>,
    pub size: Vec2,
    pub pages: usize,
}

impl Flow {
    /// Lays out rows. Neighbours of the same kind may share a line, and a row of no kind has a line
    /// to itself. `cell` is the width wanted by a row that shares a line, and `line` the width
    /// wanted by a whole line. Without `may_page`, all rows go on one page, however tall.
    pub fn new<K: PartialEq>(
        kinds: &[Option<K>],
        [cell, line]: [f32; 2],
        room: Vec2,
        may_page: bool,
    ) -> Self {
        let lines_with = |columns: usize| {
            let runs = kinds.chunk_by(|a, b| a.is_some() && a == b);
            Vec::from_iter(runs.flat_map(|run| evenly(run.len(), columns)))
        };
        let fit = (((room.y + GAP) / PITCH) as usize).max(1);
        let most = ((room.x / (cell * MOST_SQUEEZED)) as usize).clamp(1, MOST_COLUMNS);
        let fitting = (1..most).map(lines_with).find(|lines| lines.len() <= fit);
        let lines = fitting.unwrap_or_else(|| lines_with(most));
        let columns = lines.iter().copied().max().unwrap_or(1) as f32;
        let width = (columns * (cell + GUTTER) - GUTTER).max(line).min(room.x);

        let on_pages = evenly(lines.len(), if may_page { fit } else { usize::MAX });
        let spots = (on_pages.clone().enumerate())
            .flat_map(|(page, count)| (0..count).map(move |line| (page, line as f32 * PITCH)));
        let places = spots.zip(&lines).flat_map(|((page, y), &count)| {
            let line = Rect::new(0.0, y, width, BUTTON);
            side_by_side(line, count).map(move |rect| (page, rect))
        });
        let height = on_pages.clone().max().unwrap_or(1) as f32 * PITCH - GAP;
        Self {
            places: places.collect(),
            size: vec2(width, height),
            pages: on_pages.count(),
        }
    }
}

/// The sizes of the fewest groups of at most `most` that hold `count`, as alike as they can be.
fn evenly(count: usize, most: usize) -> impl Iterator<Item = usize> + Clone {
    let groups = count.div_ceil(most);
    (0..groups).map(move |group| count / groups + usize::from(group < count % groups))
}

/// A line in so many equal parts.
pub(crate) fn side_by_side(line: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let share = (line.w + GUTTER) / count as f32;
    (0..count).map(move |it| Rect::new(line.x + it as f32 * share, line.y, share - GUTTER, line.h))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_room_every_row_is_whole_inside_it_and_clear_of_the_others() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let kinds =
                Vec::from_iter((0..random.usize(1..14)).map(|_| random.u8(..3).checked_sub(1)));
            let room = vec2(random.u32(280..1300) as f32, random.u32(60..900) as f32);
            let flow = Flow::new(
                &kinds,
                [(); 2].map(|()| random.u32(200..900) as f32),
                room,
                true,
            );
            assert_eq!(flow.places.len(), kinds.len());
            assert!(flow.size.cmple(room).all());
            for (index, (page, rect)) in flow.places.iter().enumerate() {
                assert!(rect.h == BUTTON && rect.w >= BUTTON && *page < flow.pages);
                assert!((rect.point() + rect.size()).cmple(flow.size + 0.01).all());
                let others = flow.places[..index].iter().filter(|it| it.0 == *page);
                assert!(others.map(|it| it.1).all(|it| !it.overlaps(rect)));
            }
        }
    }

    #[test]
    fn rows_share_lines_before_they_take_a_second_page() {
        let shape = |width, height| {
            let flow = Flow::new(&[Some(()); 8], [300.0; 2], vec2(width, height), true);
            (
                flow.places.iter().filter(|it| it.1.x == 0.0).count(),
                flow.pages,
            )
        };
        assert_eq!(shape(900.0, 600.0), (8, 1));
        assert_eq!(shape(900.0, 300.0), (4, 1));
        assert_eq!(shape(320.0, 300.0), (8, 2));
    }
}
