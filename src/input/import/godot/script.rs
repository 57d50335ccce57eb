//! What can be told of a GDScript without running it.

use std::rc::Rc;

use crate::input::import::scene::{Labels, PropertyValue};

const MOST_EXPORTS: usize = 200;
/// Scripts that extend one another.
pub const MOST_BASES: usize = 16;

pub struct Script {
    /// Its `class_name`, and the name of its file.
    pub names: Vec<String>,
    /// Those of the scripts that it extends.
    pub base_names: Vec<String>,
    /// Those of its exported variables that begin as a plain number, switch or text. A scene saves only what differs.
    pub defaults: Rc<Labels>,
}

/// What a script extends.
pub enum Base<'a> {
    File(&'a str),
    /// One of the project's, or one of Godot's own.
    Class(&'a str),
}

/// The text after a keyword at the top of a script, where it may follow an annotation or the other keyword.
fn declared<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let heads = text.lines().filter(|line| ["@", "class_name ", "extends "].iter().any(|word| line.starts_with(word)));
    let mut heads = heads.filter(|line| !line.starts_with("@export") && !line.starts_with("@onready"));
    heads.find_map(|line| Some(line.split('#').next()?.split_once(keyword)?.1.trim_start()))
}

pub fn class_name(text: &str) -> Option<&str> {
    declared(text, "class_name ")?.split_whitespace().next()
}

pub fn base(text: &str) -> Option<Base<'_>> {
    let rest = declared(text, "extends ")?;
    match rest.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(['"', '\'']).next().map(Base::File),
        None => rest.split_whitespace().next().map(Base::Class),
    }
}

impl Script {
    pub fn new(stem: &str, text: &str, base: Option<&Self>) -> Self {
        let (mut defaults, mut exports, mut is_exported) = (Labels::default(), 0, false);
        for (name, value) in base.iter().flat_map(|base| base.defaults.properties()) {
            defaults.set(name, value.clone());
            exports += 1;
        }
        for line in text.lines().filter(|line| !line.starts_with([' ', '\t', '#'])) {
            is_exported |= line.starts_with("@export") && !line.contains("group(") && !line.contains("category(");
            let Some(declared) = line.strip_prefix("var ").or_else(|| Some(line.split_once(" var ")?.1)) else {
                continue;
            };
            if let Some((name, value)) = default(declared).filter(|_| is_exported && exports < MOST_EXPORTS) {
                defaults.set(name, PropertyValue::Text(value));
                exports += 1;
            }
            is_exported = false;
        }
        let names = class_name(text).into_iter().chain([stem]).map(str::to_owned).collect();
        let inherited = base.iter().flat_map(|base| base.names.iter().chain(&base.base_names));
        let base_names = inherited.take(2 * MOST_BASES).map(|name| format!("{name:.100}")).collect();
        Self { names, base_names, defaults: Rc::new(defaults) }
    }
}

/// The name and the value in a declaration such as `speed: float = 100.0  # pixels`.
fn default(declared: &str) -> Option<(&str, String)> {
    let (name, value) = declared.split_once('=')?;
    let value = match value.trim().strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?.0.to_owned(),
        None => {
            let plain = value.split('#').next()?.trim().trim_end_matches(':').replace('_', "");
            let number = plain.parse::<f64>().ok().filter(|number| number.is_finite());
            number.map(|number| number.to_string()).or(plain.parse::<bool>().is_ok().then_some(plain))?
        }
    };
    Some((name.split(':').next()?.trim(), value))
}

#[cfg(test)]
mod tests {
    use super::Script;

    #[test]
    fn only_the_plain_values_of_exported_variables_are_defaults() {
        let script = Script::new(
            "guard",
            r#"class_name Sentry extends CharacterBody2D
@export_group("Moving")
var hidden := 1
@export var speed: float = 1_000.5  # pixels a second
@export_range(0, 5, 0.1, "suffix:s")
var wait := 2.0:
	set(value):
		wait = value
@export var angle := deg_to_rad(30)
@export var team = "red # one"
@export var loops := true
@export var path: Path2D
func run():
	var local := 3
"#,
            None,
        );
        let defaults: Vec<_> =
            script.defaults.properties().map(|(name, value)| (name, value.text().unwrap())).collect();
        assert_eq!(defaults, [("loops", "true"), ("speed", "1000.5"), ("team", "red # one"), ("wait", "2")]);
        assert_eq!(script.names, ["Sentry", "guard"]);
    }
}
