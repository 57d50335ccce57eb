//! The schemas agree with the loaders, as judged by a validator that is not ours.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use guardtune::brain::Profile;
use guardtune::input::{self, Diagnostic};
use serde_json::{Value, json};

use crate::docs::{blocks, load_study, pages, sandbox};
use crate::{files, guardtune, root};

/// Too unlike any key for a loader to suggest one, so that it lists them all.
const STRANGER: &str = "zzzzzzzzzzzz";

const KINDS: [&str; 4] = ["profile", "level", "experiment", "study"];

struct Validator(boon::Schemas, boon::SchemaIndex);

impl Validator {
    fn new(schema: &str) -> Self {
        let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
        compiler.add_resource("urn:schema", serde_json::from_str(schema).unwrap()).unwrap();
        let index = compiler.compile("urn:schema", &mut schemas).unwrap();
        Self(schemas, index)
    }

    fn check(&self, document: &Value) -> Result<(), String> {
        self.0.validate(document, self.1).map_err(|error| format!("{error:#}"))
    }
}

fn parsed(text: &str) -> Value {
    let mut document: serde_yaml::Value = serde_yaml::from_str(text).unwrap();
    document.apply_merge().unwrap();
    serde_json::to_value(document).unwrap()
}

/// The shipped files, the fixtures and the examples in the docs.
fn examples(kind: &str) -> Vec<String> {
    let folders: &[&str] = match kind {
        "profile" => &["configs/guards", "configs/tuned"],
        "level" => &["configs/levels", "tests/fixtures/maps"],
        "study" => &["studies"],
        _ => &["experiments"],
    };
    let shipped = folders.iter().flat_map(|folder| files(Path::new(folder), "yaml"));
    // The studies' own experiments are loaded with them.
    let shipped = shipped.filter(|path| !path.starts_with(root().join("studies/problems")));
    let mut texts: Vec<String> = shipped.map(|path| fs::read_to_string(path).unwrap()).collect();
    texts.push(fs::read_to_string(root().join(format!("tests/fixtures/every-section/{kind}.yaml"))).unwrap());
    for (_, page) in pages() {
        texts.extend(
            blocks(&page).filter(|(label, _)| *label == format!("yaml {kind}")).map(|(_, text)| text.to_owned()),
        );
    }
    texts
}

fn load(kind: &str, folder: &Path, document: &Value) -> Result<(), Diagnostic> {
    let path = folder.join("example.yaml");
    let moves = [("../configs", "configs"), ("../experiments", "experiments"), ("\"problems/", "\"studies/problems/")];
    fs::write(&path, moves.iter().fold(document.to_string(), |text, (from, to)| text.replace(from, to))).unwrap();
    match kind {
        "profile" => input::load_profile(&path).map(drop),
        "level" => input::load_level(&path).map(drop),
        "study" => load_study(&path),
        _ => input::load_experiment(&path, &Default::default()).map(drop),
    }
}

/// The JSON pointer to each value in a document. Of a list's items, only the first of each shape counts.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let mut shapes = BTreeSet::new();
    let shape = |item: &Value| item.as_object().map(|keys| keys.keys().cloned().collect::<Vec<_>>());
    let children: Vec<(String, &Value)> = match value {
        Value::Object(map) => map.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(items) => {
            let items = items.iter().enumerate().filter(|(_, item)| shapes.insert(shape(item)));
            items.map(|(index, item)| (index.to_string(), item)).collect()
        }
        _ => Vec::new(),
    };
    children.iter().flat_map(|(key, child)| pointers(child, &format!("{at}/{key}"))).chain([at.to_owned()]).collect()
}

/// Each list of keys, and each list of words, that a schema allows somewhere.
fn lists_in(schema: &Value, found: &mut BTreeSet<BTreeSet<String>>) {
    if let (Some(keys), Value::Bool(false)) = (schema["properties"].as_object(), &schema["additionalProperties"]) {
        found.insert(keys.keys().cloned().collect());
    }
    if let Some(words) = schema["enum"].as_array() {
        found.insert(words.iter().map(|word| word.as_str().unwrap().to_owned()).collect());
    }
    let children = schema.as_object().into_iter().flat_map(|map| map.values());
    children.chain(schema.as_array().into_iter().flatten()).for_each(|child| lists_in(child, found));
}

#[test]
fn every_example_is_valid() {
    let folder = sandbox();
    for kind in KINDS {
        let validator = Validator::new(&schema_json(kind));
        for text in examples(kind) {
            load(kind, folder.path(), &parsed(&text)).unwrap();
            validator.check(&parsed(&text)).unwrap_or_else(|error| panic!("{error}\nin this {kind}:\n{text}"));
        }
    }
}

