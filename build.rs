//! Tells the program which folders it is built in, so that `surefoot export` can take their names
//! out of the copy that it gives away.

#[path = "src/cli/export/build_folders.rs"]
mod build_folders;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    for variable in ["HOME", "USERPROFILE", "CARGO_HOME"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    // It is `build/PACKAGE/out` in the folder of the profile, where the libraries are built too.
    let profile = out.ancestors().nth(3).unwrap_or(&out);
    let folders = build_folders::of(&env::current_dir()?, profile);
    fs::write(out.join("build-folders.txt"), folders.join("\n"))
}
