//! Without the feature `rivals`, the outside rivals are not compiled, and their rows are left out.

use crate::rivals::{Union, World};

pub const WORLDS: &[World] = &[];
pub const STEPPERS: &[World] = &[];
pub const UNIONS: &[Union] = &[];

pub fn scenes() -> &'static str {
    "These need `--features rivals`."
}
