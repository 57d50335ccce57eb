//! What some guards with one brain sensed, and the state that each was in afterwards.

use crate::brain::{NameError, Percept, State};

/// A brain can have no more.
const MOST_STATES: usize = 64;

/// One line of a log.
#[derive(Debug, Clone)]
pub struct LoggedStep {
    /// In seconds.
    pub dt: f64,
    /// The seconds that it had been in its last state by the end of the step, if the log has them.
    pub time: Option<f64>,
    pub percept: Percept,
    /// Both are as the step left them.
    pub awareness: Option<f64>,
    pub state: State,
}

/// A step from one state to the same or another, both by index.
#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    pub episode: usize,
    pub from: usize,
    pub to: usize,
    pub time: f64,
    pub awareness: Option<f64>,
    pub percept: Percept,
}

#[derive(Debug, Default)]
pub struct BrainLog {
    pub(super) states: Vec<State>,
    pub(super) steps: Vec<Step>,
    episodes: Vec<usize>,
}

/// How far the log of one guard in one episode has got.
#[derive(Debug, Clone, Copy, Default)]
pub struct GuardTrack {
    state: Option<usize>,
    time: f64,
}

impl BrainLog {
    /// Adds a guard's next step. `episode` is any number that tells its episode from the others.
    pub fn add(&mut self, episode: usize, track: &mut GuardTrack, step: LoggedStep) -> Result<(), NameError> {
        let LoggedStep { dt, time, percept, awareness, state } = step;
        let to = self.index_of(state)?;
        if !self.episodes.iter().rev().any(|&known| known == episode) {
            self.episodes.push(episode);
        }
        let time = time.unwrap_or(track.time + dt);
        self.steps.extend(track.state.map(|from| Step { episode, from, to, time, awareness, percept }));
        *track =
            GuardTrack { state: Some(to), time: if track.state.is_none_or(|from| from == to) { time } else { 0.0 } };
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The steps to learn from, and those of every fifth episode. With fewer than five episodes those are the last
    /// one's, and with a single one there are none.
    pub(super) fn split(&self) -> [Vec<&Step>; 2] {
        let kept = match self.episodes[..] {
            [] | [_] => Vec::new(),
            [.., last] if self.episodes.len() < 5 => vec![last],
            _ => self.episodes.iter().copied().skip(4).step_by(5).collect(),
        };
        let kept: std::collections::BTreeSet<usize> = kept.into_iter().collect();
        <(Vec<_>, Vec<_>)>::into(self.steps.iter().partition(|step| !kept.contains(&step.episode)))
    }

    fn index_of(&mut self, state: State) -> Result<usize, NameError> {
        match self.states.iter().position(|known| known.name == state.name) {
            Some(index) if self.states[index] == state => Ok(index),
            Some(_) => Err(NameError::new(
                format!("the state `{}` has another action or role here than earlier", state.name),
                "fit one sort of guard at a time, or tell them apart with a column `kind`",
            )),
            None if self.states.len() == MOST_STATES => Err(NameError::new(
                format!("the log has more than the limit of {MOST_STATES} states"),
                "check that this column holds the guard's state",
            )),
            None => {
                self.states.push(state);
                Ok(self.states.len() - 1)
            }
        }
    }
}
