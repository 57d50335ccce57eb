//! Profile files and `--set`. Both go through the profile's own table of keys, so neither lists a key again.

use std::collections::BTreeSet;
use std::path::Path;

use super::brain::{only_changes_numbers, read_brain};
use super::cones::{add_named_cones, check_cone_sizes};
use super::extends::Chain;
use super::fuzzy::read_fuzzy;
use super::lint_terms::odd_terms;
use super::lint_units::odd_profile_numbers;
use super::yaml::{Field, KeyTable, keys, parse_number, parse_share, to_value, to_yaml};
use crate::brain::{KeyInfo, Kind, Profile, ProfileError, split_level};
use crate::input::source::{Diagnostic, Loaded, Origin, Reader};

/// Of kinds, and of rules.
const MAX_NAMED: usize = 256;

/// The keys that are not in the profile's own table.
pub(super) static FILE_KEYS: KeyTable = keys! {
    "brain": defined("brain_or_numbers"), "how the guard decides what to do";
    "kinds": named(defined("kind")), "variations that a level's guards can name";
    "levels": named(defined("level_values")), "numbers that differ on one level, by the level's name";
    "extends": text(), "the profile that this one builds on, by its path from this file's folder";
    "format": file_format(), "version of this file's format";
};

pub(super) static FACTOR: KeyTable = keys! {
    "times": number().limits(0.0..=1000.0), "factor on the base value", required("1.5");
};

/// Reads a profile on its own, with the files that it extends.
pub fn load_profile(path: &Path) -> Result<Loaded<Profile>, Diagnostic> {
    Reader::load(|reader| read_profile(reader, path))
}

pub(super) fn read_profile(reader: &mut Reader, path: &Path) -> Result<Profile, Diagnostic> {
    let source = reader.read(path)?;
    let chain = Chain::read(reader, source)?;
    Ok(ProfileFile::read(reader, &chain, &[])?.profile)
}

/// The profile that some keys describe. They came from the file at `path`, at which any error points.
pub fn profile_of(path: &Path, keys: &serde_json::Value) -> Result<Profile, Diagnostic> {
    let (reader, mut keys) = (&mut Reader::default(), keys.clone());
    keys.as_object_mut().map(|keys| keys.shift_remove("extends"));
    let chain = Chain::read(reader, crate::input::source::Source { path: path.to_owned(), text: to_yaml(&keys) });
    chain.and_then(|chain| Ok(ProfileFile::read(reader, &chain, &[])?.profile)).map_err(|error| error.in_file(path))
}

/// Fails if a profile, or one that it extends, is empty. Loading only warns of that.
pub fn check_filled(path: &Path) -> Result<(), Diagnostic> {
    let reader = &mut Reader::default();
    let source = reader.read(path)?;
    Chain::read(reader, source)?.empty_files().next().map_or(Ok(()), Err)
}

/// A profile as the text of a file, with every key written out.
pub fn profile_yaml(profile: &Profile) -> String {
    to_yaml(&to_value(profile))
}

/// A valid profile that remembers where its values were written.
pub(super) struct ProfileFile<'a> {
    pub profile: Profile,
    /// The file that is being read, and in the end the one that extends the others.
    root: Field<'a>,
    /// The files that it extends, in the order of reading.
    bases: Vec<Field<'a>>,
    /// The numbers and choices in `root`, whose paths are their keys.
    fields: Vec<Field<'a>>,
    /// Those in `bases`.
    base_fields: Vec<Field<'a>>,
    /// The key of each `--set`, and the flag.
    flags: Vec<(&'a str, Origin)>,
}

