//! The inputs from a level's start to some state.

use std::sync::Arc;

use crate::game::Input;

/// Tapes that begin alike share that part.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tape {
    before: Option<Arc<Tape>>,
    inputs: Arc<[Input]>,
    /// How many of those count.
    used: usize,
}

impl Tape {
    /// The first `ticks` of these inputs.
    pub fn of(inputs: &Arc<[Input]>, ticks: usize) -> Self {
        Self {
            before: None,
            inputs: inputs.clone(),
            used: ticks,
        }
    }

    pub fn then(&self, inputs: Vec<Input>) -> Self {
        Self {
            before: Some(self.clone().into()),
            used: inputs.len(),
            inputs: inputs.into(),
        }
    }

    pub fn inputs(&self) -> Arc<[Input]> {
        let parts = Vec::from_iter(std::iter::successors(Some(self), |it| it.before.as_deref()));
        let inputs = parts.into_iter().rev().flat_map(|it| &it.inputs[..it.used]);
        inputs.copied().collect()
    }
}
