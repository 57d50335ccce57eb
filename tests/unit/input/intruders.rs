//! Skill, and the sneaking player's keys.

use serde_json::json;

use crate::input::{Overrides, experiment_files};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::Folder;
use crate::tuning::Experiment;
use crate::world::{Intruder, Sneaking, Style};

fn read(intruders: &str) -> Experiment {
    Folder::new().experiment(&format!("intruders: {intruders}"), &Overrides::default()).unwrap().value.experiment
}

/// Each key of the table, with the value that a master has.
fn table() -> Vec<(String, f64)> {
    let master = json!(Sneaking::at(1.0));
    let keys = master.as_object().unwrap().iter().filter(|(key, _)| *key != "skill");
    keys.map(|(key, value)| (key.clone(), value.as_f64().unwrap())).collect()
}

/// The intruders of an experiment's stored inputs, after `edit` has changed their text.
fn stored(experiment: &Experiment, edit: impl Fn(&str) -> String) -> Vec<Intruder> {
    let (_, text) = experiment_files(experiment).swap_remove(0);
    let intruders: serde_yaml::Value = serde_yaml::from_str(&edit(&text)).unwrap();
    read(&json!(intruders["intruders"]).to_string()).intruders
}

#[test]
fn a_skill_needs_no_style_and_a_named_skill_needs_nothing() {
    let found = read("{me: {skill: 30%}, novice: {}}").intruders;
    assert_eq!(found, [Intruder::of_skill("me", 0.3), Intruder::new("novice", Style::Novice)]);
}

#[test]
fn a_skill_replaces_that_of_the_style() {
    let (found, master) = (read("{novice: {skill: 1}}").intruders.remove(0), Intruder::of_skill("", 1.0));
    assert_eq!((found.style, found.reaction, found.sneaking), (Style::Novice, master.reaction, master.sneaking));
}

#[test]
fn a_style_wins_over_a_name() {
    let found = read("{novice: {style: cautious, reaction: 0.8}}").intruders.remove(0);
    assert_eq!((found.reaction, found.sneaking), (0.8, Style::Cautious.skill().map(Sneaking::at)));
}

#[test]
fn each_key_changes_one_parameter_wherever_it_stands_and_is_stored() {
    for (key, value) in table() {
        let experiment = read(&format!("{{me: {{{key}: {value}, reaction: 3, skill: 0.25}}}}"));
        let mut expected = json!(Intruder::of_skill("me", 0.25));
        (expected[&key], expected["reaction"]) = (json!(value), json!(3.0));
        assert_eq!(json!(experiment.intruders[0]), expected);
        assert_eq!(stored(&experiment, str::to_owned), experiment.intruders);
    }
}

#[test]
fn stored_inputs_follow_a_new_skill_or_style() {
    let experiment = read("{me: {skill: 0.25}, you: {style: cautious}}");
    let edit = |text: &str| text.replace("skill: 0.25", "skill: 0.75").replace("style: cautious", "style: expert");
    assert_eq!(stored(&experiment, edit), [Intruder::of_skill("me", 0.75), Intruder::new("you", Style::Expert)]);
}

#[test]
fn a_wrong_skill_or_parameter_is_refused_at_its_line_with_a_fix() {
    let refuses = |intruder: &str, place: &str, words: &str| {
        let error = Folder::new().experiment(&format!("intruders:\n  {intruder}"), &Overrides::default()).unwrap_err();
        assert_points_at(&error, &format!("experiment.yaml:{place}"), words);
    };
    refuses("me: {skill: 30}", "4:15", "from 0 to 1");
    refuses("me: {skill: expert}", "4:15", "`{style: expert}`");
    refuses("me: 0.3", "4:7", "`{skill: 0.3}`");
    refuses("rusher: {skill: 0.3}", "4:12", "remove `skill`, or write `style: sneak`");
    for (key, value) in table() {
        refuses(&format!("rusher: {{{key}: {value}}}"), "4:12", "style is `rusher`");
        refuses(&format!("expert: {{{key}: -1}}"), &format!("4:{}", 14 + key.len()), "write a number from");
        refuses(&format!("me: {{{key}: {value}}}"), "4:7", "`skill: 0.3`");
    }
}