#[test]
fn a_schema_lists_the_keys_and_words_that_its_loader_lists() {
    let folder = sandbox();
    for kind in KINDS {
        let (validator, mut in_schema) = (Validator::new(&schema_json(kind)), BTreeSet::new());
        lists_in(&serde_json::from_str(&schema_json(kind)).unwrap(), &mut in_schema);
        let (mut unmet, mut tried) = (in_schema.clone(), BTreeSet::new());
        for document in examples(kind).iter().map(|text| parsed(text)) {
            let is_new = |at: &String| {
                let keys = document.pointer(at).unwrap().as_object().map(|map| map.keys().cloned().collect::<Vec<_>>());
                tried.insert((at.replace(|c: char| c.is_ascii_digit(), ""), keys))
            };
            for at in pointers(&document, "").into_iter().filter(is_new) {
                let mut probe = document.clone();
                match probe.pointer_mut(&at).unwrap() {
                    Value::Object(map) => drop(map.insert(STRANGER.into(), 1.into())),
                    Value::String(word) => *word = STRANGER.into(),
                    _ => continue,
                }
                let Err(error) = load(kind, folder.path(), &probe) else { continue };
                let Some(listed) = error.help.as_deref().and_then(|help| help.strip_prefix("write one of: ")) else {
                    continue;
                };
                let listed = listed.split_once(" (").map_or(listed, |(words, _)| words);
                let listed: BTreeSet<String> = listed.split(", ").map(str::to_owned).collect();
                unmet.remove(&listed);
                // A profile's own keys come from one table, and have the next test.
                let is_listed = (kind, &*at) != ("profile", "");
                // A sweep's keys are dotted paths, which its schema leaves open.
                if error.message.starts_with("unknown key") && is_listed && !at.starts_with("/sweep") {
                    assert!(in_schema.contains(&listed), "the {kind} schema lacks {listed:?}, at {at}");
                    assert!(validator.check(&probe).is_err(), "the {kind} schema takes any key at {at}");
                }
            }
        }
        let table = Profile::default().keys();
        let is_from_table =
            |key: &String| table.iter().any(|known| known == key || known.ends_with(&format!(".{key}")));
        let sections = |list: &BTreeSet<String>| kind == "profile" || list.contains("sight.fov");
        unmet.retain(|list| !(sections(list) && list.iter().any(is_from_table)) && list.len() > 1);
        // A mesh's `up` and `unit` have messages of their own.
        unmet.retain(|list| !list.contains("y") && !list.contains("cm"));
        if kind == "study" {
            let mut in_experiments = BTreeSet::new();
            lists_in(&serde_json::from_str(&schema_json("experiment")).unwrap(), &mut in_experiments);
            unmet.retain(|list| !in_experiments.contains(list));
        }
        assert_eq!(unmet, BTreeSet::new(), "no example shows that the {kind} loader takes these");
    }
}

#[test]
fn a_profiles_schema_and_loader_agree_on_each_key_and_its_limits() {
    let (folder, profile) = (sandbox(), Profile::default());
    let validator = Validator::new(&schema_json("profile"));
    for key in profile.keys() {
        let (info, value) = (profile.describe(&key).unwrap(), profile.get(&key).unwrap());
        let (section, name) = key.split_once('.').unwrap();
        let beyond = [info.min - 1.0, info.max + 1.0].into_iter().filter(|_| !name.contains('.'));
        for value in beyond.chain([value]) {
            for document in
                [json!({&key: value}), json!({section: {name: value}}), json!({"kinds": {"dog": {&key: value}}})]
            {
                let loads = load("profile", folder.path(), &document).is_ok();
                assert_eq!(validator.check(&document).is_ok(), loads, "{document}");
            }
        }
    }
}

#[test]
fn the_spellings_that_load_are_valid_and_slips_are_not() {
    let validator = Validator::new(&schema_json("experiment"));
    let check = |rest| validator.check(&parsed(&format!("levels: level.yaml\n{rest}")));
    check("tuning: {budget: 150_000, validation: '1e4', refine: Off}\ntargets: [{metric: Catch_Rate, max: 45%}]")
        .unwrap();
    for slip in
        ["tuning: {budget: lots}", "sim: {tick_rate: 0}", "targets: [{metric: catch}]", "genes: {sight.fvo: {}}"]
    {
        assert!(check(slip).is_err(), "{slip}");
    }
}

#[test]
fn each_file_of_a_new_project_names_a_schema_that_it_meets() {
    let folder = tempfile::tempdir().unwrap();
    guardtune(folder.path(), &["init", "game"]);
    guardtune(folder.path(), &["schema"]);
    for (file, kind) in [("guard.yaml", "profile"), ("level.yaml", "level"), ("experiment.yaml", "experiment")] {
        let text = fs::read_to_string(folder.path().join("game").join(file)).unwrap();
        let named = text.lines().next().unwrap().strip_prefix("# yaml-language-server: $schema=").unwrap();
        let schema = fs::read_to_string(folder.path().join("game").join(named)).unwrap();
        Validator::new(&schema).check(&parsed(&text)).unwrap();
        assert_eq!(schema, fs::read_to_string(folder.path().join(named)).unwrap());
        assert_eq!(schema, guardtune(folder.path(), &["schema", kind]));
    }
}

fn schema_json(kind: &str) -> String {
    guardtune(root(), &["schema", kind])
}
