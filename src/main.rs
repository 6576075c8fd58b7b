//! The `surefoot` command.

#[cfg(target_arch = "wasm32")]
fn main() {
    surefoot::play_in_page();
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    surefoot::cli::main()
}
