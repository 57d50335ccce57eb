//! Scenes that cannot be read, and what is said of them.

use proptest::prelude::*;

use super::{body, drafted, instance_of, level_of, project, scene};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::{Folder, seeded};

#[test]
fn a_fault_is_shown_in_its_own_file_with_its_fix() {
    let far = body("Near", "StaticBody2D", [0, 0], "") + &body("Far", "StaticBody2D", [200_000, 0], "");
    for (text, place, words) in [
        (instance_of("a.tscn", 1), "a.tscn:2:1", "holds an instance of itself"),
        (instance_of("gone.tscn", 1), "a.tscn:2:1", "there is no file"),
        (instance_of("guard.gd", 1), "a.tscn:2:1", "Save As"),
        (scene("", "<<<<<<< HEAD\n[node name='A' type='Node' parent='.']\n"), "a.tscn:5:1", "conflict markers"),
        (scene("", &body("A", "StaticBody2D", [0, 0], "").replace("square", "round")), "a.tscn:8:1", "`round`"),
        (
            scene("", "[node name='L' type='TileMapLayer' parent='.']\ntile_map_data = PackedByteArray('AAAA')"),
            "a.tscn:5:1",
            "damaged",
        ),
        (scene("", &far), "a.tscn:10:1", "with `Far` the scene spans 6252 by 2 tiles"),
    ] {
        assert_points_at(&level_of(&text, &[]).unwrap_err(), place, words);
    }
    let misspelt = drafted(&project(), "yard.tscn", &["godot: {blocks_sight: wals}"]).unwrap_err();
    assert!(misspelt.to_string().contains("did you mean `walls`"), "{misspelt}");
}

#[test]
fn godot_3_and_binary_scenes_are_told_how_to_convert() {
    let folder = Folder::new();
    folder.write("project.godot", "config_version=4");
    folder.write("old.tscn", "[gd_scene load_steps=1 format=2]\n[node name=\"A\" type=\"Node2D\"]\n");
    assert_points_at(&drafted(&folder, "old.tscn", &[]).unwrap_err(), "old.tscn:1:1", "Convert Full Project");
    folder.write("level.scn", "RSRC");
    assert!(drafted(&folder, "level.scn", &[]).unwrap_err().to_string().contains("end its name in .tscn"));
}

#[test]
fn scenes_that_nest_or_multiply_without_end_are_refused() {
    for (files, copies, words) in
        [(40, 1, "nested more deeply than the limit of 32"), (12, 10, "limit of 200000 nodes")]
    {
        let folder = project();
        (0..files)
            .for_each(|at| drop(folder.write(&format!("{at}.tscn"), instance_of(&format!("{}.tscn", at + 1), copies))));
        folder.write(&format!("{files}.tscn"), scene("", ""));
        assert!(drafted(&folder, "0.tscn", &[]).unwrap_err().message.contains(words), "{words}");
    }
    let deep = format!("[node name='A' type='Node' parent='.']\na = {}", "[".repeat(100_000));
    assert!(level_of(&scene("", &deep), &[]).unwrap_err().message.contains("128 levels"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_gives_a_level_or_a_fix(
        name in prop::sample::select(vec!["yard.tscn", "guard.tscn", "tiles.tres"]),
        place in any::<prop::sample::Index>(),
        word in prop::sample::select(vec!["", "0", "1e308", "-1e30", "inf", "nan", "1e-300", "4294967297", "\"..\"", "[]", "null"]),
    ) {
        let folder = project();
        let text = folder.read(name);
        let words: Vec<&str> = text.split([' ', '\n', '(', ')', ',', '=']).filter(|word| !word.is_empty()).collect();
        let old = place.get(&words);
        let at = old.as_ptr().addr() - text.as_ptr().addr();
        folder.write(name, [&text[..at], word, &text[at + old.len()..]].concat());
        if let Err(refusal) = drafted(&folder, "yard.tscn", &[]) {
            prop_assert!(refusal.help.is_some() && refusal.origin.is_some(), "{refusal}");
        }
    }
}
