//! Draws the hero's shots: with the tileset's own picture, or else as a slash or a spark.

use super::motion::Activity;
use super::sprites::{SpriteFrame, Sprites};
use crate::app::level_view::draw::{Canvas, Disc, Pen, disc, heading};
use crate::app::paint::{AQUA, WHITE};
use crate::game::{Game, State, TICK};
use crate::geometry::Vector;

/// A shot that lives no longer than this is a slash, in seconds.
const SLASH_TIME: f64 = 0.25;

pub(crate) fn draw(canvas: &mut Canvas, game: &Game, sprites: Option<&Sprites>, blend: f64) {
    let (player, shots) = (game.player(), game.shots());
    // No tick moves them after a win.
    if shots.is_empty() || player.state == State::Won {
        return;
    }
    let (life, lag) = (
        game.gained_tuning().shot_time.max(TICK),
        (1.0 - blend) * TICK,
    );
    for shot in shots {
        let middle = shot.place.centre() - shot.velocity * lag;
        let age = (life - shot.time_left - lag).max(0.0);
        let at = SpriteFrame {
            motion: Activity::Attack,
            seconds: age,
            state_seconds: age,
            soles: middle,
            is_still: [false; 2],
            faces_left: shot.velocity.x < 0.0,
            body_height: player.size.y,
        };
        if let Some((sprites, quad)) = sprites.and_then(|it| Some((it, it.shot(at)?))) {
            sprites.draw_quad(canvas, quad, at.is_still);
            continue;
        }
        let (mut pen, angle) = (Pen::on_map(canvas), shot.velocity.y.atan2(shot.velocity.x));
        let mut pen = pen.part(middle.coords, angle, Vector::repeat(game.level().scale()));
        match life <= SLASH_TIME {
            true => slash(&mut pen, age / life),
            false => spark(
                &mut pen,
                (shot.velocity.norm() / game.level().scale() * age).min(30.0),
            ),
        }
    }
}

/// A crescent that bulges along x. It lengthens and thins as `spent` goes from 0 to 1.
fn slash(pen: &mut Pen, spent: f64) {
    let knots: [Disc; 9] = std::array::from_fn(|knot| {
        let along = knot as f64 / 4.0 - 1.0;
        let at = heading(along * (0.9 + 0.4 * spent)) * 30.0 - Vector::x() * 22.0;
        (at, 0.3 + (1.0 - along * along) * (5.5 - 3.5 * spent))
    });
    pen.inked(&Vec::from_iter(knots.windows(2).map(|link| (link, WHITE))));
}

/// It flies along x.
fn spark(pen: &mut Pen, tail: f64) {
    pen.blob(
        &[disc(0.0, 0.0, 8.0), disc(-tail, 0.0, 1.5)],
        AQUA.with_alpha(0.6),
    );
    pen.inked(&[(&[disc(0.0, 0.0, 7.5)], AQUA)]);
    pen.blob(&[disc(1.5, 0.0, 4.5)], WHITE);
}
