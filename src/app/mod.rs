//! The window: camera, drawing, menus and sound.

mod controls;
mod paint;
mod text;
