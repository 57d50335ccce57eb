use proptest::prelude::*;

use crate::brain::{AwarenessModel, Profile, Variable};
use crate::input::profile_yaml;
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::profile;

#[test]
fn keys_that_are_left_out_keep_their_defaults() {
    let read = profile("sight: {fov: 120}\nhearing:\nawareness.model: instant\n").unwrap();
    assert_eq!((read.sight.fov, read.sight.detection_radius, read.hearing.radius), (120.0, 11.0, 6.0));
    assert_eq!(read.awareness.model, AwarenessModel::Instant);
    assert_eq!(profile("# nothing yet\n").unwrap(), Profile::default());
}

#[test]
fn a_kind_takes_values_factors_and_choices() {
    let text = "kinds:\n  dog: {hearing.radius: 12, move: {chase_speed: {times: 1.5}}, awareness.model: constant}\n\
                move: {chase_speed: 4}\n";
    let dog = profile(text).unwrap().of_kind("dog").unwrap();
    assert_eq!((dog.hearing.radius, dog.movement.chase_speed), (12.0, 6.0));
    assert_eq!(dog.awareness.model, AwarenessModel::Constant);
}

#[test]
fn one_term_can_be_changed_under_the_default_rules() {
    let fuzzy = profile("fuzzy: {terms: {distance: {far: [0.6, 1, 1]}}}").unwrap().fuzzy;
    let terms: Vec<_> = fuzzy.terms_of(Variable::Distance).map(|term| (&*term.name, term.points[0])).collect();
    assert_eq!(terms, [("near", 0.0), ("middle", 0.2), ("far", 0.6)]);
}

#[test]
fn own_rules_replace_the_default_rules_and_the_terms_of_each_variable_given() {
    let text = "fuzzy:\n  terms: {light: {dim: [0, 0, 1]}}\n  rules: {only: {if: light is dim, then: alarm is low}}\n";
    let fuzzy = profile(text).unwrap().fuzzy;
    assert_eq!((fuzzy.rules.len(), fuzzy.rules[0].weight), (1, 1.0));
    assert_eq!((fuzzy.terms_of(Variable::Light).count(), fuzzy.terms_of(Variable::Alarm).count()), (1, 4));
}

#[test]
fn each_mistake_is_refused_at_its_line_with_a_fix() {
    for (text, place, words) in [
        ("sight:\n  fvo: 90", "2:3", "did you mean `sight.fov`?"),
        ("sigth:\n  fov: 90", "1:1", "did you mean `sight`?"),
        ("sight:\nfov: 90", "2:1", "indent it under `sight:`"),
        ("sight: {fov:90}", "1:9", "space after the colon"),
        ("sight: 90", "1:8", "should be keys with values"),
        ("sight: {fov: wide}", "1:14", "should be a number, but is `wide`"),
        ("sight: {fov: [90]}", "1:14", "should be a number"),
        ("sight:\n  fov:\n", "2:3", "is empty"),
        ("sight: {fov: 400}", "1:14", "from 0 to 360"),
        ("sight: {fov: .nan}", "1:14", "finite"),
        ("sight: {fov: -.inf}", "1:14", "finite"),
        ("sight: {fov: 1e999}", "1:14", "finite"),
        ("sight: {fov: 50%}", "1:14", "only rates and shares"),
        ("sight: {fov: 80}\nsight.fov: 70", "2:12", "given twice"),
        ("awareness: {model: fuzy}", "1:20", "did you mean `fuzzy`?"),
        ("sight:\n  fov: 90\n  chase_radius: 14", "3:17", "(14 m) is larger than `sight.detection_radius` (11 m)"),
        ("sight:\n  detection_radius: 5", "2:21", "`sight.chase_radius` (7 m) is larger"),
        ("kinds:\n  owl:\n    sight.chase_radius: {times: 2}", "3:33", "`kinds.owl.sight.chase_radius` (14 m)"),
        ("kinds:\n  owl: {sight.fov: {time: 2}}", "2:21", "did you mean `times`?"),
        ("kinds:\n  a.b: {sight.fov: 20}", "2:3", "cannot be a name"),
        ("fuzzy:\n  rules:\n    a: {if: light is drak, then: alarm is low}", "3:13", "did you mean `dark`?"),
        ("fuzzy:\n  rules:\n    a: {if: light is dark, then: panic}", "3:34", "alarm is TERM"),
        ("fuzzy:\n  rules:\n    close: {weight: 0.5}", "3:12", "`fuzzy.rules.close.weight: 0.5`"),
        ("fuzzy:\n  rules:\n    novel: {weight: 0.5}", "3:12", "add `if:"),
        ("fuzzy:\n  terms:\n    light: {dark: [1, 0, 2]}", "3:20", "left to right"),
        ("brand_new: 1\nformat: 2", "2:9", "install a newer guardtune"),
    ] {
        assert_points_at(&profile(text).unwrap_err(), &format!("guard.yaml:{place}"), words);
    }
}

#[test]
fn the_manual_lists_every_key_with_its_default_unit_and_limits() {
    let manual = include_str!("../../../docs/reference/profiles.md");
    let defaults = Profile::default();
    let is_fixed = |key: &String| !key.starts_with("fuzzy.terms.") && !key.starts_with("fuzzy.rules.");
    for key in defaults.keys().into_iter().filter(is_fixed) {
        let (value, info) = (defaults.get(&key).unwrap(), defaults.describe(&key).unwrap());
        let row = format!("| `{key}` | {} | {} to {} | {} |", info.show(value), info.min, info.max, info.about);
        assert!(manual.contains(&row), "docs/reference/profiles.md lacks the row\n{row}");
    }
    for key in Profile::choice_keys() {
        let row = format!("| `{key}` | `{}` |", defaults.choice(key).unwrap());
        assert!(manual.contains(&row), "docs/reference/profiles.md lacks the row\n{row}");
    }
}

proptest! {
    #[test]
    fn a_written_profile_reads_back_equal(fov in 0.0..360.0, factor in 0.0..3.0, name in "[^.*]{1,12}") {
        let mut written = Profile::default();
        written.kinds.push(crate::brain::Kind::new(&name));
        written.set("sight.fov", fov).unwrap();
        written.set(&format!("kinds.{name}.hearing.radius.times"), factor).unwrap();
        written.set_choice(&format!("kinds.{name}.awareness.model"), "instant").unwrap();
        prop_assert_eq!(profile(profile_yaml(&written)), Ok(written));
    }
}
