//! The files for CI services.

use quick_xml::events::Event;
use serde_json::{Value, json};

use super::{CHECK, fails, hall};
use crate::project::{Project, assert_has};

/// Its first target is missed and has an awkward name, and its last has no samples.
fn failing() -> Project {
    let project = hall();
    project.edit("hall.yaml", "metric: catch_rate, min: 0,", "name: \"<b>|`a` & @b\", metric: catch_rate, min: 0.5,");
    project.edit("hall.yaml", "sim:", "  - {metric: chase_time, max: 9}\nsim:");
    project
}

/// The name of each element of a well-formed file.
fn elements(xml: &str) -> Vec<String> {
    let (mut reader, mut found) = (quick_xml::Reader::from_str(xml), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(element) => found.push(element.name().as_ref().to_owned()),
            Event::Eof => return found,
            _ => {}
        }
    }
}

#[test]
fn junit_has_a_case_for_each_target_or_an_error_if_nothing_could_run() {
    let project = failing();
    fails(&project, &format!("{CHECK} --junit out/junit.xml"));
    let xml = project.read("out/junit.xml");
    let cases = ["failure", "system-out", "system-out", "failure"].map(|inside| ["testcase", inside]).concat();
    assert_eq!(elements(&xml), [&["testsuites", "testsuite"], &cases[..]].concat());
    assert_has(&xml, &[r#"tests="4" failures="2" errors="0""#, r#"name="hall/&lt;b&gt;|`a` &amp; @b""#]);

    project.refuses(&format!("{CHECK} --junit out/junit.xml --baseline none.json"), &["no baseline"]);
    assert_eq!(elements(&project.read("out/junit.xml")), ["testsuites", "testsuite", "testcase", "error"]);
}

#[test]
fn a_name_stays_text_in_markdown() {
    let project = failing();
    fails(&project, &format!("{CHECK} --markdown summary.md"));
    let markdown = project.read("summary.md");
    assert_has(&markdown, &["Failed: of 4 targets, 2 missed.", "&#60;b&#62;&#124;&#96;a&#96;", "`episode_time/p90`"]);
    let bars: Vec<_> =
        markdown.lines().filter(|line| line.starts_with('|')).map(|line| line.matches('|').count()).collect();
    assert_eq!(bars, [6; 6]);
}

#[test]
fn trackers_get_each_measured_value_in_its_direction() {
    let project = failing();
    let result = fails(&project, &format!("{CHECK} --json --benchmark-dir bench")).json();
    let listed = |file: &str| {
        let entries = project.json(&format!("bench/{file}.json")).as_array().unwrap().clone();
        assert!(entries.iter().all(|entry| entry["value"].as_f64().unwrap() >= 0.0 && entry["unit"].is_string()));
        entries.iter().map(|entry| entry["name"].clone()).collect::<Value>()
    };
    assert_eq!(listed("smaller"), json!(["hall (loss)", "hall/<b>|`a` & @b", "hall/episode_time"]));
    assert_eq!(listed("bigger"), json!(["hall/episode_time/p90", "hall (episodes_per_second)"]));

    let (first, second) = (project.json("bench/bencher-v0.json"), project.json("bench/bencher-v1.json"));
    let (checked, time) = (&result["experiments"][0], &result["experiments"][0]["targets"][1]);
    let expected =
        json!({"value": time["value"], "lower_value": time["interval_95"][0], "upper_value": time["interval_95"][1]});
    assert_eq!(first["hall/episode_time"], json!({"episode_time": expected}));
    assert_eq!(first["hall"]["loss"]["value"], checked["loss"]);
    assert!(first["hall"]["episodes_per_second"]["value"].as_f64().unwrap() > 0.0);
    assert_eq!(second["hall"], json!([{"parameters": {}, "measures": first["hall"]}]));
    assert!(!first.to_string().contains("null"));
}
