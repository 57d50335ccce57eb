//! Unity: JSON for each guard, scripts, and a `.meta` file for everything.

use serde_json::json;

use super::files::{ExportFile, Ownership, sources};
use super::format::ExportFormat;
use super::guards::ExportedGuard;
use super::json::{pretty, renamed};
use crate::text::sha256;

pub(super) const FORMAT: ExportFormat = ExportFormat {
    sidecars: metas,
    axes: Some(|[right, down, up]| [right, up, -down]),
    ..ExportFormat::new("unity", include_str!("readme/unity.md.j2"), files)
};

fn files(_: &str, guards: &[ExportedGuard]) -> Vec<ExportFile> {
    let scripts = sources!("unity":
        "Blueprint.cs",
        "Sections.cs",
        "Percept.cs",
        "Fuzzy.cs",
        "Brain.cs",
        "GuardProfile.cs",
        "GuardMind.cs",
        "Editor/Conformance.cs",
        "Editor/GuardImporter.cs",
    );
    let data = guards.iter().map(|ExportedGuard { blueprint, .. }| {
        ExportFile::own(format!("{}.guard.json", blueprint.name), pretty(&renamed(json!(blueprint), false)))
    });
    data.chain(scripts).collect()
}

/// For each file and folder, and for the manifest.
fn metas(files: &[ExportFile], manifest: &str) -> Vec<ExportFile> {
    let folders =
        ["Editor", "conformance"].map(|path| meta(path, Ownership::Shared, "folderAsset: yes\nDefaultImporter"));
    let of_file = |ExportFile { path, ownership, .. }: &ExportFile| {
        meta(path, *ownership, if path.ends_with(".cs") { "MonoImporter" } else { "TextScriptImporter" })
    };
    files.iter().map(of_file).chain(folders).chain([meta(manifest, Ownership::Own, "DefaultImporter")]).collect()
}

/// Scenes refer to a script by its GUID, which therefore depends on nothing but the path, in every version.
fn meta(path: &str, ownership: Ownership, importer: &str) -> ExportFile {
    let guid = &sha256(format!("guardtune/{path}"))[..32];
    let script = "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n";
    let script = if importer == "MonoImporter" { script } else { "" };
    let text = format!(
        "fileFormatVersion: 2\nguid: {guid}\n{importer}:\n  externalObjects: {{}}\n{script}  userData: \n  \
         assetBundleName: \n  assetBundleVariant: \n"
    );
    ExportFile { path: format!("{path}.meta"), text, ownership }
}
