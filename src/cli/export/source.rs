//! The source that this binary was built from, and the web player that is built from that.
//!
//! The source is built in, since the folder that it came from may have changed or gone.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{fs, io};

use anyhow::{Context, bail, ensure};

use super::build_folders;
use crate::bundle;

const PACKAGE: &str = include_str!("../../../Cargo.toml");
pub(super) const LOCK: &str = include_str!("../../../Cargo.lock");

const TARGET: &str = "wasm32-unknown-unknown";
const OTHER_WAY: &str = "or give --player the folder of a web export made on another computer";

fn files() -> Vec<(PathBuf, &'static [u8])> {
    let lock = vec![("Cargo.lock".into(), LOCK.as_bytes())];
    let mut files = [
        bundle::files_of("src", &bundle::SOURCE),
        bundle::files_of("assets", &bundle::ASSETS),
        lock,
    ]
    .concat();
    files.sort();
    files
}

/// What tells this source from any other. Line endings do not count, since git may change them.
pub(super) fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let mut hasher = fnv::FnvHasher::default();
        for (_, bytes) in files() {
            bytes
                .split(|&byte| byte == b'\r')
                .for_each(|run| hasher.write(run));
        }
        format!("{}-{:016x}", env!("CARGO_PKG_VERSION"), hasher.finish())
    });
    &VERSION
}

/// Refuses a toolchain that cannot build the player, with the command that mends it.
pub(super) fn check_toolchain(folder: &Path) -> anyhow::Result<()> {
    let mut rustc = Command::new("rustc");
    rustc.args(["--print", "target-libdir", "--target", TARGET]);
    let Ok(printed) = rustc.current_dir(folder).output() else {
        bail!(
            "the web player is built with Rust, and there is no rustc on the PATH\n  \
             help: install Rust and run `rustup target add {TARGET}`, {OTHER_WAY}"
        );
    };
    ensure!(
        Path::new(String::from_utf8_lossy(&printed.stdout).trim()).is_dir(),
        "this Rust toolchain has no {TARGET} target, which the web player needs\n  \
         help: run `rustup target add {TARGET}`, {OTHER_WAY}"
    );
    Ok(())
}

/// What cargo made.
pub(super) struct WasmBuild {
    pub wasm: PathBuf,
    /// miniquad's script, which has to match the crate, and so is taken from the crate's source.
    pub loader: PathBuf,
    /// The folders that the player may name.
    pub folders: Vec<String>,
}

/// Writes the source into `workshop`, and builds it there, or in `CARGO_TARGET_DIR` if that is set.
pub(super) fn build(workshop: &Path) -> anyhow::Result<WasmBuild> {
    unpack(workshop).with_context(|| format!("{}: cannot be written", workshop.display()))?;
    let target_dir =
        std::env::var_os("CARGO_TARGET_DIR").and_then(|it| std::path::absolute(it).ok());
    let target_dir = target_dir.unwrap_or_else(|| workshop.join("target"));
    let mut cargo = Command::new("cargo");
    cargo
        .current_dir(workshop)
        .args([
            "rustc",
            "--locked",
            "--bin",
            "surefoot",
            "--profile",
            "web",
            "--target",
            TARGET,
        ])
        .args([
            "--message-format",
            "json-render-diagnostics",
            "--target-dir",
        ])
        .arg(&target_dir)
        // The page supplies the functions that the linker cannot find.
        .args(["--", "-C", "link-arg=--allow-undefined"])
        // The linker otherwise pads every address to five bytes.
        .args(["-C", "link-arg=--compress-relocations"]);
    let ran = cargo.stderr(Stdio::inherit()).output();
    let ran = ran.map_err(|error| {
        anyhow::anyhow!("cannot run cargo: {error}\n  help: install Rust, {OTHER_WAY}")
    })?;

    let (mut wasm, mut loader) = (None, None);
    for line in ran.stdout.split(|&byte| byte == b'\n') {
        let message: serde_json::Value = serde_json::from_slice(line).unwrap_or_default();
        wasm = message["executable"].as_str().map(PathBuf::from).or(wasm);
        if message["target"]["name"] == "miniquad" {
            let package = message["manifest_path"].as_str().map(Path::new);
            loader = package.map(|package| package.with_file_name("js/gl.js"));
        }
    }
    match (ran.status.success(), wasm, loader) {
        (true, Some(wasm), Some(loader)) => Ok(WasmBuild {
            wasm,
            loader,
            folders: build_folders::of(workshop, &target_dir),
        }),
        _ => bail!("the web player did not build\n  help: mend what cargo says above, {OTHER_WAY}"),
    }
}

fn unpack(workshop: &Path) -> io::Result<()> {
    let mut package: toml::Table = PACKAGE.parse().map_err(io::Error::other)?;
    // The sources of tests, examples and benchmarks are not built in, and cargo refuses a package
    // that lists them without their files.
    package.retain(|key, _| !matches!(key, "test" | "example" | "bench"));
    // The same goes for the build script, which serves only the desktop's program.
    if let Some(toml::Value::Table(about)) = package.get_mut("package") {
        about.remove("build");
    }
    // Otherwise a workspace in a folder above would claim it.
    package.insert("workspace".into(), toml::Table::new().into());
    let package = package.to_string();
    for (path, bytes) in [files(), vec![("Cargo.toml".into(), package.as_bytes())]].concat() {
        let path = workshop.join(path);
        fs::create_dir_all(path.parent().unwrap_or(workshop))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}
