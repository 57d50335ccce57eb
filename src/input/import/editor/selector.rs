//! Selectors as they are written.

use crate::input::import::scene::Selector;
use crate::input::source::Diagnostic;
use crate::input::yaml::Field;

pub const SELECTOR_KEYS: &[&str] = &["layer", "class", "name", "id", "property", "tileset", "tile", "shape", "except"];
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
    let record = field.record(SELECTOR_KEYS)?;
    let mut selector = Selector::default();
    let names = |field: &Field| some(field, |item| item.name().map(str::to_owned));
    record.update("layer", &mut selector.layer, names)?;
    record.update("class", &mut selector.class, names)?;
    record.update("name", &mut selector.name, names)?;
    record.update("id", &mut selector.id, names)?;
    record.update("tileset", &mut selector.tileset, names)?;
    record.update("tile", &mut selector.tile, |field| some(field, |item| item.count()))?;
    record.update("shape", &mut selector.shape, |field| some(field, |item| item.choice()))?;
    record.update("except", &mut selector.except, selectors)?;
    match record.get("property") {
        Some(values) if values.is_map() => {
            for (name, value) in values.entries()? {
                selector.values.push((name.trim().to_owned(), value.name()?.to_owned()));
            }
        }
        Some(field) => selector.property = names(field)?,
        None => {}
    }
    if selector == Selector::default() {
        return Err(field.error(format!("`{}` says nothing of what to pick", field.path())).help(EXAMPLE));
    }
    Ok(selector)
}

/// An empty list would pick everything, which nobody means by it.
fn some<T>(field: &Field, read: impl Fn(&Field) -> Result<T, Diagnostic>) -> Result<Vec<T>, Diagnostic> {
    match field.one_or_more()? {
        items if items.is_empty() => Err(field.expected("a value or a list").help("fill it in, or remove the key")),
        items => items.iter().map(read).collect(),
    }
}
