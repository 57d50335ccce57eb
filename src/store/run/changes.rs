//! Naming what differs between two sets of inputs.

use serde_json::Value;

/// The longest value that is quoted.
const SHORT: usize = 40;

/// A line for each dotted key whose value differs, such as `` `sim.time_limit` was 120 and is now 90 ``.
pub fn changes(old: &Value, new: &Value) -> Vec<String> {
    let mut found = Vec::new();
    compare("", old, new, &mut found);
    found
}

fn compare(key: &str, old: &Value, new: &Value, found: &mut Vec<String>) {
    let (Some(old_parts), Some(new_parts)) = (parts(old), parts(new)) else {
        if old != new {
            found.push(match (quote(old), quote(new)) {
                (Some(old), Some(new)) => format!("`{key}` was {old} and is now {new}"),
                _ => format!("`{key}` has changed"),
            });
        }
        return;
    };
    let inner = |name: &str| if key.is_empty() { name.to_owned() } else { format!("{key}.{name}") };
    let known = found.len();
    for (name, old) in &old_parts {
        match new_parts.iter().find(|(other, _)| other == name) {
            Some((_, new)) => compare(&inner(name), old, new, found),
            None => found.push(format!("`{}` is gone", inner(name))),
        }
    }
    let added = new_parts.iter().filter(|(name, _)| old_parts.iter().all(|(other, _)| other != name));
    found.extend(added.map(|(name, _)| format!("`{}` is new", inner(name))));
    if found.len() == known && old_parts.iter().zip(&new_parts).any(|(old, new)| old.0 != new.0) {
        found.push(format!("the order of `{key}` has changed"));
    }
}

/// The members of a map or of a list of maps. An item goes by its name, or else by its place counted from 1.
fn parts(value: &Value) -> Option<Vec<(String, &Value)>> {
    match value {
        Value::Object(members) => Some(members.iter().map(|(name, member)| (name.clone(), member)).collect()),
        Value::Array(items) if items.iter().all(Value::is_object) => {
            let name = |item: &Value| Some(item.get("name").or(item.get("key"))?.as_str()?.to_owned());
            Some(items.iter().zip(1..).map(|(item, place)| (name(item).unwrap_or(place.to_string()), item)).collect())
        }
        _ => None,
    }
}

fn quote(value: &Value) -> Option<String> {
    let text = match value {
        Value::Null => "unset".to_owned(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Value::Array(items) => format!("[{}]", items.iter().map(quote).collect::<Option<Vec<_>>>()?.join(", ")),
        _ => value.to_string(),
    };
    (text.len() <= SHORT && !text.contains('\n')).then_some(text)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_change_is_named_by_its_key() {
        let old = json!({"levels": [{"name": "yard", "grid": "#.\n", "goals": [[1.0, 2.5]]}], "seed": 1, "a": 0});
        let new = json!({"levels": [{"name": "yard", "grid": "..\n", "goals": [[1.0, 3.0]]}], "seed": 2, "b": 0});
        let expected = [
            "`levels.yard.grid` has changed",
            "`levels.yard.goals` was [[1, 2.5]] and is now [[1, 3]]",
            "`seed` was 1 and is now 2",
            "`a` is gone",
            "`b` is new",
        ];
        assert_eq!(changes(&old, &new), expected);
        assert!(changes(&old, &old).is_empty());
    }

    #[test]
    fn a_new_order_is_a_change() {
        let (old, new) = (json!({"genes": {"a": 1, "b": 2}}), json!({"genes": {"b": 2, "a": 1}}));
        assert_eq!(changes(&old, &new), ["the order of `genes` has changed"]);
    }
}
