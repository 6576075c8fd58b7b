//! Every scene, grouped by what it is about. In a sketch the top left cell spans 0 to 64 px.

mod bodies;
mod edges;
mod flat;
mod momentum;
mod platforms;
mod random;
mod slopes;

use super::scene::Scene;

pub(super) const GROUPS: [&[Scene]; 7] = [
    flat::SCENES,
    slopes::SCENES,
    edges::SCENES,
    platforms::SCENES,
    bodies::SCENES,
    momentum::SCENES,
    random::SCENES,
];
