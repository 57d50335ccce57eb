//! A parsed YAML document, with aliases and merge keys already expanded.

/// Where a key or value was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    /// Its place in the order of reading, from which `parse::locate` finds its line.
    pub rank: usize,
    /// Whether another file laid it over the document, and so is the one to look in.
    pub is_overlaid: bool,
}

impl Mark {
    pub fn new(rank: usize) -> Self {
        Self { rank, is_overlaid: false }
    }
}

#[derive(Debug)]
pub struct Node {
    pub mark: Mark,
    pub value: Value,
}

#[derive(Debug)]
pub enum Value {
    Empty,
    /// Text, a number or a switch. Whoever asks for it decides which, so `90` and `"90"` are alike.
    Scalar(String),
    List(Vec<Node>),
    /// In the order written, with no key twice.
    Map(Vec<Entry>),
}

#[derive(Debug)]
pub struct Entry {
    pub key: String,
    pub key_mark: Mark,
    pub node: Node,
}
