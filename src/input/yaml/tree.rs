//! A parsed YAML document, with aliases and merge keys already expanded.

/// Where a key or value was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct SourceMark {
    /// Its place in the order of reading, from which `parse::locate` finds its line.
    pub rank: usize,
    /// Whether another file laid it over the document, and so is the one to look in.
    pub is_overlaid: bool,
}

impl SourceMark {
    pub fn new(rank: usize) -> Self {
        Self { rank, is_overlaid: false }
    }
}

#[derive(Debug)]
pub(super) struct YamlNode {
    pub mark: SourceMark,
    pub value: YamlValue,
}

#[derive(Debug)]
pub(super) enum YamlValue {
    Empty,
    /// Text, a number or a switch. Whoever asks for it decides which, so `90` and `"90"` are alike.
    Scalar(String),
    List(Vec<YamlNode>),
    /// In the order written, with no key twice.
    Map(Vec<MapEntry>),
}

#[derive(Debug)]
pub(super) struct MapEntry {
    pub key: String,
    pub key_mark: SourceMark,
    pub node: YamlNode,
}
