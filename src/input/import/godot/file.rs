//! One text scene or resource, and the sections in it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use tscn::{Document, Section, SectionKind, Value};

use crate::input::import::markup::origin_at;
use crate::input::source::{Diagnostic, Source};

pub struct GodotFile {
    pub source: Source,
    document: Document,
    /// The byte at which each section begins.
    offsets: Vec<usize>,
    /// The sections of its nodes, and that of the resource that it is.
    nodes: Vec<usize>,
    resource: Option<usize>,
    /// The sections of its own resources and of those that it names, by their ids.
    own: BTreeMap<String, usize>,
    external: BTreeMap<String, usize>,
}

/// A node or a resource, as one file writes it.
#[derive(Clone)]
pub struct FileSection {
    pub file: Rc<GodotFile>,
    index: usize,
}

impl GodotFile {
    pub fn parse(source: Source) -> Result<Rc<Self>, Diagnostic> {
        let document = Document::parse(&source.text).map_err(|error| {
            Diagnostic::new(format!("this is not as Godot writes it: {}", error.kind))
                .at(source.origin(error.line, error.column))
                .help("open it in Godot and save it again; if a merge left conflict markers, resolve them first")
        })?;
        // The parser keeps every byte but no positions, so each section is measured by writing it out.
        let length =
            |section: &Section| Document { lead: String::new(), sections: vec![section.clone()] }.to_source().len();
        let begin = |next: &mut usize, section| Some(std::mem::replace(next, *next + length(section)));
        let offsets = document.sections.iter().scan(document.lead.len(), begin).collect();
        let sections = &document.sections;
        let of_kind = |kind| (0..sections.len()).filter(move |&index| sections[index].kind == kind);
        let ids =
            |kind| of_kind(kind).filter_map(|index| Some((id(&sections[index].field("id")?.value)?, index))).collect();
        let (nodes, resource) = (of_kind(SectionKind::Node).collect(), of_kind(SectionKind::Resource).next());
        let (own, external) = (ids(SectionKind::SubResource), ids(SectionKind::ExtResource));
        Ok(Rc::new(Self { source, document, offsets, nodes, resource, own, external }))
    }

    pub fn header(self: &Rc<Self>) -> FileSection {
        FileSection { file: self.clone(), index: 0 }
    }

    pub fn nodes(self: &Rc<Self>) -> impl Iterator<Item = FileSection> {
        self.nodes.iter().map(|&index| FileSection { file: self.clone(), index })
    }

    pub fn resource(self: &Rc<Self>) -> Option<FileSection> {
        self.resource.map(|index| FileSection { file: self.clone(), index })
    }

    /// Its name without the folder or the extension.
    pub fn stem(&self) -> String {
        self.source.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// Older files number their resources.
fn id(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| Some(value.as_num()?.to_string()))
}

impl FileSection {
    fn section(&self) -> &Section {
        &self.file.document.sections[self.index]
    }

    /// The byte at which it begins.
    pub fn at(&self) -> usize {
        self.file.offsets[self.index]
    }

    /// The bytes of its text.
    pub fn size(&self) -> usize {
        let end = self.file.offsets.get(self.index + 1).copied().unwrap_or(self.file.source.text.len());
        end.saturating_sub(self.at())
    }

    /// What tells it from every other section of the project.
    pub fn key(&self) -> (PathBuf, usize) {
        (self.file.source.path.clone(), self.at())
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(origin_at(&self.file.source, self.at()))
    }

    pub fn is_external(&self) -> bool {
        self.section().kind == SectionKind::ExtResource
    }

    /// A value between its brackets.
    pub fn attribute(&self, name: &str) -> Option<&Value> {
        self.section().field(name).map(|field| &field.value)
    }

    pub fn text(&self, attribute: &str) -> Option<&str> {
        self.section().field_str(attribute)
    }

    /// The class of a resource, which a file's main resource has in the file's header.
    pub fn class(&self) -> &str {
        self.text("type").or_else(|| self.file.document.header().field_str("type")).unwrap_or_default()
    }

    pub fn get(&self, property: &str) -> Option<&Value> {
        self.section().prop(property).map(|property| &property.value)
    }

    pub fn properties(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.section().props.iter().map(|property| (property.key.as_str(), &property.value))
    }

    /// The section that a value of this file refers to, if it is a reference.
    pub fn referred(&self, value: &Value) -> Result<Option<Self>, Diagnostic> {
        let Value::Call { name, args } = value else { return Ok(None) };
        let (sections, Some(id)) =
            (if name == "SubResource" { &self.file.own } else { &self.file.external }, args.first().and_then(id))
        else {
            return Ok(None);
        };
        match sections.get(&id) {
            _ if !name.ends_with("Resource") => Ok(None),
            Some(&index) => Ok(Some(Self { file: self.file.clone(), index })),
            None => Err(self
                .error(format!("this refers to the resource `{id:.60}`, which its file does not have"))
                .help("open it in Godot and save it again")),
        }
    }
}
