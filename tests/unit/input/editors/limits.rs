//! Maps past a limit.

use std::io::Write;

use base64::Engine;

use super::{WALLS, drafted, from_text, objects, tmx};
use crate::tests::support::folder::Folder;

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let error = from_text(text, &[WALLS]).unwrap_err();
    assert!(error.message.contains(words) && error.origin.is_some() && error.help.is_some(), "{error}");
}

fn infinite(chunks: &[i64]) -> String {
    let chunks: String =
        chunks.iter().map(|x| format!("<chunk x='{x}' y='0' width='1' height='1'>1</chunk>")).collect();
    tmx(1, 1, &format!("<layer name='Walls'><data encoding='csv'>{chunks}</data></layer>"))
        .replace("<map ", "<map infinite='1' ")
}

#[test]
fn too_many_cells_are_refused_before_any_is_unpacked() {
    assert_refused(&tmx(100_000, 100_000, ""), "`width` cannot be `100000`");
    let layer = "<layer width='4096' height='4096'><data encoding='base64'>not even base64</data></layer>";
    assert_refused(&tmx(4096, 4096, &layer.repeat(2)), "limit of 16777216 tiles");
    assert_refused(&infinite(&[0, 900_000]), "spreads over 900001 by 1 tiles");
    assert_refused(&infinite(&[2_000_000_000]), "`x` cannot be");
    assert_eq!(from_text(&infinite(&[900_000, 900_002]), &[WALLS]).unwrap().grid.drawing(), "#.#\n");
}

#[test]
fn data_is_unpacked_no_further_than_its_layer_needs() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![0; 1 << 20]).unwrap();
    let mut packed = packer.finish().unwrap();
    // With its end cut off, unpacking all of it would fail in another way.
    packed.truncate(packed.len() - 100);
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    let layer = format!("<layer width='2' height='2'><data encoding='base64' compression='zlib'>{text}</data></layer>");
    assert_refused(&tmx(2, 2, &layer), "the data holds more");
}

#[test]
fn deep_nesting_and_entities_are_refused() {
    assert_refused(&tmx(1, 1, &"<group>".repeat(100_000)), "nested deeper than the limit of 100");
    assert_refused(&"{\"layers\": [".repeat(100_000), "nested deeper than the limit of 100");
    assert_refused(&format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", tmx(1, 1, "&a;")), "declares XML entities");
    assert_refused(&tmx(1, 1, &"<a/>".repeat(1_000_000)), "limit of 1000000 elements");
}

#[test]
fn shapes_that_would_take_too_long_to_draw_are_refused() {
    let zigzag = format!("<object><polyline points='{}'/></object>", "0,0 9000,9000 ".repeat(20_000));
    assert_refused(&tmx(1000, 1000, &objects("Walls", &zigzag)), "too many or too large");
}

#[test]
fn a_template_or_tileset_that_names_itself_is_refused() {
    let folder = Folder::new();
    folder.write("a.tx", "<template><object template='a.tx'/></template>");
    folder.write("a.tsx", "<tileset firstgid='1' source='a.tsx'/>");
    let refusal = |body: &str| drafted(&folder.write("a.tmx", tmx(1, 1, body)), &[]).unwrap_err().message;
    assert_eq!(refusal(&objects("a", "<object template='a.tx'/>")), "a template cannot be based on a template");
    assert_eq!(refusal("<tileset firstgid='2' source='a.tsx'/>"), "`a.tsx` is not a tileset");
}
