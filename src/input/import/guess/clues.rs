//! The labels of a scene, each with the selector that picks by it.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::input::import::scene::{Scene, Selector, Thing, Value, picks};

/// Labels that are tried for one purpose.
const MOST_TRIED: usize = 24;
/// Properties whose text says what a thing is, as a class would.
const NAMING: &str = "type kind class terrain material tag role surface bodytype tiletype";

/// The more telling first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Class,
    Value,
    Name,
    Layer,
}

pub struct Clues<'a> {
    pub scene: &'a Scene,
    /// Each label, with its property's name if it is a value.
    labels: BTreeSet<(Key, String, String)>,
    /// The names of properties that are true or false.
    switches: BTreeSet<String>,
}

/// Whether a label has one of the words in `list`, which has spaces between. Words may be plural or written as two.
pub fn mentions(label: &str, list: &str) -> bool {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for c in label.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
        previous = c;
    }
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let pairs: Vec<String> = words.windows(2).map(|pair| pair.concat()).collect();
    let is_listed =
        |word: &str| list.split_whitespace().any(|known| matches!(word.strip_prefix(known), Some("" | "s" | "es")));
    words.into_iter().chain(pairs.iter().map(String::as_str)).any(is_listed)
}

impl<'a> Clues<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut clues = Self { scene, labels: BTreeSet::new(), switches: BTreeSet::new() };
        let mut seen = BTreeSet::new();
        for thing in &scene.things {
            let own = thing.own_labels(None).chain(thing.collisions.iter().map(|(labels, _)| labels));
            let all = own
                .map(|labels| (Key::Name, labels))
                .chain(thing.layer.labels.iter().map(|labels| (Key::Layer, labels)));
            for (key, labels) in all.filter(|(_, labels)| seen.insert(Rc::as_ptr(labels))) {
                // `guard_1` and `guard_2` are one clue, which will pick a third too.
                let stem = labels.name.trim_end_matches(|c: char| c.is_ascii_digit());
                let name =
                    if key == Key::Name && stem != labels.name { format!("{stem}*") } else { labels.name.clone() };
                clues.labels.insert((key, name, String::new()));
                clues.labels.extend(labels.classes.iter().map(|class| (Key::Class, class.clone(), String::new())));
                labels.properties().for_each(|(name, value)| clues.add_property(name, value));
            }
        }
        clues
    }

    fn add_property(&mut self, name: &str, value: &Value) {
        let Some(text) = value.text().filter(|text| text.len() <= 40) else { return };
        if ["true", "false", "yes", "no", "1", "0"].contains(&text.to_lowercase().as_str()) {
            self.switches.insert(name.to_owned());
        } else if NAMING.split(' ').any(|known| known.eq_ignore_ascii_case(&name.replace(['_', ' '], ""))) {
            self.labels.insert((Key::Value, text.to_owned(), name.to_owned()));
        }
    }

    /// Selectors for the labels that mention `wanted` and not `unwanted`, each of which adds a thing that is `fit`.
    pub fn labelled(&self, wanted: &str, unwanted: &str, fit: impl Fn(&Thing) -> bool) -> Vec<Selector> {
        self.useful(self.mentioning(wanted, unwanted), fit)
    }

    /// Like [`Self::labelled`], but they may overlap.
    pub fn mentioning(&self, wanted: &str, unwanted: &str) -> Vec<Selector> {
        let labels = self.labels.iter().filter(|(_, label, _)| mentions(label, wanted) && !mentions(label, unwanted));
        let selectors = labels.take(MOST_TRIED).map(|(key, label, property)| {
            let mut selector = Selector::default();
            match key {
                Key::Class => selector.class.push(label.clone()),
                Key::Name => selector.name.push(label.clone()),
                Key::Layer => selector.layer.push(label.clone()),
                Key::Value => selector.values.push((property.clone(), label.clone())),
            }
            selector
        });
        selectors.collect()
    }

    /// Selectors for the things on which such a property is `state`.
    pub fn switched(&self, wanted: &str, unwanted: &str, state: bool) -> Vec<Selector> {
        let names = self.switches.iter().filter(|name| mentions(name, wanted) && !mentions(name, unwanted));
        let selectors = names.map(|name| match state {
            true => Selector { property: vec![name.clone()], ..Selector::default() },
            false => Selector { values: vec![(name.clone(), "false".into())], ..Selector::default() },
        });
        self.useful(selectors, |_| true)
    }

    /// Those selectors that pick something `fit` that none before them does.
    pub fn useful(&self, selectors: impl IntoIterator<Item = Selector>, fit: impl Fn(&Thing) -> bool) -> Vec<Selector> {
        let mut left: Vec<&Thing> = self.scene.things.iter().filter(|thing| fit(thing)).collect();
        let adds = |selector: &Selector| {
            let before = left.len();
            left.retain(|thing| !picks(std::slice::from_ref(selector), thing));
            left.len() < before
        };
        selectors.into_iter().take(MOST_TRIED).filter(adds).collect()
    }

    /// The selectors, each with an exception for those `others` that overlap it, less any that this leaves empty.
    pub fn without(&self, selectors: Vec<Selector>, others: &[Selector]) -> Vec<Selector> {
        let narrowed = selectors.into_iter().map(|mut selector| {
            let overlapping =
                self.useful(others.iter().cloned(), |thing| picks(std::slice::from_ref(&selector), thing));
            selector.except.extend(overlapping);
            selector
        });
        self.useful(narrowed, |_| true)
    }
}

#[cfg(test)]
mod tests {
    use super::mentions;

    #[test]
    fn a_word_is_found_whole_in_any_style_of_name() {
        for label in ["Walls", "outer_wall2", "isWall", "WALL TOPS", "tall-grass", "TallGrass"] {
            assert!(mentions(label, "wall tallgrass"), "{label}");
        }
        for label in ["wallpaper", "drywall", "grass", ""] {
            assert!(!mentions(label, "wall tallgrass"), "{label}");
        }
    }
}
