//! Exporting again, edits, and `--check`.

use std::fs;

use crate::export::support::{AWKWARD, FORMATS, Scratch, assert_has};

const DOG: &str = "kinds: {dog: {hearing.radius: 12}}\n";
const EXPORT: &str = "export guard.yaml --to godot --out out";

fn exported(profile: &str) -> Scratch {
    let scratch = Scratch::new(profile);
    scratch.run(0, EXPORT);
    scratch
}

#[test]
fn every_format_gives_the_same_bytes_anywhere_and_says_what_made_it() {
    let (first, second) = (Scratch::new(AWKWARD), Scratch::new(""));
    second.write("deep/guard.yaml", &AWKWARD.replace('\n', "\r\n"));
    let version = concat!("profile guard.yaml, by guardtune ", env!("CARGO_PKG_VERSION"));
    for to in FORMATS {
        first.run(0, &format!("export guard.yaml --to {to} --out {to}"));
        second.run(0, &format!("export deep/guard.yaml --to {to} --out elsewhere/{to}"));
        assert!(first.files(to) == second.files(&format!("elsewhere/{to}")), "{to}");
        assert_has(&first.run(0, &format!("export guard.yaml --to {to} --out {to}")).out, &["0 written"]);
        first.run(0, &format!("export guard.yaml --to {to} --out {to} --check"));
        assert_has(&first.read(&format!("{to}/README.md")), &[version, "movement", "search points"]);
        assert!(first.files(to).iter().any(|(name, text)| name.starts_with("guard.") && text.contains(version)));
    }
}

#[test]
fn a_changed_profile_fails_the_check_until_it_is_exported() {
    let scratch = exported(DOG);
    let before = scratch.files("out");
    scratch.write("guard.yaml", "move: {chase_speed: 5}\nkinds: {cat: {}}\n");
    let printed = scratch.run(1, &format!("{EXPORT} --check"));
    assert_has(&printed.out, &["outdated  guard.tres", "missing   guard_cat.tres", "obsolete  guard_dog.tres"]);
    assert!(scratch.files("out") == before);

    scratch.run(0, EXPORT);
    scratch.run(0, &format!("{EXPORT} --check"));
    assert_has(&scratch.read("out/guard.tres"), &["move_chase_speed = 5.0"]);
    assert!(!scratch.path("out/guard_dog.tres").exists());
}

#[test]
fn a_check_of_nothing_fails_and_writes_nothing() {
    let scratch = Scratch::new(DOG);
    assert_has(&scratch.run(1, &format!("{EXPORT} --check")).out, &["missing   guard.tres"]);
    assert!(!scratch.path("out").exists());
}

#[test]
fn an_edit_stops_the_whole_export_until_it_is_forced() {
    for (file, from, to) in
        [("guard.tres", "sight_fov = 90.0", "sight_fov = 91.0"), ("guardtune_brain.gd", "0.6", "0.7")]
    {
        let scratch = exported(DOG);
        scratch.replace(&format!("out/{file}"), from, to);
        scratch.write("out/mine.gd", "extends Node\n");
        assert_has(&scratch.run(1, &format!("{EXPORT} --check")).out, &[&format!("edited    {file}")]);

        scratch.write("guard.yaml", "hearing: {radius: 2}\n");
        let before = scratch.files("out");
        assert_has(&scratch.run(2, EXPORT).err, &[file, "--force"]);
        assert!(scratch.files("out") == before);

        scratch.run(0, &format!("{EXPORT} --force"));
        assert_has(&scratch.read(&format!("out/{file}")), &[from]);
        assert_eq!(scratch.read("out/mine.gd"), "extends Node\n");
    }
}

#[test]
fn an_edited_file_is_not_removed_with_its_kind() {
    let scratch = exported(DOG);
    scratch.replace("out/guard_dog.tres", "12.0", "13.0");
    scratch.write("guard.yaml", "sight: {fov: 90}\n");
    assert_has(&scratch.run(2, EXPORT).err, &["guard_dog.tres"]);
    assert_has(&scratch.read("out/guard_dog.tres"), &["13.0"]);
}

#[test]
fn a_file_that_was_there_first_is_kept() {
    let scratch = Scratch::new(DOG);
    scratch.write("out/README.md", "My game\n");
    assert_has(&scratch.run(2, EXPORT).err, &["README.md"]);
    assert_eq!(scratch.files("out").len(), 1);
}

