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
        let is_known = |name: &&String| known.contains(&name.as_str());
        let kept = unique.clone().rfind(is_known);
        // Under a longer name it would count as new, and a shift in it would go unseen.
        if let Some(shared) = own.iter().find(is_known).filter(|_| kept.is_none() && unique.clone().next().is_some()) {
            let refusal =
                Diagnostic::new(format!("the baseline's `{shared}` could be more than one of these experiments"));
            let help =
                "check the old one alone first, and then renew the baseline with `--save-baseline` and no `--baseline`";
            return Err(refusal.in_file(&paths[at]).help(help));
        }
        kept.or(unique.next()).cloned().ok_or_else(|| {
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

    #[test]
    fn a_new_namesake_cannot_take_an_experiment_out_of_the_baseline() {
        assert!(names(&["a/vault.yaml", "b/vault.yaml"], &["vault"]).unwrap_err().message.contains("more than one"));
    }
}
