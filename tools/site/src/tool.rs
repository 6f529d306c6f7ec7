//! The outside programs that a web build needs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub const TARGET: &str = "wasm32-unknown-unknown";
const BINARYEN: u32 = 132;

/// Names all that is missing at once, before any slow work. Returns the path of `wasm-opt`.
pub fn require(folder: &Path) -> Result<PathBuf> {
    // In the crate's folder, which may choose its own toolchain.
    let answer = |program: &Path, words: &[&str]| {
        output(Command::new(program).current_dir(folder).args(words).stderr(Stdio::null())).ok()
    };
    let mut missing = Vec::new();
    let library = answer("rustc".as_ref(), &["--print", "target-libdir", "--target", TARGET]);
    if !library.is_some_and(|path| Path::new(path.trim()).is_dir()) {
        missing.push(format!("Rust's WebAssembly target. Run: rustup target add {TARGET}"));
    }
    // On Windows npm installs `wasm-opt.cmd`, which `Command` would not find by its bare name.
    let wasm_opt = which::which("wasm-opt").unwrap_or_default();
    let version = answer(&wasm_opt, &["--version"]).unwrap_or_default();
    if version.split_whitespace().find_map(|word| word.parse().ok()) < Some(BINARYEN) {
        missing.push(format!(
            "Binaryen {BINARYEN} or later, for wasm-opt. Run: npm install --global binaryen\n    \
             or put a release from https://github.com/WebAssembly/binaryen on your PATH"
        ));
    }
    ensure!(missing.is_empty(), "a web build needs:\n  - {}", missing.join("\n  - "));
    Ok(wasm_opt)
}

/// What a command prints. Its complaints go straight to the user.
pub fn run(command: &mut Command) -> Result<String> {
    output(command.stderr(Stdio::inherit()))
}

fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
