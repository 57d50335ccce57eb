//! The file that `tune --apply` writes: the genes, on top of the profile that tuning started from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::extends::Chain;
use super::marks::{AppliedVerdicts, Marked, MarkedText};
use super::profile::{ProfileFile, profile_yaml, read_profile};
use super::yaml::{Document, inline, quoted, to_value};
use crate::brain::Profile;
use crate::input::source::{Diagnostic, FileSystem, Origin, Reader, Source, path_from, real_path};

/// A tuned profile on its way into a file.
pub struct Applied<'a> {
    /// The file, whose folder must exist.
    pub path: &'a Path,
    /// The files that it may extend, the best first. `None` stands for the defaults.
    pub bases: &'a [Option<&'a Path>],
    pub profile: &'a Profile,
    pub genes: &'a [String],
    /// The other keys that it may set: those of `--set`.
    pub set: &'a [String],
}

impl Applied<'_> {
    /// The file's new text, which reads as the profile and keeps every line of the user's. It fails if both cannot be.
    pub fn text(&self, validation: &AppliedVerdicts) -> Result<String, Diagnostic> {
        let old = if self.path.exists() { Reader::default().read(self.path)?.text } else { String::new() };
        let mut refusal = None;
        for &base in self.bases {
            match self.text_on(base, &old, validation) {
                Ok(text) => return Ok(text),
                Err(problem) => refusal = refusal.or(Some(problem)),
            }
        }
        Err(refusal.unwrap_or_else(|| self.other_structure(None)))
    }

    fn text_on(&self, base: Option<&Path>, old: &str, validation: &AppliedVerdicts) -> Result<String, Diagnostic> {
        let comment = self.complete_as_comment(old, base)?;
        let old = MarkedText::new(comment.as_deref().unwrap_or(old));
        let text = old.rewritten(self.values(&old, base)?, validation);
        if self.read(&text, None).is_ok_and(|profile| is_alike(&profile, self.profile)) {
            return Ok(text);
        }
        let help = "write each key at the start of a line, with no brackets or `...` around them, or delete the file";
        Err(Diagnostic::new("`--apply` cannot add lines to a file that is laid out so").in_file(self.path).help(help))
    }

    /// What is kept of `text`, if it is a complete profile just as guardtune writes one. Nothing tells whether the user
    /// has changed its numbers, so its genes are kept in a comment, and any other difference from `base` is refused.
    fn complete_as_comment(&self, text: &str, base: Option<&Path>) -> Result<Option<String>, Diagnostic> {
        let Some(old) = self.read(text, None).ok().filter(|old| profile_yaml(old) == text) else { return Ok(None) };
        if let Some(hidden) = hidden_settings(&self.read("", base)?, &old, self.genes) {
            let start = name_of(base);
            let message = format!("this complete profile differs from {start} in {hidden}, so one of them was edited");
            let help = format!("carry what you want to keep over to {start}, then delete this file");
            return Err(Diagnostic::new(message).in_file(self.path).help(help));
        }
        let replaced = self.genes.iter().filter(|key| written(&old, key) != written(self.profile, key));
        let line = |key: &String| Some(format!("# This file once had {}: {}\n", quoted(key), written(&old, key)?));
        Ok(Some(replaced.filter_map(line).collect()))
    }

    /// The values that make the profile out of `base` and the user's part of `old`.
    fn values(&self, old: &MarkedText, base: Option<&Path>) -> Result<Vec<Marked>, Diagnostic> {
        let chain = self.chain(&old.users_part(), base)?;
        let file = ProfileFile::unchecked(&chain)?;
        let mut values = Vec::new();
        if let Some(base) = base.filter(|_| chain.last().root().get("extends").is_none()) {
            let name = path_from(real_path(self.path).parent().unwrap_or(Path::new("")), base);
            let name = name.map_err(|cause| Diagnostic::new(format!("cannot name it: {cause}")).in_file(base))?;
            values.push(Marked::new("extends", String::new(), quoted(&name)));
        }
        let mut made = file.profile.clone();
        // A kind's own value can equal the base value, and still must be written.
        let known: BTreeSet<String> = settings(&made).into_iter().collect();
        for key in settings(self.profile) {
            let (from, to) = (written(&made, &key), written(self.profile, &key).unwrap_or_default());
            if from.as_ref() == Some(&to) && !self.genes.contains(&key) && known.contains(&key) {
                continue;
            }
            if let Some(origin) = file.set_last(&key) {
                return Err(self.set_by_hand(&key, &to, origin));
            }
            let value = Marked::new(&key, from.ok_or_else(|| self.other_structure(base))?, to);
            let is_old = || old.values().any(|(_, old)| (&old.key, &old.value) == (&value.key, &value.value));
            if !(self.genes.contains(&key) || self.set.contains(&key) || is_old()) {
                let (start, Marked { from, value, .. }) = (name_of(base), value);
                let message = format!("tuning plays with a `{key}` of {value}, and {start} now has {from}");
                return Err(Diagnostic::new(message).in_file(self.path).help("tune again from the starting profile"));
            }
            copy(self.profile, &mut made, &key);
            values.push(value);
        }
        if is_alike(&made, self.profile) { Ok(values) } else { Err(self.other_structure(base)) }
    }

    fn set_by_hand(&self, key: &str, played: &str, origin: Origin) -> Diagnostic {
        let (message, place) = match self.genes.iter().any(|gene| gene == key) {
            true => (format!("`{key}` is set here by hand, and `--apply` would replace it"), "the gene's bounds"),
            false => (format!("`{key}` is set here by hand, but tuning plays with {played}"), "the starting profile"),
        };
        let help = format!("carry what you want to keep over to {place}, then delete this line or this file");
        Diagnostic::new(message).at(origin).help(help)
    }

    fn read(&self, text: &str, base: Option<&Path>) -> Result<Profile, Diagnostic> {
        Ok(ProfileFile::unchecked(&self.chain(text, base)?)?.profile)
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

    fn other_structure(&self, base: Option<&Path>) -> Diagnostic {
        let start = name_of(base);
        Diagnostic::new(format!("with {start}, this file has other rules, kinds or a brain than tuning plays with"))
            .in_file(self.path)
            .help(format!("carry what you want to keep over to {start}, then delete it here"))
    }
}

