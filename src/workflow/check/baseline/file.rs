//! A whole baseline, written and read.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::stored::StoredEntry;
use crate::input::{Diagnostic, Origin, Position};
use crate::text::shell_word;
use crate::tuning::{Experiment, GateRecord};
use crate::workflow::check::hashes::InputHashes;
use crate::workflow::check::subject::CheckSubject;
use crate::world::SIM_VERSION;

const FORMAT: u64 = 2;
/// Of the file, and of all that it unpacks to.
const MOST_BYTES: u64 = 128 << 20;

/// A saved record of how some experiments played.
#[derive(Debug)]
pub struct Baseline {
    path: PathBuf,
    pub sim_version: u32,
    pub entries: Vec<BaselineEntry>,
}

/// One experiment or tier of a baseline.
#[derive(Debug)]
pub struct BaselineEntry {
    pub subject: CheckSubject,
    pub inputs: InputHashes,
    pub record: GateRecord,
}

#[derive(Serialize, Deserialize)]
struct StoredBaseline {
    format: u64,
    sim_version: u32,
    experiments: Vec<StoredEntry>,
}

#[derive(Deserialize)]
struct BaselineVersion {
    format: u64,
}

impl Baseline {
    /// The text of a baseline. Its entries are sorted, so the order of the command line leaves no diff.
    pub fn text<'a>(entries: impl Iterator<Item = (&'a CheckSubject, &'a InputHashes, &'a GateRecord)>) -> String {
        let mut experiments: Vec<_> =
            entries.map(|(of, inputs, record)| StoredEntry::new(of, inputs, record)).collect();
        experiments.sort_by(|a, b| a.subject.cmp(&b.subject));
        format!("{:#}\n", serde_json::json!(StoredBaseline { format: FORMAT, sim_version: SIM_VERSION, experiments }))
    }

    /// Whether a file that starts so is a baseline, even one that a merge has damaged.
    pub fn is_baseline(start: &str) -> bool {
        ["\"sim_version\"", "\"outcomes\""].iter().all(|key| start.contains(key))
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let text = read_text(path)?;
        let unparsed = |error: serde_json::Error| {
            let place = Position { line: error.line().max(1), column: error.column().max(1) };
            let message = error.to_string();
            damaged(path, message.split(" at line ").next().unwrap_or_default())
                .at(Origin::Text(path.to_owned(), place))
        };
        match serde_json::from_str::<BaselineVersion>(&text).map_err(unparsed)?.format {
            1..=FORMAT => {}
            0 => return Err(damaged(path, "there is no format 0")),
            newer => {
                let refusal =
                    Diagnostic::new(format!("the baseline has format {newer}, which needs a newer guardtune"));
                return Err(refusal.in_file(path).help(format!("update guardtune, or {}", renewal(path))));
            }
        }
        let StoredBaseline { sim_version, experiments, .. } = serde_json::from_str(&text).map_err(unparsed)?;
        let (mut baseline, mut room) = (Self { path: path.to_owned(), sim_version, entries: Vec::new() }, MOST_BYTES);
        for stored in experiments {
            let record = stored.record(&mut room).map_err(|fault| damaged(path, &fault))?;
            if baseline.entry(&stored.subject).is_some() {
                return Err(damaged(path, &format!("`{}` is in it twice", stored.subject)));
            }
            baseline.entries.push(BaselineEntry { subject: stored.subject, inputs: stored.inputs, record });
        }
        if baseline.entries.is_empty() { Err(damaged(path, "it holds no experiment")) } else { Ok(baseline) }
    }

    pub fn entry(&self, subject: &CheckSubject) -> Option<&BaselineEntry> {
        self.entries.iter().find(|entry| entry.subject == *subject)
    }

    /// Refuses an entry that lists one of the experiment's targets and lacks its outcomes.
    pub fn check_serves(&self, subject: &CheckSubject, experiment: &Experiment) -> Result<(), Diagnostic> {
        match self.entry(subject).and_then(|entry| entry.record.gap(experiment)) {
            Some(target) => {
                Err(damaged(&self.path, &format!("it has no outcomes for `{}`", subject.key(&target.name))))
            }
            None => Ok(()),
        }
    }
}

fn read_text(path: &Path) -> Result<String, Diagnostic> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)) {
        Ok(_) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(Diagnostic::new("there is no baseline here")
            .in_file(path)
            .help(format!("check the path, or {}", renewal(path)))),
        Err(error) => {
            let refusal = Diagnostic::new(format!("cannot read the baseline: {error}")).in_file(path);
            Err(refusal.help("check the path and the file's permissions"))
        }
    }
}

fn damaged(path: &Path, fault: &str) -> Diagnostic {
    let refusal = Diagnostic::new(format!("the baseline is damaged, or is not one: {fault}"));
    refusal.in_file(path).help(format!("restore it from version control, or {}", renewal(path)))
}

fn renewal(path: &Path) -> String {
    format!("write one with `--save-baseline {}` in place of `--baseline`", shell_word(&path.to_string_lossy()))
}
