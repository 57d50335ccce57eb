//! The lists of a level file whose items are typed in, or selected from an editor's map.

use super::yaml::Field;
use crate::input::import::LevelMap;
use crate::input::import::editor::EditorMap;
use crate::input::import::formats::scene_noun;
use crate::input::source::Diagnostic;
use crate::world::Point;

/// Starts, goals or checkpoints that selectors may bring the level up to.
const MAX_SELECTED: usize = 1000;

/// Where a part of a level is written.
pub struct ItemSource<'a> {
    /// Its item in a list of the level file.
    pub field: Field<'a>,
    /// The index of its thing in the map, if it was selected.
    pub at: Option<usize>,
}

/// The things of a list, and where each is written.
pub type Items<'a, T> = (Vec<T>, Vec<ItemSource<'a>>);

/// Reads the list under `key`, of at most `most` things. `selected` is told how many to stop at.
pub fn items<'a, T>(
    (record, key, most): (&Field<'a>, &str, usize),
    ground: &LevelMap,
    typed: impl Fn(&Field) -> Result<T, Diagnostic>,
    selected: impl Fn(&EditorMap, &Field, usize) -> Result<Vec<(T, usize)>, Diagnostic>,
) -> Result<Items<'a, T>, Diagnostic> {
    let mut all = Vec::new();
    for field in record.get(key).map(|list| list.items()).transpose()?.unwrap_or_default() {
        let source = |at| ItemSource { field: field.clone(), at };
        match (field.get("select"), &ground.editor) {
            (None, _) => all.push((typed(&field)?, source(None))),
            (Some(_), Some(map)) => {
                all.extend(selected(map, &field, most + 1)?.into_iter().map(|(thing, at)| (thing, source(Some(at)))));
            }
            (Some(select), None) => {
                let refusal = select.error(format!("only {} has things to select", scene_noun()));
                return Err(refusal.help("type the points in, as `[column, row]`"));
            }
        }
        if all.len() > most {
            let message = format!("the level has more than {most} {key}");
            return Err(record.towards(key).error(message).help(format!("keep at most {most}")));
        }
    }
    Ok(all.into_iter().unzip())
}

/// Starts, goals or checkpoints: a selector, or a list of points and selectors.
pub fn places<'a>(list: Option<Field<'a>>, ground: &LevelMap) -> Result<Items<'a, Point>, Diagnostic> {
    let Some(list) = list else { return Ok(Items::default()) };
    let mut places = Vec::new();
    for field in if list.is_map() { vec![list.clone()] } else { list.items()? } {
        let Some(map) = ground.editor.as_ref().filter(|_| field.is_map()) else {
            places.push((ground.frame.read(&field)?, ItemSource { field, at: None }));
            continue;
        };
        let selected = map.places(&field, MAX_SELECTED + 1)?;
        places
            .extend(selected.into_iter().map(|(point, at)| (point, ItemSource { field: field.clone(), at: Some(at) })));
        if places.len() > MAX_SELECTED {
            let message = format!("`{}` picks more than the limit of {MAX_SELECTED} places", list.path());
            return Err(field.error(message).help("narrow the selector"));
        }
    }
    Ok(places.into_iter().unzip())
}
