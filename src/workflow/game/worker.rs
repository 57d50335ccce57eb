//! One running copy of the game, with a thread on each of its pipes so that none can block the caller.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ChildStdin;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::process::ProcessTree;
use super::protocol::Reply;

/// Holds the worker's number, from which it can choose a port or a folder of its own.
const NUMBER_VARIABLE: &str = "GUARDTUNE_WORKER";
/// In bytes. A longer line is read in pieces, so that output with no line ends cannot fill the memory.
const LONGEST_LINE: u64 = 1 << 20;
const LOG_LINES: usize = 8;
/// In characters.
const LOG_WIDTH: usize = 300;
/// How long the pipes of a killed worker are waited for. A process that got away can hold them open for ever.
const PIPE_GRACE: Duration = Duration::from_secs(1);

/// One line from a worker that was meant as a message.
#[derive(Debug)]
pub struct WorkerMessage {
    /// The serial number of the worker that sent it.
    pub serial: u64,
    /// The message, or what is wrong with it.
    pub reply: Result<Reply, String>,
}

type Log = Arc<Mutex<VecDeque<String>>>;

#[derive(Debug)]
pub struct Worker {
    pub process: ProcessTree,
    /// `None` once its input is closed.
    input: Option<Sender<String>>,
    readers: [JoinHandle<()>; 2],
    log: Log,
    /// The kinds of message seen on standard output and on standard error, a bit for each.
    kinds: Arc<[AtomicU8; 2]>,
}

impl Worker {
    pub fn start(command: &str, number: usize, serial: u64, messages: SyncSender<WorkerMessage>) -> io::Result<Self> {
        let (process, input, output, errors) = ProcessTree::spawn(command, (NUMBER_VARIABLE, &number.to_string()))?;
        let log = Log::default();
        let (output_log, error_log) = (Arc::clone(&log), Arc::clone(&log));
        let kinds = Arc::<[AtomicU8; 2]>::default();
        let (output_kinds, error_kinds) = (Arc::clone(&kinds), Arc::clone(&kinds));
        let on_output_line = move |line: &str| match Reply::find(line) {
            None => keep(&output_log, line),
            Some(reply) => {
                note_kind(&output_kinds[0], &reply);
                if reply.is_err() {
                    keep(&output_log, line);
                }
                // Nobody listens once the work is over.
                let _ = messages.send(WorkerMessage { serial, reply });
            }
        };
        let on_error_line = move |line: &str| {
            if let Some(reply) = Reply::find(line) {
                note_kind(&error_kinds[1], &reply);
            }
            keep(&error_log, line);
        };
        let readers = [read_lines(output, on_output_line)?, read_lines(errors, on_error_line)?];
        Ok(Self { process, input: Some(write_lines(input)?), readers, log, kinds })
    }

    /// A worker that is not reading is found out by its exit or its silence.
    pub fn send(&self, line: String) {
        let _ = self.input.as_ref().map(|input| input.send(line));
    }

    /// Whether some kind of message has gone to standard error alone. A logger that copies them there does no harm.
    pub fn uses_wrong_pipe(&self) -> bool {
        self.kinds[1].load(Ordering::Relaxed) & !self.kinds[0].load(Ordering::Relaxed) != 0
    }

    /// Closes its input, which tells it to exit.
    pub fn close_input(&mut self) {
        self.process.note_descendants();
        self.input = None;
    }

    /// Kills it, and calls `meanwhile` until all that it printed has been read. Returns the end of its log.
    pub fn kill(mut self, mut meanwhile: impl FnMut()) -> Vec<String> {
        self.process.kill();
        let killed = Instant::now();
        while !self.readers.iter().all(JoinHandle::is_finished) && killed.elapsed() < PIPE_GRACE {
            meanwhile();
            thread::sleep(Duration::from_millis(1));
        }
        meanwhile();
        self.log.lock().unwrap_or_else(PoisonError::into_inner).drain(..).collect()
    }
}

fn note_kind(kinds: &AtomicU8, reply: &Result<Reply, String>) {
    let bit = match reply {
        Ok(Reply::Ready { .. }) => 1,
        Ok(Reply::Outcome(_)) => 2,
        Ok(Reply::Error { .. }) | Err(_) => 0,
    };
    kinds.fetch_or(bit, Ordering::Relaxed);
}

fn keep(log: &Log, line: &str) {
    if line.trim().is_empty() {
        return;
    }
    let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
    if log.len() == LOG_LINES {
        log.pop_front();
    }
    log.push_back(line.trim_end().chars().take(LOG_WIDTH).collect());
}

fn read_lines(pipe: impl Read + Send + 'static, take: impl Fn(&str) + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().spawn(move || {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0) {
            take(&String::from_utf8_lossy(&line));
            line.clear();
        }
    })
}

fn write_lines(mut pipe: ChildStdin) -> io::Result<Sender<String>> {
    let (sender, lines) = mpsc::channel::<String>();
    thread::Builder::new().spawn(move || lines.iter().try_for_each(|line| pipe.write_all(line.as_bytes())))?;
    Ok(sender)
}
