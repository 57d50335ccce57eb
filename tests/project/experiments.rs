//! The shipped experiments.

use std::path::Path;

use crate::{files, guardtune, root};

#[test]
fn every_shipped_tuned_profile_misses_no_target() {
    for experiment in files(Path::new("experiments"), "yaml") {
        let arguments = ["eval", experiment.to_str().unwrap(), "--seed", "77", "--episodes", "1000", "--json"];
        let result: serde_json::Value = serde_json::from_str(&guardtune(root(), &arguments)).unwrap();
        let targets = result["targets"].as_array().unwrap();
        let missed: Vec<_> = targets.iter().filter(|target| target["verdict"] == "missed").collect();
        assert!(!targets.is_empty() && missed.is_empty(), "{}: {missed:?}", experiment.display());
    }
}
