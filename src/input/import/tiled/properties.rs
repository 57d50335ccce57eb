//! The name, class and custom properties that any part of a Tiled file may have.

use crate::input::import::markup::Node;
use crate::input::import::scene::{Labels, Value};
use crate::input::source::Diagnostic;

/// Class within class.
const MAX_DEPTH: usize = 8;

/// For a tile or an object, whose class most versions of Tiled write as `type`.
pub fn labels(node: &Node) -> Result<Labels, Diagnostic> {
    let class = node.text("class").filter(|class| !class.is_empty()).or_else(|| node.text("type"));
    filled(Labels::new(&node.string("name"), class.map(Into::into)), node)
}

pub fn layer_labels(node: &Node) -> Result<Labels, Diagnostic> {
    filled(Labels::new(&node.string("name"), [node.string("class")]), node)
}

fn filled(mut labels: Labels, node: &Node) -> Result<Labels, Diagnostic> {
    add(&mut labels, node, "", 0)?;
    Ok(labels)
}

/// The members of a class are named `property.member`.
fn add(labels: &mut Labels, node: &Node, prefix: &str, depth: usize) -> Result<(), Diagnostic> {
    // Before version 1.2, JSON had an object where it now has a list.
    if node.holds_object("properties") {
        return add_members(labels, node, "properties", prefix, depth);
    }
    let mut properties = node.children("properties")?;
    if node.tag().is_some() {
        properties = properties.iter().flat_map(Node::elements).cloned().collect();
    }
    for property in properties {
        let name = member(prefix, &property.string("name"));
        let text = property.text("value").unwrap_or(property.content().into());
        let text = text.trim();
        match property.string("type").as_str() {
            "class" if depth == MAX_DEPTH => {}
            "class" if property.tag().is_some() => add(labels, &property, &format!("{name}."), depth + 1)?,
            "class" => add_members(labels, &property, "value", &format!("{name}."), depth + 1)?,
            "object" => labels.set(&name, Value::Links(link(text).into_iter().collect())),
            "list" => labels.set(&name, list(&property)?),
            _ => labels.set(&name, Value::Text(text.to_owned())),
        }
    }
    Ok(())
}

/// Adds the keys of the JSON object under `key`.
pub fn add_members(labels: &mut Labels, node: &Node, key: &str, prefix: &str, depth: usize) -> Result<(), Diagnostic> {
    let Some(members) = node.child(key)? else { return Ok(()) };
    for key in members.keys() {
        let name = member(prefix, key);
        if !members.holds_object(key) {
            labels.set(&name, Value::Text(members.string(key).trim().to_owned()));
        } else if depth < MAX_DEPTH {
            add_members(labels, &members, key, &format!("{name}."), depth + 1)?;
        }
    }
    Ok(())
}

fn member(prefix: &str, name: &str) -> String {
    prefix.chars().chain(name.trim().chars()).take(200).collect()
}

/// An unset link is 0.
fn link(text: &str) -> Option<String> {
    text.parse().ok().filter(|&id: &f64| id != 0.0).map(|id| id.to_string())
}

fn list(property: &Node) -> Result<Value, Diagnostic> {
    let items = property.each("item", "value")?;
    let texts = items.iter().map(|item| item.string("value"));
    Ok(if items.iter().all(|item| item.string("type") == "object") {
        Value::Links(texts.filter_map(|text| link(&text)).collect())
    } else {
        Value::Text(texts.collect::<Vec<_>>().join(", "))
    })
}
