//! How much of a long sweep the tests play. The tests in `tests/surefoot` include this file too.

/// Whether `THOROUGH` is set, as in CI.
pub(crate) fn is_thorough() -> bool {
    std::env::var_os("THOROUGH").is_some()
}

/// How many of a sweep's cases to play: all if the run is thorough, or else a fifth.
pub(crate) fn sample(all: u64) -> u64 {
    if is_thorough() { all } else { all.div_ceil(5) }
}
