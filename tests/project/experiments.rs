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

#[test]
fn the_table_of_notice_times_is_missed_without_the_rule_weights() {
    let folder = crate::docs::sandbox();
    let path = folder.path().join("experiments/noticing.yaml");
    let others = "sight.fov: {min: 81, max: 360}\n  sight.detection_radius: {min: 10, max: 16}\n  \
                  awareness.suspicious: {min: 0.2, max: 0.8}";
    let text = std::fs::read_to_string(&path).unwrap();
    let missed = |text: &str, out: &str| {
        std::fs::write(&path, text.to_owned() + "tuning: {analyze: false, validation: 1}\n").unwrap();
        guardtune(folder.path(), &["tune", "experiments/noticing.yaml", "--out", out]);
        let result = std::fs::read_to_string(folder.path().join(out).join("result.json")).unwrap();
        let result: serde_json::Value = serde_json::from_str(&result).unwrap();
        result["targets"].as_array().unwrap().iter().filter(|target| target["verdict"] == "missed").count()
    };
    assert_eq!(missed(&text, "with"), 0);
    assert!(missed(&text.replace("fuzzy.rules.*.weight: {min: 0, max: 1, step: 0.01}", others), "without") >= 3);
}
