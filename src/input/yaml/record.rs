//! Maps with a fixed set of keys.

use std::ops::Index;

use super::field::Field;
use crate::input::source::Diagnostic;

/// A map whose keys are all known.
pub struct Record<'a> {
    whole: Field<'a>,
    entries: Vec<(&'a str, Field<'a>)>,
}

impl<'a> Field<'a> {
    /// A map that may hold the given keys and no others.
    pub fn record(&self, known: &[&str]) -> Result<Record<'a>, Diagnostic> {
        let entries = self.entries()?;
        match entries.iter().find(|(key, _)| !known.contains(key)) {
            Some((key, field)) => Err(field.unknown_key(key, known)),
            None => Ok(Record { whole: self.clone(), entries }),
        }
    }
}

/// The value of a key that its table requires.
impl<'a> Index<&str> for Record<'a> {
    type Output = Field<'a>;

    fn index(&self, key: &str) -> &Field<'a> {
        self.get(key).expect("a required key has been checked for")
    }
}

impl<'a> Record<'a> {
    pub fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.entries.iter().find(|(name, _)| *name == key).map(|(_, field)| field)
    }

    /// `example` is a value that the error can show.
    pub fn require(&self, key: &str, example: &str) -> Result<&Field<'a>, Diagnostic> {
        self.get(key).ok_or_else(|| {
            self.whole.error(format!("{} has no `{key}`", self.whole.subject())).help(format!("add `{key}: {example}`"))
        })
    }

    /// Reads a key that may be left out.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Field<'a>) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key).map(read).transpose()
    }

    /// Replaces a default with the value of a key, if that is given.
    pub fn update<T>(
        &self,
        key: &str,
        value: &mut T,
        read: impl FnOnce(&Field<'a>) -> Result<T, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if let Some(field) = self.get(key) {
            *value = read(field)?;
        }
        Ok(())
    }

    /// Reads each item of a list that may be left out.
    pub fn list<T>(
        &self,
        key: &str,
        read: impl FnMut(&Field<'a>) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        self.read(key, Field::items)?.unwrap_or_default().iter().map(read).collect()
    }
}
