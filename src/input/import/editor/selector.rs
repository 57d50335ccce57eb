//! Selectors as they are written.

use crate::input::import::scene::{Selector, Shape};
use crate::input::source::Diagnostic;
use crate::input::yaml::values::{ValueSpec, name, one_or_more};
use crate::input::yaml::{Field, KeyTable, keys};

pub static SELECTOR: KeyTable<Selector> = keys! {
    layer: some(name()), "in this layer or group";
    class: some(name()), "of this class";
    name: some(name()), "with this name";
    id: some(name()), "with this number or identifier in the editor";
    "property": either(some(name()), named(text())), "with this property set, or with these values";
    tileset: some(name()), "from this tileset";
    tile: some(count().limits(0..=u32::MAX)), "with this number in its tileset";
    shape: some(choice(Shape::ALL)), "of this shape";
    except: ValueSpec::new(one_or_more(defined("selector")), selectors), "but not these";
};

/// Selectors and the words in them, under one key. Each is tried on every thing in the map.
const MAX_TERMS: usize = 2000;
const EXAMPLE: &str = "write a selector such as `{layer: Walls}`, `{class: guard}` or `{property: solid}`";

/// One selector, or a list of them.
pub fn selectors(field: &Field) -> Result<Vec<Selector>, Diagnostic> {
    let list = if field.is_map() { vec![field.clone()] } else { field.items().map_err(|error| error.help(EXAMPLE))? };
    let selectors = list.iter().map(selector).collect::<Result<Vec<_>, _>>()?;
    if terms(&selectors) > MAX_TERMS {
        let message = format!("`{}` has more than the limit of {MAX_TERMS} terms", field.path());
        return Err(field.error(message).help("give these things a class or a property, and select by that"));
    }
    Ok(selectors)
}

fn terms(selectors: &[Selector]) -> usize {
    let count = |Selector { layer, class, name, id, tileset, property, values, except, .. }: &Selector| {
        1 + [layer, class, name, id, tileset, property].map(Vec::len).iter().sum::<usize>()
            + values.len()
            + terms(except)
    };
    selectors.iter().map(count).sum()
}

fn selector(field: &Field) -> Result<Selector, Diagnostic> {
    if !field.is_map() {
        return Err(field.expected("a selector").help(EXAMPLE));
    }
    let mut selector = SELECTOR.read(field, Selector::default())?;
    match field.get("property") {
        Some(values) if values.is_map() => {
            for (name, value) in values.entries()? {
                selector.values.push((name.trim().to_owned(), value.name()?.to_owned()));
            }
        }
        Some(field) => selector.property = some(name()).read(&field)?,
        None => {}
    }
    if selector == Selector::default() {
        return Err(field.error(format!("`{}` says nothing of what to pick", field.path())).help(EXAMPLE));
    }
    Ok(selector)
}

/// An empty list would pick everything, which nobody means by it.
fn some<T: 'static>(item: ValueSpec<T>) -> ValueSpec<Vec<T>> {
    ValueSpec::new(one_or_more(item.schema.clone()), move |field| match field.one_or_more()? {
        items if items.is_empty() => Err(field.expected("a value or a list").help("fill it in, or remove the key")),
        items => items.iter().map(|field| item.read(field)).collect(),
    })
}
