use crate::brain::{Behaviour, Profile};
use crate::input::{Overrides, profile_yaml};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::{Folder, profile};

/// A base brain, a kind that changes its number, and two kinds with their own.
const MIXED: &str = "
brain:
  numbers: {cooldown: 3}
  states: [patrol, chase, {name: rest, do: stand, role: wary}]
  transitions:
    - {if: sees and not (light<0.25 or in rest), to: chase}
    - {from: chase, to: rest}
    - {from: [rest], if: time >= cooldown, to: patrol}
kinds:
  lazy: {brain: {numbers: {cooldown: {times: 2}}}}
  dog:
    hearing.radius: 12
    brain:
      numbers: {leash: 6, nerve: 40%}
      behaviour_tree:
        selector:
          - sequence: [if: distance < leash, if: awareness > nerve, {do: chase, until: in_range}, attack]
          - {if: hears, selector: [investigate, {do: watch, name: sniff}]}
          - wander
  owl:
    brain:
      decision_tree: {if: sees, then: {do: watch, role: calm}, else: sweep}
  plain: {brain: default}
";

#[test]
fn every_form_is_written_out_and_read_back_equal() {
    let read = profile(MIXED).unwrap();
    assert_eq!(profile(profile_yaml(&read)), Ok(read));
}

#[test]
fn a_brains_numbers_are_keys_with_the_unit_of_what_they_are_compared_with() {
    let read = profile(MIXED).unwrap();
    let keys = read.matching("kinds.*.brain.numbers.*").unwrap();
    let shown = keys.iter().map(|key| format!("{key} {}", read.describe(key).unwrap().show(read.get(key).unwrap())));
    let expected = [
        "kinds.lazy.brain.numbers.cooldown 6 s",
        "kinds.dog.brain.numbers.leash 6 m",
        "kinds.dog.brain.numbers.nerve 0.4",
    ];
    assert_eq!(shown.collect::<Vec<_>>(), expected);
    assert_eq!(read.of_kind("plain").unwrap().brain.as_ref(), Some(Behaviour::standard()));
}

#[test]
fn a_brains_numbers_can_be_genes_and_be_set_for_each_kind() {
    let folder = Folder::new();
    folder.write("guard.yaml", MIXED);
    let set = vec!["brain.numbers.cooldown=4".into(), "kinds.dog.brain.numbers.leash=9".into()];
    let overrides = Overrides { set, ..Default::default() };
    let genes = "genes: {brain.numbers.*: {min: 1, max: 5}, kinds.dog.brain.numbers.leash: {min: 2, max: 10}}";
    let experiment = folder.experiment(genes, &overrides).unwrap().value.experiment;
    let keys: Vec<_> = experiment.genes.iter().map(|gene| &*gene.key).collect();
    assert_eq!(keys, ["brain.numbers.cooldown", "kinds.dog.brain.numbers.leash"]);
    let of = |kind, key| experiment.profile.of_kind(kind).unwrap().get(key).ok();
    assert_eq!(of("lazy", "brain.numbers.cooldown"), Some(8.0));
    assert_eq!((of("dog", "brain.numbers.leash"), of("dog", "brain.numbers.cooldown")), (Some(9.0), None));
}

#[test]
fn each_mistake_in_a_machine_is_refused_at_its_line_with_a_fix() {
    for (row, place, words) in [
        ("{if: sees, to: chsae}", "4:22", "did you mean `chase`?"),
        ("{from: [patrol, idel], to: chase}", "4:23", "unknown state `idel`"),
        ("{from: [], to: chase}", "4:14", "remove `from`"),
        ("{if: sees}", "4:7", "has no `to`"),
        ("{if: seees, to: chase}", "4:12", "did you mean `sees`?"),
        ("{if: sees hears, to: chase}", "4:12", "joined by `and` or `or`"),
        ("{if: in patrl, to: chase}", "4:12", "did you mean `patrol`?"),
        ("{if: awareness, to: chase}", "4:12", "not compared with anything"),
        ("{if: time == 3, to: chase}", "4:12", "<, <=, >=, >"),
        ("{if: awareness >= 50, to: chase}", "4:12", "from 0 to 1"),
        ("{if: time >= 3 s, to: chase}", "4:12", "a plain number"),
        ("{if: time >= soon, to: chase}", "4:12", "add it to the brain's `numbers`"),
        ("{if: time >= search.duraton, to: chase}", "4:12", "did you mean `search.duration`?"),
        ("{if: time >= sight.fov, to: chase}", "4:12", "units differ"),
        ("{from: chase, to: patrol}", "2:20", "`chase` can never be reached"),
        ("{if: sees and not sees, to: chase}", "4:7", "can never be taken"),
        ("{if: sees, to: chase}\n    - {if: sees and hears, to: patrol}", "5:7", "can never be taken"),
        ("{if: time > a, to: chase}\n  numbers: {a: 1, b: 2}", "5:22", "no condition uses the number `b`"),
        ("{if: time > a, to: chase}\n  numbers: {a: -1}", "5:16", "from 0 to 3600 s"),
        ("{if: time > a or distance < a, to: chase}\n  numbers: {a: 1}", "4:12", "both `time` and `distance`"),
    ] {
        let text = format!("brain:\n  states: [patrol, chase]\n  transitions:\n    - {row}\n");
        assert_points_at(&profile(text).unwrap_err(), &format!("guard.yaml:{place}"), words);
    }
}

