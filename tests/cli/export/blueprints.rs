//! A Rust game's use of an export, and the traces that every port is held to.

use std::collections::BTreeSet;
use std::fs;

use guardtune::brain::{Blueprint, Memory, MoveStatus, Percept, Profile, Sighting};
use serde_json::json;

use crate::export::support::{AWKWARD, Scratch, assert_has, checkout};

/// Replays a trace, whose lengths are in the blueprint's units, and returns the states that it went through.
fn replay(blueprint: &Blueprint, trace: &str) -> BTreeSet<String> {
    let (brain, mut memory) = (blueprint.compile().unwrap(), Memory::default());
    let ticks = trace.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let words: Vec<&str> = line.split(' ').collect();
        let (number, flag) = (|at: usize| words[at].parse::<f64>().unwrap(), |at: usize| words[at] == "1");
        let metres = |at| number(at) / blueprint.units_per_metre;
        let mut percept = Percept::default();
        percept.seen =
            flag(1).then(|| Sighting { distance: metres(2), bearing: number(3), light: number(4), speed: metres(5) });
        [percept.heard, percept.called, percept.found_body] = [6, 7, 8].map(flag);
        [percept.target_dead, percept.bumped, percept.in_range] = [9, 10, 11].map(flag);
        percept.movement = [MoveStatus::UnderWay, MoveStatus::Arrived, MoveStatus::Failed][number(12) as usize];
        percept.wait = Some(number(13)).filter(|&wait| wait >= 0.0);
        let entered = brain.think(&mut memory, &percept, number(0)).entered;
        assert_eq!((brain.state_name(&memory), entered), (words[14], flag(15)), "{}: {line}", blueprint.name);
        assert!((memory.awareness - number(16)).abs() < 1e-6, "{}: {line}", blueprint.name);
        words[14].to_owned()
    });
    ticks.collect()
}

#[test]
fn every_shipped_guard_loads_from_ron_and_its_trace_visits_every_state() {
    let shipped =
        ["configs/guards", "configs/tuned"].into_iter().flat_map(|folder| fs::read_dir(checkout(folder)).unwrap());
    for text in shipped.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).chain([AWKWARD.to_owned()]) {
        let scratch = Scratch::new(&text);
        scratch.run(0, "export guard.yaml --to bevy --out out");
        let mut files = scratch.files("out");
        files.retain(|name, _| name.ends_with(".guard.ron"));
        let profile = guardtune::input::load_profile(&scratch.path("guard.yaml")).unwrap().value;
        let [kinds, levels] = ["kinds", "levels"].map(|key| json!(profile)[key].as_object().map_or(0, |all| all.len()));
        assert_eq!(files.len(), (1 + kinds) * (1 + levels));
        for ron in files.values() {
            let blueprint: Blueprint = ron::from_str(ron).unwrap();
            let visited = replay(&blueprint, &scratch.read(&format!("out/conformance/{}.trace.txt", blueprint.name)));
            let states = json!(blueprint)["brain"]["states"].as_array().unwrap().clone();
            assert_eq!(visited, states.iter().map(|state| state["name"].as_str().unwrap().into()).collect(), "{text}");
        }
    }
}

#[test]
fn a_blueprint_in_other_units_gives_the_same_brain() {
    let scratch = Scratch::new(AWKWARD);
    scratch.run(0, "export guard.yaml --to unreal --out out");
    let profile = guardtune::input::load_profile(&scratch.path("guard.yaml")).unwrap().value;
    assert_eq!(replay(&Blueprint::new(&profile, 100.0), &scratch.read("out/conformance/guard.trace.txt")).len(), 8);
}

#[test]
fn an_edited_radius_reaches_the_table() {
    let state_after = |blueprint: &Blueprint| {
        let (brain, mut memory, mut percept) = (blueprint.compile().unwrap(), Memory::default(), Percept::default());
        percept.seen = Some(Sighting { distance: 8.0, bearing: 0.0, light: 1.0, speed: 4.5 });
        brain.think(&mut memory, &percept, 10.0);
        brain.state_name(&memory).to_owned()
    };
    let mut blueprint = Blueprint::new(&Profile::default(), 1.0);
    assert_eq!(state_after(&blueprint), "suspicious");
    blueprint.sight.chase_radius = 9.0;
    assert_eq!(state_after(&blueprint), "chase");
}

#[test]
fn a_damaged_blueprint_is_an_error_rather_than_a_panic() {
    let sound = ron::to_string(&Blueprint::new(&Profile::default(), 1.0)).unwrap();
    for (from, to, complaint) in [
        ("format:1", "format:2", "format 2"),
        ("units_per_metre:1.0", "units_per_metre:0.0", "units_per_metre"),
        ("fov:90.0", "fov:400.0", "sight.fov"),
        (r#"to:"chase""#, r#"to:"chace""#, "unknown state `chace`"),
        (r#""in_range""#, r#""in_reach""#, "in_reach"),
        ("search.duration", "search.length", "cannot read the test"),
        (r#"["distance.near"]"#, r#"["distance.near","and"]"#, "rule `close`"),
        (r#"["distance.near"]"#, r#"["alarm.high"]"#, "rule `close`"),
        (r#"["distance.near"]"#, r#"["distance.nigh"]"#, "nigh"),
    ] {
        let damaged: Blueprint = ron::from_str(&sound.replace(from, to)).unwrap();
        assert_has(&damaged.compile().unwrap_err().message, &[complaint]);
    }
}

#[test]
fn an_export_in_format_1_still_loads_and_is_known_to_be_unedited() {
    let scratch = Scratch::new("sight: {fov: 45}\n");
    scratch.copy_in(&checkout("tests/fixtures/format-1/export"), "out");
    let trace = scratch.read("out/conformance/guard.trace.txt");
    let blueprint: Blueprint = ron::from_str(&scratch.read("out/guard.guard.ron")).unwrap();
    assert_eq!(replay(&blueprint, &trace).len(), 6);
    let from_json: Blueprint = serde_json::from_value(scratch.json("out/sentry.json")["guards"][0].take()).unwrap();
    assert_eq!(replay(&from_json, &trace).len(), 6);

    scratch.run(0, "export guard.yaml --to bevy --out out");
    assert_has(&scratch.read("out/guard.guard.ron"), &["fov: 45.0"]);
}
