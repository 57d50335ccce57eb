//! One worker of the pool, and the request that it is answering.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Instant;

use serde_json::Value;

use super::outcome::ReportedOutcome;
use super::worker::Worker;
use crate::world::{Outcome, Sim};

/// How many of a worker's last outcomes a second one is compared with, which is those of several requests.
const REMEMBERED: usize = 256;

/// What the episodes of a request have in common.
#[derive(Debug)]
pub struct RequestSetup {
    /// As a request has them.
    pub keys: Value,
    /// A digest of the keys.
    pub digest: u64,
    pub guards: usize,
}

impl RequestSetup {
    /// Those of its level and its intruder.
    pub fn names(&self) -> (&str, &str) {
        [&self.keys["level"], &self.keys["intruder"]["name"]].map(|name| name.as_str().unwrap_or_default()).into()
    }

    /// Its level and intruder, as words.
    pub fn description(&self) -> String {
        let (level, intruder) = self.names();
        format!("level `{level}`, intruder `{intruder}`")
    }
}

/// Some episodes for one worker.
#[derive(Debug)]
pub struct WorkRequest {
    pub setup: Rc<RequestSetup>,
    /// Those that have no outcome yet.
    pub seeds: Vec<u32>,
}

/// What an outcome from a worker turns out to be.
#[derive(Debug)]
pub enum Answer {
    Awaited(Rc<RequestSetup>, Outcome),
    /// One that is not awaited, as when a logger prints each line twice.
    Ignored,
    /// Another for an episode that has one.
    Contradiction(Rc<RequestSetup>),
}

/// A place for a worker, with the work that its replacement would take over.
#[derive(Debug)]
pub struct WorkerSlot {
    pub worker: Option<Worker>,
    pub serial: u64,
    pub is_ready: bool,
    pub request: Option<WorkRequest>,
    /// The request's id, once it has been sent to this worker.
    pub sent: Option<u64>,
    /// The last outcomes that were accepted from it.
    pub answered: VecDeque<(ReportedOutcome, Rc<RequestSetup>)>,
    /// When the present wait for the worker began.
    pub since: Instant,
    /// Since the last episode that was finished here.
    pub failures: u32,
    /// Why the worker must go.
    pub fault: Option<String>,
}

impl WorkerSlot {
    pub fn empty() -> Self {
        let since = Instant::now();
        Self {
            worker: None,
            serial: 0,
            is_ready: false,
            request: None,
            sent: None,
            answered: VecDeque::new(),
            since,
            failures: 0,
            fault: None,
        }
    }

    /// Marks an episode as answered, or says why its outcome cannot be right.
    pub fn accept(&mut self, report: ReportedOutcome, sim: &Sim, last_id: u64) -> Result<Answer, String> {
        if !(self.serial as f64..=last_id as f64).contains(&report.id) {
            return Err(format!("it was sent no request with the id {}", report.id));
        }
        let mut answered = self.answered.iter();
        if let Some((first, setup)) = answered.find(|(first, _)| (first.id, first.seed) == (report.id, report.seed)) {
            return Ok(if *first == report { Answer::Ignored } else { Answer::Contradiction(Rc::clone(setup)) });
        }
        let Some(request) = self.request.as_mut().filter(|_| self.sent.map(|id| id as f64) == Some(report.id)) else {
            return Ok(Answer::Ignored);
        };
        let Some(at) = request.seeds.iter().position(|&seed| f64::from(seed) == report.seed) else {
            return Err(format!("its request has no seed {}", report.seed));
        };
        let (setup, outcome) = (Rc::clone(&request.setup), report.outcome(sim, request.setup.guards)?);
        request.seeds.remove(at);
        if request.seeds.is_empty() {
            (self.request, self.sent) = (None, None);
        }
        self.answered.truncate(REMEMBERED - 1);
        self.answered.push_front((report, Rc::clone(&setup)));
        (self.since, self.failures) = (Instant::now(), 0);
        Ok(Answer::Awaited(setup, outcome))
    }
}
