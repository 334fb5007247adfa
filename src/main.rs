//! The `overrule` program.

fn main() -> std::process::ExitCode {
    overrule::cli::main()
}
