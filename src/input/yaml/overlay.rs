//! Laying one file's values over another's. Each keeps its own line, and the folder that its paths start from.

use super::field::{Document, Field};
use super::tree::{MapEntry, SourceMark, YamlNode, YamlValue};

impl Document {
    /// Puts `value` at the end of `keys`. Sets of keys are merged at any depth, and all else is replaced.
    ///
    /// Every value laid over one document must come from the same file.
    pub fn merge(&mut self, keys: &[&str], value: &Field) {
        merge(self.place(keys, value), value.node);
    }

    /// As [`merge`](Self::merge), but nothing is left of what was there.
    pub fn replace(&mut self, keys: &[&str], value: &Field) {
        *self.place(keys, value) = copy(value.node);
    }

    fn place(&mut self, keys: &[&str], value: &Field) -> &mut YamlNode {
        self.overlay.get_or_insert_with(|| value.source_of(value.node.mark).clone());
        keys.iter().fold(&mut self.root, |node, key| slot(node, key, value.key_mark))
    }
}

impl Field<'_> {
    /// The value at the end of `keys`, if another file put it there.
    pub fn overlaid(&self, keys: &[&str]) -> Option<Self> {
        keys.iter().try_fold(self.clone(), |field, key| field.get(key)).filter(|field| field.node.mark.is_overlaid)
    }
}

/// The value under `key`, which is added if it is not there.
fn slot<'a>(node: &'a mut YamlNode, key: &str, key_mark: SourceMark) -> &'a mut YamlNode {
    let mark = overlaid(key_mark);
    if !matches!(node.value, YamlValue::Map(_)) {
        *node = YamlNode { mark, value: YamlValue::Map(Vec::new()) };
    }
    let YamlValue::Map(entries) = &mut node.value else { unreachable!("it has just been made a map") };
    let at = entries.iter().position(|entry| entry.key == key).unwrap_or_else(|| {
        entries.push(MapEntry {
            key: key.to_owned(),
            key_mark: mark,
            node: YamlNode { mark, value: YamlValue::Empty },
        });
        entries.len() - 1
    });
    entries[at].key_mark = mark;
    &mut entries[at].node
}

fn merge(under: &mut YamlNode, over: &YamlNode) {
    match (&under.value, &over.value) {
        (YamlValue::Map(_), YamlValue::Map(entries)) => {
            entries.iter().for_each(|entry| merge(slot(under, &entry.key, entry.key_mark), &entry.node));
        }
        // A heading with nothing under it has no keys to merge.
        (YamlValue::Map(_), YamlValue::Empty) => {}
        _ => *under = copy(over),
    }
}

fn copy(node: &YamlNode) -> YamlNode {
    let entry =
        |old: &MapEntry| MapEntry { key: old.key.clone(), key_mark: overlaid(old.key_mark), node: copy(&old.node) };
    let value = match &node.value {
        YamlValue::Empty => YamlValue::Empty,
        YamlValue::Scalar(text) => YamlValue::Scalar(text.clone()),
        YamlValue::List(items) => YamlValue::List(items.iter().map(copy).collect()),
        YamlValue::Map(entries) => YamlValue::Map(entries.iter().map(entry).collect()),
    };
    YamlNode { mark: overlaid(node.mark), value }
}

fn overlaid(mark: SourceMark) -> SourceMark {
    SourceMark { is_overlaid: true, ..mark }
}
