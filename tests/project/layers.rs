//! Imports run one way.

use std::path::Path;

use crate::{files, root};

/// Each module with its parts, the highest first. A module or a part may use only what comes after it.
const LAYERS: &[(&str, &[&str])] = &[
    ("cli", &[]),
    (
        "workflow",
        &[
            "library",
            "play",
            "init",
            "check",
            "fit",
            "overwrite",
            "study",
            "eval",
            "solve",
            "suggest",
            "tune",
            "report",
            "game",
            "export",
            "apply",
            "schema",
            "error",
        ],
    ),
    ("render", &["report", "replay", "map", "picture", "estimates", "markdown", "html"]),
    ("store", &["run", "trace", "episode_table", "csv", "file"]),
    ("input", &["recordings", "config", "import", "yaml", "source"]),
    (
        "tuning",
        &[
            "search",
            "analysis",
            "gate",
            "fit",
            "evaluate",
            "patrols",
            "experiment",
            "registry",
            "genes",
            "score",
            "optimize",
            "stats",
        ],
    ),
    ("world", &["solve", "episode", "intruder", "guard", "nav", "level", "random"]),
    (
        "brain",
        &[
            "blueprint",
            "interpreter",
            "meter",
            "profile",
            "behaviour",
            "fuzzy",
            "percept",
            "expression",
            "error",
            "names",
        ],
    ),
];

/// A source file without its comments and its module of unit tests.
struct Source {
    /// Its module path, such as `["world", "nav"]`.
    module: Vec<String>,
    code: String,
}

fn sources() -> impl Iterator<Item = Source> {
    let files = files(Path::new("src"), "rs").into_iter().filter(|path| !path.ends_with("tests.rs"));
    files.map(|path| {
        let inside = path.strip_prefix(root().join("src")).unwrap().with_extension("");
        let module = inside.iter().map(|part| part.to_string_lossy().into_owned()).filter(|part| part != "mod");
        Source { module: module.collect(), code: without_tests(&std::fs::read_to_string(&path).unwrap()) }
    })
}

fn without_tests(text: &str) -> String {
    let mut is_in_tests = false;
    let lines = text.lines().filter(|line| {
        let keep = !is_in_tests;
        is_in_tests = if is_in_tests { *line != "}" } else { *line == "mod tests {" };
        keep && !line.trim().starts_with("//")
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Every path in the code that starts with `crate`, `guardtune` or `super`, as it reads from the root of the crate.
fn paths(source: &Source) -> Vec<Vec<&str>> {
    let words = source.code.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
    let from_root = |word| {
        let parts: Vec<&str> = str::split(word, "::").collect();
        let supers = parts.iter().take_while(|&&part| part == "super").count();
        let parent = source.module[..source.module.len().saturating_sub(supers)].iter().map(String::as_str);
        match parts[0] {
            "crate" | "guardtune" => Some(parts[1..].to_vec()),
            "super" => Some(parent.chain(parts[supers..].iter().copied()).collect()),
            _ => None,
        }
    };
    words.filter_map(from_root).collect()
}

/// The place of a path's module in `LAYERS`, and of its part in that module.
fn rank(path: &[impl AsRef<str>]) -> Option<(usize, Option<usize>)> {
    let layer = LAYERS.iter().position(|(name, _)| path.first().is_some_and(|first| first.as_ref() == *name))?;
    let part = path.get(1).and_then(|part| LAYERS[layer].1.iter().position(|name| *name == part.as_ref()));
    Some((layer, part))
}

fn upward_imports(source: &Source) -> Vec<String> {
    let Some((layer, part)) = rank(&source.module) else { return Vec::new() };
    let is_above = |path: &Vec<&str>| match rank(path) {
        Some((its_layer, Some(its_part))) if its_layer == layer => part.is_some_and(|part| its_part < part),
        other => other.is_some_and(|(its_layer, _)| its_layer < layer),
    };
    paths(source).into_iter().filter(is_above).map(|path| path.join("::")).collect()
}

#[test]
fn nothing_imports_from_a_layer_above_it() {
    let faults: Vec<_> = sources().map(|source| (upward_imports(&source), source.module.join("::"))).collect();
    let faults: Vec<_> = faults.into_iter().filter(|(imports, _)| !imports.is_empty()).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    let text = "use guardtune::cli::run;\nuse super::super::guard::Body;\nuse super::Corner;\nuse crate::brain::Role;\n\
                #[cfg(test)]\nmod tests {\n    use crate::input::load;\n}\nuse crate::tuning::Gene;";
    let source = Source { module: ["world", "nav", "map"].map(String::from).into(), code: without_tests(text) };
    assert_eq!(upward_imports(&source), ["cli::run", "world::guard::Body", "tuning::Gene"]);
}

#[test]
fn the_core_has_no_io_clock_or_unordered_maps() {
    for Source { module, code } in sources().filter(|source| ["tuning", "world", "brain"].contains(&&*source.module[0]))
    {
        for word in ["std::fs", "std::io", "std::env", "std::time", "println!", "thread_rng", "HashMap", "HashSet"] {
            assert!(!code.contains(word), "{} uses {word}", module.join("::"));
        }
    }
}
