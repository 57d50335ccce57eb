//! An outcome as a game tells it, and whether it can be true.

use crate::world::{CaughtWhen, Ending, Outcome, Point, Sim};

/// In seconds. It keeps a count of steps within 32 bits at any tick rate.
const LONGEST_TIME: f64 = 1e6;
/// In seconds. It allows for a game that keeps two times with different clocks.
const SLACK: f64 = 1.0;
/// The share of the time limit by which an episode may overrun it, or a timeout fall short of it, besides the slack.
const LEEWAY: f64 = 0.05;

/// How one episode went, as a game tells it. Times are in seconds.
#[derive(Debug, PartialEq)]
pub struct ReportedOutcome {
    pub id: f64,
    pub seed: f64,
    pub ending: Ending,
    pub episode_time: f64,
    pub chase_times: Vec<f64>,
    pub warning_time: Option<f64>,
    pub noticed_at: Option<Point>,
    pub ended_at: Option<Point>,
}

impl ReportedOutcome {
    /// The outcome to the nearest of the experiment's steps, or what makes it impossible.
    pub fn outcome(&self, sim: &Sim, guards: usize) -> Result<Outcome, String> {
        let steps = |key: &str, seconds: f64| match (0.0..=LONGEST_TIME).contains(&seconds) {
            true => Ok((seconds * f64::from(sim.step_rate())).round() as u32),
            false => Err(format!("`{key}` cannot be {seconds} seconds")),
        };
        let ticks = |key: &str, seconds: f64| steps(key, seconds).map(|steps| sim.ticks(steps));
        let length = steps("episode_time", self.episode_time)?;
        let played = length.div_ceil(sim.steps_per_tick());
        let mut outcome = Outcome::new(self.ending, played, u64::from(played) * guards as u64);
        outcome.length_ticks = sim.ticks(length);
        outcome.chase_ticks =
            self.chase_times.iter().map(|&time| ticks("chase_times", time)).collect::<Result<_, _>>()?;
        outcome.warning_ticks = match self.warning_time {
            _ if self.chase_times.is_empty() && self.ending != Ending::Caught => None,
            Some(time) => Some(ticks("warning_time", time)?),
            None if self.chase_times.is_empty() => Some(0.0),
            None => return Err("an episode with a chase needs a `warning_time`".into()),
        };
        (outcome.noticed_at, outcome.ended_at) = (self.noticed_at, self.ended_at);
        self.contradiction().or_else(|| self.broken_rule(sim)).map_or(Ok(outcome), Err)
    }

    /// How it disagrees with itself.
    fn contradiction(&self) -> Option<String> {
        let (time, warning) = (self.episode_time, self.warning_time.unwrap_or(0.0));
        let (was_chased, chased) = (!self.chase_times.is_empty(), self.chase_times.iter().sum::<f64>());
        let is_far = [self.noticed_at, self.ended_at].iter().flatten().flatten().any(|along| !along.is_finite());
        Some(match self.ending {
            Ending::Ghost if was_chased => "an intruder that was chased is a `getaway`, not a `ghost`".into(),
            Ending::Getaway if !was_chased => "a `getaway` needs a chase in `chase_times`".into(),
            Ending::Ghost | Ending::Getaway if time == 0.0 => {
                "the intruder reached its goals in no time; give the seconds of game time in `episode_time`".into()
            }
            _ if warning > time + SLACK => format!("`warning_time` is {warning} seconds, in an episode of {time}"),
            _ if was_chased && warning + chased > time + SLACK => {
                "`chase_times` and the `warning_time` before them add up to more than `episode_time`".into()
            }
            _ if is_far => "a place is too far off to be on the map".into(),
            _ => return None,
        })
    }

    /// How it disagrees with the rules that the game was sent.
    fn broken_rule(&self, sim: &Sim) -> Option<String> {
        let (time, limit) = (self.episode_time, sim.time_limit);
        let leeway = limit * LEEWAY + SLACK;
        let is_lost_by_a_chase = sim.caught_when == CaughtWhen::Chased && !self.chase_times.is_empty();
        let what = if time > limit + leeway {
            format!("`episode_time` is {time} seconds")
        } else if self.ending == Ending::Timeout && time < limit - leeway {
            format!("it is a `timeout` after {time} seconds")
        } else if is_lost_by_a_chase && (self.ending != Ending::Caught || self.chase_times.iter().sum::<f64>() > SLACK)
        {
            let rule = "`sim.caught_when` is `chased`; end it as `caught` when a chase starts, or change that key";
            return Some(format!("the episode went on after a chase began, and {rule}"));
        } else {
            return None;
        };
        let fix =
            "end an episode at the limit that `hello` gives, in seconds of game time, or set it to the game's own";
        Some(format!("{what}, and `sim.time_limit` is {limit}; {fix}"))
    }
}
