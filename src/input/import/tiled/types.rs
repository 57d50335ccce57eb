//! Turning names, classes and properties into labels, with the enums and the class defaults of a project.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::project::NAME_THE_PROJECT;
use super::properties::{Content, MAX_DEPTH, Property, properties};
use crate::input::import::markup::MarkupNode;
use crate::input::import::scene::{Labels, PropertyValue};
use crate::input::source::Diagnostic;

/// Default values that may be filled in, since classes within classes multiply.
const MAX_DEFAULTS: usize = 1_000_000;

#[derive(Default)]
pub struct TypeDefinitions {
    pub enums: BTreeMap<String, Enum>,
    pub classes: BTreeMap<String, Class>,
}

pub struct Enum {
    pub values: Vec<String>,
    /// Whether a number has a bit for each value, rather than being the index of one.
    pub are_flags: bool,
}

pub struct Class {
    pub members: Vec<Property>,
    /// What may be of this class, such as `object`, `tile` or `layer`; `None` for anything.
    pub uses: Option<Vec<String>>,
}

#[derive(Default)]
pub struct Types {
    /// `None` if the map has no project.
    project: Option<TypeDefinitions>,
    /// By class, so that all its objects share them.
    defaults: RefCell<BTreeMap<String, Rc<Labels>>>,
    filled: Cell<usize>,
    warning: OnceCell<Diagnostic>,
}

impl Types {
    pub fn new(project: Option<TypeDefinitions>) -> Self {
        Self { project, ..Self::default() }
    }

    /// The warning that defaults were lost for want of a project, if any were.
    pub fn warning(&self) -> Option<Diagnostic> {
        self.warning.get().cloned()
    }

    /// For a tile or an object, without the defaults of its class, which count for less than a template's values.
    pub fn labels(&self, node: &MarkupNode) -> Result<Labels, Diagnostic> {
        self.with(Labels::new(&node.string("name"), [class_of(node)]), &properties(node)?, node)
    }

    pub fn collision_labels(&self, node: &MarkupNode) -> Result<Labels, Diagnostic> {
        self.whole(node, class_of(node), "object")
    }

    pub fn layer_labels(&self, node: &MarkupNode) -> Result<Labels, Diagnostic> {
        self.whole(node, node.string("class"), "layer")
    }

    /// The defaults of a class, if the project lets it be one of `uses`.
    pub fn defaults(&self, name: &str, uses: &[&str], node: &MarkupNode) -> Result<Option<Rc<Labels>>, Diagnostic> {
        let Some(class) = self.class_for(name, uses) else { return Ok(None) };
        if let Some(known) = self.defaults.borrow().get(name) {
            return Ok(Some(known.clone()));
        }
        let mut labels = Labels::default();
        self.fill(&mut labels, "", class, 0, node)?;
        Ok(Some(self.defaults.borrow_mut().entry(name.to_owned()).or_insert(Rc::new(labels)).clone()))
    }

    /// `node` is blamed for any fault.
    pub fn with(&self, mut labels: Labels, properties: &[Property], node: &MarkupNode) -> Result<Labels, Diagnostic> {
        properties.iter().try_for_each(|property| self.add(&mut labels, "", property, None, 0, node))?;
        Ok(labels)
    }

    fn whole(&self, node: &MarkupNode, class: String, used_as: &str) -> Result<Labels, Diagnostic> {
        let defined = self.class_for(&class, &[used_as]);
        let mut labels = Labels::new(&node.string("name"), [class]);
        defined.map_or(Ok(()), |class| self.fill(&mut labels, "", class, 0, node))?;
        self.with(labels, &properties(node)?, node)
    }

    fn class(&self, name: &str) -> Option<&Class> {
        self.project.as_ref()?.classes.get(name)
    }

    fn class_for(&self, name: &str, uses: &[&str]) -> Option<&Class> {
        let fits = |allowed: &Vec<String>| allowed.iter().any(|one| uses.contains(&one.as_str()));
        self.class(name).filter(|class| class.uses.as_ref().is_none_or(fits))
    }

    fn fill(
        &self,
        labels: &mut Labels,
        prefix: &str,
        class: &Class,
        depth: usize,
        node: &MarkupNode,
    ) -> Result<(), Diagnostic> {
        self.filled.set(self.filled.get() + class.members.iter().map(weight).sum::<usize>());
        if self.filled.get() > MAX_DEFAULTS {
            let message = format!("the project's classes give the map more than the limit of {MAX_DEFAULTS} defaults");
            return Err(node.error(message).help("use fewer classes within classes"));
        }
        class.members.iter().try_for_each(|member| self.add(labels, prefix, member, None, depth, node))
    }

