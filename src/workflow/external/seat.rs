//! The work that one worker owes.

use std::rc::Rc;
use std::time::Instant;

use serde_json::Value;

use super::protocol::Report;
use super::worker::Worker;
use crate::world::{Outcome, Sim};

/// What the episodes of a request have in common.
#[derive(Debug)]
pub struct Scene {
    /// As a request has them.
    pub keys: Value,
    /// A digest of the keys.
    pub digest: u64,
    pub guards: usize,
}

/// Some episodes for one worker.
#[derive(Debug)]
pub struct Request {
    pub scene: Rc<Scene>,
    /// Those that have no outcome yet.
    pub seeds: Vec<u32>,
}

impl Request {
    /// Its level and intruder, as words.
    pub fn setting(&self) -> String {
        let [level, intruder] = [&self.scene.keys["level"], &self.scene.keys["intruder"]["name"]];
        let [level, intruder] = [level, intruder].map(|name| name.as_str().unwrap_or_default());
        format!("level `{level}`, intruder `{intruder}`")
    }
}

/// A place for a worker, with the work that its replacement would take over.
#[derive(Debug)]
pub struct Seat {
    pub worker: Option<Worker>,
    pub serial: u64,
    pub is_ready: bool,
    pub request: Option<Request>,
    /// The request's id, once it has been sent to this worker.
    pub sent: Option<u64>,
    /// The seeds of that request that it has answered.
    pub answered: Vec<u32>,
    /// When the present wait for the worker began.
    pub since: Instant,
    /// Since the last episode that was finished here.
    pub failures: u32,
    /// Why the worker must go.
    pub fault: Option<String>,
}

impl Seat {
    pub fn empty() -> Self {
        let since = Instant::now();
        Self {
            worker: None,
            serial: 0,
            is_ready: false,
            request: None,
            sent: None,
            answered: Vec::new(),
            since,
            failures: 0,
            fault: None,
        }
    }

    /// Ticks off an episode. `None` is for an outcome that is not awaited, as when a logger prints each line twice.
    pub fn accept(&mut self, report: &Report, sim: &Sim, last_id: u64) -> Result<Option<(Rc<Scene>, Outcome)>, String> {
        if !(self.serial as f64..=last_id as f64).contains(&report.id) {
            return Err(format!("it was sent no request with the id {}", report.id));
        }
        let Some(request) = self.request.as_mut().filter(|_| self.sent.map(|id| id as f64) == Some(report.id)) else {
            return Ok(None);
        };
        let Some(at) = request.seeds.iter().position(|&seed| f64::from(seed) == report.seed) else {
            let is_repeat = self.answered.iter().any(|&seed| f64::from(seed) == report.seed);
            return if is_repeat { Ok(None) } else { Err(format!("its request has no seed {}", report.seed)) };
        };
        let accepted = (Rc::clone(&request.scene), report.outcome(sim, request.scene.guards)?);
        self.answered.push(request.seeds.remove(at));
        (self.since, self.failures) = (Instant::now(), 0);
        if request.seeds.is_empty() {
            (self.request, self.sent, self.answered) = (None, None, Vec::new());
        }
        Ok(Some(accepted))
    }
}
