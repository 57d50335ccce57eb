//! The parts of a glTF 2.0 file that hold a level, and the bytes that they point into.

use std::path::Path;

use base64::Engine;
use serde::Deserialize;
use serde_json::Value;

use crate::input::source::{Diagnostic, Reader};

/// Without these, the triangles would be wrong or missing.
const UNREAD: [&str; 4] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "EXT_mesh_gpu_instancing"];
const EXPORT_AGAIN: &str = "export it again as glTF 2.0";

type ReadNumber = fn(&[u8]) -> f64;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub asset: Asset,
    pub scene: usize,
    pub scenes: Vec<Node>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<MeshEntry>,
    accessors: Vec<Accessor>,
    buffer_views: Vec<BufferView>,
    buffers: Vec<Buffer>,
    pub extensions_used: Vec<String>,
    extensions_required: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asset {
    version: String,
    pub generator: String,
}

/// A node, or a scene, whose `nodes` are its children.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: String,
    #[serde(alias = "nodes")]
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub matrix: Option<[f64; 16]>,
    pub translation: [f64; 3],
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub extras: Value,
}

#[derive(Deserialize)]
pub struct MeshEntry {
    #[serde(default)]
    pub name: String,
    pub primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub mode: Option<u32>,
}

#[derive(Deserialize)]
pub struct Attributes {
    #[serde(rename = "POSITION")]
    pub position: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Accessor {
    buffer_view: Option<usize>,
    byte_offset: usize,
    component_type: u32,
    normalized: bool,
    count: usize,
    sparse: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct BufferView {
    buffer: usize,
    byte_offset: usize,
    byte_length: usize,
    byte_stride: Option<usize>,
}

#[derive(Deserialize)]
struct Buffer {
    uri: Option<String>,
    #[serde(skip)]
    bytes: Vec<u8>,
}

pub fn damaged(what: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("the glTF file is damaged: {what}")).help(EXPORT_AGAIN)
}

impl Document {
    /// Reads a `.gltf` or a `.glb` file, and the buffers that it names.
    pub fn read(reader: &mut Reader, path: &Path) -> Result<Self, Diagnostic> {
        let bytes = reader.bytes(path)?;
        Self::parse(reader, path, &bytes)
            .map_err(|error| if error.origin.is_none() { error.in_file(path) } else { error })
    }

    fn parse(reader: &mut Reader, path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, mut binary) = match bytes.strip_prefix(b"glTF") {
            Some(rest) => chunks(rest).ok_or_else(|| damaged("it is cut short"))?,
            None => (bytes, None),
        };
        let mut document: Self = serde_json::from_str(&encoding_rs::UTF_8.decode(text).0).map_err(damaged)?;
        if !document.asset.version.starts_with("2.") {
            return Err(Diagnostic::new("this is not a file of glTF 2").help(EXPORT_AGAIN));
        }
        let is_needed = |name: &&String| document.extensions_required.contains(name) || name.contains("instancing");
        if let Some(name) = document
            .extensions_used
            .iter()
            .chain(&document.extensions_required)
            .filter(is_needed)
            .find(|name| UNREAD.contains(&name.as_str()))
        {
            let refusal = Diagnostic::new(format!("the meshes use {name}, which cannot be read"));
            return Err(refusal.help("export it again with compression and GPU instancing turned off"));
        }
        let mut room: usize = 1 << 30;
        for buffer in &mut document.buffers {
            buffer.bytes = match buffer.uri.as_deref().map(|uri| (uri, uri.split_once(";base64,"))) {
                None => binary.take().unwrap_or_default().to_vec(),
                Some((_, Some((_, data)))) => {
                    base64::engine::general_purpose::STANDARD.decode(data).map_err(damaged)?
                }
                Some((uri, None)) => reader
                    .bytes(&path.with_file_name(&*percent_encoding::percent_decode_str(uri).decode_utf8_lossy()))?,
            };
            room = room.checked_sub(buffer.bytes.len()).ok_or_else(|| {
                Diagnostic::new("its buffers are larger than the limit of 1 GiB").help("export only the level")
            })?;
        }
        Ok(document)
    }

    /// The numbers of an accessor whose elements have so many `parts`. It may have at most `most` elements.
    pub fn numbers(&self, index: usize, parts: usize, most: usize) -> Result<Vec<f64>, Diagnostic> {
        let broken = || damaged(format_args!("accessor {index} does not fit its buffer"));
        let accessor = self.accessors.get(index).ok_or_else(broken)?;
        if accessor.sparse.is_some() || accessor.count > most {
            let what = if accessor.count > most {
                format!("has more than the limit of {most} elements")
            } else {
                "is sparse".into()
            };
            return Err(Diagnostic::new(format!("accessor {index} {what}"))
                .help("export only the level's collision, with its modifiers applied"));
        }
        let (size, greatest, read): (usize, f64, ReadNumber) = match accessor.component_type {
            5120 => (1, 127.0, |bytes| bytes[0].cast_signed().into()),
            5121 => (1, 255.0, |bytes| bytes[0].into()),
            5122 => (2, 32767.0, |bytes| i16::from_le_bytes([bytes[0], bytes[1]]).into()),
            5123 => (2, 65535.0, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]).into()),
            5125 => (4, 1.0, |bytes| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into()),
            5126 => (4, 1.0, |bytes| f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into()),
            _ => return Err(broken()),
        };
        let view = accessor.buffer_view.and_then(|view| self.buffer_views.get(view)).ok_or_else(broken)?;
        let bytes = self.buffers.get(view.buffer).and_then(|buffer| {
            buffer.bytes.get(view.byte_offset..)?.get(..view.byte_length)?.get(accessor.byte_offset..)
        });
        // Elements that overlapped would let a few bytes stand for millions.
        let stride = Some(view.byte_stride.unwrap_or(size * parts))
            .filter(|&stride| stride >= size * parts)
            .ok_or_else(broken)?;
        let number = |at: usize| {
            let start = (at / parts).checked_mul(stride)?.checked_add(at % parts * size)?;
            let number = read(bytes?.get(start..)?.get(..size)?);
            Some(if accessor.normalized { (number / greatest).max(-1.0) } else { number })
        };
        (0..accessor.count * parts).map(number).collect::<Option<_>>().ok_or_else(broken)
    }
}

/// The JSON of a GLB file and its binary chunk, given all after its first four bytes.
fn chunks(rest: &[u8]) -> Option<(&[u8], Option<&[u8]>)> {
    fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        bytes.get(8..)?.split_at_checked(u32::from_le_bytes(*bytes.first_chunk()?) as usize)
    }
    let (text, rest) = chunk(rest.get(8..)?)?;
    Some((text, if rest.is_empty() { None } else { Some(chunk(rest)?.0) }))
}
