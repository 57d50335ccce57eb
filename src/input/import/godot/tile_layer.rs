//! The cells of TileMapLayer and TileMap nodes.

use std::collections::BTreeMap;
use std::rc::Rc;

use base64::Engine;
use glam::{DVec2, IVec2};
use tscn::Value;

use super::file::FileSection;
use super::node::Node;
use super::project::{CONVERT, Project};
use super::tile_set::{TileId, TileSet};
use super::tree::Tree;
use super::variant::Variant;
use crate::input::import::scene::MAX_TILES;
use crate::input::source::Diagnostic;

/// The bits of an alternative that turn a tile.
const FLIP_X: u16 = 0x1000;
const FLIP_Y: u16 = 0x2000;
const TRANSPOSE: u16 = 0x4000;
const CELL_BYTES: usize = 12;

pub struct TileLayer {
    pub node: usize,
    /// That of one layer of a TileMap.
    pub name: Option<String>,
    pub set: Rc<TileSet>,
    pub collides: bool,
    /// The cells of each tile, whose alternative still has the bits that turn it.
    pub cells: BTreeMap<TileId, Vec<IVec2>>,
}

/// The tile as its set knows it, and what the bits that turn it do to a point.
pub fn unturned([source, column, row, alternative]: TileId) -> (TileId, impl Fn(DVec2) -> DVec2) {
    let sign = move |bit: u16| if alternative & bit == 0 { 1.0 } else { -1.0 };
    let turn = move |at: DVec2| {
        (if alternative & TRANSPOSE == 0 { at } else { DVec2::new(at.y, at.x) })
            * DVec2::new(sign(FLIP_X), sign(FLIP_Y))
    };
    ([source, column, row, alternative & (FLIP_X - 1)], turn)
}

/// The layers that are enabled. A tile that is a scene is added to the tree, as it is when the game runs.
pub fn tile_layers(project: &mut Project, tree: &mut Tree) -> Result<Vec<TileLayer>, Diagnostic> {
    let (mut layers, mut sets, mut room, mut index) = (Vec::new(), BTreeMap::new(), MAX_TILES, 0);
    while let Some(node) = tree.nodes.get(index) {
        let (first, written) = (layers.len(), written_layers(node)?);
        if let Some(resource) = if written.is_empty() { None } else { node.shared_resource(project, "tile_set")? } {
            let key = resource.key();
            let set: Rc<TileSet> =
                sets.get(&key).cloned().map_or_else(|| TileSet::read(project, &resource).map(Rc::new), Ok)?;
            for (name, bytes) in written {
                room = room.checked_sub(bytes.len() / CELL_BYTES).ok_or_else(|| {
                    resource
                        .error(format!("the scene has more than the limit of {MAX_TILES} tiles"))
                        .help("split it into smaller scenes")
                })?;
                let collides = node.switch("collision_enabled") != Some(false);
                layers.push(TileLayer { node: index, name, set: set.clone(), collides, cells: cells(&bytes) });
            }
            sets.insert(key, set);
        }
        for TileLayer { set, cells, .. } in &layers[first..] {
            let scenes = cells
                .iter()
                .filter_map(|(&[source, .., number], cells)| Some((set.scenes.get(&[source, number])?, cells)));
            for (scene, &cell) in scenes.flat_map(|(scene, cells)| cells.iter().map(move |cell| (scene, cell))) {
                tree.add_tile(project, index, scene, set.middle(cell))?;
            }
        }
        index += 1;
    }
    Ok(layers)
}

/// The name of a layer of a TileMap, and the bytes of its cells.
type WrittenLayer = (Option<String>, Vec<u8>);

fn written_layers(node: &Node) -> Result<Vec<WrittenLayer>, Diagnostic> {
    if node.class == "TileMapLayer" && node.switch("enabled") != Some(false) {
        let Some((section, data)) = node.written("tile_map_data") else { return Ok(Vec::new()) };
        return Ok(vec![(None, layer_bytes(section, data)?)]);
    }
    let mut layers = Vec::new();
    let keys = node.sections.iter().filter(|_| node.class == "TileMap").flat_map(FileSection::properties);
    let keys: BTreeMap<_, _> = keys.collect();
    for (prefix, data) in keys.iter().filter_map(|(key, data)| Some((key.strip_suffix("tile_data")?, data))) {
        if prefix.is_empty() || node.number("format").is_some_and(|format| format < 2.0) {
            return Err(node.sections[0].error("this TileMap is from Godot 3").help(CONVERT));
        }
        let setting = |name: &str| keys.get(&*format!("{prefix}{name}"));
        if setting("enabled").and_then(|enabled| enabled.switch()) != Some(false) {
            let name = setting("name").and_then(|name| name.as_str()).unwrap_or(prefix.trim_end_matches('/'));
            layers.push((Some(name.to_owned()), data.numbers().flat_map(|word| (word as i32).to_le_bytes()).collect()));
        }
    }
    Ok(layers)
}

/// The bytes are in base 64 or listed, and the first two give the format.
fn layer_bytes(section: &FileSection, data: &Value) -> Result<Vec<u8>, Diagnostic> {
    let bytes = match data.items() {
        [Value::Str(text)] => base64::engine::general_purpose::STANDARD.decode(text).ok(),
        _ => Some(data.numbers().map(|byte| byte as u8).collect()),
    };
    match bytes.as_deref() {
        Some([]) => Ok(Vec::new()),
        Some([0, 0, cells @ ..]) if cells.len() % CELL_BYTES == 0 => Ok(cells.into()),
        _ => Err(section
            .error("the tiles of this layer are damaged, or in a format newer than Godot 4.6's")
            .help("open the scene in Godot and save it again")),
    }
}

fn cells(bytes: &[u8]) -> BTreeMap<TileId, Vec<IVec2>> {
    let mut cells: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for cell in bytes.chunks_exact(CELL_BYTES) {
        let [x, y, tile @ ..]: [u16; 6] =
            std::array::from_fn(|at| u16::from_le_bytes([cell[2 * at], cell[2 * at + 1]]));
        cells.entry(tile).or_default().push(IVec2::new(x.cast_signed().into(), y.cast_signed().into()));
    }
    cells
}
