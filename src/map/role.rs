//! The map vocabulary: what a shape or an object is for.

/// What a shape or an object does in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// Blocks on all sides.
    Solid,
    /// Blocks only from above.
    OneWay,
    /// Can be climbed; its top can be stood on.
    Ladder,
    /// Kills on touch; does not block.
    Hazard,
    /// Drawn only.
    Decor,
    /// Where the player starts.
    Spawn,
    /// Wins the level.
    Exit,
    /// A respawn point.
    Checkpoint,
    /// A pickup.
    Coin,
    /// Shows its `text`.
    Sign,
    /// A solid platform that follows a path.
    Mover,
    /// A dynamic box.
    Crate,
    /// A plank hinged at its middle.
    Seesaw,
    /// Planks hinged to each other and hung between the object's two ends.
    Bridge,
    /// A platform that hangs on two ropes.
    Swing,
}
