//! Files as editors save them and people type them.

use proptest::prelude::*;

use crate::tests::input::assert_points_at;
use crate::tests::support::folder::{Folder, HALL, level, profile};

const CLEAN: &str = "sight:\n  fov: 100\nawareness: {model: constant, suspicious: 0.333}\nsearch: {duration: 1000}\n";

#[test]
fn encodings_and_line_ends_change_nothing() {
    let saved_as = |text: &str| -> [Vec<u8>; 7] {
        let marked = format!("\u{feff}{text}");
        [
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace("#\n", "#  \n\n").into(),
            format!("---\n{text}\n---\n").into(),
        ]
    };
    for bytes in saved_as(CLEAN) {
        assert_eq!(profile(bytes).unwrap(), profile(CLEAN).unwrap());
    }
    for bytes in saved_as(HALL) {
        assert_eq!(level(bytes).unwrap().value, level(HALL).unwrap().value);
    }
}

#[test]
fn other_spellings_of_a_value_change_nothing() {
    for (clean, typed) in [
        ("fov: 100", "fov: \"100\""),
        ("fov: 100", "fov: +100."),
        ("1000", "1e3"),
        ("1000", "1_000"),
        ("0.333", "33.3%"),
        ("constant", "CONSTANT"),
    ] {
        assert_eq!(profile(CLEAN.replace(clean, typed)).unwrap(), profile(CLEAN).unwrap(), "{typed}");
    }
}

#[test]
fn merge_keys_give_way_to_a_maps_own_keys() {
    let text = "kinds:\n  dog: &dog {hearing.radius: 12, sight.fov: 60}\n  pup: {sight.fov: 30, <<: *dog}\n";
    let pup = profile(text).unwrap().of_kind("pup").unwrap();
    assert_eq!((pup.hearing.radius, pup.sight.fov), (12.0, 30.0));
}

#[test]
fn paths_may_hold_backslashes_spaces_and_any_script() {
    let folder = Folder::new();
    folder.write("내 지도/the yard.MAP", crate::tests::support::folder::moving_ai(&["...."]));
    let text = "map: ..\\내 지도\\the yard.MAP\nintruder: {starts: [[0, 0]], goals: [[3, 0]]}";
    let loaded = crate::input::load_level(&folder.write("levels/one.yaml", text)).unwrap();
    assert_eq!((loaded.value.grid.width(), loaded.files.len()), (4, 2));
}

#[test]
fn what_could_be_misread_is_refused_by_its_cause() {
    for (text, place, words) in [
        (&b"awareness: {gain: 1,5}"[..], "1:19", "comma in its number, `1,5`"),
        (b"awareness:\n  gain: 1,5", "2:9", "decimals with a point"),
        (b"sight:\n  fov: 80\n  fov: 70", "3:3", "`fov` is given twice"),
        (b"sight:\n\tfov: 80", "2:1", "indented with a tab"),
        (b"sight: {fov: 80}\n---\nsight: {fov: 70}", "3:1", "second YAML document"),
        (b"sight: {fov: !deg 80}", "1:14", "tags are not supported"),
        (b"sight: {fov: 80\n", "2:1", "not valid YAML"),
        (b"```yaml\nsight: {fov: 80}\n```", "1:1", "Markdown fence"),
        (b"format:\xc2\xa01\nsearch: {}", "1:8", "no-break"),
        (b"\n# caf\xe9", "2:6", "not UTF-8"),
    ] {
        assert_points_at(&profile(text).unwrap_err(), &format!("guard.yaml:{place}"), words);
    }
}

#[test]
fn a_small_file_cannot_grow_without_bound() {
    let aliases = format!("a: &a [{}]\nb: [{}]", "1, ".repeat(3000), "*a, ".repeat(3000));
    assert!(profile(aliases).unwrap_err().message.contains("more than 200000 values"));
    assert!(profile("[".repeat(100_000)).unwrap_err().message.contains("nested more than 100 deep"));
    assert!(profile("a: &a [*a]").is_err());
}

#[test]
fn each_limit_is_named_when_it_is_passed() {
    let doubling: String = (1..40).map(|at| format!("a{at}: &a{at} [*a{0}, *a{0}]\n", at - 1)).collect();
    let indented: String = (0..200).map(|depth| format!("{}a:\n", " ".repeat(depth))).collect();
    for (text, words) in [
        (format!("a0: &a0 [x]\n{doubling}"), "more than 200000 values"),
        ("- ".repeat(300_000), "more than 200000 values"),
        (indented, "nested more than 100 deep"),
        ("[']', ".repeat(5000), "nested more than 100 deep"),
        (format!("a: [{}]", "1, ".repeat(10_001)), "more than 10000 entries"),
        (format!("awareness: {{model: {}}}", "x".repeat(10_001)), "more than 10000 characters"),
    ] {
        let error = profile(text).unwrap_err();
        assert!(error.message.contains(words), "{error}");
    }
    let error = level(format!("grid: |\n  {}\n", ".".repeat(4097))).unwrap_err();
    assert_points_at(&error, "level.yaml:2:3", "more than 4096 cells along a side");
    let intruders: String = (0..65).map(|at| format!("  i{at}: {{style: rusher}}\n")).collect();
    let error = Folder::new().experiment(&format!("intruders:\n{intruders}"), &Default::default()).unwrap_err();
    assert_points_at(&error, "experiment.yaml:4:3", "keep at most 64");
}

#[test]
fn brackets_in_comments_and_quotes_are_not_nesting() {
    let noise = "[".repeat(200);
    assert_eq!(level(format!("name: '{noise}'  # {noise}\n{HALL}")).unwrap().value.name, noise);
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.yaml")).unwrap().set_len(33 << 20).unwrap();
    let error = crate::input::load_profile(&folder.path("huge.yaml")).unwrap_err();
    assert!(error.message.contains("limit of 32 MiB"));
}

proptest! {
    #![proptest_config(crate::tests::support::folder::seeded(256))]

    #[test]
    fn a_damaged_level_loads_or_is_refused_with_a_place_and_a_fix(
        at in 0..HALL.len(),
        cut in 0..4_usize,
        noise in "[-#.,:|&*!\\[\\]{}\"'0-9e \t\n]{0,4}",
    ) {
        let mut text = HALL.to_owned();
        text.replace_range(at..(at + cut).min(HALL.len()), &noise);
        if let Err(error) = level(&text) {
            prop_assert!(error.origin.is_some() && error.help.is_some(), "{}", error);
        }
    }
}
