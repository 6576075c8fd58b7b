//! The most that a map may ask for. Each is checked before the memory is taken.

use super::MapError;

/// The tile height that the tuning is written for, in pixels.
pub(crate) const TUNED_TILE: f64 = 64.0;
/// The width and height that a window of 16:9 shows of a map with such tiles, in pixels.
pub(crate) const USUAL_VIEW: [f64; 2] = [1280.0, 720.0];

/// Bytes in one file.
pub(crate) const FILE_BYTES: u64 = 256 << 20;
/// Bytes in all the files of a zip, unpacked. They are held in memory, in a browser too.
pub(crate) const ZIP_BYTES: u64 = 256 << 20;
/// Files and folders in a zip.
pub(crate) const ZIP_FILES: usize = 65_535;
/// Cells over all tile layers.
pub(crate) const CELLS: u64 = 64_000_000;
/// Edges of terrain, less those between two tiles. Each takes up to 200 bytes to merge and play.
pub(crate) const EDGES: u64 = 8_000_000;
/// Tiles in one tileset.
pub(crate) const TILES: u32 = 262_144;
/// Pixels along a picture's side, which is the most that graphics cards take.
pub(crate) const PICTURE_SIDE: u32 = 16_384;
/// Groups inside groups.
pub(crate) const GROUP_DEPTH: usize = 64;
/// Objects, tiles, shapes and properties in one file. Each takes some hundred bytes to read.
pub(crate) const ELEMENTS: usize = 4_000_000;
/// Coins, crates and other things in one level.
pub(crate) const THINGS: usize = 1_000_000;
/// How far from the origin anything may lie, in pixels of the tuning: 16,384 tiles.
/// The engine's 32-bit positions resolve an eighth of a pixel there.
pub(crate) const REACH: f64 = 1_048_576.0;
/// The map property `player_scale`.
pub(crate) const PLAYER_SCALE: std::ops::RangeInclusive<f64> = 1.0 / 64.0..=64.0;
/// The property `friction`, which has no effect to speak of past 100.
pub(crate) const FRICTION: f64 = 1_000_000.0;
/// The property `bounce`.
pub(crate) const BOUNCE: f64 = 1000.0;
/// A mover's `speed`, in pixels of the tuning a second: five tiles a tick.
pub(crate) const SPEED: f64 = 19_200.0;
/// A `conveyor`, and a walking enemy's `speed`, in pixels of the tuning a second: a tile a tick.
pub(crate) const GROUND_SPEED: f64 = 3840.0;
/// The property `spin`, in degrees a second: a sixth of a turn a tick.
pub(crate) const SPIN: f64 = 3600.0;
/// The property `time`, in seconds.
pub(crate) const TIME: f64 = 3600.0;
/// The properties `health`, `damage`, `heals` and `needs`.
pub(crate) const COUNT: f64 = 10_000.0;
/// A wind's `push_x` and `push_y`, in pixels of the tuning a second squared: 1,000 tiles.
pub(crate) const PUSH: f64 = 64_000.0;
/// Enemies with no path or spin. Each is a character, stepped as the player is.
pub(crate) const WALKERS: usize = 4096;

/// The refusal of what lies past [`REACH`].
pub(super) fn too_far() -> MapError {
    let tiles = REACH / TUNED_TILE;
    MapError::new(
        format_args!(
            "it reaches too far out, past the size limit of {tiles} tile heights from the origin"
        ),
        "move it nearer, or split the map; a player_scale under 1 shrinks the limit",
    )
}

/// The rooms of a level that are listed for `check` and `export`, and searched for a `target`.
pub(crate) const ROOMS: usize = 10_000;
