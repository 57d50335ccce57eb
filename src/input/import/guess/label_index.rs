//! The labels of a scene, each with the selector that picks by it.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::words::{EVENT, means, mentions};
use crate::input::import::scene::{PropertyValue, Scene, SceneItem, Selector};

/// Labels that are tried for one purpose.
const MOST_TRIED: usize = 24;
/// Properties whose text says what a thing is, as a class would.
const NAMING: &str =
    "type kind class terrain material tag role surface bodytype tiletype entity actor marker spawn object name";
/// A tile's property that is named so marks it whatever its value, as `guard: left` does.
const ROLES: &str = "player hero guard enemy sentry monster exit goal";

/// The more telling first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LabelKind {
    Class,
    Value,
    Name,
    /// The name of an event or a trigger, which may be any sentence.
    Caption,
    Layer,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct IndexedLabel {
    kind: LabelKind,
    text: String,
    /// The name of its property, if it is a value.
    property: String,
}

pub struct LabelIndex<'a> {
    pub scene: &'a Scene,
    labels: BTreeSet<IndexedLabel>,
    /// The names of properties that are true or false.
    switches: BTreeSet<String>,
    /// The names of the properties of tiles and objects that could say what those stand for.
    markers: BTreeSet<String>,
}

pub fn layers(scene: &Scene) -> impl Iterator<Item = &[SceneItem]> {
    scene.things.chunk_by(|first, second| first.layer.path == second.layer.path)
}

/// A thing's classes and its name.
pub fn own_words(thing: &SceneItem) -> impl Iterator<Item = &str> {
    thing.classes().iter().map(String::as_str).chain(Some(thing.name()).filter(|name| !name.is_empty()))
}

pub fn by_layer(path: &str) -> Selector {
    Selector { layer: vec![path.to_owned()], ..Selector::default() }
}

pub fn by_name(name: &str) -> Selector {
    Selector { name: vec![name.to_owned()], ..Selector::default() }
}

fn is_switch(text: &str) -> bool {
    ["true", "false", "yes", "no", "1", "0"].contains(&text.to_lowercase().as_str())
}

impl<'a> LabelIndex<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut index = Self { scene, labels: BTreeSet::new(), switches: BTreeSet::new(), markers: BTreeSet::new() };
        let (mut seen, triggers) = (BTreeSet::new(), format!("{EVENT} trigger sensor sign"));
        for thing in &scene.things {
            let own = thing.own_labels(None).chain(thing.collisions.iter().map(|(labels, _)| labels));
            let about = thing.classes().iter().chain([&thing.layer.path]);
            let is_event = thing.is_object() && about.into_iter().any(|label| mentions(label, &triggers));
            let all = own
                .map(|labels| (if is_event { LabelKind::Caption } else { LabelKind::Name }, labels))
                .chain(thing.layer.labels.iter().map(|labels| (LabelKind::Layer, labels)));
            for (kind, labels) in all.filter(|(_, labels)| seen.insert(Rc::as_ptr(labels))) {
                // `guard_1` and `guard_2` are one label, which will pick a third too.
                let stem = labels.name.trim_end_matches(|c: char| c.is_ascii_digit());
                let name = if kind != LabelKind::Layer && stem != labels.name {
                    format!("{stem}*")
                } else {
                    labels.name.clone()
                };
                index.add(kind, &name, "");
                labels.classes.iter().for_each(|class| index.add(LabelKind::Class, class, ""));
                labels.properties().for_each(|(name, value)| index.add_property(name, value));
                let is_tile = thing.tile_labels.as_ref().is_some_and(|tile| Rc::ptr_eq(tile, labels));
                let marks = |(name, value): &(&str, &PropertyValue)| {
                    value.text().is_some_and(|text| is_switch(text) || (is_tile && mentions(name, ROLES)))
                };
                let markers = labels.properties().filter(|_| kind != LabelKind::Layer).filter(marks);
                index.markers.extend(markers.map(|(name, _)| name.to_owned()));
            }
        }
        index
    }

    fn add(&mut self, kind: LabelKind, text: &str, property: &str) {
        self.labels.insert(IndexedLabel { kind, text: text.into(), property: property.into() });
    }

    fn add_property(&mut self, name: &str, value: &PropertyValue) {
        let Some(text) = value.text().filter(|text| text.len() <= 40) else { return };
        if is_switch(text) {
            self.switches.insert(name.to_owned());
        } else if NAMING.split(' ').any(|known| known.eq_ignore_ascii_case(&name.replace(['_', ' '], ""))) {
            self.add(LabelKind::Value, text, name);
        }
    }

    /// Selectors for the labels that mention `wanted` and not `unwanted`, each of which adds a thing that is `fit`.
    pub fn labelled(&self, wanted: &str, unwanted: &str, fit: impl Fn(&SceneItem) -> bool) -> Vec<Selector> {
        self.useful(self.mentioning(wanted, unwanted), fit)
    }

    /// Like [`Self::labelled`], but they may overlap.
    pub fn mentioning(&self, wanted: &str, unwanted: &str) -> Vec<Selector> {
        let labels = self.labels.iter().filter(|IndexedLabel { kind, text, .. }| {
            (if *kind == LabelKind::Caption { means(text, wanted) } else { mentions(text, wanted) })
                && !mentions(text, unwanted)
        });
        let selectors = labels.take(MOST_TRIED).map(|IndexedLabel { kind, text, property }| match kind {
            LabelKind::Class => Selector { class: vec![text.clone()], ..Selector::default() },
            LabelKind::Name | LabelKind::Caption => by_name(text),
            LabelKind::Layer => by_layer(text),
            LabelKind::Value => Selector { values: vec![(property.clone(), text.clone())], ..Selector::default() },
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

    /// Selectors for the things with a property that means `wanted`, as `player: true` does.
    pub fn marked(&self, wanted: &str, unwanted: &str) -> Vec<Selector> {
        let names = self.markers.iter().filter(|name| means(name, wanted) && !mentions(name, unwanted));
        names.map(|name| Selector { property: vec![name.clone()], ..Selector::default() }).collect()
    }

    /// The selectors, where those that go by a name leave out whatever has a class that mentions `classes`.
    pub fn unless_classed(&self, selectors: Vec<Selector>, classes: &str) -> Vec<Selector> {
        let mut others = self.mentioning(classes, "");
        others.retain(|other| other.name.is_empty() && other.layer.is_empty());
        let narrow = |one: Selector| if one.name.is_empty() { vec![one] } else { self.without(vec![one], &others) };
        selectors.into_iter().flat_map(narrow).collect()
    }

    /// Those selectors that pick something `fit` that none before them does.
    pub fn useful(
        &self,
        selectors: impl IntoIterator<Item = Selector>,
        fit: impl Fn(&SceneItem) -> bool,
    ) -> Vec<Selector> {
        let mut left: Vec<&SceneItem> = self.scene.things.iter().filter(|thing| fit(thing)).collect();
        let adds = |selector: &Selector| {
            let before = left.len();
            left.retain(|thing| !selector.picks(thing));
            left.len() < before
        };
        selectors.into_iter().take(MOST_TRIED).filter(adds).collect()
    }

    /// The selectors, each with an exception for those `others` that overlap it, less any that this leaves empty.
    pub fn without(&self, selectors: Vec<Selector>, others: &[Selector]) -> Vec<Selector> {
        let narrowed = selectors.into_iter().map(|mut selector| {
            let overlapping = self.useful(others.iter().cloned(), |thing| selector.picks(thing));
            selector.except.extend(overlapping);
            selector
        });
        self.useful(narrowed, |_| true)
    }
}
