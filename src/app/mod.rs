//! The window: camera, drawing, menus and sound.

mod controls;
mod paint;
pub(crate) mod stage;
mod text;
mod window;

use std::path::Path;

use macroquad::prelude::{get_frame_time, is_quit_requested, next_frame};

use crate::bundle;
use crate::game::{Backend, Game};
use crate::tuning::Tuning;
use controls::{Control, Controls};
use stage::{Setup, Stage};

/// What the window opens with.
pub(crate) enum Launch {
    Demo,
    Level(Box<Setup>),
}

/// Opens the window and plays until it is closed.
pub(crate) fn run(launch: Launch) -> anyhow::Result<()> {
    let setup = match launch {
        Launch::Level(setup) => *setup,
        Launch::Demo => {
            let level = bundle::level(Path::new("maps/1-meadow.tmx"))?;
            Setup::new(Game::new(level.into(), Tuning::default(), Backend::Engine))
        }
    };
    window::open(false, async move {
        let mut stage = Stage::new(setup);
        let mut controls = Controls::new();
        loop {
            controls.poll();
            if is_quit_requested() || controls.pause() {
                return stage.finish();
            }
            if stage.wants_keyboard() {
                controls.withhold();
            } else if controls.pressed(Control::Retry) {
                stage.retry();
            }
            stage.read_tools(&|key| controls.is_bound(key));
            stage.update(get_frame_time().into(), &mut || controls.take_input());
            stage.draw();
            stage.draw_tools();
            next_frame().await;
        }
    })
}
