//! XML and JSON as one kind of tree, whose nodes know where they are written.

mod json;
mod node;
mod xml;

pub use node::{MarkupNode, origin_at};

use crate::input::source::{Diagnostic, Source};

/// Reads a file as XML or JSON, by how it begins: editors put either under several extensions.
pub fn parse(source: &Source) -> Result<MarkupNode<'_>, Diagnostic> {
    match source.text.trim_start().chars().next() {
        Some('<') => xml::parse(source),
        Some('{') => json::parse(source),
        None => Err(Diagnostic::new("the file is empty").in_file(&source.path).help(node::RESAVE)),
        _ => Err(Diagnostic::new("the file is neither XML nor JSON").at(source.origin(1, 1)).help(node::RESAVE)),
    }
}
