//! The file that `tune --apply` writes: the genes, on top of the profile that tuning started from.
//!
//! Each line that is guardtune's says so in a comment, which repeats the value. Every other line is a person's.

use std::collections::BTreeSet;
use std::path::Path;

use super::extends::Chain;
use super::profile::{ProfileFile, profile_yaml};
use super::yaml::{Document, inline, quoted, to_value};
use crate::brain::Profile;
use crate::input::source::{Diagnostic, Reader, Source, path_from};

/// Between a value and the rest of its line.
const MARK: &str = " # tuned from ";
/// How a line of guardtune's own notes starts.
const NOTE: &str = "# guardtune: ";
const MISSED: &str = "missed ";
const VALIDATED: &str = "validated ";

/// What validation found, as an applied file records it.
#[derive(Debug, Clone, Default)]
pub struct Validation {
    /// Of the profile, and of all else that the verdicts depend on.
    pub digest: String,
    /// A sentence for each target that was missed.
    pub missed: Vec<String>,
}

impl Validation {
    /// The record in the profile at `path`, if it has one.
    pub fn read(path: &Path) -> Option<Self> {
        let source = Reader::default().read(path).ok()?;
        let notes = || source.lines().filter_map(|(_, line)| line.strip_prefix(NOTE));
        Some(Self {
            digest: notes().find_map(|note| note.strip_prefix(VALIDATED))?.to_owned(),
            missed: notes().filter_map(|note| note.strip_prefix(MISSED)).map(str::to_owned).collect(),
        })
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let about = "`tune --apply` rewrites the lines that it marked, and keeps your comments".to_owned();
        let missed = self.missed.iter().map(|target| format!("{MISSED}{}", target.replace(char::is_control, " ")));
        let notes = [about].into_iter().chain(missed).chain([format!("{VALIDATED}{}", self.digest)]);
        notes.map(|note| format!("{NOTE}{note}"))
    }
}

/// A tuned profile on its way into a file.
pub struct Applied<'a> {
    /// The file, whose folder must exist.
    pub path: &'a Path,
    /// The files that it may extend, the best first. `None` stands for the defaults.
    pub bases: &'a [Option<&'a Path>],
    pub profile: &'a Profile,
    pub genes: &'a [String],
}

impl Applied<'_> {
    /// The file's new text, which reads as the profile and keeps every line of a person's. It fails if both cannot be.
    pub fn text(&self, validation: &Validation) -> Result<String, Diagnostic> {
        let old = if self.path.exists() { Reader::default().read(self.path)?.text } else { String::new() };
        let mut refusal = None;
        for &base in self.bases {
            let old = if self.is_complete_result(&old, base) { "" } else { &old };
            match self.own_lines(old, base) {
                Ok(lines) => return Ok(merge(old, lines, validation)),
                Err(problem) => refusal = refusal.or(Some(problem)),
            }
        }
        Err(refusal.unwrap_or_else(|| self.misfit(None)))
    }

    /// Whether `text` is a complete profile just as guardtune writes one, that differs from `base` only in genes.
    fn is_complete_result(&self, text: &str, base: Option<&Path>) -> bool {
        let read = |text| Some(ProfileFile::unchecked(&self.chain(text, base).ok()?).ok()?.profile);
        let (Some(complete), Some(start)) = (read(text), read("")) else { return false };
        profile_yaml(&complete) == text && is_alike(&with_genes(start, &complete, self.genes), &complete)
    }

    /// The lines that make the profile out of `base` and a person's part of `old`, each with its key.
    fn own_lines(&self, old: &str, base: Option<&Path>) -> Result<Vec<(String, String)>, Diagnostic> {
        // Blanked rather than removed, so that an error has the file's own line.
        let theirs: String = old.lines().flat_map(|line| [if is_own(line) { "" } else { line }, "\n"]).collect();
        let chain = self.chain(&theirs, base)?;
        let file = ProfileFile::unchecked(&chain)?;
        let mut lines = Vec::new();
        if let Some(base) = base.filter(|_| chain.last().root().get("extends").is_none()) {
            let name = path_from(self.path.parent().unwrap_or(Path::new("")), base).map(|name| quoted(&name));
            let name = name.map_err(|cause| Diagnostic::new(format!("cannot name it: {cause}")).in_file(base))?;
            lines.push(("extends".to_owned(), format!("extends: {name} {MARK}{name}")));
        }
        let mut made = file.profile.clone();
        // A kind's own value can equal the base value, and still must be written.
        let known: BTreeSet<String> = settings(&made).into_iter().collect();
        for key in settings(self.profile) {
            let (from, to) = (written(&made, &key), written(self.profile, &key).unwrap_or_default());
            let is_gene = self.genes.contains(&key);
            if from.as_ref() == Some(&to) && !is_gene && known.contains(&key) {
                continue;
            }
            if let Some(origin) = file.set_last(&key) {
                let (message, place) = match is_gene {
                    true => {
                        (format!("`{key}` is set here by hand, and `--apply` would replace it"), "the gene's bounds")
                    }
                    false => {
                        (format!("`{key}` is set here by hand, but tuning plays with {to}"), "the starting profile")
                    }
                };
                let help = format!("carry what you want to keep over to {place}, then delete this line or this file");
                return Err(Diagnostic::new(message).at(origin).help(help));
            }
            copy(self.profile, &mut made, &key);
            let (key, from) = (quoted(&key), from.unwrap_or_default());
            lines.push((key.clone(), format!("{key}: {to} {MARK}{from} to {to}")));
        }
        if is_alike(&made, self.profile) { Ok(lines) } else { Err(self.misfit(base)) }
    }

    /// `text` as the file's, on top of `base` unless it names a base of its own.
    fn chain(&self, text: &str, base: Option<&Path>) -> Result<Chain, Diagnostic> {
        let (reader, source) = (&mut Reader::default(), Source { path: self.path.to_owned(), text: text.to_owned() });
        let own = Document::parse(source.clone())?;
        let Some(base) = base.filter(|_| own.root().get("extends").is_none()) else {
            return Chain::read(reader, source);
        };
        let base = reader.read(base)?;
        let mut chain = Chain::read(reader, base)?;
        chain.paths.push(source.path);
        chain.documents.push(own);
        Ok(chain)
    }

    fn misfit(&self, base: Option<&Path>) -> Diagnostic {
        let start = base.map_or("the starting profile".to_owned(), |base| base.display().to_string());
        Diagnostic::new("this file gives the guard rules, kinds or a brain that tuning does not play with")
            .in_file(self.path)
            .help(format!("carry what you want to keep over to {start}, then delete it here"))
    }
}

