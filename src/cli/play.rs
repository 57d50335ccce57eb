//! `guardtune play`.

use std::path::PathBuf;

use super::args::{EPISODES, ExperimentArgs, count_in};
use super::failure::Failure;
use super::{interrupt, print};
use crate::input::Diagnostic;
use crate::tuning::Registry;
use crate::workflow::{PlayEvent, PlayOptions, PlayServer};

#[derive(Debug, clap::Args)]
pub struct PlayArgs {
    #[command(flatten)]
    experiment: ExperimentArgs,
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = PlayOptions::default().port)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines watch
    #[arg(long, value_name = "ADDRESS", default_value_t = PlayOptions::default().host)]
    host: String,
    /// The folder for recorded attempts and saved profiles [default: reports/<experiment>-play, or -playtest]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Episodes for each level and intruder at which an estimate stops
    #[arg(long, value_name = "N", default_value_t = PlayOptions::default().episodes, value_parser = count_in(EPISODES))]
    episodes: u64,
    /// Show only what a player of the game would see, and go on with the tally of earlier playtests
    #[arg(long)]
    playtest: bool,
}

pub fn run(
    PlayArgs { experiment, port, host, out, episodes, playtest }: PlayArgs,
    registry: &Registry,
) -> Result<(), Failure> {
    experiment.overrides.start_threads()?;
    let options = PlayOptions { host, port, out, episodes, playtest };
    let server = PlayServer::open(&experiment.path, &experiment.overrides.with_registry(registry), &options)?;
    interrupt::listen();
    #[cfg(unix)]
    interrupt::listen_for_termination();
    print::out(format_args!("Play at  {}\nWatch at {}", server.control_url(), server.watch_url()))?;
    if !server.is_private() {
        let warning = Diagnostic::new("anyone who can reach this port can see the level, and nothing is encrypted");
        print::warnings(&[warning.help("others watch by opening this machine's IP address with the same port")]);
    }
    print::note(Diagnostic::new(format!("using {}", server.profile_name())));
    print::note(format_args!("attempts and saved profiles go to {}; Ctrl-C stops", server.folder().display()));
    server.run(print_event, interrupt::poll)?;
    Err(Failure::Interrupted)
}

fn print_event(event: PlayEvent) {
    match event {
        PlayEvent::Recorded(path) => print::note(format_args!("recorded {}", path.display())),
        PlayEvent::Saved(path) => print::note(format_args!("saved {}", path.display())),
        PlayEvent::Reloaded => print::note("reloaded"),
        PlayEvent::Warning(warning) => print::warnings(&[warning]),
    }
}
