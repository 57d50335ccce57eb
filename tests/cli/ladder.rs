use crate::project::{Project, assert_has};
use crate::resume::advance;

const TIERS: [&str; 3] = ["easy", "보통", "hard"];

fn ladder() -> Project {
    let project = Project::new();
    let tiers = "\
tiers:
  easy: {targets: [{metric: catch_rate, intruder: rusher, min: 0.05, max: 0.35}]}
  보통: {targets: [{metric: catch_rate, intruder: rusher, min: 0.35, max: 0.65}]}
  hard: {targets: [{metric: catch_rate, intruder: rusher, min: 0.65, max: 0.95}]}
tuned: tuned/yard.yaml
sim:";
    project.edit("experiment.yaml", "  - {metric: catch_rate, intruder: rusher, min: 0.3, max: 0.6}\n", "");
    project.edit("experiment.yaml", "  cautious: {style: cautious}\n", "");
    project.edit("experiment.yaml", "sim:", tiers);
    project
}

#[test]
fn one_run_gives_a_profile_for_each_tier_which_eval_then_reads() {
    let project = ladder();
    assert_has(&project.run("tune experiment.yaml --budget 9000 --out run --apply").out, &["Tier easy", "Tier hard"]);
    let result = project.json("run/result.json");
    assert!(result["tiers"].as_object().unwrap().keys().eq(TIERS) && !project.path("run/best.yaml").exists());
    for tier in TIERS {
        let target = &result["tiers"][tier]["targets"][1];
        assert!(
            target["min"].as_f64() <= target["value"].as_f64() && target["value"].as_f64() <= target["max"].as_f64(),
            "{target}"
        );
        assert_eq!(
            result["tiers"][tier]["tuning"]["generations"],
            project.csv(&format!("run/history.{tier}.csv")).len()
        );

        let eval = |options: &str| {
            project.run(&format!("eval experiment.yaml --tier {tier} --episodes 50 --json {options}")).json()
        };
        let applied = eval("");
        assert_eq!(applied, eval(&format!("--profile run/best.{tier}.yaml")));
        assert_eq!(applied["targets"][1]["min"], target["min"]);
    }
    for gene in 0..3 {
        let values = TIERS.map(|tier| result["tiers"][tier]["tuning"]["genes"][gene]["after"].as_f64().unwrap());
        assert!(values.is_sorted() || values.iter().rev().is_sorted(), "{values:?}");
    }
}

#[test]
fn a_ladder_survives_stopping_and_its_folder_stands_alone() {
    let project = ladder();
    let printed = project.run("tune experiment.yaml --out whole");
    assert!((0..1000).any(|_| advance(&project, "pieces", 3)));
    project.run("tune whole/inputs/experiment.yaml --out again --threads 1");
    assert_eq!(project.run("tune experiment.yaml --out whole --resume").out, printed.out);

    project.remove("pieces/report.html");
    project.run("report pieces");
    for name in ["result.json", "best.easy.yaml", "genomes.hard.csv", "report.html"] {
        let [whole, pieces, again] = ["whole", "pieces", "again"].map(|run| project.read(&format!("{run}/{name}")));
        assert!(whole == pieces && whole == again, "{name}");
    }
    project.edit("experiment.yaml", "max: 0.95", "max: 0.9");
    project.refuses("tune experiment.yaml --out whole --resume", &["`tiers.hard.targets.catch_rate/rusher.max`"]);
}

#[test]
fn one_tier_can_be_tuned_alone() {
    let project = ladder();
    project.run("tune experiment.yaml --tier hard --out run --apply");
    assert_eq!(project.json("run/result.json")["targets"][1]["min"], 0.65);
    project.assert_same_profile("tuned/yard.hard.yaml", "run/best.yaml");
}

#[test]
fn a_tier_must_be_named_and_known() {
    let project = ladder();
    project.refuses("eval experiment.yaml", &["`--tier`", "easy, 보통, hard"]);
    project.refuses("eval experiment.yaml --tier ../x", &["no tier `../x`", "easy, 보통, hard"]);
    let shared = project.run("eval experiment.yaml --profile guard.yaml --episodes 10 --json");
    assert_eq!(shared.json()["targets"].as_array().unwrap().len(), 1);
    assert_has(&shared.err, &["only the targets that all tiers share"]);
    Project::new().refuses("eval experiment.yaml --tier easy", &["has no `tiers`"]);
}

#[test]
fn faults_in_tiers_are_refused_with_their_line() {
    let cases = [
        ("hard:", "../hard:", ["experiment.yaml:14:3", "cannot be named `../hard`"]),
        ("hard:", "Easy:", ["experiment.yaml:14:3", "share their files"]),
        ("min: 0.65", "min: 65", ["experiment.yaml:14:", "cannot be 65"]),
        ("hard: {targets", "hard: {target", ["experiment.yaml:14:10", "`targets`"]),
        ("budget: 3000", "budget: 40", ["experiment.yaml:17:", "each tier gets an equal share"]),
    ];
    for (old, new, phrases) in cases {
        let project = ladder();
        project.edit("experiment.yaml", old, new);
        project.refuses("tune experiment.yaml", &phrases);
    }
}

#[test]
fn applying_never_overwrites_a_level_that_has_a_tiers_name() {
    let project = ladder();
    project.write("tuned/yard.hard.yaml", &project.read("yard.yaml"));
    project.edit("experiment.yaml", "[yard.yaml]", "[tuned/yard.hard.yaml]");
    project.refuses("tune experiment.yaml --apply", &["would overwrite"]);
}
