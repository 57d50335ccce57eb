//! Pieces that several sections use.

use minijinja::{Value, context};

use crate::output::picture::{Key, Picture};

pub fn legend(keys: &[Key]) -> Value {
    keys.iter().map(|key| context! { sample => svg(&key.sample), label => key.label }).collect()
}

pub fn svg(picture: &Picture) -> Value {
    Value::from_safe_string(picture.element())
}
