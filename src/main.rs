//! The program. In a browser it is a module whose functions the page or a worker calls.

cfg_select! {
    target_family = "wasm" => {
        use overrule as _;

        fn main() {}
    }
    _ => {
        fn main() -> std::process::ExitCode {
            overrule::cli::main()
        }
    }
}
