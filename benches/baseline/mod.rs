//! `tanks.c`, which the benchmarks time themselves against.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Builds it with the system's C compiler.
pub fn build() -> Result<PathBuf> {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tanks-c");
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/tanks.c");
    output(
        Command::new("cc").args(["-O3", "-march=native", "-ffast-math"]).arg(source).args(["-lm", "-o"]).arg(&program),
    )?;
    Ok(program)
}

/// Numbers from the JSON that a command prints.
pub fn figures<const N: usize>(command: &mut Command, keys: [&str; N]) -> Result<[f64; N]> {
    let json: Value = serde_json::from_slice(&output(command)?)?;
    Ok(keys.map(|key| json[key].as_f64().unwrap_or(f64::NAN)))
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| format!("{command:?} could not be run"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}
