//! A history rearranged by experiment and target.

use std::collections::BTreeMap;

use super::line::{HistoryEntry, HistoryLine, HistoryPoint};
use crate::workflow::check::hashes::InputChange;
use crate::workflow::check::subject::CheckSubject;

/// Every commit, and every experiment or tier, in the order that each first appears.
pub struct Trends<'a> {
    pub commits: Vec<&'a str>,
    pub subjects: Vec<Trend<'a>>,
}

/// One experiment or tier over the commits.
pub struct Trend<'a> {
    pub subject: &'a CheckSubject,
    /// By the commit's index. Of two lines for one commit, the later counts.
    pub entries: BTreeMap<usize, VersionedEntry<'a>>,
}

/// An entry, with the version of the simulator that measured it.
pub struct VersionedEntry<'a> {
    pub entry: &'a HistoryEntry,
    sim_version: u32,
}

/// One target over the commits that have it.
pub struct Series<'a> {
    /// Never empty. Each is at its commit's index.
    pub points: Vec<(usize, &'a HistoryPoint)>,
}

impl<'a> Trends<'a> {
    pub fn new(lines: &'a [HistoryLine]) -> Self {
        let (mut trends, mut places) = (Self { commits: Vec::new(), subjects: Vec::new() }, BTreeMap::new());
        for line in lines {
            let commit_index = *places.entry(&line.commit).or_insert_with(|| {
                trends.commits.push(&line.commit);
                trends.commits.len() - 1
            });
            for entry in &line.experiments {
                let known = trends.subjects.iter().position(|trend| *trend.subject == entry.subject);
                let at = known.unwrap_or_else(|| {
                    trends.subjects.push(Trend { subject: &entry.subject, entries: BTreeMap::new() });
                    trends.subjects.len() - 1
                });
                trends.subjects[at]
                    .entries
                    .insert(commit_index, VersionedEntry { entry, sim_version: line.sim_version });
            }
        }
        trends
    }
}

impl<'a> Trend<'a> {
    pub fn series(&self) -> Vec<Series<'a>> {
        let mut all: Vec<Series> = Vec::new();
        for (&commit_index, VersionedEntry { entry, .. }) in &self.entries {
            for point in &entry.targets {
                let is_its = |other: &HistoryPoint| {
                    (&other.result.name, other.result.metric) == (&point.result.name, point.result.metric)
                };
                match all.iter_mut().find(|series| is_its(series.latest())) {
                    Some(series) => series.points.push((commit_index, point)),
                    None => all.push(Series { points: vec![(commit_index, point)] }),
                }
            }
        }
        all
    }

    /// The inputs that differ between two commits that it has.
    pub fn changes(&self, from: usize, to: usize) -> Vec<InputChange> {
        let [old, new] = [from, to].map(|commit_index| &self.entries[&commit_index]);
        new.entry.inputs.changes_since(&old.entry.inputs, [old.sim_version, new.sim_version])
    }
}

impl<'a> Series<'a> {
    pub fn latest(&self) -> &'a HistoryPoint {
        self.points[self.points.len() - 1].1
    }
}
