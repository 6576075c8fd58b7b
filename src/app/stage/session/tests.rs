//! Tests of a sitting, without a window.
