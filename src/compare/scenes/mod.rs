//! Every scene, grouped by what it is about. In a sketch the top left cell spans 0 to 64 px.

mod bodies;
mod edges;
mod flat;
mod platforms;
mod random;
mod slopes;

use super::scene::Scene;

pub(super) const GROUPS: [&[Scene]; 6] = [
    flat::SCENES,
    slopes::SCENES,
    edges::SCENES,
    platforms::SCENES,
    bodies::SCENES,
    random::SCENES,
];
