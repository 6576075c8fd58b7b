//! Awkward shapes play rightly. The benchmark's `growth` table has what they cost.

use std::sync::Arc;

use surefoot::game::{Backend, Game, Input};
use surefoot::map::Level;
use surefoot::tuning::Tuning;

use crate::command::Folder;

#[test]
fn the_player_lands_on_a_ledge_of_a_tall_jagged_wall_and_is_stopped_by_it() {
    // Halfway down, at y = 40,000, the wall has a gap of 400 px with a long ledge under it.
    let teeth = |rows: std::ops::Range<u32>| {
        rows.map(|row| {
            format!(
                "{:.3},{}",
                100.0 + f64::from(row * 7919 % 10_007) / 40.0,
                8 * row
            )
        })
    };
    let ledge = ["64,39600 64,40000 600,40000".to_owned()];
    let side: Vec<_> = teeth(0..4950)
        .chain(ledge)
        .chain(teeth(5010..10_000))
        .collect();
    let map = format!(
        r#"<map orientation="orthogonal" width="12" height="1300" tilewidth="64" tileheight="64"><objectgroup>
        <object type="solid"><polygon points="0,0 {} 0,80000"/></object>
        <object type="spawn" x="500" y="39900"><point/></object></objectgroup></map>"#,
        side.join(" ")
    );
    let level = Arc::new(Level::load(Folder::new().write("wall.tmx", map)).unwrap());
    let left: Input = "left".parse().unwrap();
    for backend in [Backend::Engine, Backend::Stepper] {
        let mut game = Game::new(level.clone(), Tuning::default(), backend);
        (0..120).for_each(|_| game.step(left));
        let player = game.player();
        let from_corner = [
            player.position.x - player.size.x / 2.0 - 64.0,
            player.position.y - 40_000.0,
        ];
        assert!(player.on_ground, "{backend}");
        assert!(
            from_corner.iter().all(|off| off.abs() < 0.5),
            "{backend}: {from_corner:?}"
        );
    }
}
