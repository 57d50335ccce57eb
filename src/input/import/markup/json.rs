//! JSON text to a node.

use super::node::{MAX_NODES, MarkupNode, RESAVE, origin_at};
use crate::input::source::{Diagnostic, MAX_NESTING, Source};

pub fn parse(source: &Source) -> Result<MarkupNode<'_>, Diagnostic> {
    check_bulk(source)?;
    let raw = serde_json::from_str(&source.text).map_err(|error| {
        let origin = source.origin(error.line(), error.column().max(1));
        Diagnostic::new(format!("this is not valid JSON: {error}")).at(origin).help(RESAVE)
    })?;
    MarkupNode::object(source, raw)
}

fn check_bulk(source: &Source) -> Result<(), Diagnostic> {
    let (mut depth, mut objects, mut quoted, mut escaped) = (0_usize, 0, false, false);
    for (at, byte) in source.text.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b']' | b'}' if !quoted => depth = depth.saturating_sub(1),
            b'[' | b'{' if !quoted => {
                depth += 1;
                objects += usize::from(byte == b'{');
                let refuse = |message| Diagnostic::new(message).at(origin_at(source, at));
                if depth > MAX_NESTING {
                    let message = format!("brackets are nested deeper than the limit of {MAX_NESTING}");
                    return Err(refuse(message).help("use fewer groups within groups"));
                }
                if objects > MAX_NODES {
                    let message = format!("the file has more than the limit of {MAX_NODES} objects");
                    return Err(refuse(message).help("save each level to a file of its own"));
                }
            }
            _ => {}
        }
    }
    Ok(())
}