/// What `start` has that `tuned` hides, leaving aside the genes: some of the keys, or else the rest in general.
pub(super) fn hidden_settings(start: &Profile, tuned: &Profile, genes: &[String]) -> Option<String> {
    let start = with_genes(start.clone(), tuned, genes);
    let differing = settings(&start).into_iter().filter(|key| written(&start, key) != written(tuned, key));
    let named: Vec<String> = differing.take(3).map(|key| format!("`{key}`")).collect();
    let general = || (!is_alike(&start, tuned)).then(|| "rules, kinds and brain".to_owned());
    if named.is_empty() { general() } else { Some(named.join(", ")) }
}

/// `old` with `lines` in the places of guardtune's earlier ones. Those that are new follow them.
fn merge(old: &str, mut lines: Vec<(String, String)>, validation: &Validation) -> String {
    let (mut merged, mut end) = (Vec::new(), None);
    for line in old.lines().filter(|line| !line.starts_with(NOTE)) {
        let Some((key, remark)) = marked(line) else {
            merged.push(line.to_owned());
            continue;
        };
        match lines.iter().position(|(known, _)| known == key) {
            Some(at) => merged.push(lines.remove(at).1 + remark),
            None if remark.is_empty() => {}
            None => merged.push(format!("# {}", remark.trim_start_matches([' ', '#']))),
        }
        end = Some(merged.len());
    }
    let end = end.unwrap_or(merged.len());
    merged.splice(end..end, lines.into_iter().map(|(_, line)| line));
    merged.into_iter().chain(validation.notes()).map(|line| line + "\n").collect()
}

fn is_own(line: &str) -> bool {
    line.starts_with(NOTE) || marked(line).is_some()
}

/// The key of a line whose value is still the one that its mark repeats, and what a person wrote after the mark.
fn marked(line: &str) -> Option<(&str, &str)> {
    let (setting, mark) = line.trim_end().split_once(MARK)?;
    let setting = setting.trim_end();
    let (key, value) = setting.strip_prefix("extends: ").map(|file| ("extends", file)).or(setting.rsplit_once(": "))?;
    let repeated = if key == "extends" { mark } else { mark.split_once(" to ")?.1 };
    let remark = repeated.strip_prefix(value)?;
    let goes_on = remark.strip_prefix('.').unwrap_or(remark).starts_with(|next: char| next.is_ascii_alphanumeric());
    (!goes_on && !key.starts_with([' ', '#'])).then_some((key, remark))
}

/// The key of every choice and number. A kind's come after the base's, which they follow.
fn settings(profile: &Profile) -> Vec<String> {
    let prefixes = [String::new()].into_iter().chain(profile.kinds.iter().map(|kind| format!("kinds.{}.", kind.name)));
    let choices = prefixes.flat_map(|prefix| Profile::choice_keys().map(move |key| format!("{prefix}{key}")));
    choices.chain(profile.keys()).collect()
}

fn written(profile: &Profile, key: &str) -> Option<String> {
    profile.choice(key).or_else(|| Some(inline(&to_value(&profile.get(key).ok()?))))
}

/// A key that `to` lacks is left out, which comparing the two then shows.
fn copy(from: &Profile, to: &mut Profile, key: &str) {
    let _ = match from.choice(key) {
        Some(word) => to.set_choice(key, &word),
        None => from.get(key).and_then(|value| to.set(key, value)),
    };
}

fn with_genes(mut profile: Profile, tuned: &Profile, genes: &[String]) -> Profile {
    genes.iter().for_each(|key| copy(tuned, &mut profile, key));
    profile
}

/// Equal, in whatever order a kind's changes were given.
pub fn is_alike(first: &Profile, second: &Profile) -> bool {
    to_value(first) == to_value(second)
}
