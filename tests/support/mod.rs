//! Files for tests to read. Both the unit tests and the tests of the commands mount this module, and each uses a part.
#![allow(dead_code)]

pub mod folder;
pub mod levels;
pub mod mesh;
pub mod png;
pub mod tiled;

#[track_caller]
pub fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text:.2000}");
    }
}
