//! XML text to a tree of nodes. No entity is ever expanded but XML's own five, and nothing is fetched.

use std::rc::Rc;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::node::{Body, Element, MAX_KEYS, MAX_NODES, MarkupNode, RESAVE, origin_at};
use crate::input::source::{Diagnostic, MAX_NESTING, Source};

pub fn parse(source: &Source) -> Result<MarkupNode<'_>, Diagnostic> {
    // A tree takes many times the room of its text, so the file is first checked without building one.
    walk(source, false)?;
    walk(source, true)
}

fn walk(source: &Source, keep: bool) -> Result<MarkupNode<'_>, Diagnostic> {
    let refuse = |at: usize, message: String| Diagnostic::new(message).at(origin_at(source, at)).help(RESAVE);
    let invalid = |at: usize, cause: String| refuse(at, format!("this is not valid XML: {cause}"));
    let mut reader = quick_xml::Reader::from_str(&source.text);
    reader.config_mut().expand_empty_elements = true;
    let (mut open, mut count, mut root) = (Vec::<(usize, Element)>::new(), 0, None);
    loop {
        let at = reader.buffer_position() as usize;
        let event =
            reader.read_event().map_err(|error| invalid(reader.error_position() as usize, error.to_string()))?;
        match (event, open.last_mut()) {
            (Event::Start(_), None) if root.is_some() => return Err(invalid(at, "a second root begins here".into())),
            (Event::Start(start), _) => {
                count += 1 + start.matches('=').count();
                if count > MAX_NODES {
                    let message = format!("the file has more than the limit of {MAX_NODES} elements and attributes");
                    return Err(refuse(at, message).help("in Map Properties, set Tile Layer Format to CSV or Base64"));
                }
                if open.len() == MAX_NESTING {
                    let message = format!("elements are nested deeper than the limit of {MAX_NESTING}");
                    return Err(refuse(at, message).help("use fewer groups within groups"));
                }
                let element = if keep { element(&start) } else { Ok(Element::default()) };
                open.push((at, element.map_err(|cause| invalid(at, cause))?));
            }
            (Event::End(_), _) => {
                let closed = open.pop().filter(|_| keep || open.is_empty());
                let node = closed.map(|(at, element)| MarkupNode { source, at, body: Rc::new(Body::Xml(element)) });
                match open.last_mut() {
                    Some((_, parent)) => parent.children.extend(node),
                    None => root = node,
                }
            }
            (Event::Text(text), Some((_, parent))) if keep => parent.content += &text,
            (Event::CData(text), Some((_, parent))) if keep => parent.content += &text,
            (Event::GeneralRef(name), Some((_, parent))) => {
                let entity = format!("&{};", &*name);
                parent.content += &unescape(&entity).map_err(|error| invalid(at, error.to_string()))?;
            }
            (Event::DocType(text), _) if text.contains("<!ENTITY") => {
                let message = "the file declares XML entities, which are not expanded".into();
                return Err(
                    refuse(at, message).help("remove the `<!DOCTYPE>`, and write each entity's text in its place")
                );
            }
            (Event::Eof, Some((start, _))) => return Err(invalid(*start, "the file ends inside this element".into())),
            (Event::Eof, None) => return root.ok_or_else(|| invalid(0, "it has no elements".into())),
            _ => {}
        }
    }
}

fn element<'a>(start: &BytesStart) -> Result<Element<'a>, String> {
    let mut element = Element { tag: start.name().0.into(), ..Element::default() };
    for attribute in start.attributes() {
        if element.attributes.len() == MAX_KEYS {
            return Err(format!("this element has more than the limit of {MAX_KEYS} attributes"));
        }
        let attribute = attribute.map_err(|error| error.to_string())?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| error.to_string())?;
        element.attributes.push((attribute.key.0.into(), value.into()));
    }
    element.attributes.shrink_to_fit();
    Ok(element)
}
