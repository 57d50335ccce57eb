//! Telling which inputs have changed, from hashes of what was parsed.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::brain::{Profile, named_enum};
use crate::store::run::SIM_2_REACTION;
use crate::text::sha256;
use crate::tuning::Experiment;
use crate::world::{Intruder, Player, Sim};

/// A hash for each thing that decides how episodes play. Layout, comments and line ends change none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct InputHashes(BTreeMap<String, String>);

named_enum! {
    /// What happened to an input.
    pub enum InputChangeKind as "change" {
        Changed = "changed",
        Added = "added",
        Removed = "removed",
    }
}

/// An input that is not as it was.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct InputChange {
    /// `sim_version`, `profile`, `player`, `sim`, `level/<name>` or `intruder/<name>`.
    pub input: String,
    pub change: InputChangeKind,
}

impl InputHashes {
    pub fn of(experiment: &Experiment) -> Self {
        let mut inputs = vec![
            ("profile".to_owned(), without_defaults(json!(experiment.profile), &json!(Profile::default()))),
            ("player".to_owned(), without_defaults(json!(experiment.player), &json!(Player::default()))),
            ("sim".to_owned(), without_defaults(json!(experiment.sim), &json!(Sim::default()))),
        ];
        for mut level in experiment.levels.iter().cloned() {
            level.cell_pixels = None;
            inputs.push((format!("level/{}", level.name), json!(level)));
        }
        inputs.extend(experiment.intruders.iter().map(|one| (format!("intruder/{}", one.name), intruder(one))));
        let hash = |value: Value| sha256(value.to_string())[..12].to_owned();
        Self(inputs.into_iter().map(|(name, value)| (name, hash(value))).collect())
    }

    /// How these differ from `earlier` ones. `sim_versions` are theirs and ours.
    pub fn changes_since(&self, earlier: &Self, sim_versions: [u32; 2]) -> Vec<InputChange> {
        let simulator = (sim_versions[0] != sim_versions[1]).then_some(("sim_version", InputChangeKind::Changed));
        let ours = self.0.iter().filter_map(|(name, hash)| match earlier.0.get(name) {
            Some(theirs) => (theirs != hash).then_some((name.as_str(), InputChangeKind::Changed)),
            None => Some((name.as_str(), InputChangeKind::Added)),
        });
        let gone = earlier.0.keys().filter(|name| !self.0.contains_key(*name));
        let all = simulator.into_iter().chain(ours).chain(gone.map(|name| (name.as_str(), InputChangeKind::Removed)));
        all.map(|(input, change)| InputChange { input: input.to_owned(), change }).collect()
    }
}

impl fmt::Display for InputChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let input = self.input.replacen('/', " ", 1);
        match self.change {
            InputChangeKind::Changed => f.write_str(&input),
            other => write!(f, "{input} ({other})"),
        }
    }
}

/// An intruder with its style's own skill is hashed as `sim_version` 2 hashed it, so that a baseline or a history from
/// then names it only if its file has changed.
fn intruder(one: &Intruder) -> Value {
    let usual = Intruder::new("", one.style.clone());
    let has_usual_reaction = one.reaction == usual.reaction;
    if one.sneaking != usual.sneaking || !has_usual_reaction && one.reaction == SIM_2_REACTION {
        return json!(one);
    }
    let reaction = if has_usual_reaction { SIM_2_REACTION } else { one.reaction };
    json!(Intruder { reaction, sneaking: None, ..one.clone() })
}

/// Leaves out the keys that have their defaults, so that a key which a later version adds changes no hash.
fn without_defaults(value: Value, default: &Value) -> Value {
    let Value::Object(members) = value else { return value };
    let differing = members.into_iter().filter(|(key, member)| default.get(key) != Some(member));
    differing.map(|(key, member)| (key.clone(), without_defaults(member, &default[&key]))).collect()
}
