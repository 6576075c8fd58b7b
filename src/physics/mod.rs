//! The bodies that move the player.