#[test]
fn each_mistake_in_a_tree_or_a_section_is_refused_at_its_line_with_a_fix() {
    for (brain, place, words) in [
        ("behaviour_tree: {selector: [patrol, stand, chase]}", "2:46", "`chase` can never be reached"),
        ("behaviour_tree: {sequence: [stand, patrol]}", "2:38", "an `until`"),
        ("behaviour_tree: {sequence: [sweep, patrol, sweep]}", "2:46", "{name: sweep_2, do: sweep}"),
        ("behaviour_tree: {if: sees, do: chase}", "2:19", "without reaching an action"),
        ("behaviour_tree: {selector: [patrol, sequence: []]}", "2:39", "the sequence is empty"),
        ("behaviour_tree: {selector: [patrol], do: chase}", "2:20", "cannot go together"),
        ("behaviour_tree: {selector: [patrol], until: sees}", "2:40", "unknown key"),
        ("behaviour_tree: [patrol]", "2:19", "should be a node"),
        ("behaviour_tree: {do: petrol}", "2:24", "did you mean `patrol`?"),
        ("behaviour_tree: {do: patrol, name: my walk}", "2:38", "cannot be a name"),
        ("behavior_tree: patrol", "2:3", "did you mean `behaviour_tree`?"),
        ("decision_tree: {if: sees, then: chase}", "2:18", "has no `else`"),
        ("decision_tree: {if: in chase, then: chase, else: patrol}", "2:39", "`chase` can never be reached"),
        ("decision_tree: {if: sees, then: {do: stand, role: wary}, else: stand}", "2:66", "two states are named"),
        ("decision_tree: {do: stand, role: wiry}", "2:36", "did you mean `wary`?"),
        ("decision_tree: stand\n  states: [stand]", "2:3", "cannot go together"),
        ("states: []", "2:11", "has no action"),
        ("numbers: {a: 1}", "2:3", "does not say what to do"),
    ] {
        assert_points_at(&profile(format!("brain:\n  {brain}")).unwrap_err(), &format!("guard.yaml:{place}"), words);
    }
    for (kind, place, words) in [
        ("brain: {decision_tree: {if: time > a.b, then: stand, else: sweep}}", "3:33", "unknown profile key `a.b`"),
        ("brain: {numbers: {a: 1}}", "3:23", "this one has none"),
    ] {
        let refusal = profile(format!("kinds:\n  dog:\n    {kind}")).unwrap_err();
        assert_points_at(&refusal, &format!("guard.yaml:{place}"), words);
    }
}

fn nested(depth: usize) -> String {
    format!("brain: {{behaviour_tree: {}patrol{}}}", "{selector: [".repeat(depth - 1), "]}".repeat(depth - 1))
}

#[test]
fn runaway_brains_are_refused() {
    let joined = |count, separator, part: fn(usize) -> String| (0..count).map(part).collect::<Vec<_>>().join(separator);
    let asking = |condition| format!("brain: {{decision_tree: {{if: {condition}, then: chase, else: patrol}}}}");
    for (text, words) in [
        (nested(33), "more than 32 levels"),
        (format!("brain: {{states: [{}]}}", joined(65, ",", |n| format!("{{name: s{n}, do: stand}}"))), "64 states"),
        (format!("brain: {{states: [stand], transitions: [{}]}}", "{to: stand},".repeat(257)), "256 transitions"),
        (asking(joined(33, " or ", |n| format!("light>={}", n as f64 / 64.0))), "32 different comparisons"),
        // 2 to the power of 12 ways for it to hold.
        (asking(joined(12, " and ", |n| format!("(speed>={n} or distance<={n})"))), "too intricate"),
    ] {
        let refusal = profile(text).unwrap_err();
        assert!(refusal.origin.is_some() && refusal.to_string().contains(words), "{refusal}");
    }
}

#[test]
fn the_deepest_brain_allowed_can_be_written_out() {
    let read: Profile = profile(format!("kinds: {{deep: {{{}}}}}", nested(32))).unwrap();
    assert_eq!(profile(profile_yaml(&read)), Ok(read));
}
