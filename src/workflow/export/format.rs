//! What an engine or a file format must supply to be exported to.

use super::files::ExportFile;
use super::guards::ExportedGuard;
use super::patrols::{Axes, PatrolExport};

/// One value of `export --to`. Each is the `FORMAT` of its own file, and is listed in [`FORMATS`](super::FORMATS).
#[derive(Debug)]
pub struct ExportFormat {
    /// As `--to` takes it.
    pub name: &'static str,
    /// The template of the export's README, which extends `base`.
    pub(super) readme: &'static str,
    /// The data and the code for the guards of an export with the given name.
    pub(super) files: fn(&str, &[ExportedGuard]) -> Vec<ExportFile>,
    /// Files that the engine wants beside all the others, and beside the manifest with the given name.
    pub(super) sidecars: fn(&[ExportFile], &str) -> Vec<ExportFile>,
    /// How it writes a place; `None` if it has no use for patrols.
    pub(super) axes: Option<Axes>,
    /// Its own files of the patrols, beside the JSON that every engine gets.
    pub(super) patrol_files: fn(&PatrolExport) -> Vec<ExportFile>,
    /// Its unit of length, in the plural.
    pub(super) unit: &'static str,
    pub(super) units_per_metre: f64,
    /// Whether it also has a form for 2D, in pixels.
    pub(super) has_2d: bool,
    /// Whether it holds the whole brain, and so comes with traces to test that against.
    pub(super) has_brain: bool,
    /// Names, in lower case, that the engine would not accept for a guard.
    pub(super) reserved_names: &'static [&'static str],
}

impl ExportFormat {
    /// A format that holds the whole brain in metres, and needs nothing else.
    pub(super) const fn new(
        name: &'static str,
        readme: &'static str,
        files: fn(&str, &[ExportedGuard]) -> Vec<ExportFile>,
    ) -> Self {
        let sidecars = |_: &[ExportFile], _: &str| Vec::new();
        let (has_2d, has_brain) = (false, true);
        Self {
            name,
            readme,
            files,
            sidecars,
            axes: Some(|[right, down, up]| [right, up, down]),
            patrol_files: |_| Vec::new(),
            unit: "metres",
            units_per_metre: 1.0,
            has_2d,
            has_brain,
            reserved_names: &[],
        }
    }
}
