//! From logs of guards to a profile with a decision tree.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Value, json};

use super::files::{FittedFile, traces_and_tables};
use crate::brain::Profile;
use crate::input::{self, Diagnostic, Renaming, to_value, to_yaml};
use crate::store::trace::Trace;
use crate::tuning::{BrainAgreement, BrainLog, GuardTrack};
use crate::workflow::REPORTS;
use crate::workflow::error::WorkflowError;

type Logs = BTreeMap<Option<String>, BrainLog>;

pub struct BrainFitting<'a> {
    /// At least one.
    pub logs: &'a [PathBuf],
    pub renamings: &'a [Renaming],
    /// It gives all but the brains. Without it the first trace does, or else the defaults.
    pub profile: Option<Profile>,
    /// The files that it was read from.
    pub profile_files: &'a [PathBuf],
    pub out: Option<PathBuf>,
}

/// What `fit --brain --json` prints.
#[derive(Serialize)]
pub struct FittedBrain {
    format: u32,
    /// The base guard's first, and then each kind's.
    pub brains: Vec<KindFit>,
    #[serde(skip)]
    pub out: PathBuf,
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

#[derive(Serialize)]
pub struct KindFit {
    pub kind: Option<String>,
    pub numbers: Value,
    pub seen: BrainAgreement,
    pub unseen: BrainAgreement,
}

impl BrainFitting<'_> {
    pub fn run(self) -> Result<FittedBrain, WorkflowError> {
        let stem = self.logs[0].file_stem().unwrap_or_default();
        let out = self.out.unwrap_or_else(|| Path::new(REPORTS).join(format!("{}-brain.yaml", stem.display())));
        let (traces, tables) = traces_and_tables(self.logs)?;
        let (mut logs, mut profile, mut warnings) = (Logs::new(), self.profile, Vec::new());
        for (episode, path) in traces.iter().enumerate() {
            let trace = Trace::read(path)?;
            add_trace(&mut logs, episode, &trace).map_err(|error| error.in_file(path))?;
            profile = Some(profile.map_or_else(|| input::profile_of(path, &trace.header()["profile"]), Ok)?);
        }
        warnings.extend(input::read_brain_log(&tables, self.renamings, traces.len(), &mut logs)?.warnings);
        logs.retain(|_, log| !log.is_empty());
        if logs.is_empty() {
            let help =
                "a table needs two rows of one guard, and a trace must be written by `replay --out` of this version";
            return Err(Diagnostic::new("the logs hold no decision of a guard")
                .in_file(&self.logs[0])
                .help(help)
                .into());
        }
        let file = FittedFile::create(&out, self.logs.iter().chain(self.profile_files))?;
        if profile.is_none() {
            let warning =
                Diagnostic::new("a log tells only the brain, so the guard's senses, meter and speeds are the defaults");
            warnings.push(warning.help("give your own with `--profile`"));
        }

        let base = profile.unwrap_or_default();
        let (mut keys, mut numbers) = (differences(to_value(&base), &to_value(&Profile::default())), Vec::new());
        for (kind, log) in &logs {
            let learned = log.learn(&of_kind(&base, kind));
            let who = kind.as_ref().map_or("the guard".to_owned(), |kind| format!("the kind `{kind}`"));
            let lists = [
                (
                    learned.left_out,
                    format!("{who} will never be in these states, since no rule was found that leads there"),
                ),
                (learned.dead_ends, format!("{who} will never leave these states, since no rule was found for that")),
                (
                    learned.untested,
                    format!("no unseen episode has {who} in these states, so the agreement says nothing of them"),
                ),
            ];
            for (states, what) in lists.iter().filter(|(states, _)| !states.is_empty()) {
                let warning = Diagnostic::new(format!("{what}: `{}`", states.join("`, `")));
                warnings.push(warning.help("add logs in which it comes into those states and leaves them"));
            }
            numbers.push(learned.section["numbers"].clone());
            replace_brain(&mut keys, kind.as_deref(), learned.section);
        }
        let profile = input::profile_of(&self.logs[0], &keys)?;
        let brains = logs.iter().zip(numbers).map(|((kind, log), numbers)| {
            let [seen, unseen] = log.agreement(&of_kind(&profile, kind));
            KindFit { kind: kind.clone(), numbers, seen, unseen }
        });
        let brains = brains.collect();
        file.finish(&to_yaml(&keys))?;
        Ok(FittedBrain { format: 1, brains, out, warnings })
    }
}

fn of_kind(profile: &Profile, kind: &Option<String>) -> Profile {
    profile.of_guard(kind.as_deref(), &Default::default())
}

fn add_trace(logs: &mut Logs, episode: usize, trace: &Trace) -> Result<(), Diagnostic> {
    let mut tracks = BTreeMap::<usize, GuardTrack>::new();
    for step in trace.brain_steps() {
        let kind = trace.header()["level"]["guards"][step.guard]["kind"].as_str().map(str::to_owned);
        let added = logs.entry(kind).or_default().add(episode, tracks.entry(step.guard).or_default(), step.logged());
        added.map_err(|error| Diagnostic::new(error.message).help(error.help))?;
    }
    Ok(())
}

/// A profile's keys, without those that have their `usual` values. Fuzzy rules stay or go as a whole.
fn differences(mut keys: Value, usual: &Value) -> Value {
    for (name, section) in keys.as_object_mut().into_iter().flatten().filter(|(name, _)| *name != "fuzzy") {
        section.as_object_mut().into_iter().for_each(|section| section.retain(|key, value| usual[name][key] != *value));
    }
    keys.as_object_mut()
        .into_iter()
        .for_each(|all| all.retain(|name, section| usual[name] != *section && *section != json!({})));
    keys
}

/// The numbers of the brain that is replaced go with it, wherever they are changed.
fn replace_brain(keys: &mut Value, kind: Option<&str>, brain: Value) {
    let drop_numbers = |changes: &mut Value, prefix: &str| {
        changes.as_object_mut().into_iter().for_each(|changes| changes.retain(|key, _| !key.starts_with(prefix)));
    };
    let prefix = kind.map(|kind| format!("kinds.{kind}.")).unwrap_or_default() + "brain.numbers.";
    keys.get_mut("levels")
        .and_then(Value::as_object_mut)
        .into_iter()
        .flatten()
        .for_each(|(_, own)| drop_numbers(own, &prefix));
    for (name, own) in keys.get_mut("kinds").and_then(Value::as_object_mut).into_iter().flatten() {
        if kind.map_or(own.get("brain").is_none(), |kind| kind == name) {
            drop_numbers(own, "brain.numbers.");
        }
    }
    *match kind {
        Some(kind) => &mut keys["kinds"][kind]["brain"],
        None => &mut keys["brain"],
    } = brain;
}
