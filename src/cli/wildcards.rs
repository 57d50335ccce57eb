//! Expanding `*` and `?` in the paths that a command takes, which neither cmd nor PowerShell does.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::{ArgMatches, Command};
use glob::MatchOptions;

/// `words`, which gave `matches`, with each positional argument that is a pattern replaced by the paths that fit it.
/// An option's value is left alone, since `*` has a meaning of its own in `--set`.
pub fn expanded(words: &[OsString], command: &Command, matches: &ArgMatches) -> Vec<OsString> {
    if let Some((name, inner)) = matches.subcommand() {
        return command.find_subcommand(name).map_or_else(|| words.to_vec(), |command| expanded(words, command, inner));
    }
    let positionals = command.get_positionals().filter_map(|argument| matches.get_raw(argument.get_id().as_str()));
    let paths: Vec<&OsStr> = positionals.flatten().collect();
    let expand = |word: &OsString| paths.contains(&word.as_os_str()).then(|| fitting(word)).flatten();
    words.iter().flat_map(|word| expand(word).unwrap_or_else(|| vec![word.clone()])).collect()
}

/// In alphabetical order. `None` for a word that is no pattern or that fits nothing, which a shell also passes on.
fn fitting(word: &OsStr) -> Option<Vec<OsString>> {
    let pattern = word.to_str().filter(|text| text.contains(['*', '?']) && !Path::new(text).exists())?;
    // Brackets are ordinary letters in the names of Windows' files.
    let options =
        MatchOptions { case_sensitive: !cfg!(windows), require_literal_leading_dot: true, ..MatchOptions::new() };
    let paths = glob::glob_with(&pattern.replace('[', "[[]"), options).ok()?;
    Some(paths.flatten().map(Into::into).collect()).filter(|paths: &Vec<_>| !paths.is_empty())
}
