//! Imports run one way.

use std::path::Path;

use crate::{files, root};

/// Each folder with its parts, the highest first. A part may use only what comes after it.
const LAYERS: &[(&str, &[&str])] = &[
    ("cli", &[]),
    ("workflow", &[]),
    (
        "output",
        &[
            "overwrite",
            "study",
            "ci",
            "export",
            "report",
            "replay",
            "run",
            "episodes",
            "map",
            "picture",
            "reading",
            "words",
            "html",
            "sheet",
            "file",
        ],
    ),
    ("input", &["config", "import", "source"]),
    (
        "tuning",
        &["search", "analysis", "gate", "evaluate", "experiment", "registry", "genes", "score", "optimize", "stats"],
    ),
    ("world", &["solve", "episode", "intruder", "guard", "nav", "level", "random"]),
    (
        "brain",
        &["blueprint", "interpreter", "meter", "profile", "behaviour", "fuzzy", "percept", "expression", "names"],
    ),
];

/// A source file's path under `src`, and its code without comments or unit tests.
fn sources() -> impl Iterator<Item = (Vec<String>, String)> {
    files(Path::new("src"), "rs").into_iter().map(|path| {
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap().lines().filter(|line| !line.trim().starts_with("//"));
        let inside = path.strip_prefix(root().join("src")).unwrap().with_extension("");
        (inside.iter().map(|part| part.to_string_lossy().into_owned()).collect(), code.collect::<Vec<_>>().join("\n"))
    })
}

#[test]
fn nothing_imports_from_a_layer_above_it() {
    for (path, code) in sources() {
        let Some(depth) = LAYERS.iter().position(|(folder, _)| *folder == path[0]) else { continue };
        let (folder, parts) = LAYERS[depth];
        let mut forbidden: Vec<String> = LAYERS[..depth].iter().map(|(above, _)| format!("crate::{above}")).collect();
        for above in &parts[..parts.iter().position(|part| *part == path[1]).unwrap_or(0)] {
            forbidden.push(format!("crate::{folder}::{above}::"));
            let is_top = path.len() == 2 || path[2] == "mod";
            forbidden.push(format!("{}super::{above}::", if is_top { "use " } else { "super::" }));
        }
        for import in forbidden {
            assert!(!code.contains(&import), "{} uses {import}", path.join("/"));
        }
    }
}

#[test]
fn the_core_has_no_io_clock_or_unordered_maps() {
    for (path, code) in sources().filter(|(path, _)| ["tuning", "world", "brain"].contains(&&*path[0])) {
        for word in ["std::fs", "std::io", "std::env", "std::time", "println!", "thread_rng", "HashMap", "HashSet"] {
            assert!(!code.contains(word), "{} uses {word}", path.join("/"));
        }
    }
}
