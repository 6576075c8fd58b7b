//! Where a transition leads.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Destination {
    Title,
    /// The title's level from its start, under whatever screens are open.
    Backdrop,
    /// From its last checkpoint, if one was saved.
    Level(usize),
    Afresh(usize),
    Lab,
}
