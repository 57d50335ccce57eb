//! Godot's values, as the types that they stand for.

use glam::{DVec2, DVec3};
use tscn::Value;

pub trait Variant {
    /// The items of an array of any type, or the parts of a vector.
    fn items(&self) -> &[Value];

    fn switch(&self) -> Option<bool>;

    /// The value under a key of a dictionary.
    fn entry(&self, key: &str) -> Option<&Value>;

    /// The text of a `NodePath`.
    fn node_path(&self) -> Option<&str>;

    /// An item that is no finite number counts as 0.
    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.items().iter().map(|item| item.as_num().filter(|number| number.is_finite()).unwrap_or(0.0))
    }

    /// Its numbers, two by two.
    fn points(&self) -> Vec<DVec2> {
        self.numbers().collect::<Vec<_>>().chunks_exact(2).map(DVec2::from_slice).collect()
    }

    /// Its numbers, three by three.
    fn vectors(&self) -> Vec<DVec3> {
        self.numbers().collect::<Vec<_>>().chunks_exact(3).map(DVec3::from_slice).collect()
    }

    fn point(&self) -> Option<DVec2> {
        (self.items().len() == 2).then(|| self.points()[0])
    }
}

impl Variant for Value {
    fn items(&self) -> &[Value] {
        match self {
            Self::Array(items) | Self::TypedArray { items, .. } | Self::Call { args: items, .. } => items,
            _ => &[],
        }
    }

    fn switch(&self) -> Option<bool> {
        if let Self::Ident(word) = self { word.parse().ok() } else { None }
    }

    fn entry(&self, key: &str) -> Option<&Value> {
        let Self::Dict(entries) = self else { return None };
        entries.iter().find(|(name, _)| name.as_str() == Some(key)).map(|(_, value)| value)
    }

    fn node_path(&self) -> Option<&str> {
        matches!(self, Self::Call { name, .. } if name == "NodePath").then(|| self.items().first()?.as_str())?
    }
}
