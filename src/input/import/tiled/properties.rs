//! Custom properties as they are written, in a map, a tileset, a template or a project.

use crate::input::import::markup::MarkupNode;
use crate::input::source::Diagnostic;

/// Class or list within class or list.
pub const MAX_DEPTH: usize = 8;
/// Of one list.
const MAX_ITEMS: usize = 10_000;

/// A property, a member of a class, or an item of a list.
pub struct Property {
    pub name: String,
    /// Such as `int` or `object`. In JSON a member of a class has none.
    pub basic_type: String,
    /// The project's enum or class, if it is of one. In JSON a member of a class has none.
    pub custom_type: String,
    pub content: Content,
}

pub enum Content {
    Text(String),
    Items(Vec<Property>),
    /// Only those that differ from the defaults of the class.
    Members(Vec<Property>),
}

/// The properties of a layer, a tile or an object.
pub fn properties(node: &MarkupNode) -> Result<Vec<Property>, Diagnostic> {
    listed(node, 0)
}

fn listed(node: &MarkupNode, depth: usize) -> Result<Vec<Property>, Diagnostic> {
    // Before version 1.2, JSON had an object where it now has a list.
    if node.holds_object("properties") {
        return members(node, "properties", depth);
    }
    let mut properties = node.children("properties")?;
    if node.tag().is_some() {
        properties = properties.iter().flat_map(MarkupNode::elements).cloned().collect();
    }
    properties.iter().map(|property| Property::read(property, depth)).collect()
}

/// The keys of the JSON object under `key`.
pub fn members(node: &MarkupNode, key: &str, depth: usize) -> Result<Vec<Property>, Diagnostic> {
    let Some(object) = node.child(key)? else { return Ok(Vec::new()) };
    let member = |name: &str| {
        let content = match () {
            () if depth == MAX_DEPTH && (object.holds_object(name) || object.holds_list(name)) => NOTHING,
            () if object.holds_object(name) => Content::Members(members(&object, name, depth + 1)?),
            () if object.holds_list(name) => Content::Items(items(&object, name, depth + 1)?),
            () => text(&object.string(name)),
        };
        Ok(Property::untyped(name, content))
    };
    object.keys().into_iter().map(member).collect()
}

/// Tiled gives each item its type, and other programs write bare values.
fn items(node: &MarkupNode, key: &str, depth: usize) -> Result<Vec<Property>, Diagnostic> {
    let bare = node.items(key)?;
    if bare.iter().flatten().any(|item| !item.starts_with('{')) {
        return Ok(bare.iter().map(|item| Property::untyped("", text(item.as_deref().unwrap_or("")))).collect());
    }
    node.each_up_to("item", key, MAX_ITEMS)?.iter().map(|item| Property::read(item, depth)).collect()
}

const NOTHING: Content = Content::Members(Vec::new());

fn text(text: &str) -> Content {
    Content::Text(text.trim().to_owned())
}

impl Property {
    pub fn read(node: &MarkupNode, depth: usize) -> Result<Self, Diagnostic> {
        let basic_type = node.string("type");
        let content = match basic_type.as_str() {
            "class" | "list" if depth == MAX_DEPTH => NOTHING,
            "class" if node.tag().is_some() => Content::Members(listed(node, depth + 1)?),
            "class" => Content::Members(members(node, "value", depth + 1)?),
            "list" => Content::Items(items(node, "value", depth + 1)?),
            // A file of object types has `default` for `value`.
            _ => text(&node.text("value").or_else(|| node.text("default")).unwrap_or(node.content().into())),
        };
        let custom_type = node.text("propertytype").or_else(|| node.text("propertyType")).unwrap_or_default().into();
        Ok(Self { basic_type, custom_type, ..Self::untyped(&node.string("name"), content) })
    }

    fn untyped(name: &str, content: Content) -> Self {
        Self { name: name.trim().to_owned(), basic_type: String::new(), custom_type: String::new(), content }
    }
}
