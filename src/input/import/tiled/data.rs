//! The numbers of a tile layer, in every encoding and compression.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::IVec2;
use ruzstd::decoding::StreamingDecoder;

use crate::input::import::markup::MarkupNode;
use crate::input::source::Diagnostic;
use crate::world::Grid;

/// How far from tile (0, 0) an infinite map may lie.
pub const MAX_OFFSET: i64 = 1_000_000;
/// A Zstandard decoder keeps this much in memory. Tiled never asks for more than a layer's own size.
const MIN_WINDOW: u64 = 8 << 20;

/// A rectangle of tiles that is not yet decoded: a whole layer, or a chunk of an infinite one.
pub struct Block<'a> {
    pub corner: IVec2,
    pub size: IVec2,
    pub node: MarkupNode<'a>,
    /// The node that names the encoding.
    format: MarkupNode<'a>,
}

pub fn blocks<'a>(layer: &MarkupNode<'a>, is_infinite: bool) -> Result<Vec<Block<'a>>, Diagnostic> {
    let format = if layer.tag().is_some() { layer.child("data")? } else { Some(layer.clone()) };
    let Some(format) = format else { return Ok(Vec::new()) };
    let block = |frame: &MarkupNode, node: &MarkupNode<'a>| {
        let side = |key| frame.require(key, 0..=Grid::MAX_SIDE as i64).map(|side| side as i32);
        let offset = |key| frame.whole(key, -MAX_OFFSET..=MAX_OFFSET).map(|offset| offset.unwrap_or(0) as i32);
        let (corner, size) = (IVec2::new(offset("x")?, offset("y")?), IVec2::new(side("width")?, side("height")?));
        Ok(Block { corner, size, node: node.clone(), format: format.clone() })
    };
    let chunks = format.each("chunk", "chunks")?;
    let is_bare = format.content().trim().is_empty() && format.elements().is_empty() && format.text("data").is_none();
    if chunks.is_empty() && !(is_infinite && is_bare) {
        return Ok(vec![block(layer, &format)?]);
    }
    chunks.iter().map(|chunk| block(chunk, chunk)).collect()
}

impl Block<'_> {
    pub fn area(&self) -> usize {
        self.size.element_product() as usize
    }

    /// Row by row, with their flags. No more is ever unpacked than the size calls for.
    pub fn numbers(&self) -> Result<Vec<u32>, Diagnostic> {
        let node = &self.node;
        let text = node.text("data").unwrap_or(node.content().into());
        let numbers = match self.format.string("encoding").to_lowercase().as_str() {
            "" if node.tag().is_some() => {
                let number = |tile: &MarkupNode| Ok(tile.whole("gid", 0..=u32::MAX.into())?.unwrap_or(0) as u32);
                node.elements().iter().map(number).collect::<Result<_, Diagnostic>>()?
            }
            "" | "csv" => node.numbers_in(&text, self.area() + 1)?,
            "base64" => self.unpacked(&text)?,
            other => return Err(self.unsupported("encoding", other)),
        };
        if numbers.len() == self.area() {
            return Ok(numbers);
        }
        let found = if numbers.len() > self.area() { "more".into() } else { numbers.len().to_string() };
        Err(self.wrong_count(&found))
    }

    fn wrong_count(&self, found: &str) -> Diagnostic {
        let (width, height) = self.size.into();
        self.node.error(format!("{width} by {height} tiles make {}, but the data holds {found}", self.area()))
    }

    fn unpacked(&self, text: &str) -> Result<Vec<u32>, Diagnostic> {
        let damaged = |cause: String| self.node.error(format!("the layer's data is damaged: {cause}"));
        let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let packed = STANDARD.decode(letters).map_err(|error| damaged(error.to_string()))?;
        let (packed, most) = (packed.as_slice(), 4 * (self.area() as u64 + 1));
        let stream: Box<dyn Read> = match self.format.string("compression").to_lowercase().as_str() {
            "" => Box::new(packed),
            "zlib" => Box::new(ZlibDecoder::new(packed)),
            "gzip" => Box::new(GzDecoder::new(packed)),
            "zstd" => Box::new(
                StreamingDecoder::new_with_max_window_size(packed, most.max(MIN_WINDOW))
                    .map_err(|error| damaged(error.to_string()))?,
            ),
            other => return Err(self.unsupported("compression", other)),
        };
        let mut bytes = Vec::new();
        stream.take(most).read_to_end(&mut bytes).map_err(|error| damaged(error.to_string()))?;
        match bytes.as_chunks() {
            _ if bytes.len() as u64 == most => Err(self.wrong_count("more")),
            (numbers, []) => Ok(numbers.iter().copied().map(u32::from_le_bytes).collect()),
            _ => Err(damaged("it ends in the middle of a tile".into())),
        }
    }

    fn unsupported(&self, what: &str, name: &str) -> Diagnostic {
        let help = "in Map Properties, set Tile Layer Format to CSV or Base64";
        self.format.error(format!("the {what} `{name}` is not supported")).help(help)
    }
}
