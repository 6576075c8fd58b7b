//! Where a transition leads.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Destination {
    Title,
    /// The title's level from its start, under whatever screens are open.
    Backdrop,
    Level(usize),
    Lab,
}