#[test]
fn what_git_and_unity_change_on_their_own_is_no_edit() {
    let scratch = Scratch::new(DOG);
    let export = "export guard.yaml --to unity --out out";
    scratch.run(0, export);
    scratch.files("out").keys().for_each(|name| scratch.replace(&format!("out/{name}"), "\n", "\r\n"));
    scratch.replace("out/GuardMind.cs.meta", "executionOrder: 0", "executionOrder: -5");
    scratch.run(0, &format!("{export} --check"));
    scratch.write("guard.yaml", "sight: {fov: 80}\n");
    scratch.run(0, export);
    assert_has(&scratch.read("out/GuardMind.cs.meta"), &["executionOrder: -5"]);
}

#[test]
fn named_exports_share_a_folder_but_not_a_guard() {
    let scratch = exported(DOG);
    scratch.write("other.yaml", "sight: {fov: 45}\n");
    scratch.run(0, "export other.yaml --to godot --out out --name vault");
    assert_has(&scratch.read("out/vault.tres"), &["sight_fov = 45.0"]);
    scratch.run(0, &format!("{EXPORT} --check"));
    for force in ["", " --force"] {
        let refusal = scratch.run(2, &format!("export other.yaml --to godot --out out --name guard_dog{force}")).err;
        assert_has(&refusal, &["guard_dog.tres belongs to the export named `guard`", "--name"]);
        assert!(!refusal.contains("--force"));
    }
    assert_has(&scratch.run(2, "export other.yaml --to json --out out").err, &["holds an export to godot"]);
}

#[test]
fn two_names_can_share_a_folder_in_every_format() {
    let scratch = Scratch::new(DOG);
    for to in FORMATS {
        for options in ["", " --name vault", " --check"] {
            scratch.run(0, &format!("export guard.yaml --to {to} --out {to}{options}"));
        }
    }
}

#[test]
fn a_damaged_record_is_refused_and_cannot_reach_outside_the_folder() {
    let scratch = exported(DOG);
    scratch.write("precious.txt", "mine");
    scratch.replace("out/guard.guardtune-export", "guard_dog.tres", "../precious.txt");
    assert_has(&scratch.run(2, EXPORT).err, &["not inside its folder"]);
    scratch.run(0, &format!("{EXPORT} --force"));
    assert_eq!(scratch.read("precious.txt"), "mine");

    // Without its record, files that are already right are still recognised.
    fs::remove_file(scratch.path("out/guard.guardtune-export")).unwrap();
    assert_has(&scratch.run(0, EXPORT).out, &["0 written"]);
}

#[test]
fn bad_options_are_refused_before_anything_is_written() {
    let scratch = Scratch::new(DOG);
    for (options, complaint) in [
        ("--to godto --out out", "godot"),
        ("--to godot --out out --pixels-per-metre 0", "cannot be 0 pixels"),
        ("--to godot --out out --pixels-per-metre nan", "cannot be NaN pixels"),
        ("--to godot --out out --2d", "--pixels-per-metre"),
        ("--to unreal --out out --pixels-per-metre 32", "only `--to godot`"),
        ("--to json --out out --name ../up", "cannot be the name"),
        ("--to json --out guard.yaml", "guard.yaml"),
    ] {
        assert_has(&scratch.run(2, &format!("export guard.yaml {options}")).err, &[complaint]);
    }
    assert_has(&scratch.run(2, "export . --to json --out out").err, &["there is no run here"]);
    assert_eq!(scratch.files("").into_iter().collect::<Vec<_>>(), [("guard.yaml".to_owned(), DOG.to_owned())]);
}

#[test]
fn what_an_export_that_stopped_half_way_left_is_no_edit() {
    let scratch = exported(DOG);
    // The guards are written in order, and a folder stands in the way of the last.
    scratch.write("guard.yaml", "sight.fov: 50\nkinds: {dog: {}, cat: {}, owl: {}}\n");
    fs::create_dir(scratch.path("out/guard_owl.tres")).unwrap();
    scratch.run(2, &format!("{EXPORT} --force"));
    assert_has(&scratch.read("out/guard_cat.tres"), &["sight_fov = 50"]);
    fs::remove_dir(scratch.path("out/guard_owl.tres")).unwrap();

    scratch.write("guard.yaml", "sight.fov: 60\n");
    scratch.run(0, EXPORT);
    scratch.run(0, "export guard.yaml --to godot --out fresh");
    assert!(scratch.files("out") == scratch.files("fresh"));
}

#[test]
fn an_empty_profile_is_not_exported_as_the_default_guard() {
    for empty in ["", "# nothing\n"] {
        let scratch = Scratch::new(empty);
        scratch.write("child.yaml", "extends: guard.yaml\n");
        for source in ["guard.yaml", "child.yaml"] {
            assert_has(
                &scratch.run(2, &format!("export {source} --to json --out out")).err,
                &["is empty", "guard.yaml"],
            );
        }
    }
}
