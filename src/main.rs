//! The `guardtune` command.

fn main() -> std::process::ExitCode {
    guardtune::cli::run(&guardtune::tuning::Registry::default())
}
