//! The command line: the only place that prints.

pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
