//! The keys that identify results. Stored files depend on how they are spelt.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One profile that is checked: an experiment, or one tier of it. It reads as `vault` or `vault:hard`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CheckSubject {
    /// The name of the experiment's file without its ending, after as many of its folders as tell it from the others.
    pub experiment: String,
    /// `None` in an experiment with no tiers.
    pub tier: Option<String>,
}

impl CheckSubject {
    /// The key of one of its targets, such as `vault:hard/catch_rate/rusher`.
    pub fn key(&self, target: &str) -> String {
        format!("{self}/{target}")
    }
}

impl fmt::Display for CheckSubject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.experiment)?;
        self.tier.iter().try_for_each(|tier| write!(f, ":{tier}"))
    }
}
