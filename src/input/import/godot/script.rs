//! What can be told of a GDScript without running it.

use std::rc::Rc;

use crate::input::import::scene::{Labels, PropertyValue};

const MOST_EXPORTS: usize = 200;

pub struct Script {
    /// Its `class_name`, and the name of its file.
    pub names: Vec<String>,
    /// Those of its exported variables that begin as a plain number, switch or text. A scene saves only what differs.
    pub defaults: Rc<Labels>,
}

impl Script {
    pub fn new(stem: &str, text: &str) -> Self {
        let (mut names, mut defaults, mut exports, mut is_exported) = (Vec::new(), Labels::default(), 0, false);
        for line in text.lines().filter(|line| !line.starts_with([' ', '\t', '#'])) {
            names.extend(line.strip_prefix("class_name ").and_then(|rest| rest.split_whitespace().next()));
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
        let names = names.into_iter().take(1).chain([stem]).map(str::to_owned).collect();
        Self { names, defaults: Rc::new(defaults) }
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
        );
        let defaults: Vec<_> =
            script.defaults.properties().map(|(name, value)| (name, value.text().unwrap())).collect();
        assert_eq!(defaults, [("loops", "true"), ("speed", "1000.5"), ("team", "red # one"), ("wait", "2")]);
        assert_eq!(script.names, ["Sentry", "guard"]);
    }
}