    /// The members of a class are named `property.member`. A member that was `declared` has its defaults already.
    fn add(
        &self,
        labels: &mut Labels,
        prefix: &str,
        property: &Property,
        declared: Option<&Property>,
        depth: usize,
        node: &MarkupNode,
    ) -> Result<(), Diagnostic> {
        let name: String = prefix.chars().chain(property.name.chars()).take(200).collect();
        let typed = declared.filter(|_| property.basic_type.is_empty()).unwrap_or(property);
        match &property.content {
            Content::Text(text) => labels.set(&name, self.value(text, typed)),
            Content::Items(items) => labels.set(&name, self.list(items)),
            Content::Members(_) if depth == MAX_DEPTH => {}
            Content::Members(members) => {
                let (class, prefix) = (self.class(&typed.custom_type), format!("{name}."));
                if let Some(class) = class.filter(|_| declared.is_none()) {
                    self.fill(labels, &prefix, class, depth + 1, node)?;
                } else if self.project.is_none() && !typed.custom_type.is_empty() {
                    let message =
                        format!("`{name}` is a class, whose defaults and enums are unknown without its project");
                    self.warning.get_or_init(|| node.error(message).help(NAME_THE_PROJECT));
                }
                for member in members {
                    let declared = class.and_then(|class| class.members.iter().find(|one| one.name == member.name));
                    self.add(labels, &prefix, member, declared, depth + 1, node)?;
                }
            }
        }
        Ok(())
    }

    fn value(&self, text: &str, typed: &Property) -> PropertyValue {
        if typed.basic_type == "object" {
            return PropertyValue::Links(vec![link(text)]);
        }
        let defined = self.project.as_ref().and_then(|project| project.enums.get(&typed.custom_type));
        let is_index = match defined {
            _ if typed.basic_type == "int" => !typed.custom_type.is_empty(),
            // An enum that is saved as text now was perhaps saved as a number when the map was.
            Some(defined) => !defined.values.iter().any(|value| value == text),
            None => false,
        };
        let Some(number) = text.parse().ok().filter(|_| is_index) else { return PropertyValue::Text(text.to_owned()) };
        let name: String = typed.custom_type.chars().take(200).collect();
        let names = match defined {
            Some(defined) => {
                defined.names(number).ok_or_else(|| format!("choose one of the values of `{name}` in Tiled"))
            }
            None if self.project.is_some() => {
                Err(format!("add the enum `{name}` to the project, or name another with `tiled: {{project: FILE}}`"))
            }
            None => Err(NAME_THE_PROJECT.to_owned()),
        };
        PropertyValue::Enum { saved: text.to_owned(), names }
    }

    fn list(&self, items: &[Property]) -> PropertyValue {
        let text =
            |item: &'_ Property| if let Content::Text(text) = &item.content { text.clone() } else { String::new() };
        if items.iter().all(|item| item.basic_type == "object") {
            return PropertyValue::Links(items.iter().map(|item| link(&text(item))).collect());
        }
        let values: Vec<_> = items.iter().map(|item| self.value(&text(item), item)).collect();
        if !values.iter().any(|value| matches!(value, PropertyValue::Enum { .. })) {
            return PropertyValue::list(items.iter().map(text).collect());
        }
        let name = |value: &PropertyValue| match value.unnamed() {
            Some((_, help)) => Err(help.to_owned()),
            None => Ok(value.text().unwrap_or_default().to_owned()),
        };
        let names = values.iter().map(name).collect::<Result<Vec<_>, _>>().map(|names| names.join(", "));
        PropertyValue::Enum { saved: items.iter().map(text).collect::<Vec<_>>().join(", "), names }
    }
}

impl Enum {
    /// `None` if the number stands for something that is not a value.
    fn names(&self, number: i64) -> Option<String> {
        let name = |index: usize| self.values.get(index).map(|name| name.chars().take(200).collect::<String>());
        if !self.are_flags {
            return name(number.try_into().ok()?);
        }
        // Tiled saves 32 flags in a signed number.
        let bits = u32::try_from(number).ok().or_else(|| i32::try_from(number).ok().map(i32::cast_unsigned))?;
        let names = (0..32).filter(|index| bits >> index & 1 == 1).map(name);
        Some(names.collect::<Option<Vec<_>>>()?.join(", "))
    }
}

/// Most versions of Tiled write the class of a tile or an object as `type`.
fn class_of(node: &MarkupNode) -> String {
    node.text("class").filter(|class| !class.is_empty()).or_else(|| node.text("type")).unwrap_or_default().into()
}

/// About how many short values a default takes the room of.
fn weight(property: &Property) -> usize {
    match &property.content {
        Content::Text(text) => 1 + text.len() / 100,
        Content::Items(parts) | Content::Members(parts) => 1 + parts.iter().map(weight).sum::<usize>(),
    }
}

/// An unset link is 0.
fn link(text: &str) -> Option<String> {
    text.parse().ok().filter(|&id: &f64| id != 0.0).map(|id| id.to_string())
}
