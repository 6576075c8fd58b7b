//! The form in which all sound is passed around.

/// A sample for the left and one for the right.
pub(crate) type Stereo = [f32; 2];
/// A sound that is made as it is asked for.
pub(super) type Samples = Box<dyn Iterator<Item = Stereo> + Send>;
