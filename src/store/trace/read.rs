//! A trace read back. It is drawn from its frames alone, so it needs nothing of the simulator that played it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::frames::{EpisodeInfo, Finish, FrameSource, duration};
use super::lines::{Header, LineType, StoredFrame, check_places};
use super::steps::StoredStep;
use super::write::FORMAT;
use crate::brain::Role;
use crate::input::{Diagnostic, Origin, Position};
use crate::world::{Frame, Level, Outcome, Point};

const HELP: &str = "name a trace as `replay --out FILE.jsonl` or `play` wrote it";
/// In bytes. The header of the largest level takes about half of it.
const LONGEST_LINE: u64 = 64 << 20;

/// An episode or an attempt as it was written down.
#[derive(Debug)]
pub struct Trace {
    info: TraceInfo,
    frames: Vec<StoredFrame>,
    /// The first tick that was played under a changed profile.
    changed_at: Option<u32>,
    finish: Finish,
    /// `None` if it was abandoned.
    outcome: Option<Outcome>,
}

/// What the header gives.
#[derive(Debug)]
struct TraceInfo {
    title: String,
    sim_version: u32,
    level: Level,
    tick_rate: u32,
    full_health: f64,
    whole: Value,
}

impl Trace {
    /// Reads a trace of any `sim_version`. A later `format` is refused.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let unreadable = |error| Diagnostic::new(format!("cannot read the trace: {error}")).in_file(path).help(HELP);
        let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
        let (mut partial, mut bytes) = (PartialTrace::default(), Vec::new());
        for line in 1.. {
            bytes.clear();
            if file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
                break;
            }
            let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            if !text.is_empty() {
                partial
                    .add(text)
                    .map_err(|error| error.at(Origin::Text(path.to_owned(), Position { line, column: 1 })))?;
            }
        }
        match partial {
            PartialTrace { info: Some(info), frames, changed_at, finish: Some(finish), outcome } => {
                Ok(Self { info, frames, changed_at, finish, outcome })
            }
            _ => Err(damaged("the trace stops before its last line").in_file(path)),
        }
    }

    pub fn header(&self) -> &Value {
        &self.info.whole
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    pub fn is_retuned(&self) -> bool {
        self.changed_at.is_some()
    }

    pub fn ends_in_a_chase(&self) -> bool {
        self.frames.last().is_some_and(|last| last.guards.iter().any(|guard| guard.role == Role::Chasing))
    }

    pub fn seconds(&self, ticks: f64) -> f64 {
        ticks / f64::from(self.info.tick_rate)
    }

    /// The intruder's place at each tick, with its seconds.
    pub fn path(&self) -> impl Iterator<Item = (f64, Point)> {
        self.frames.iter().map(|frame| (self.seconds(frame.tick.into()), frame.intruder.at))
    }

    pub fn brain_steps(&self) -> impl Iterator<Item = &StoredStep> {
        self.frames.iter().flat_map(|frame| &frame.decisions)
    }

    /// How it ends, in a sentence or two.
    pub fn summary(&self) -> String {
        let since = self.changed_at.map(|tick| duration(tick.into(), self.info.tick_rate));
        let change = since.map(|since| format!(" The profile was changed during play, first at {since}."));
        format!("{}{}", self.finish.summary, change.unwrap_or_default())
    }
}

impl FrameSource for &Trace {
    fn info(&self) -> EpisodeInfo<'_> {
        let TraceInfo { ref title, sim_version, ref level, tick_rate, full_health, .. } = self.info;
        EpisodeInfo { title: title.clone(), sim_version, level, tick_rate, full_health }
    }

    fn run(&self, mut watch: impl FnMut(&Frame)) -> Finish {
        self.frames.iter().for_each(|stored| watch(&stored.frame()));
        Finish { summary: self.summary(), ..self.finish.clone() }
    }
}

