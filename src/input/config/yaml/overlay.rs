//! Laying one file's values over another's. Each keeps its own line, and the folder that its paths start from.

use super::field::{Document, Field};
use super::tree::{Entry, Mark, Node, Value};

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

    fn place(&mut self, keys: &[&str], value: &Field) -> &mut Node {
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
fn slot<'a>(node: &'a mut Node, key: &str, key_mark: Mark) -> &'a mut Node {
    let mark = overlaid(key_mark);
    if !matches!(node.value, Value::Map(_)) {
        *node = Node { mark, value: Value::Map(Vec::new()) };
    }
    let Value::Map(entries) = &mut node.value else { unreachable!("it has just been made a map") };
    let at = entries.iter().position(|entry| entry.key == key).unwrap_or_else(|| {
        entries.push(Entry { key: key.to_owned(), key_mark: mark, node: Node { mark, value: Value::Empty } });
        entries.len() - 1
    });
    entries[at].key_mark = mark;
    &mut entries[at].node
}

fn merge(under: &mut Node, over: &Node) {
    match (&under.value, &over.value) {
        (Value::Map(_), Value::Map(entries)) => {
            entries.iter().for_each(|entry| merge(slot(under, &entry.key, entry.key_mark), &entry.node));
        }
        // A heading with nothing under it has no keys to merge.
        (Value::Map(_), Value::Empty) => {}
        _ => *under = copy(over),
    }
}

fn copy(node: &Node) -> Node {
    let entry = |old: &Entry| Entry { key: old.key.clone(), key_mark: overlaid(old.key_mark), node: copy(&old.node) };
    let value = match &node.value {
        Value::Empty => Value::Empty,
        Value::Scalar(text) => Value::Scalar(text.clone()),
        Value::List(items) => Value::List(items.iter().map(copy).collect()),
        Value::Map(entries) => Value::Map(entries.iter().map(entry).collect()),
    };
    Node { mark: overlaid(node.mark), value }
}

fn overlaid(mark: Mark) -> Mark {
    Mark { is_overlaid: true, ..mark }
}
