//! Each engine's units and names, worked out by hand.

use std::collections::{BTreeMap, BTreeSet};

use guardtune::brain::Profile;
use serde_json::json;

use crate::export::support::{AWKWARD, Scratch, assert_has};

const PROFILE: &str = "\
sight: {fov: 101, chase_radius: 5.1, detection_radius: 12, lose_interest_radius: 17.5}
brain:
  numbers: {close: 2, patience: 3}
  decision_tree: {if: distance <= close or speed >= 1.5 or time >= patience, then: chase, else: patrol}
kinds: {dog: {hearing.radius: 9, move.chase_speed: {times: 1.5}}}
";
const KINDS: [&str; 9] =
    ["", "경비병", r#"Bob "the, \ dog" | <b>"#, "=1+1", "two\nlines", "Dog", "dog", "owl", "steady owl"];

fn exported(profile: &str, options: &str) -> Scratch {
    let scratch = Scratch::new(profile);
    scratch.run(0, &format!("export guard.yaml --out out --to {options}"));
    scratch
}

pub fn table(text: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn unreal_has_centimetres_and_half_the_angle() {
    let scratch = exported(PROFILE, "unreal");
    let csv = scratch.read("out/guard.csv");
    assert!(csv.starts_with("Name,SightRadius,LoseSightRadius,PeripheralVisionAngleDegrees,HearingRange,ChaseRadius,"));
    assert_has(&csv, &["\nguard,1200,1750,50.5,600,510,100,", "\nguard_dog,1200,1750,50.5,900,510,100,"]);
    let dog = &table(&csv)[1];
    assert_eq!([&dog["MoveChaseSpeed"], &dog["MoveTurnRate"], &dog["AwarenessGain"]], ["630", "240", "1.5"]);
    assert_eq!(dog["BrainNumbers"], r#"((Name="close",Value=200),(Name="patience",Value=3))"#);
    assert_has(&dog["BrainTransitions"], &["speed >= 150"]);
    assert_eq!(scratch.json("out/guard.json")[1]["HearingRange"], 900.0);
}

#[test]
fn godot_has_metres_or_pixels() {
    let metres = exported(PROFILE, "godot").read("out/guard_dog.tres");
    assert_has(&metres, &["\nsight_detection_radius = 12.0\n", "\nmove_chase_speed = 6.3", "speed >= 1.5"]);
    let pixels = exported(PROFILE, "godot --pixels-per-metre 32").read("out/guard_dog.tres");
    assert_has(&pixels, &["\nsight_detection_radius = 384.0\n", "\nmove_chase_speed = 201.6\n", "speed >= 48"]);
    assert_has(&pixels, &["\nunits_per_metre = 32.0\n", "\nsight_fov = 101.0\n", r#""close", "value": 64.0"#]);
}

#[test]
fn unity_has_its_own_naming_and_a_lasting_guid_for_everything() {
    let scratch = exported(PROFILE, "unity");
    let dog = scratch.json("out/guard_dog.guard.json");
    assert_eq!([&dog["sight"]["loseInterestRadius"], &dog["callOut"]["delay"]], [17.5, 1.0]);

    let files = scratch.files("out");
    let named = files.keys().map(String::as_str).filter(|name| !name.ends_with(".meta"));
    let guid = |name: &str| files[&format!("{name}.meta")].lines().nth(1).unwrap().to_owned();
    let guids: Vec<_> = named.chain(["Editor", "conformance"]).map(guid).collect();
    assert_eq!(guids.iter().collect::<BTreeSet<_>>().len(), guids.len());
    // printf guardtune/GuardMind.cs | sha256sum
    assert_eq!(guid("GuardMind.cs"), "guid: adf03fde4a823d5c60587093cbf9b292");
}

#[test]
fn fll_has_metres_degrees_and_no_negated_groups() {
    let fll = exported(AWKWARD, "fll").read("out/guard.fll");
    assert_has(&fll, &["term: term_2 Triangle 1.23 6.15 11.07 # very", "term: ahead Trapezoid 0 0 19.65 45.85"]);
    assert_has(
        &fll,
        &["if distance is not term_2 and ( light is not term_1 or bearing is ahead ) then alarm is ledge"],
    );
}

#[test]
fn the_json_gives_each_kind_its_own_numbers() {
    let document = exported(PROFILE, "json").json("out/guard.json");
    assert_eq!(document["guards"][1]["hearing"], json!({"radius": 9.0}));
}

#[test]
fn names_stay_text_and_give_distinct_plain_file_names() {
    let unreal = exported(AWKWARD, "unreal");
    let rows = table(&unreal.read("out/guard.csv"));
    let in_csv: Vec<_> = rows.iter().map(|row| row["Kind"].as_str()).collect();
    assert_eq!(in_csv, KINDS.map(|kind| if kind == "=1+1" { "'=1+1" } else { kind }));
    assert!(unreal.read("out/guard.csv").starts_with("\u{feff}Name,"));
    assert!(unreal.read("out/guard.json").is_ascii());
    assert_eq!(
        (0..KINDS.len()).map(|row| unreal.json("out/guard.json")[row]["Kind"].clone()).collect::<Vec<_>>(),
        KINDS
    );

    let names: BTreeSet<_> = rows.iter().map(|row| &row["Name"]).collect();
    assert_eq!(names.len(), KINDS.len());
    let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
    assert!(names.iter().all(|name| name.chars().all(is_plain)), "{names:?}");

    assert_has(&unreal.read("out/README.md"), &[r#"| Bob "the, \\ dog" \| \<b\> |"#, r"| two\\nlines |"]);
    let fll = exported(AWKWARD, "fll").files("out");
    assert!(fll.values().any(|text| text.contains("\n# Kind: two\\nlines\nEngine: ")));
}

#[test]
fn every_key_of_a_profile_has_a_place_in_every_port() {
    let [godot, unity, unreal] = ["godot", "unity", "unreal"].map(|to| exported(PROFILE, to));
    let (profile, script) = (Profile::default(), godot.read("out/guardtune_profile.gd"));
    for key in Profile::fixed_keys() {
        let property = key.replace('.', "_");
        assert_has(&script, &[&format!("@export var {property}: float")]);
        let is_length = ["m", "m/s"].contains(&profile.describe(key).unwrap().unit);
        assert_eq!(script.contains(&format!("\t\"{property}\",")), is_length, "{key}");
        assert_has(&unity.read("out/Blueprint.cs"), &[&format!("case \"{key}\"")]);
        assert_has(&unreal.read("out/GuardtuneLibrary.cpp"), &[&format!("{{\"{key}\",")]);
    }
}

#[test]
fn a_name_that_windows_or_unreal_keeps_for_itself_gets_an_underscore() {
    let scratch = Scratch::new(PROFILE);
    for (name, to, stem) in [
        ("AUX", "godot", "aux_"),
        ("com1", "json", "com1_"),
        ("None", "unreal", "none_"),
        ("console", "fll", "console"),
    ] {
        scratch.run(0, &format!("export guard.yaml --to {to} --out {to} --name {name}"));
        scratch.run(0, &format!("export guard.yaml --to {to} --out {to} --name {name} --check"));
        assert!(scratch.path(&format!("{to}/{stem}.guardtune-export")).is_file(), "{name}");
    }
    assert!(scratch.path("godot/aux_.tres").is_file());
    assert_eq!(scratch.json("unreal/none_.json")[0]["Name"], "none_");
}