#[derive(Default)]
struct PartialTrace {
    info: Option<TraceInfo>,
    frames: Vec<StoredFrame>,
    changed_at: Option<u32>,
    finish: Option<Finish>,
    outcome: Option<Outcome>,
}

impl PartialTrace {
    fn add(&mut self, line: &[u8]) -> Result<(), Diagnostic> {
        let head: LineType = parse(line)?;
        let Some(TraceInfo { level, tick_rate, .. }) = &self.info else {
            self.info = Some(open(head, line)?);
            return Ok(());
        };
        match (head.kind.as_str(), self.frames.last()) {
            _ if self.finish.is_some() => return Err(damaged("the trace goes on after its end")),
            ("header", _) => return Err(damaged("the trace has a second header")),
            ("frame", last) => {
                let frame: StoredFrame = parse(line)?;
                if frame.tick as usize != self.frames.len() {
                    return Err(damaged(format!("expected tick {}, and found {}", self.frames.len(), frame.tick)));
                }
                if last.is_some_and(|last| last.guards.len() != frame.guards.len()) {
                    return Err(damaged("the number of guards differs from the frame before"));
                }
                frame.check(level).map_err(damaged)?;
                self.frames.push(frame);
            }
            ("change", _) => self.changed_at = self.changed_at.or(Some(self.frames.len() as u32)),
            ("outcome" | "abandoned", None) => return Err(damaged("the trace has no frames")),
            ("outcome", Some(last)) => {
                let outcome: Outcome = parse(line)?;
                if outcome.ticks != last.tick {
                    return Err(damaged(format!("it ends at tick {}, and its frames at {}", outcome.ticks, last.tick)));
                }
                check_places(level, outcome.noticed_at.into_iter().chain(outcome.ended_at)).map_err(damaged)?;
                (self.finish, self.outcome) = (Some(Finish::new(&outcome, *tick_rate)), Some(outcome));
            }
            ("abandoned", Some(last)) => {
                let noticed =
                    self.frames.iter().find(|frame| frame.guards.iter().any(|guard| guard.role != Role::Calm));
                self.finish = Some(Finish {
                    ending: None,
                    ticks: last.tick,
                    noticed_at: noticed.map(|frame| frame.intruder.at),
                    ended_at: Some(last.intruder.at),
                    summary: format!("Abandoned after {}.", duration(last.tick.into(), *tick_rate)),
                });
            }
            _ => {}
        }
        Ok(())
    }
}

fn open(head: LineType, line: &[u8]) -> Result<TraceInfo, Diagnostic> {
    match head.format.filter(|_| head.kind == "header") {
        None | Some(0) => return Err(damaged("the first line is not the header of a trace")),
        Some(format) if format > FORMAT.into() => {
            let refusal = Diagnostic::new(format!("the trace has format {format}, which needs a newer guardtune"));
            return Err(refusal.help(format!("this one reads format {FORMAT}; upgrade it")));
        }
        Some(_) => {}
    }
    let Header { sim_version, episode, intruder, player, sim, level } = parse(line)?;
    if !(1..=240).contains(&sim.tick_rate) || player.health <= 0.0 {
        return Err(damaged("the header has an impossible `tick_rate` or `health`"));
    }
    let level = level.build().map_err(damaged)?;
    let title = match intruder {
        Some(intruder) => format!("Episode {episode}: {} on {}", intruder.name, level.name),
        None => format!("A player's attempt on {}", level.name),
    };
    Ok(TraceInfo {
        title,
        sim_version,
        level,
        tick_rate: sim.tick_rate,
        full_health: player.health,
        whole: parse(line)?,
    })
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, Diagnostic> {
    serde_json::from_slice(line).map_err(|error| {
        // The parser sees one line at a time, so its own count of lines would mislead.
        damaged(format!("this is not a line of a trace: {}", error.to_string().replace(" at line 1 ", " at ")))
    })
}

fn damaged(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(message).help(HELP)
}
