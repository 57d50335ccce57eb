//! Picking things by their layer, class, name, tile, shape and properties.

use std::rc::Rc;

use serde_json::{Map, Value as Json, json};

use super::labels::{Labels, PropertyValue};
use super::model::{Scene, SceneItem, Shape};

/// A property whose text is longer than this, in bytes, is prose or data, and equals nothing.
const MAX_COMPARED: usize = 1000;

/// Every field that is not empty must match, and a list matches if any of its items does.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Selector {
    pub layer: Vec<String>,
    pub class: Vec<String>,
    pub name: Vec<String>,
    pub tileset: Vec<String>,
    pub tile: Vec<u32>,
    /// Of objects.
    pub id: Vec<String>,
    pub shape: Vec<Shape>,
    /// Names of properties, one of which must be set.
    pub property: Vec<String>,
    /// Names of properties with the values that they must all have.
    pub values: Vec<(String, String)>,
    pub except: Vec<Selector>,
}

/// Whether any of the selectors picks a thing.
pub fn picks(selectors: &[Selector], thing: &SceneItem) -> bool {
    selectors.iter().any(|selector| selector.picks(thing))
}

impl Selector {
    /// Whether it matches a thing or one of its collision shapes.
    pub fn picks(&self, thing: &SceneItem) -> bool {
        thing.collisions.iter().any(|(labels, _)| self.matches(thing, Some(labels))) || self.matches(thing, None)
    }

    pub fn picked<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = &'a SceneItem> {
        scene.things.iter().filter(|thing| self.picks(thing))
    }

    /// Whether it matches a thing as a whole, or the collision shape that has these labels.
    pub(super) fn matches(&self, thing: &SceneItem, collision: Option<&Rc<Labels>>) -> bool {
        let own = || thing.own_labels(collision);
        let layers = || thing.layer.labels.iter();
        let property = |name: &str| {
            let name = name.to_lowercase();
            own().chain(layers()).find_map(|labels| labels.get(&name))
        };
        let classes = collision.into_iter().chain(layers()).flat_map(|labels| &labels.classes).chain(thing.classes());
        let names = [thing.name()].into_iter().chain(collision.map(|labels| labels.name.as_str()));

        any_like(&self.layer, layers().map(|labels| labels.name.as_str()).chain([thing.layer.path.as_str()]))
            && any_like(&self.class, classes.map(String::as_str))
            && any_like(&self.name, names.filter(|name| !name.is_empty()))
            && any_like(&self.id, thing.id.as_deref().into_iter())
            && any_like(&self.tileset, thing.tile.iter().map(|tile| &*tile.set))
            && (self.tile.is_empty() || thing.tile.as_ref().is_some_and(|tile| self.tile.contains(&tile.id)))
            && (self.shape.is_empty()
                || self.shape.contains(&thing.shape)
                || (collision.is_some() && self.shape.contains(&Shape::Collision)))
            && (self.property.is_empty()
                || self.property.iter().any(|name| property(name).is_some_and(PropertyValue::is_set)))
            && self.values.iter().all(|(name, wanted)| property(name).is_some_and(|value| equals(value, wanted)))
            && !match collision {
                None => picks(&self.except, thing),
                Some(_) => self.except.iter().any(|other| other.matches(thing, collision)),
            }
    }

    /// Selectors as a level file has them: one alone, or a list.
    pub fn written(selectors: &[Self]) -> Json {
        one_or_list(selectors.iter().map(Self::to_json).collect())
    }

    fn to_json(&self) -> Json {
        let texts = |texts: &[String]| texts.iter().map(|text| json!(text)).collect::<Vec<_>>();
        let value = |text: &str| text.parse::<bool>().map_or_else(|_| json!(text), Json::Bool);
        let values: Map<_, _> = self.values.iter().map(|(name, text)| (name.clone(), value(text))).collect();
        let keys = [
            ("layer", texts(&self.layer)),
            ("class", texts(&self.class)),
            ("name", texts(&self.name)),
            ("tileset", texts(&self.tileset)),
            ("tile", self.tile.iter().map(|id| json!(id)).collect()),
            ("id", texts(&self.id)),
            ("shape", self.shape.iter().map(|shape| json!(shape)).collect()),
            ("property", if values.is_empty() { texts(&self.property) } else { vec![values.into()] }),
            ("except", self.except.iter().map(Self::to_json).collect()),
        ];
        keys.into_iter().filter(|(_, items)| !items.is_empty()).map(|(key, items)| (key, one_or_list(items))).collect()
    }
}

fn one_or_list(mut items: Vec<Json>) -> Json {
    if items.len() == 1 { items.remove(0) } else { items.into() }
}

fn any_like<'a>(patterns: &[String], mut texts: impl Iterator<Item = &'a str>) -> bool {
    patterns.is_empty() || texts.any(|text| patterns.iter().any(|pattern| is_like(pattern, text)))
}

/// Compares in any letter case, with `*` standing for any text.
pub fn is_like(pattern: &str, text: &str) -> bool {
    if pattern.is_ascii() && !pattern.contains('*') {
        return pattern.eq_ignore_ascii_case(text);
    }
    let (pattern, text) = (pattern.to_lowercase(), text.to_lowercase());
    let Some((first, others)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = others.rsplit_once('*').unwrap_or(("", others));
    let inner = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

fn equals(value: &PropertyValue, wanted: &str) -> bool {
    let is_wanted =
        |item: &str| is_like(wanted, item) || item.parse().is_ok_and(|number: f64| wanted.parse() == Ok(number));
    let holds = |text: &str| text.len() <= MAX_COMPARED && text.split(',').chain([text]).map(str::trim).any(is_wanted);
    match (value, wanted.to_lowercase().parse::<bool>()) {
        (_, Ok(set)) => value.is_set() == set,
        (PropertyValue::Text(text), _) => holds(text),
        (PropertyValue::Enum { saved, names }, _) => holds(saved) || names.as_deref().is_ok_and(holds),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::is_like;

    #[test]
    fn a_star_stands_for_any_text_and_the_ends_cannot_overlap() {
        let like = |pattern| ["Guard_12", "guard", "aba"].map(|text| is_like(pattern, text));
        assert_eq!(like("GUARD"), [false, true, false]);
        assert_eq!(like("guard*"), [true, true, false]);
        assert_eq!(like("*a*_*2"), [true, false, false]);
        assert_eq!(like("ab*ba"), [false, false, false]);
    }
}
