//! A record as a baseline holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::packing::{pack_endings, pack_numbers, unpack_endings, unpack_numbers};
use crate::tuning::{Column, EpisodeLog, GateRecord, Metric, RecordedTarget};
use crate::workflow::check::hashes::InputHashes;
use crate::workflow::check::subject::CheckSubject;

#[derive(Serialize, Deserialize)]
pub struct StoredEntry {
    #[serde(flatten)]
    pub subject: CheckSubject,
    seed: u64,
    tick_rate: u32,
    /// How many of its durations make a second. Format 1 lacks it, and counts whole ticks.
    step_rate: Option<u32>,
    /// For each level and intruder.
    episodes: u64,
    pub inputs: InputHashes,
    targets: Vec<RecordedTarget>,
    outcomes: Vec<StoredLog>,
}

#[derive(Serialize, Deserialize)]
struct StoredLog {
    level: String,
    intruder: String,
    endings: String,
    /// The count of each block's values, then each block's sum.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    sums: BTreeMap<Metric, String>,
    /// The count of each episode's values, then all the values.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<Metric, String>,
}

impl StoredEntry {
    pub fn new(subject: &CheckSubject, inputs: &InputHashes, record: &GateRecord) -> Self {
        Self {
            subject: subject.clone(),
            seed: record.seed,
            tick_rate: record.tick_rate,
            step_rate: Some(record.step_rate),
            episodes: record.episodes,
            inputs: inputs.clone(),
            targets: record.targets.clone(),
            outcomes: record.logs.iter().map(StoredLog::new).collect(),
        }
    }

    /// The error says what is damaged. `room` is how many more bytes the file may unpack to.
    pub fn record(&self, room: &mut u64) -> Result<GateRecord, String> {
        let Self { subject, seed, tick_rate, episodes, .. } = self;
        let step_rate = self.step_rate.unwrap_or(*tick_rate);
        if *tick_rate == 0 || step_rate == 0 || *episodes == 0 || episodes % EpisodeLog::BLOCK as u64 != 0 {
            return Err(format!("the `tick_rate`, `step_rate` or `episodes` of `{subject}` cannot be right"));
        }
        let unpack = |stored: &StoredLog| {
            let StoredLog { level, intruder, .. } = stored;
            let log = stored.unpack(*episodes, room);
            log.ok_or_else(|| format!("the outcomes of `{intruder}` on `{level}` in `{subject}` cannot be unpacked"))
        };
        let logs = self.outcomes.iter().map(unpack).collect::<Result<_, _>>()?;
        Ok(GateRecord {
            seed: *seed,
            tick_rate: *tick_rate,
            step_rate,
            episodes: *episodes,
            targets: self.targets.clone(),
            logs,
        })
    }
}

impl StoredLog {
    fn new(log: &EpisodeLog) -> Self {
        let (mut sums, mut values) = (BTreeMap::new(), BTreeMap::new());
        for (&metric, column) in &log.columns {
            match column {
                Column::Blocks(blocks) => {
                    let counts = blocks.iter().map(|&[_, count]| count);
                    sums.insert(metric, pack_numbers(counts.chain(blocks.iter().map(|&[sum, _]| sum))));
                }
                Column::Episodes(episodes) => {
                    let counts = episodes.iter().map(|values| values.len() as u64);
                    values
                        .insert(metric, pack_numbers(counts.chain(episodes.iter().flatten().copied().map(u64::from))));
                }
            }
        }
        let (level, intruder) = (log.level.clone(), log.intruder.clone());
        Self { level, intruder, endings: pack_endings(&log.endings), sums, values }
    }

    fn unpack(&self, episodes: u64, room: &mut u64) -> Option<EpisodeLog> {
        let endings = unpack_endings(&self.endings, room).filter(|endings| endings.len() as u64 == episodes)?;
        let mut columns = BTreeMap::new();
        for (&metric, text) in &self.sums {
            columns.insert(metric, blocks_of(&unpack_numbers(text, room)?, endings.len() / EpisodeLog::BLOCK)?);
        }
        for (&metric, text) in &self.values {
            columns.insert(metric, episodes_of(&unpack_numbers(text, room)?, endings.len())?);
        }
        Some(EpisodeLog { level: self.level.clone(), intruder: self.intruder.clone(), endings, columns })
    }
}

fn blocks_of(numbers: &[u64], blocks: usize) -> Option<Column> {
    let (counts, sums) = numbers.split_at_checked(blocks).filter(|(_, sums)| sums.len() == blocks)?;
    Some(Column::Blocks(sums.iter().zip(counts).map(|(&sum, &count)| [sum, count]).collect()))
}

fn episodes_of(numbers: &[u64], episodes: usize) -> Option<Column> {
    let (counts, mut rest) = numbers.split_at_checked(episodes)?;
    let take = |&count: &u64| {
        let values = rest.split_off(..usize::try_from(count).ok()?)?;
        values.iter().map(|&value| u32::try_from(value).ok()).collect()
    };
    let episodes = counts.iter().map(take).collect::<Option<_>>()?;
    rest.is_empty().then_some(Column::Episodes(episodes))
}