impl<'a> ProfileFile<'a> {
    /// Applies each file to the defaults, and then each `KEY=VALUE` of `settings`.
    pub fn read(reader: &mut Reader, chain: &'a Chain, settings: &'a [String]) -> Result<Self, Diagnostic> {
        let mut file = Self::unchecked(chain)?;
        check_cone_sizes(&file.base_fields.iter().chain(&file.fields).collect::<Vec<_>>())?;
        for setting in settings {
            let origin = Origin::Flag(format!("--set {setting}"));
            let key = set_from_text(&mut file.profile, setting).map_err(|error| error.at(origin.clone()))?;
            for (own, plain) in overriding(&file.profile, key) {
                let set = file.profile.get(&plain).and_then(|value| file.profile.set(&own, value));
                set.map_err(|error| Diagnostic::new(error.message).at(origin.clone()).help(error.help))?;
            }
            file.flags.push((key, origin));
        }
        file.profile.validate().map_err(|error| file.blame(error))?;
        let origin = |key: &str| file.origin(key);
        let odd = [odd_terms(&file.profile, origin), odd_profile_numbers(&file.profile, origin)];
        chain.empty_files().chain(odd.into_iter().flatten()).for_each(|warning| reader.warn(warning));
        Ok(file)
    }

    /// The files applied to the defaults, whether or not the orderings between their numbers hold.
    pub fn unchecked(chain: &'a Chain) -> Result<Self, Diagnostic> {
        let (profile, root) = (Profile::default(), chain.documents[0].root());
        let mut file = Self { profile, root, bases: vec![], fields: vec![], base_fields: vec![], flags: vec![] };
        for (depth, document) in chain.documents.iter().enumerate() {
            if depth > 0 {
                file.bases.push(std::mem::replace(&mut file.root, document.root()));
                file.base_fields.append(&mut file.fields);
            }
            // Rules, terms, cones, kinds and brains come first, because they decide which keys there are.
            file.read_names()?;
            file.read_brains()?;
            file.read_values()?;
        }
        Ok(file)
    }

    /// Where the value of a key was set, or the nearest thing to it in the files.
    pub fn origin(&self, key: &str) -> Origin {
        self.setter(&[key]).unwrap_or_else(|| self.nearest(key))
    }

    /// The keys that flags set, with patterns expanded.
    pub fn set_keys(&self) -> Vec<String> {
        let keys = |&(key, _): &(&str, _)| {
            let on_levels = overriding(&self.profile, key).into_iter().map(|(own, _)| own);
            self.profile.matching(key).unwrap_or(vec![key.to_owned()]).into_iter().chain(on_levels)
        };
        self.flags.iter().flat_map(keys).collect()
    }

    /// Where the file that extends the others sets a key, if it does.
    pub fn set_last(&self, key: &str) -> Option<Origin> {
        let key = without_factor(key);
        let plain = self.fields.iter().find(|field| without_factor(field.path()) == key).cloned();
        // A rule's weight and a term's points can also be part of their definitions.
        let defined = || Some(self.root.along(key)).filter(|field| field.path().matches('.').count() > 1);
        plain.or_else(|| defined().filter(|_| section_of(key) == "fuzzy")).map(|field| field.origin())
    }

    fn nearest(&self, key: &str) -> Origin {
        let found = self.bases.iter().map(|base| base.along(key));
        let deeper =
            |best: Field<'a>, other: Field<'a>| if other.path().len() > best.path().len() { other } else { best };
        found.rfold(self.root.along(key), deeper).origin()
    }

    fn read_names(&mut self) -> Result<(), Diagnostic> {
        if let Some(section) = self.root.get("fuzzy") {
            read_fuzzy(&section, &mut self.profile.fuzzy)?;
        }
        if let Some(section) = self.root.get("kinds") {
            let known: BTreeSet<String> = self.profile.kinds.iter().map(|kind| kind.name.clone()).collect();
            let names = section.entries()?.into_iter().map(|(name, _)| name);
            self.profile.kinds.extend(names.filter(|&name| !known.contains(name)).map(Kind::new));
        }
        add_named_cones(&self.root, &mut self.profile.sight.cones)?;
        for (key, count) in [("kinds", self.profile.kinds.len()), ("fuzzy.rules", self.profile.fuzzy.rules.len())] {
            if count > MAX_NAMED {
                let message = format!("`{key}` has {count} entries");
                return Err(self.root.along(key).error(message).help(format!("keep at most {MAX_NAMED}")));
            }
        }
        // A dot in a kind's name would make nonsense of its keys, so that is reported ahead of them.
        let kinds = self.profile.kinds.iter().map(|kind| Kind::new(&kind.name)).collect();
        Profile { kinds, ..Profile::default() }.validate().map_err(|error| self.blame(error))
    }

