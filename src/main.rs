//! The `tengen` binary.

fn main() -> std::process::ExitCode {
    tengen::run()
}
