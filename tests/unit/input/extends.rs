//! Profiles that build on others.

use crate::brain::Profile;
use crate::input::{self, Diagnostic};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::Folder;

const BASE: &str = "\
sight: {fov: 70, chase_radius: 9}
brain:
  numbers: {close: 3}
  decision_tree: {if: sees and distance < close, then: chase, else: patrol}
kinds:
  dog: {hearing.radius: 12, move.chase_speed: {times: 2}}
fuzzy:
  rules: {only: {if: distance is near, then: alarm is high}}
";

fn extended(child: &str) -> Result<Profile, Diagnostic> {
    let folder = Folder::new();
    folder.write("base.yaml", BASE);
    let path = folder.write("deep/child.yaml", format!("extends: ../base.yaml\n{child}"));
    input::load_profile(&path).map(|loaded| loaded.value)
}

#[test]
fn a_profile_changes_only_what_it_names() {
    let child = "sight: {fov: 100}\nmove.chase_speed: 3\nfuzzy.rules.only.weight: 50%\nbrain: {numbers: {close: 5}}\n\
                 kinds: {dog: {hearing.radius: 2}, owl: {sight.fov: 300}}\n";
    let profile = extended(child).unwrap();
    let expected = [
        ("sight.fov", 100.0),
        ("sight.chase_radius", 9.0),
        ("fuzzy.rules.only.weight", 0.5),
        ("brain.numbers.close", 5.0),
        ("kinds.dog.hearing.radius", 2.0),
        ("kinds.dog.move.chase_speed", 6.0),
        ("kinds.owl.sight.fov", 300.0),
    ];
    assert_eq!(expected.map(|(key, _)| (key, profile.get(key).unwrap())), expected);
}

#[test]
fn a_new_brain_replaces_the_base_brain_and_is_given_to_no_kind() {
    let profile = extended("brain: {decision_tree: patrol}\n").unwrap();
    assert!(profile.get("brain.numbers.close").is_err() && profile.kinds[0].brain.is_none());
}

#[test]
fn a_broken_ordering_is_blamed_on_the_file_that_broke_it() {
    assert_points_at(&extended("\nsight.detection_radius: 8\n").unwrap_err(), "child.yaml:3:25", "sight.chase_radius");
}

#[test]
fn a_missing_file_and_a_circle_are_refused_at_their_line() {
    let folder = Folder::new();
    let first = folder.write("first.yaml", "extends: second.yaml\n");
    assert_points_at(&input::load_profile(&first).unwrap_err(), "first.yaml:1:10", "no file");
    folder.write("second.yaml", "\nextends: ./first.yaml\n");
    assert_points_at(&input::load_profile(&first).unwrap_err(), "second.yaml:2:10", "extending itself");
}