    fn read_brains(&mut self) -> Result<(), Diagnostic> {
        let has_brain = self.profile.brain.is_some();
        if let Some(section) = self.root.get("brain").filter(|brain| !(has_brain && only_changes_numbers(brain))) {
            self.profile.brain = Some(read_brain(&section)?);
        }
        for kind in &mut self.profile.kinds {
            let section = self.root.get("kinds").and_then(|kinds| kinds.get(&kind.name)?.get("brain"));
            if let Some(section) = section.filter(|brain| !only_changes_numbers(brain)) {
                kind.brain = Some(read_brain(&section)?);
            }
        }
        Ok(())
    }

    fn read_values(&mut self) -> Result<(), Diagnostic> {
        let mut sections: Vec<&str> = Profile::fixed_keys().map(section_of).collect();
        sections.dedup();
        sections.extend(FILE_KEYS.names());
        for (key, field) in self.root.entries()? {
            match key {
                "extends" | "format" => {}
                "fuzzy" => {
                    let mut plain = field.entries()?.into_iter().filter(|(key, _)| !matches!(*key, "terms" | "rules"));
                    plain.try_for_each(|(_, field)| self.read_field(field))?;
                }
                "brain" if only_changes_numbers(&field) => self.read_section(&field)?,
                "brain" => self.read_brain_numbers(&field)?,
                "kinds" => field.entries()?.iter().try_for_each(|(_, kind)| self.read_kind(kind))?,
                _ if sections.contains(&key) => self.read_section(&field)?,
                _ if sections.contains(&section_of(key)) => self.read_field(field)?,
                _ => return Err(self.unknown_section(key, &field, &sections)),
            }
        }
        Ok(())
    }

    fn unknown_section(&self, key: &str, field: &Field, sections: &[&str]) -> Diagnostic {
        let error = field.unknown_key(key, sections);
        match self.profile.keys().iter().find_map(|known| known.strip_suffix(key)?.strip_suffix('.')) {
            Some(section) => error.help(format!("indent it under `{section}:`")),
            None => error,
        }
    }

    fn read_kind(&mut self, kind: &Field<'a>) -> Result<(), Diagnostic> {
        kind.entries()?.into_iter().try_for_each(|(key, field)| match key {
            "brain" if !only_changes_numbers(&field) => self.read_brain_numbers(&field),
            _ => self.read_field(field),
        })
    }

    /// A brain's numbers are checked, and can be pointed at, like any others.
    fn read_brain_numbers(&mut self, brain: &Field<'a>) -> Result<(), Diagnostic> {
        brain.get("numbers").map_or(Ok(()), |numbers| self.read_section(&numbers))
    }

    fn read_section(&mut self, section: &Field<'a>) -> Result<(), Diagnostic> {
        section.entries()?.into_iter().try_for_each(|(_, field)| self.read_field(field))
    }

    fn read_field(&mut self, field: Field<'a>) -> Result<(), Diagnostic> {
        let key = field.path();
        let described = self.profile.describe(key);
        let is_choice = self.profile.choice(key).is_some();
        let is_group = field.is_map() && !field.entries()?.is_empty();
        let outcome = match described {
            _ if is_choice => self.profile.set_choice(key, field.text()?.trim()),
            Ok(_) if is_group && section_of(split_level(key).map_or(key, |(_, rest)| rest)) == "kinds" => {
                return self.read_field(FACTOR.check(&field)?.required("times"));
            }
            Ok(info) => self.profile.set(key, if is_share(&info) { field.share()? } else { field.number()? }),
            Err(_) if is_group || key.ends_with("sight.cones") && field.as_text().is_none() => {
                return self.read_section(&field);
            }
            Err(_) if key.contains(':') => return Err(field.unknown_key(key, &[])),
            Err(error) => return Err(diagnostic(error).at(field.key_origin())),
        };
        outcome.map_err(|error| diagnostic(error).at(field.origin()))?;
        if self.fields.iter().any(|earlier| without_factor(earlier.path()) == without_factor(key)) {
            return Err(field.error(format!("`{}` is given twice", without_factor(key))).help("keep one of the two"));
        }
        self.fields.push(field);
        Ok(())
    }

