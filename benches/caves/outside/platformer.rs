//! `macroquad-platformer`: a box that is moved through a grid of full tiles, a pixel at a time.

use macroquad::math::vec2;
use macroquad_platformer::{Tile, World};
use surefoot::game::TICK;
use surefoot::geometry::Rect;
use surefoot::map::Level;
use surefoot::tuning::Tuning;

use crate::rivals::{METRE, Runner, Ticker};

/// The only tag whose layers its actors collide with.
const SOLID_TAG: u8 = 1;

/// It has no slopes, so every cell with a shape is a full one. The player's room has none.
pub fn world(level: &Level) -> Ticker {
    let (tile, tuning) = (level.tile_size(), Tuning::default());
    let cells = level.bounds().size().component_div(&tile);
    let (columns, rows) = (cells.x as usize, cells.y as usize);
    let mut tiles = vec![Tile::Empty; columns * rows];
    for shape in level.shapes() {
        let middle = Rect::around(shape.points).unwrap().centre();
        let cell = middle.coords.component_div(&tile);
        tiles[cell.y as usize * columns + cell.x as usize] = Tile::Solid;
    }
    let mut world = World::new();
    world.add_static_tiled_layer(tiles, tile.x as f32, tile.y as f32, columns, SOLID_TAG);

    let (soles, width, height) = (
        level.spawn().unwrap(),
        tuning.body_width,
        tuning.body_height,
    );
    let corner = vec2((soles.x - width / 2.0) as f32, (soles.y - height) as f32);
    let player = world.add_actor(corner, width as i32, height as i32);
    let runner = Runner::new();
    let (pull, mut falling) = (runner.gravity * TICK as f32, 0.0);
    let mut drive = runner.driver();
    Box::new(move |input| {
        let below = world.actor_pos(player) + vec2(0.0, 1.0);
        let is_on_ground = world.collide_check(player, below);
        let velocity = drive(input, if is_on_ground { 0.0 } else { falling + pull });
        let [dx, dy] = velocity.map(|speed| speed * (METRE * TICK) as f32);
        world.move_h(player, dx);
        falling = if world.move_v(player, dy) {
            velocity[1]
        } else {
            0.0
        };
    })
}
