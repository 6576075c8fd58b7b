//! Tests that use Surefoot as its users do: through the command and the public library.

#[allow(dead_code)]
mod command;
