//! Naming experiments after their files, alike from any working folder and on any system.

use std::path::{Component, Path, PathBuf};

use crate::input::Diagnostic;

/// For each file, its name without the ending, after as many of its folders as tell it from the others.
///
/// A longer name that is among the `known` ones is kept, so that an experiment can be checked without its namesakes.
pub fn experiment_names(paths: &[PathBuf], known: &[&str]) -> Result<Vec<String>, Diagnostic> {
    let choices: Vec<Vec<String>> = paths.iter().map(|path| candidates(path)).collect();
    let name = |(at, own): (usize, &Vec<String>)| {
        let is_unique =
            |name: &&String| choices.iter().enumerate().all(|(other, its)| other == at || !its.contains(name));
        let mut unique = own.iter().filter(is_unique);
        unique.clone().rfind(|name| known.contains(&name.as_str())).or(unique.next()).cloned().ok_or_else(|| {
            let refusal = Diagnostic::new("two experiments would have the same name").in_file(&paths[at]);
            refusal.help("results go by the file's name without its ending, so list each once, or rename one")
        })
    };
    choices.iter().enumerate().map(name).collect()
}

/// The shortest first: `vault`, then `act1/vault`, and so on.
fn candidates(path: &Path) -> Vec<String> {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).with_extension("");
    let mut parts = Vec::new();
    for part in whole.components() {
        match part {
            Component::Normal(name) => parts.push(name.to_string_lossy()),
            Component::ParentDir => drop(parts.pop()),
            _ => {}
        }
    }
    (0..parts.len()).rev().map(|from| parts[from..].join("/")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(paths: &[&str], known: &[&str]) -> Result<Vec<String>, Diagnostic> {
        experiment_names(&paths.iter().map(PathBuf::from).collect::<Vec<_>>(), known)
    }

    #[test]
    fn only_namesakes_take_their_folders() {
        let found = names(&["a/vault.yaml", "b/c/../vault.yaml", "a/keep.v2.yaml"], &[]);
        assert_eq!(found.unwrap(), ["a/vault", "b/vault", "keep.v2"]);
        assert_eq!(names(&["a/vault.yaml"], &["a/vault", "b/vault"]).unwrap(), ["a/vault"]);
        assert!(names(&["vault.yaml", "./vault.yml"], &[]).is_err());
    }
}
