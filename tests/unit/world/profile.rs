//! Dotted keys and kinds.

use crate::brain::{Kind, Profile};

fn with_dog() -> Profile {
    let mut profile = Profile::default();
    profile.kinds.push(Kind::new("dog"));
    profile.set("kinds.dog.hearing.radius", 12.0).unwrap();
    profile.set("kinds.dog.move.chase_speed.times", 1.5).unwrap();
    profile
}

#[test]
fn each_key_changes_its_own_number_and_no_other() {
    let start = with_dog();
    let keys = start.keys();
    for key in keys.iter().filter(|key| !key.starts_with("kinds.")) {
        let (mut changed, value) = (start.clone(), start.describe(key).unwrap().min + 0.123);
        changed.set(key, value).unwrap();
        let differing: Vec<_> = keys.iter().filter(|other| changed.get(other) != start.get(other)).collect();
        assert_eq!(differing, [key]);
    }
}

#[test]
fn a_relative_kind_follows_the_base_and_an_absolute_one_does_not() {
    let mut profile = with_dog();
    profile.set("move.chase_speed", 4.0).unwrap();
    profile.set("hearing.radius", 1.0).unwrap();
    let dog = profile.of_kind("dog").unwrap();
    assert_eq!((dog.movement.chase_speed, dog.hearing.radius, dog.sight.fov), (6.0, 12.0, 90.0));
}

#[test]
fn orderings_hold_for_kinds_too() {
    let mut profile = with_dog();
    profile.set("kinds.dog.sight.detection_radius.times", 0.5).unwrap();
    assert_eq!(
        profile.validate().unwrap_err().message,
        "`kinds.dog.sight.chase_radius` (7 m) is larger than `kinds.dog.sight.detection_radius` (5.5 m)"
    );
}

#[test]
fn a_star_stands_for_one_part_of_a_key() {
    let profile = with_dog();
    assert_eq!(profile.matching("fuzzy.rules.*.weight").unwrap().len(), 8);
    assert_eq!(profile.matching("kinds.*.sight.fov").unwrap(), ["kinds.dog.sight.fov"]);
    assert!(profile.matching("fuzzy.*.weight").is_err());
}

#[test]
fn values_outside_a_keys_limits_are_refused() {
    for value in [-1.0, 361.0, f64::NAN, f64::INFINITY] {
        assert!(Profile::default().set("sight.fov", value).is_err(), "{value}");
    }
}
