//! How large a YAML file may be.

use crate::input::source::{Diagnostic, MAX_NESTING, Source};

/// Keys and values in a file once its aliases are expanded, as is the next limit.
pub const MAX_NODES: usize = 200_000;
pub const MAX_TEXT_BYTES: usize = 32 << 20;
/// In one list, or one set of keys.
pub const MAX_ITEMS: usize = 10_000;
/// Of a key, or of one line of a value, in bytes.
pub const MAX_LINE: usize = 10_000;

/// The scanner takes in a whole document before we see its first node, and takes time in the square of the nesting.
/// So the worst texts are turned away first, by a rough count.
pub fn check_bulk(source: &Source) -> Result<(), Diagnostic> {
    let (mut depth, mut values) = (0_usize, 0);
    for (number, line) in source.lines() {
        let (mut before, mut quote) = (b' ', None);
        values += usize::from(!line.is_empty());
        for (offset, &byte) in line.as_bytes().iter().enumerate() {
            match (before, byte) {
                _ if quote.is_some() => quote = quote.filter(|&open| open != byte),
                (b' ' | b'\t', b'#') => break,
                (b' ' | b'[' | b'{' | b',', b'"' | b'\'') => quote = Some(byte),
                (_, b'[' | b'{') => (depth, values) = (depth + 1, values + 1),
                (_, b']' | b'}') => depth = depth.saturating_sub(1),
                (_, b',') if depth > 0 => values += 1,
                (b'-' | b'?', b' ') => values += 1,
                _ => {}
            }
            before = byte;
            if depth > MAX_NESTING || values > MAX_NODES {
                let column = line.char_indices().take_while(|&(at, _)| at <= offset).count();
                return Err(
                    if depth > MAX_NESTING { too_deep() } else { too_large() }.at(source.origin(number, column))
                );
            }
        }
        if values > MAX_NODES {
            return Err(too_large().at(source.origin(number, 1)));
        }
    }
    Ok(())
}

pub fn too_deep() -> Diagnostic {
    Diagnostic::new(format!("lists and keys are nested more than {MAX_NESTING} deep"))
        .help("close each `[` and `{`, and check that no alias (`*name`) is inside what it repeats")
}

pub fn too_large() -> Diagnostic {
    Diagnostic::new(format!("the file holds more than {MAX_NODES} values or {} MiB of text", MAX_TEXT_BYTES >> 20))
        .help("make it smaller; an alias (`*name`) counts as all that it repeats")
}
