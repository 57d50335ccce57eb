//! The tilesets and templates that a map names, each read once.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::object::Object;
use super::tileset::{FlippedTile, ID_BITS, Tileset};
use super::types::Types;
use crate::input::import::markup::{self, MarkupNode, origin_at};
use crate::input::source::{Diagnostic, Reader, Source};

/// Text in all the tilesets and templates of one map.
const MAX_MIB: usize = 64;

pub struct Library<'r> {
    reader: &'r mut Reader,
    types: &'r Types,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
    bytes: usize,
}

pub struct Template {
    pub object: Object,
    pub flipped: Option<FlippedTile>,
}

/// The tilesets of one file, by the number of each one's first tile.
pub struct TilesetTable(BTreeMap<u32, Rc<Tileset>>);

impl TilesetTable {
    /// The tile with a number, which `node` holds.
    pub fn tile(&self, number: u32, node: &MarkupNode) -> Result<FlippedTile, Diagnostic> {
        let id = number & ID_BITS;
        let (first, set) =
            self.0.range(..=id).next_back().ok_or_else(|| node.error(format!("tile {id} is in no tileset")))?;
        Ok(FlippedTile { set: set.clone(), id: id - first, flags: number & !ID_BITS })
    }

    /// The tile that an object shows, if it names one.
    pub fn of_object(&self, node: &MarkupNode) -> Result<Option<FlippedTile>, Diagnostic> {
        let number = node.whole("gid", 0..=u32::MAX.into())?.map(|number| number as u32);
        number.filter(|number| number & ID_BITS != 0).map(|number| self.tile(number, node)).transpose()
    }
}

impl<'r> Library<'r> {
    pub fn new(reader: &'r mut Reader, types: &'r Types) -> Self {
        Self { reader, types, tilesets: BTreeMap::new(), templates: BTreeMap::new(), bytes: 0 }
    }

    pub fn table(&mut self, entries: &[MarkupNode]) -> Result<TilesetTable, Diagnostic> {
        let entry = |node: &MarkupNode| Ok((node.require("firstgid", 1..=ID_BITS.into())? as u32, self.tileset(node)?));
        entries.iter().map(entry).collect::<Result<_, _>>().map(TilesetTable)
    }

    fn tileset(&mut self, entry: &MarkupNode) -> Result<Rc<Tileset>, Diagnostic> {
        let Some(name) = entry.text("source") else { return Tileset::read(entry, self.types).map(Rc::new) };
        // Built into Tiled for its automapping rules.
        if name.starts_with(":/") || name.starts_with("qrc:") {
            return Ok(Rc::default());
        }
        let (path, key) = self.locate(entry, &name);
        if let Some(known) = self.tilesets.get(&key) {
            return Ok(known.clone());
        }
        let source = self.open(entry, path)?;
        let root = markup::parse(&source)?;
        let is_tileset = root
            .tag()
            .map_or_else(|| root.text("tilewidth").is_some() && root.text("layers").is_none(), |tag| tag == "tileset");
        if !is_tileset || root.text("source").is_some() {
            return Err(entry
                .error(format!("`{name}` is not a tileset"))
                .help("name a .tsx or .tsj file with tiles in it"));
        }
        let set = Rc::new(Tileset::read(&root, self.types)?);
        self.tilesets.insert(key, set.clone());
        Ok(set)
    }

    /// The template that an object is based on, if any.
    pub fn template(&mut self, object: &MarkupNode) -> Result<Option<Rc<Template>>, Diagnostic> {
        let Some(name) = object.text("template") else { return Ok(None) };
        let (path, key) = self.locate(object, &name);
        if let Some(known) = self.templates.get(&key) {
            return Ok(Some(known.clone()));
        }
        let source = self.open(object, path)?;
        let root = markup::parse(&source)?;
        let Some(node) = root.child("object")? else {
            return Err(object.error(format!("`{name}` is not a template")).help("name a .tx or .tj file"));
        };
        if node.text("template").is_some() {
            return Err(node
                .error("a template cannot be based on a template")
                .help("remove `template` from this object"));
        }
        let flipped = self.table(&root.children("tileset")?)?.of_object(&node)?;
        let template = Rc::new(Template { object: Object::read(&node, self.types.labels(&node)?)?, flipped });
        self.templates.insert(key, template.clone());
        Ok(Some(template))
    }

    fn open(&mut self, named_by: &MarkupNode, path: PathBuf) -> Result<Source, Diagnostic> {
        let source =
            self.reader.read(&path).map_err(|error| error.or_at(|| origin_at(named_by.source, named_by.at)))?;
        self.bytes += source.text.len();
        if self.bytes > MAX_MIB << 20 {
            let message = format!("the map's tilesets and templates come to more than the limit of {MAX_MIB} MiB");
            return Err(named_by.error(message).help("remove those that it does not use"));
        }
        Ok(source)
    }

    /// The path that a node names, and one that is the same however it is spelt.
    fn locate(&self, node: &MarkupNode, name: &str) -> (PathBuf, PathBuf) {
        let path = node.source.resolve(name);
        (path.clone(), self.reader.file_system.canonical(&path).unwrap_or(path))
    }
}
