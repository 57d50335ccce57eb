//! The words that a designer attaches to a layer, a tile or an object.

use std::collections::BTreeMap;

use glam::DVec2;

/// How much of a name is kept, in characters.
const MAX_NAME: usize = 200;
/// Classes and tags of one thing that are kept.
const MAX_CLASSES: usize = 64;

#[derive(Debug, Default)]
pub struct Labels {
    pub name: String,
    pub classes: Vec<String>,
    /// By name in lower case, with the name as it is written.
    properties: BTreeMap<String, (String, PropertyValue)>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PropertyValue {
    /// Text, a number, a switch, or a list of them with commas between.
    Text(String),
    /// An enum that was saved as a number, and the names that it stands for or else how to make them known.
    Enum { saved: String, names: Result<String, String> },
    /// Positions, in tiles. An item that was left empty keeps its place in the list.
    Places(Vec<Option<DVec2>>),
    /// The ids of other objects, likewise.
    Links(Vec<Option<String>>),
}

fn clipped(name: &str) -> String {
    name.trim().chars().take(MAX_NAME).collect()
}

impl Labels {
    pub fn new(name: &str, classes: impl IntoIterator<Item = String>) -> Self {
        let classes = classes
            .into_iter()
            .take(MAX_CLASSES)
            .map(|class| clipped(&class))
            .filter(|class| !class.is_empty())
            .collect();
        Self { name: clipped(name), classes, properties: BTreeMap::new() }
    }

    pub fn set(&mut self, name: &str, value: PropertyValue) {
        let name = clipped(name);
        self.properties.insert(name.to_lowercase(), (name, value));
    }

    /// `name` is in lower case.
    pub fn get(&self, name: &str) -> Option<&PropertyValue> {
        self.properties.get(name).map(|(_, value)| value)
    }

    pub fn properties(&self) -> impl Iterator<Item = (&str, &PropertyValue)> {
        self.properties.values().map(|(name, value)| (name.as_str(), value))
    }
}

impl PropertyValue {
    /// In a list of numbers, an empty item keeps its place as `null`.
    pub fn list(mut items: Vec<String>) -> Self {
        let filled = || items.iter().filter(|item| !item.is_empty());
        if filled().next().is_some() && filled().all(|item| item.trim().parse::<f64>().is_ok()) {
            items.iter_mut().filter(|item| item.is_empty()).for_each(|item| item.push_str("null"));
        }
        items.retain(|item| !item.is_empty());
        Self::Text(items.join(", ").trim().to_owned())
    }

    /// Whether it is anything but empty, false or zero.
    pub fn is_set(&self) -> bool {
        match self {
            Self::Text(text) | Self::Enum { saved: text, .. } => {
                !["", "false", "no", "off", "0", "0.0"].iter().any(|no| no.eq_ignore_ascii_case(text))
            }
            Self::Places(places) => places.iter().any(Option::is_some),
            Self::Links(links) => links.iter().any(Option::is_some),
        }
    }

    /// Its text, if it has some.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Enum { names: Ok(text), .. } if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    /// For an enum whose names are unknown: the number that was saved, and how to make them known.
    pub fn unnamed(&self) -> Option<(&str, &str)> {
        if let Self::Enum { saved, names: Err(help) } = self { Some((saved, help)) } else { None }
    }
}
