//! Telling a user what there is to select.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::model::{Scene, SceneItem};
use super::selector::{Selector, picks};

const MOST_LAYERS: usize = 40;
const MOST_WORDS: usize = 12;

/// Such as "12 tiles and 1 object".
pub fn tally<'a>(things: impl IntoIterator<Item = &'a SceneItem>) -> String {
    let mut counts = [0, 0];
    things.into_iter().for_each(|thing| counts[usize::from(thing.is_object())] += thing.copies.len());
    let parts = counts.into_iter().zip(["tile", "object"]).filter(|&(count, _)| count > 0);
    let parts: Vec<_> =
        parts.map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" })).collect();
    if parts.is_empty() { "nothing".into() } else { parts.join(" and ") }
}

impl Scene {
    /// The things that any of the selectors picks, in the order of the file.
    pub fn picked<'a>(&'a self, selectors: &[Selector]) -> Vec<&'a SceneItem> {
        self.things.iter().filter(|thing| picks(selectors, thing)).collect()
    }

    /// Lines that name each layer and what a selector could match in it, the commonest first.
    pub fn contents(&self) -> Vec<String> {
        let layers: Vec<_> = self.things.chunk_by(|first, second| Rc::ptr_eq(&first.layer, &second.layer)).collect();
        let mut lines = vec![if layers.is_empty() { "the map is empty" } else { "the map holds:" }.to_owned()];
        for things in layers.iter().take(MOST_LAYERS) {
            lines.push(format!("  layer `{}`: {}", things[0].layer.path, tally(*things)));
            lines.extend(words(things).into_iter().filter_map(|(key, words)| listed(key, words)));
        }
        if layers.len() > MOST_LAYERS {
            lines.push(format!("  and {} more layers", layers.len() - MOST_LAYERS));
        }
        lines
    }
}

/// For each key of a selector, how many copies have each value.
fn words(things: &[SceneItem]) -> [(&'static str, BTreeMap<String, usize>); 6] {
    let mut found = ["class", "name", "property", "shape", "tileset", "tile"].map(|key| (key, BTreeMap::new()));
    for thing in things {
        let parts = thing.collisions.iter().take(MOST_WORDS).map(|(labels, _)| labels);
        let labels: Vec<_> = thing.own_labels(None).chain(parts.clone()).chain(&thing.layer.labels).collect();
        let classes = parts.chain(&thing.layer.labels).map(|labels| &labels.classes[..]).chain([thing.classes()]);
        let shapes = [thing.is_object().then(|| thing.shape.name()), thing.collisions.first().map(|_| "collision")];
        let values: [BTreeSet<String>; 6] = [
            classes.flat_map(|classes| classes.iter().take(MOST_WORDS).cloned()).collect(),
            [thing.name()].into_iter().filter(|name| !name.is_empty()).map(Into::into).collect(),
            labels
                .iter()
                .flat_map(|labels| labels.properties().take(2 * MOST_WORDS))
                .map(|(name, _)| name.into())
                .collect(),
            shapes.into_iter().flatten().map(Into::into).collect(),
            thing.tile.iter().filter(|tile| !tile.set.is_empty()).map(|tile| tile.set.to_string()).collect(),
            thing.tile.iter().map(|tile| tile.id.to_string()).collect(),
        ];
        for ((_, counts), values) in found.iter_mut().zip(values) {
            values.into_iter().for_each(|value| *counts.entry(value).or_default() += thing.copies.len());
        }
    }
    found
}

fn listed(key: &str, counts: BTreeMap<String, usize>) -> Option<String> {
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut words: Vec<_> = counts.iter().take(MOST_WORDS).map(|(word, count)| format!("{word} ({count})")).collect();
    if counts.len() > MOST_WORDS {
        words.push(format!("and {} more", counts.len() - MOST_WORDS));
    }
    (!words.is_empty()).then(|| format!("    {key}: {}", words.join(", ")))
}