/// A warning if the `tuned` profile, which does not extend the `start`, says something else outside the genes.
pub(super) fn unread_start(files: &FileSystem, start: &Path, tuned: &Path, genes: &[String]) -> Option<Diagnostic> {
    let [first, second] = [start, tuned].map(|path| read_profile(&mut Reader::new(files), path).ok());
    let hidden = hidden_settings(&first?, &second?, genes)?;
    let (name, start) = (tuned.display(), start.display());
    let message = format!("{name} does not extend {start}, so what that says of {hidden} has no effect");
    let help = format!("carry what you want to keep over to {start}, delete {name}, and run `tune --apply`");
    Some(Diagnostic::new(message).in_file(tuned).help(help))
}

/// A warning for each value that was edited in the file that `tuned` extends, and that an applied line hides.
pub(super) fn hidden_edits(files: &FileSystem, tuned: &Path, base: &Path) -> Option<Vec<Diagnostic>> {
    let (source, start) = (Reader::new(files).read(tuned).ok()?, read_profile(&mut Reader::new(files), base).ok()?);
    let now: BTreeMap<_, _> = settings(&start).into_iter().map(|key| (quoted(&key), written(&start, &key))).collect();
    let warning = |(line, Marked { key, from, value }): (usize, Marked)| {
        let now = now.get(&key)?.as_ref().filter(|&now| *now != from && *now != value)?;
        let message =
            format!("`{key}` is now {now} in {}, which has no effect: this line sets {value}", base.display());
        let help = "tune again with `--apply`, or delete this line to play with the new value";
        Some(Diagnostic::new(message).at(source.origin(line, 1)).help(help))
    };
    Some(MarkedText::new(&source.text).values().filter_map(warning).collect())
}

/// Says how to mend an error on a line that `--apply` wrote.
pub(super) fn blame_applied(files: &FileSystem, error: Diagnostic) -> Diagnostic {
    let Some(Origin::Text(path, at)) = &error.origin else { return error };
    let Ok(source) = Reader::new(files).read(path) else { return error };
    if MarkedText::new(&source.text).values().all(|(line, _)| line != at.line) {
        return error;
    }
    error.help("`tune --apply` wrote this line for a starting profile that has changed since; run it again")
}

/// What `start` has that `tuned` hides, leaving aside the genes: some of the keys, or else the rest in general.
fn hidden_settings(start: &Profile, tuned: &Profile, genes: &[String]) -> Option<String> {
    let mut start = start.clone();
    genes.iter().for_each(|key| copy(tuned, &mut start, key));
    let differing = settings(&start).into_iter().filter(|key| written(&start, key) != written(tuned, key));
    let named: Vec<String> = differing.take(3).map(|key| format!("`{key}`")).collect();
    let general = || (!is_alike(&start, tuned)).then(|| "rules, kinds and brain".to_owned());
    if named.is_empty() { general() } else { Some(named.join(", ")) }
}

fn name_of(base: Option<&Path>) -> String {
    base.map_or("the starting profile".to_owned(), |base| base.display().to_string())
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

/// Equal, in whatever order a kind's changes were given.
pub fn is_alike(first: &Profile, second: &Profile) -> bool {
    to_value(first) == to_value(second)
}
