//! The engines and formats that guards are exported to.

use crate::brain::named_enum;

named_enum! {
    /// What an export is for.
    #[non_exhaustive]
    #[derive(serde::Deserialize)]
    pub enum ExportFormat as "export format" {
        /// Godot 4: resources, and nodes for 3D and 2D.
        Godot = "godot",
        /// Unity: JSON, an importer, and the brain in C#.
        Unity = "unity",
        /// Unreal Engine 5: a DataTable, and the brain in C++.
        Unreal = "unreal",
        /// Bevy, or any game in Rust: RON.
        Bevy = "bevy",
        /// Any other engine: JSON with a schema.
        Json = "json",
        /// fuzzylite: the fuzzy rules alone.
        Fll = "fll",
    }
}
