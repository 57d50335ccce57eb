//! The schema of a study.

use serde_json::{Value, json};

use super::experiment;
use super::values::{count, defined, either, format, named, one_or_more, record, requiring, switch, text, tuple, with};
use crate::tuning::Registry;

pub fn schema(registry: &Registry) -> Value {
    let seeds = either([count(1..=1000), tuple(count(0..=u64::MAX), 1..=1000)]);
    let keys = record([
        format(),
        ("experiments", "paths of the experiments that every variant is tuned on", one_or_more(text())),
        ("seeds", "how many seeds, counted from 1, or a list of them", seeds),
        ("common", "changes to the experiments that every variant starts from", defined("changes")),
        ("variants", "changes to the experiments, by name", named(defined("changes"))),
        ("sweep", "a list of values for each dotted key; every combination is a variant", defined("sweep")),
        ("baseline", "the variant that the others are tested against; otherwise every pair is tested", text()),
        (
            "convergence_episodes",
            "episodes for each level and intruder at each point of a curve of convergence",
            count(1..=10_000_000),
        ),
        ("keep_episodes", "list each run's validation episodes in episodes.csv", with(switch(), "default", false)),
    ]);
    let mut experiment = experiment::schema(registry);
    let mut definitions = experiment["definitions"].take();
    definitions["changes"] = changes(experiment["properties"].take());
    definitions["sweep"] = named(either([tuple(json!({}), 1..=256), defined("sweep")]));
    with(requiring(&["experiments", "seeds"], keys), "definitions", definitions)
}

/// An experiment's keys, but for those that a run has no use for.
fn changes(experiment: Value) -> Value {
    let mut changes = record([
        ("set", "values of the profile by dotted key, as `--set` takes them", named(json!({}))),
        ("tier", "the one tier of a ladder to tune", text()),
    ]);
    for (key, schema) in experiment.as_object().into_iter().flatten() {
        if !["format", "tuned"].contains(&key.as_str()) {
            changes["properties"][key] = schema.clone();
        }
    }
    changes
}
