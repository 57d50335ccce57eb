//! Starting the threads, and keeping time.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Instant;

use super::event::{Event, PlayEvent};
use super::net::{self, Access};
use super::project::{LoadedProject, SavedProfile};
use super::session::{EarlierAttempts, Session};
use super::watcher::{FileWatcher, POLL_INTERVAL};
use super::{estimator, writer};
use crate::input::{Diagnostic, Overrides};
use crate::store::file::{PendingFile, WriteError};
use crate::workflow::REPORTS;
use crate::workflow::error::WorkflowError;

/// Where a server listens and writes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct PlayOptions {
    /// An address of this machine, or a name for one.
    pub host: String,
    /// With 0, the system picks a free one.
    pub port: u16,
    /// The folder for attempts and saved profiles, instead of `reports/<experiment>-play`.
    pub out: Option<PathBuf>,
    /// Episodes for each level and intruder at which an estimate stops (at least 1).
    pub episodes: u64,
    /// Pages show only what a player of the game would see, and the tally goes on from the attempts in the folder.
    pub playtest: bool,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self { host: "127.0.0.1".to_owned(), port: 7474, out: None, episodes: 4000, playtest: false }
    }
}

/// A server of the page on which people play against an experiment's guards.
pub struct PlayServer {
    listener: TcpListener,
    access: Access,
    project: LoadedProject,
    watcher: FileWatcher,
    folder: PathBuf,
    episodes: u64,
    playtest: Option<EarlierAttempts>,
}

impl PlayServer {
    /// Reads the experiment at `path`, takes the port and makes the folder. Nothing is served until [`Self::run`].
    pub fn open(path: &Path, overrides: &Overrides, options: &PlayOptions) -> Result<Self, WorkflowError> {
        let name = format!(
            "{}-{}",
            path.file_stem().unwrap_or_default().display(),
            if options.playtest { "playtest" } else { "play" }
        );
        let folder = options.out.clone().unwrap_or_else(|| Path::new(REPORTS).join(name));
        let saved = SavedProfile::find_in(&folder);
        let project = LoadedProject::load(path, overrides, &saved)?;
        let watcher = FileWatcher::new(path, overrides, saved, &project);
        let (listener, address) = bind(options)?;
        let access = Access::new(&options.host, address).map_err(|error| cannot_serve(&error))?;
        // A folder that cannot be written to is better found now than after an attempt.
        std::fs::create_dir_all(&folder).map_err(|cause| WriteError::new(&folder, cause))?;
        drop(PendingFile::create(&folder.join("attempt"))?);
        let playtest = options.playtest.then(|| EarlierAttempts::read(&folder));
        Ok(Self { listener, access, project, watcher, folder, episodes: options.episodes.max(1), playtest })
    }

    /// The address at which anyone may watch.
    pub fn watch_url(&self) -> String {
        self.access.url()
    }

    /// The address with the token, which gives control.
    pub fn control_url(&self) -> String {
        self.access.url_with_token()
    }

    /// Whether only this machine can connect.
    pub fn is_private(&self) -> bool {
        self.access.is_private()
    }

    /// The profile that play starts with, such as `the profile guard.yaml`.
    pub fn profile_name(&self) -> &str {
        &self.project.choices[self.project.preferred].source
    }

    /// Where attempts and saved profiles go.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Serves until `go_on`, which is asked several times a second, says to stop. An attempt under way is then recorded.
    pub fn run(
        self,
        mut tell: impl FnMut(PlayEvent),
        mut go_on: impl FnMut() -> ControlFlow<()>,
    ) -> Result<(), WorkflowError> {
        let Self { listener, access, project, mut watcher, folder, episodes, playtest } = self;
        let (events, inbox) = mpsc::channel();
        let (requests, to_estimate) = mpsc::channel();
        let (files, to_write) = mpsc::channel();
        let (saves, to_offer) = mpsc::channel();
        let server = access.server_id();
        let (watching, has_stopped) = mpsc::channel::<()>();
        let sockets = net::serve(listener, access, events.clone()).map_err(|error| cannot_serve(&error))?;

        // These two may be deep in a large level when the server stops, and hold nothing worth waiting for.
        let [estimates, loads] = [events.clone(), events.clone()];
        thread::spawn(move || estimator::answer_all(episodes, to_estimate, estimates));
        thread::spawn(move || {
            while has_stopped.recv_timeout(POLL_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
                to_offer.try_iter().for_each(|saved| watcher.offer(saved));
                watcher.poll().into_iter().for_each(|loaded| drop(loads.send(Event::Loaded(loaded))));
            }
        });
        let writer_thread = thread::spawn(move || writer::write_all(&folder, to_write, events, saves));

        let mut session = Session::new(server, Arc::new(project), requests, files, playtest);
        let mut due = Instant::now();
        while go_on().is_continue() {
            let now = Instant::now();
            if now >= due {
                session.tick();
                // After a stall the game goes on at its usual pace, rather than rushing to catch up.
                due = (due + session.period()).max(now.checked_sub(session.period()).unwrap_or(now));
            }
            if let Ok(event) = inbox.recv_timeout(due.saturating_duration_since(Instant::now()).min(POLL_INTERVAL)) {
                session.handle(event);
            }
            session.take_events().into_iter().for_each(&mut tell);
        }

        session.close();
        drop((sockets, watching));
        let written = writer_thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        for event in inbox.try_iter() {
            if let Event::Written(news) = event {
                tell(news);
            }
        }
        Ok(written?)
    }
}

fn bind(PlayOptions { host, port, .. }: &PlayOptions) -> Result<(TcpListener, SocketAddr), Diagnostic> {
    let bound = TcpListener::bind((host.trim_matches(['[', ']']), *port));
    bound.and_then(|listener| listener.local_addr().map(|address| (listener, address))).map_err(|error| {
        let choose_port = |message: String| {
            let help = "choose another with `--port`; `--port 0` takes any that is free";
            Diagnostic::new(message).in_flag(format!("--port {port}")).help(help)
        };
        match error.kind() {
            ErrorKind::AddrInUse => choose_port(format!("port {port} is in use by another program")),
            ErrorKind::PermissionDenied => choose_port(format!("this user may not listen on port {port}")),
            _ => Diagnostic::new(format!("cannot listen on `{host}`: {error}"))
                .in_flag(format!("--host {host}"))
                .help("name an address of this machine, without a port, or 0.0.0.0 for all of them"),
        }
    })
}

fn cannot_serve(error: &std::io::Error) -> WorkflowError {
    WorkflowError::Failed(format!("cannot start the server: {error}"))
}
