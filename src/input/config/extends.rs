//! `extends`: a profile's file, and the files that it builds on.

use std::path::{Path, PathBuf};

use super::yaml::Document;
use crate::input::source::{Diagnostic, Reader, Source};

/// In one chain.
const MAX_FILES: usize = 16;

/// The files of one profile. Each extends the one before it.
pub(super) struct Chain {
    pub paths: Vec<PathBuf>,
    pub documents: Vec<Document>,
}

impl Chain {
    /// Parses `source`, and reads every file that it extends.
    pub fn read(reader: &mut Reader, source: Source) -> Result<Self, Diagnostic> {
        let mut chain = Self { paths: vec![source.path.clone()], documents: vec![parse(reader, source)?] };
        while let Some(field) = chain.documents[0].root().get("extends") {
            let source = field.open(|path| reader.read(&path))?;
            if chain.paths.iter().any(|path| reader.file_system.is_same_file(path, &source.path)) {
                let message = format!("`{}` ends up extending itself", source.path.display());
                return Err(field.error(message).help("remove `extends` from the file that the others build on"));
            }
            if chain.paths.len() == MAX_FILES {
                let message = format!("more than {MAX_FILES} profiles extend one another");
                return Err(field.error(message).help("merge some of them"));
            }
            chain.paths.insert(0, source.path.clone());
            chain.documents.insert(0, parse(reader, source)?);
        }
        Ok(chain)
    }

    /// A complaint about each file that holds nothing but comments, as a failed save can leave it.
    pub fn empty_files(&self) -> impl Iterator<Item = Diagnostic> {
        let help = "restore it, or write `format: 1` in it if every key is meant to have its default";
        let empty = self.paths.iter().zip(&self.documents).filter(|(_, document)| document.root().is_empty());
        empty.map(move |(path, _)| Diagnostic::new("the profile is empty").in_file(path).help(help))
    }

    /// The file that was asked for.
    pub fn last(&self) -> &Document {
        &self.documents[self.documents.len() - 1]
    }

    /// The default profile, as if `owner` had it.
    pub fn defaults(owner: &Path) -> Result<Self, Diagnostic> {
        let source = Source { path: owner.to_owned(), text: String::new() };
        Ok(Self { paths: Vec::new(), documents: vec![Document::parse(source)?] })
    }
}

/// A file that is reached through a symbolic link names its base from where it really is.
fn parse(reader: &Reader, source: Source) -> Result<Document, Diagnostic> {
    Document::parse(Source { path: reader.file_system.follow_link(&source.path), ..source })
}
