//! The window: camera, drawing, menus and sound.
