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
    /// By the commit's place, with the simulator's version. Of two lines for one commit, the later counts.
    pub standings: BTreeMap<usize, (&'a HistoryEntry, u32)>,
}

/// One target over the commits that have it.
pub struct Series<'a> {
    /// Never empty. Each is at its commit's place.
    pub points: Vec<(usize, &'a HistoryPoint)>,
}

impl<'a> Trends<'a> {
    pub fn new(lines: &'a [HistoryLine]) -> Self {
        let (mut trends, mut places) = (Self { commits: Vec::new(), subjects: Vec::new() }, BTreeMap::new());
        for line in lines {
            let place = *places.entry(&line.commit).or_insert_with(|| {
                trends.commits.push(&line.commit);
                trends.commits.len() - 1
            });
            for standing in &line.experiments {
                let known = trends.subjects.iter().position(|trend| *trend.subject == standing.subject);
                let at = known.unwrap_or_else(|| {
                    trends.subjects.push(Trend { subject: &standing.subject, standings: BTreeMap::new() });
                    trends.subjects.len() - 1
                });
                trends.subjects[at].standings.insert(place, (standing, line.sim_version));
            }
        }
        trends
    }
}

impl<'a> Trend<'a> {
    pub fn series(&self) -> Vec<Series<'a>> {
        let mut all: Vec<Series> = Vec::new();
        for (&place, (standing, _)) in &self.standings {
            for point in &standing.targets {
                let is_its = |other: &HistoryPoint| {
                    (&other.result.name, other.result.metric) == (&point.result.name, point.result.metric)
                };
                match all.iter_mut().find(|series| is_its(series.latest())) {
                    Some(series) => series.points.push((place, point)),
                    None => all.push(Series { points: vec![(place, point)] }),
                }
            }
        }
        all
    }

    /// The inputs that differ between two commits that it has.
    pub fn changes(&self, from: usize, to: usize) -> Vec<InputChange> {
        let [(old, old_version), (new, new_version)] = [from, to].map(|place| self.standings[&place]);
        new.inputs.changes_since(&old.inputs, [old_version, new_version])
    }
}

impl<'a> Series<'a> {
    pub fn latest(&self) -> &'a HistoryPoint {
        self.points[self.points.len() - 1].1
    }
}
