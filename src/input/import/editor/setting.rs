//! Values that are typed in, or read from a property of each thing that is selected.

use serde_json::Value;

use super::map::EditorMap;
use crate::brain::tidy;
use crate::input::import::scene::{PropertyValue, SceneItem};
use crate::input::source::Diagnostic;
use crate::input::yaml::values::either;
use crate::input::yaml::{Field, KeyTable, keys, parse_number};

static FROM_PROPERTY: KeyTable = keys! {
    "property": text(), "the property that holds it", required("NAME");
    "scale": number(), "what the property's number is multiplied by, such as 0.01 for centimetres";
    "default": text(), "for things without it; it is not scaled";
};

pub fn setting_schema(typed: impl Into<Value>) -> Value {
    let typed = typed.into();
    either(typed.clone(), FROM_PROPERTY.schema_with(&["default"], &typed))
}

pub type Parse<T> = fn(&str) -> Result<T, &'static str>;

/// A value that is typed in, or read from a property with the typed one to fall back on.
pub struct Setting<'a, T> {
    pub property: Option<&'a str>,
    scale: Option<f64>,
    pub typed: Option<T>,
    parse: Parse<T>,
}

pub fn known_property<'a>(map: &EditorMap, field: &Field<'a>) -> Result<&'a str, Diagnostic> {
    let name = field.name()?;
    if map.scene.things.iter().any(|thing| thing.property(name).is_some()) {
        return Ok(name);
    }
    let refusal = field.error(format!("nothing on the map has the property `{name}`"));
    Err(refusal.details(map.scene.contents()).help("name one of those properties, or remove the key"))
}

impl<'a, T: Clone> Setting<'a, T> {
    /// `map` is `None` where nothing is selected, so that there is no property to read.
    pub fn read(map: Option<&EditorMap>, field: Option<Field<'a>>, parse: Parse<T>) -> Result<Self, Diagnostic> {
        let typed = |field: &Field| {
            let items = field.one_or_more()?;
            let text =
                items.iter().map(|item| if item.is_empty() && items.len() > 1 { Ok("null") } else { item.name() });
            let text = text.collect::<Result<Vec<_>, _>>()?.join(", ");
            parse(&text).map_err(|help| field.error(format!("`{}` cannot be `{text}`", field.path())).help(help))
        };
        let Some(record) = field.as_ref().filter(|field| field.is_map()) else {
            return Ok(Self { property: None, scale: None, typed: field.as_ref().map(typed).transpose()?, parse });
        };
        let record = FROM_PROPERTY.check(record)?;
        let unselected = || record.error("only what is selected from a map has properties").help("type the value in");
        let map = map.ok_or_else(unselected)?;
        let (name, typed) = (&record.required("property"), record.read("default", typed)?);
        let property = if typed.is_some() { name.name()? } else { known_property(map, name)? };
        Ok(Self { property: Some(property), scale: record.read("scale", Field::number)?, typed, parse })
    }

    pub fn of<'t>(
        &self,
        map: &EditorMap,
        holders: impl IntoIterator<Item = &'t SceneItem>,
    ) -> Result<Option<T>, Diagnostic> {
        Ok(self.written(map, holders)?.or_else(|| self.typed.clone()))
    }

    /// From the first of the holders that has the property filled in.
    pub fn written<'t>(
        &self,
        map: &EditorMap,
        holders: impl IntoIterator<Item = &'t SceneItem>,
    ) -> Result<Option<T>, Diagnostic> {
        let Some(name) = self.property else { return Ok(None) };
        let filled = |value: &&PropertyValue| value.is_set() || value.text().is_some() || value.unnamed().is_some();
        let found = holders.into_iter().find_map(|thing| Some((thing, thing.property(name).filter(filled)?)));
        let Some((thing, value)) = found else { return Ok(None) };
        map.scene.check_named(thing, name, value)?;
        let refuse = |shown: String, help| {
            Diagnostic::new(format!("the property `{name}` cannot be {shown}"))
                .at(map.scene.origin(thing.at))
                .help(help)
        };
        let text = value.text().filter(|text| text.len() <= 10_000);
        let text = text.ok_or_else(|| refuse("a link, a point or a long text".into(), "name another property"))?;
        let scaled = self.scale.map(|scale| parse_number(text).map(|number| tidy(number * scale).to_string()));
        let scaled = scaled.transpose().map_err(|_| refuse(format!("`{text}`"), "with a `scale`, write one number"))?;
        (self.parse)(scaled.as_deref().unwrap_or(text)).map(Some).map_err(|help| refuse(format!("`{text}`"), help))
    }
}
