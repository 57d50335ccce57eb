//! A name or a path that one command accepts, the others accept too.

use crate::support::folder::{Folder, HALL};

#[track_caller]
fn assert_runs(folder: &Folder, line: &str, last: &[&str]) -> String {
    let ran = folder.run(&[&line.split(' ').collect::<Vec<_>>(), last].concat());
    assert_eq!(ran.code, 0, "{line} {last:?}\n{}", ran.stderr);
    ran.stdout
}

#[test]
fn a_run_with_awkward_names_is_read_back_by_every_command() {
    let (folder, intruders) = (Folder::new(), ["-1", " two\nlines ", ""]);
    folder.write("guard.yaml", "kinds: {' con ': {sight.fov: 80}}");
    folder.write("-1 .yaml", format!("{HALL}guards: [{{route: [[7, 1]], kind: ' con '}}]"));
    let listed: String = intruders.iter().map(|name| format!("  {name:?}: {{style: rusher}}\n")).collect();
    let rest = "genes: {sight.fov: {min: 60, max: 120}}\n\
                targets: [{metric: catch_rate, each: [intruder, level], max: 1}]\n\
                tuning: {budget: 600, validation: 20, population: 4, analyze: false}";
    folder.write("e.yaml", format!("profile: guard.yaml\nlevels: ['-1 .yaml']\nintruders:\n{listed}{rest}"));
    folder.write("s.yaml", "experiments: [e.yaml]\nseeds: 1\nvariants: {1.10: {}}\nbaseline: 1.10");

    for name in intruders {
        assert_runs(&folder, "eval e.yaml --episodes 4 --intruder", &[name]);
        assert_runs(&folder, "replay e.yaml --level -1 --episode 0 --out r.jsonl --intruder", &[name]);
        assert_runs(&folder, "solve e.yaml --level -1 --moments 1 --intruder", &[name]);
    }
    for line in ["tune e.yaml --out run", "export run --to json --out json", "study s.yaml --out study"] {
        assert_runs(&folder, line, &[]);
    }
    let names = |file| {
        let experiment = folder.load(file, &Default::default()).unwrap().value.experiment;
        experiment.targets.into_iter().map(|target| target.name).collect::<Vec<_>>()
    };
    assert_eq!(names("run/inputs/experiment.yaml"), names("e.yaml"));
}

#[test]
fn wildcards_that_the_shell_left_alone_are_expanded_in_paths_and_nowhere_else() {
    let folder = Folder::new();
    let text = "levels: [../level.yaml]\nintruders: {'*': {style: rusher}}\ntargets: [{metric: catch_rate, max: 0.5}]";
    for name in ["vault.yaml", "attic.yaml", ".hidden.yaml", "notes.txt"] {
        folder.write(&format!("act [1]/{name}"), text);
    }
    let said = assert_runs(&folder, "check --max-episodes 40", &["act [1]/*.yaml"]);
    assert!(said.find("attic").unwrap() < said.find("vault").unwrap(), "{said}");
    assert!(!said.contains("hidden") && !said.contains("notes"), "{said}");
    assert_runs(&folder, "eval --episodes 4 --intruder *", &["act [1]/v????.yaml"]);
    assert!(folder.run(&["check", "act [1]/*.yml"]).stderr.contains("there is no file `act [1]/*.yml`"));
}
