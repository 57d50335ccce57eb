//! Tables of keys. One table drives both the loader of a set of keys and its JSON Schema.

use std::sync::OnceLock;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::field::Field;
use super::values::{ValueSpec, named, with};
use super::write::to_value;
use crate::input::source::Diagnostic;

/// Makes a [`KeyTable`], with a row for each key: its name, its values, what it means, and optionally its
/// `required` and `at_most`. The rows can use all of [`values`](super::values).
///
/// ```text
/// static DOOR: KeyTable<Door> = keys! {
///     width: number_in(0.1..=10.0), "in metres";           // Read into `door.width`.
///     locked => lock.is_shut: switch(), "it needs a key";  // Read into `door.lock.is_shut`.
///     "room": text(), "where it leads", required("hall");  // Left for the loader to read.
///     ..HINGE.unbound();                                   // Rows from elsewhere.
/// };
/// ```
macro_rules! keys {
    (@row $keys:ident .. [] $rows:expr) => { $keys.extend($rows) };
    (@row $keys:ident $name:literal [] $values:expr, $about:expr) => {
        $keys.push($crate::input::yaml::KeySpec::new($name, $values, $about))
    };
    (@row $keys:ident $name:ident [] $values:expr, $about:expr) => { keys!(@row $keys $name [$name] $values, $about) };
    (@row $keys:ident $name:ident [$($place:ident)+] $values:expr, $about:expr) => {
        $keys.push($crate::input::yaml::KeySpec::bound(stringify!($name), $values, $about, |to| &mut to$(.$place)+))
    };
    ($($name:tt $(=> $($place:ident).+)? $(:)? $values:expr $(, $about:expr $(, $option:ident($value:expr))*)?;)+) => {
        KeyTable::new(|mut keys| {
            #[allow(unused_imports)]
            use $crate::input::yaml::values::*;
            $(keys!(@row keys $name [$($($place)+)?] $values $(, $about)?);
            $($(keys.last_mut().expect("a row was just added").$option = Some($value);)*)?)+
            keys
        })
    };
}
pub(crate) use keys;

type Store<T> = Box<dyn Fn(&Field, &mut T) -> Result<(), Diagnostic> + Send + Sync>;

/// One key of a file, which may be bound to a field of a `T`.
pub struct KeySpec<T> {
    pub name: &'static str,
    /// Of its values, with its description.
    schema: Value,
    store: Option<Store<T>>,
    /// If the key must be given, a value for the error to show.
    pub required: Option<&'static str>,
    /// The most entries that its list or set of keys may have.
    pub at_most: Option<usize>,
}

impl<T: 'static> KeySpec<T> {
    /// A key that its loader reads, since the value depends on other keys or files.
    pub fn new(name: &'static str, values: impl Into<Value>, about: &str) -> Self {
        Self { name, schema: with(values, "description", about), store: None, required: None, at_most: None }
    }

    /// A key whose value goes straight into a field.
    pub fn bound<V: 'static>(name: &'static str, values: ValueSpec<V>, about: &str, to: fn(&mut T) -> &mut V) -> Self {
        let key = Self::new(name, values.schema.clone(), about);
        let store = move |field: &Field, owner: &mut T| values.read(field).map(|value| *to(owner) = value);
        Self { store: Some(Box::new(store)), ..key }
    }
}

/// All the keys that one place in a file may have, in the order that errors list them. See [`keys!`].
pub struct KeyTable<T = ()> {
    declare: fn(Vec<KeySpec<T>>) -> Vec<KeySpec<T>>,
    keys: OnceLock<Vec<KeySpec<T>>>,
}

impl<T: 'static> KeyTable<T> {
    pub const fn new(declare: fn(Vec<KeySpec<T>>) -> Vec<KeySpec<T>>) -> Self {
        Self { declare, keys: OnceLock::new() }
    }

    fn keys(&self) -> std::slice::Iter<'_, KeySpec<T>> {
        self.keys.get_or_init(|| (self.declare)(Vec::new())).iter()
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.keys().map(|key| key.name).collect()
    }

    pub fn about(&self, name: &str) -> Option<&str> {
        self.keys().find(|key| key.name == name)?.schema["description"].as_str()
    }

    /// The same keys for another table to allow, with none required or bound.
    pub fn unbound<U: 'static>(&self) -> impl Iterator<Item = KeySpec<U>> {
        self.keys().map(|key| KeySpec { schema: key.schema.clone(), ..KeySpec::new(key.name, json!({}), "") })
    }

    /// Refuses unknown keys, missing ones, and those with too many entries.
    pub fn check<'a>(&self, field: &Field<'a>) -> Result<Field<'a>, Diagnostic> {
        let record = field.record(&self.names())?;
        for key in self.keys() {
            key.required.map(|example| record.require(key.name, example)).transpose()?;
            record.read(key.name, |field| field.at_most(key.at_most.unwrap_or(usize::MAX)).map(drop))?;
        }
        Ok(record)
    }

    /// Reads `field` into `owner` as the value of the key `name`, if that is bound.
    pub fn set(&self, name: &str, field: &Field, owner: &mut T) -> Result<(), Diagnostic> {
        let store = self.keys().find(|key| key.name == name).and_then(|key| key.store.as_ref());
        store.map_or(Ok(()), |store| store(field, owner))
    }

    /// Reads each bound key that is given into `owner`.
    pub fn fill(&self, record: &Field, owner: &mut T) -> Result<(), Diagnostic> {
        self.keys().try_for_each(|key| record.read(key.name, |field| self.set(key.name, field, owner)).map(drop))
    }

    /// [`check`](Self::check), then [`fill`](Self::fill).
    pub fn read(&self, field: &Field, mut defaults: T) -> Result<T, Diagnostic> {
        self.fill(&self.check(field)?, &mut defaults).map(|()| defaults)
    }

    /// A heading with nothing under it is an empty set of keys, which will do unless one is required.
    pub fn schema(&self) -> Value {
        let properties: Map<_, _> = self.keys().map(|key| (key.name.to_owned(), key.schema.clone())).collect();
        let schema = with(named(false), "properties", properties);
        let required: Vec<_> = self.keys().filter(|key| key.required.is_some()).map(|key| key.name).collect();
        if required.is_empty() { schema } else { with(with(schema, "required", required), "type", "object") }
    }

    /// The schema, with other `values` for the keys in `names`.
    pub fn schema_with(&self, names: &[&str], values: &Value) -> Value {
        let mut schema = self.schema();
        for &name in names {
            let key = &mut schema["properties"][name];
            *key = with(values.clone(), "description", key["description"].take());
        }
        schema
    }

    /// These keys as the value of another, which changes `defaults`. The schema shows those.
    pub fn over(&'static self, defaults: T) -> ValueSpec<T>
    where
        T: Clone + Serialize + Send + Sync,
    {
        let schema = with_defaults(self.schema(), &to_value(&defaults));
        ValueSpec::new(schema, move |field| self.read(field, defaults.clone()))
    }
}

/// Gives each key, at any depth, the default that `defaults` holds for it.
pub fn with_defaults(mut schema: Value, defaults: &Value) -> Value {
    let Value::Object(defaults) = defaults else { return with(schema, "default", defaults.clone()) };
    for (key, default) in defaults {
        if let Some(inner) = schema["properties"].get_mut(key) {
            *inner = with_defaults(inner.take(), default);
        }
    }
    schema
}
