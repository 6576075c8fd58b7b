//! Every scene, grouped by what it is about. In a sketch the top left cell spans 0 to 64 px.

mod bodies;
mod edges;
mod flat;
mod momentum;
mod moves;
mod platforms;
mod random;
mod showcase;
mod slopes;
mod world;

use super::scene::Scene;
#[cfg(test)]
pub(super) use random::gaps_to_the_stepper;

const GROUPS: [&[Scene]; 10] = [
    flat::SCENES,
    slopes::SCENES,
    edges::SCENES,
    platforms::SCENES,
    bodies::SCENES,
    momentum::SCENES,
    moves::SCENES,
    world::SCENES,
    showcase::SCENES,
    random::SCENES,
];

impl Scene {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        GROUPS.into_iter().flatten()
    }

    /// Those that the answer shows, as the engine's case.
    pub(super) fn showcase() -> &'static [Self] {
        showcase::SCENES
    }

    /// Whether it plays thousands of ticks of random input.
    pub(super) fn is_random(&self) -> bool {
        random::SCENES.iter().any(|it| it.name == self.name)
    }

    /// The scene with this name. The error lists the names.
    pub fn named(name: &str) -> anyhow::Result<&'static Self> {
        let wanted = name.trim().to_lowercase().replace(['_', ' '], "-");
        Self::all()
            .find(|scene| scene.name == wanted)
            .ok_or_else(|| {
                let names: Vec<_> = Self::all().map(|scene| scene.name).collect();
                anyhow::anyhow!(
                    "no scene is named {name:?}\n  help: the scenes are {}",
                    names.join(", ")
                )
            })
    }
}