    /// Points at whichever of the error's keys the user set: a kind's own value, or else the base value under it.
    fn blame(&self, error: ProfileError) -> Diagnostic {
        let mut keys: Vec<&str> = [Some(&*error.key), error.other_key.as_deref()].into_iter().flatten().collect();
        keys.extend(keys.clone().into_iter().filter_map(|key| Some(split_level(key)?.1)));
        keys.extend(keys.clone().into_iter().filter_map(|key| Some(key.strip_prefix("kinds.")?.split_once('.')?.1)));
        let origin = self.setter(&keys).unwrap_or_else(|| self.nearest(&error.key));
        diagnostic(error).at(origin)
    }

    /// The last flag that set one of `keys`, or else the line that set the first of them, in the last file that has one.
    fn setter(&self, keys: &[&str]) -> Option<Origin> {
        let flag = self.flags.iter().rev().find(|(key, _)| keys.contains(&without_factor(key)));
        let line = |fields: &Vec<Field>| {
            let field = |key: &&str| fields.iter().rev().find(|field| without_factor(field.path()) == *key);
            keys.iter().find_map(field).map(Field::origin)
        };
        flag.map(|(_, origin)| origin.clone()).or_else(|| [&self.fields, &self.base_fields].into_iter().find_map(line))
    }
}

/// Each key with which a level overrides one of those that a pattern matches, and that key. A flag sets them all.
fn overriding(profile: &Profile, pattern: &str) -> Vec<(String, String)> {
    let keys = profile.matching(pattern).unwrap_or_default();
    let pairs = profile.levels.iter().flat_map(|level| keys.iter().map(move |key| (level, key)));
    let own = pairs.filter(|(level, key)| level.get(key).is_some());
    own.map(|(level, key)| (format!("levels.{}.{key}", level.name), key.clone())).collect()
}

/// Applies `KEY=VALUE`, and returns the key. A `*` in it stands for any one part, as in a gene.
fn set_from_text<'a>(profile: &mut Profile, setting: &'a str) -> Result<&'a str, Diagnostic> {
    let Some((pattern, text)) = setting.rsplit_once('=').map(|(key, text)| (key.trim(), text.trim())) else {
        return Err(Diagnostic::new("`--set` needs a key and a value").help("write it as `--set sight.fov=100`"));
    };
    if profile.choice(pattern).is_some() {
        return profile.set_choice(pattern, text).map(|()| pattern).map_err(diagnostic);
    }
    for key in profile.matching(pattern).map_err(diagnostic)? {
        let parse = if is_share(&profile.describe(&key).map_err(diagnostic)?) { parse_share } else { parse_number };
        let wrong = |help| Diagnostic::new(format!("`{pattern}` should be a number, but is `{text}`")).help(help);
        profile.set(&key, parse(text).map_err(wrong)?).map_err(diagnostic)?;
    }
    Ok(pattern)
}

/// Whether a key's values may be written as percentages.
pub(super) fn is_share(info: &KeyInfo) -> bool {
    info.unit.is_empty() && (info.min, info.max) == (0.0, 1.0)
}

fn diagnostic(error: ProfileError) -> Diagnostic {
    Diagnostic::new(error.message).help(error.help)
}

fn section_of(key: &str) -> &str {
    key.split_once('.').map_or(key, |(section, _)| section)
}

fn without_factor(key: &str) -> &str {
    key.strip_suffix(".times").unwrap_or(key)
}
