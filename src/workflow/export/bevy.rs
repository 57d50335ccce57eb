//! Bevy, or any game in Rust: RON for each guard, which the library's own brain runs.

use ron::ser::PrettyConfig;

use super::files::ExportFile;
use super::format::ExportFormat;
use super::guards::ExportedGuard;

pub(super) const FORMAT: ExportFormat = ExportFormat::new("bevy", include_str!("readme/bevy.md.j2"), files);

/// A row of a table lies this deep, and is kept on one line.
const ROW_DEPTH: usize = 3;

fn files(_: &str, guards: &[ExportedGuard]) -> Vec<ExportFile> {
    let file = |ExportedGuard { blueprint, .. }: &ExportedGuard| {
        let layout = PrettyConfig::new().new_line("\n").depth_limit(ROW_DEPTH);
        let text = ron::ser::to_string_pretty(blueprint, layout).expect("a blueprint is plain data");
        ExportFile::own(format!("{}.guard.ron", blueprint.name), text + "\n")
    };
    guards.iter().map(file).collect()
}
