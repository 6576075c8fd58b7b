//! Tells the program which folders it is built in, so that `surefoot export` can take their names
//! out of the copy that it gives away. For Windows, it also sizes the program's stack.

#[path = "src/cli/export/build_folders.rs"]
mod build_folders;

use std::path::PathBuf;
use std::{env, fs, io};

/// The main thread's stack on Linux and macOS. Microsoft's linker gives 1 MiB unless it is told,
/// and a debug build overflows that as it opens a game.
const STACK_BYTES: usize = 8 << 20;

fn main() -> io::Result<()> {
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|tools| tools == "msvc") {
        println!("cargo::rustc-link-arg=/STACK:{STACK_BYTES}");
    }
    for variable in ["HOME", "USERPROFILE", "CARGO_HOME"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    // It is `build/PACKAGE/out` in the folder of the profile, where the libraries are built too.
    let profile = out.ancestors().nth(3).unwrap_or(&out);
    let folders = build_folders::of(&env::current_dir()?, profile);
    fs::write(out.join("build-folders.txt"), folders.join("\n"))
}
