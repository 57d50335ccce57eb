//! Tuning a real game's level of tight corridors, from the folder that `GUARDTUNE_CORPUS` names.

use std::path::PathBuf;

use crate::support::folder::Folder;

const LADDER: &str = "
intruders: {cautious: {style: cautious}}
targets: [{metric: timeout_rate, max: 3%}]
tiers:
  easy: {targets: [{metric: catch_rate, min: 20%, max: 35%}]}
  normal: {targets: [{metric: catch_rate, min: 45%, max: 60%}]}
  hard: {targets: [{metric: catch_rate, min: 70%, max: 85%}]}
sim: {time_limit: 150}
tuning: {budget: 12000, validation: 400, analyze: false, restore: false}
";

#[test]
#[ignore = "needs GUARDTUNE_CORPUS"]
fn a_dense_level_can_be_tuned_to_three_distinct_tiers() {
    let (folder, corpus) = (Folder::new(), PathBuf::from(std::env::var_os("GUARDTUNE_CORPUS").unwrap()));
    folder.run(&["init", "game", "--map", corpus.join("tiled/heist/level.tmx").to_str().unwrap()]);
    let made = folder.read("game/experiment.yaml");
    let genes = made.split("\n\n").find(|section| section.contains("\ngenes:")).unwrap();
    folder.write("game/ladder.yaml", format!("profile: guard.yaml\nlevels: [level.yaml]\n{genes}{LADDER}"));
    folder.run(&["tune", "game/ladder.yaml", "--out", "run"]);

    let result: serde_json::Value = serde_json::from_str(&folder.read("run/result.json")).unwrap();
    let rates = |metric: &str| {
        ["easy", "normal", "hard"]
            .map(|tier| result["tiers"][tier]["intruders"]["cautious"][metric]["value"].as_f64().unwrap())
    };
    let caught = rates("catch_rate");
    assert!(caught[0] + 0.1 < caught[1] && caught[1] + 0.1 < caught[2], "{caught:?}");
    assert!(rates("timeout_rate").iter().all(|&rate| rate < 0.03));
}
