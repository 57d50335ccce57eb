//! A whole export, in memory.

use super::files::ExportFile;
use super::format::ExportFormat;
use super::guards::{ExportedGuard, guards, is_device, is_plain, unused_kinds};
use super::manifest::{FORMAT, Manifest, fingerprint};
use super::patrols::{LevelPatrols, PatrolExport};
use super::provenance::Provenance;
use super::{readme, trace};
use crate::brain::Profile;
use crate::input::Diagnostic;
use crate::world::{Level, Placement};

/// Every kind and tier of a guard, ready to be written for one engine.
#[derive(Debug, Clone)]
pub struct Export {
    pub(super) format: &'static ExportFormat,
    pub(super) name: String,
    pub(super) provenance: Provenance,
    tiers: Vec<(Option<String>, Profile)>,
    /// Those that its guards are known to stand in, if any.
    levels: Vec<Level>,
    /// Those of the levels, if they may have evolved.
    patrols: Vec<LevelPatrols>,
    unused_kinds: Vec<String>,
    pub(super) pixels_per_metre: Option<f64>,
}

impl Export {
    /// The name of an export that is given none.
    pub const DEFAULT_NAME: &str = "guard";

    /// `tiers` holds valid profiles: one without a name, or one for each tier of a ladder.
    pub fn new(
        format: &'static ExportFormat,
        tiers: Vec<(Option<String>, Profile)>,
        mut levels: Vec<Level>,
        patrols: Vec<LevelPatrols>,
        provenance: Provenance,
    ) -> Self {
        // Each tier may have added guards of other kinds.
        for level in &mut levels {
            let placed = patrols.iter().filter(|it| it.level.name == level.name).flat_map(|it| &it.level.guards);
            level.guards.extend(placed.map(|guard| Placement { kind: guard.kind.clone(), ..Placement::default() }));
        }
        let unused_kinds = tiers.first().map_or_else(Vec::new, |(_, profile)| unused_kinds(profile, &levels));
        Self {
            format,
            name: Self::DEFAULT_NAME.to_owned(),
            provenance,
            tiers,
            levels,
            patrols,
            unused_kinds,
            pixels_per_metre: None,
        }
    }

    /// Itself, as if it had come from where `last` did. Without levels of its own, it leaves out the kinds that `last` did.
    pub(super) fn made_as(&self, last: &Manifest) -> Self {
        let unused_kinds = if self.levels.is_empty() { &last.unused_kinds } else { &self.unused_kinds };
        Self { provenance: last.made_from.clone(), unused_kinds: unused_kinds.clone(), ..self.clone() }
    }

    /// Starts the names of its own files with `name`, so that several exports can share a folder.
    ///
    /// A name that Windows keeps for a device, or that the engine reserves, gets `_` after it.
    pub fn named(self, name: &str) -> Result<Self, Diagnostic> {
        if !is_plain(name) || !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            let help = "start with a letter, and write at most 40 of a to z, digits, `_` and `-`";
            return Err(Diagnostic::new(format!("`{name}` cannot be the name of an export")).help(help));
        }
        let name = name.to_ascii_lowercase();
        let is_reserved = is_device(&name) || self.format.reserved_names.contains(&&*name);
        Ok(Self { name: if is_reserved { name + "_" } else { name }, ..self })
    }

    /// Makes it an export for 2D, if its format has one.
    pub fn in_pixels(self, pixels_per_metre: f64) -> Result<Self, Diagnostic> {
        if !self.format.has_2d {
            let refusal = Diagnostic::new(format!("an export to {} cannot be in pixels", self.format.name));
            return Err(refusal.help("only `--to godot` has a 2D form"));
        }
        if !(0.001..=100_000.0).contains(&pixels_per_metre) {
            let refusal = Diagnostic::new(format!("a metre cannot be {pixels_per_metre} pixels"));
            return Err(refusal.help("write a number from 0.001 to 100000, such as the width of a tile"));
        }
        Ok(Self { pixels_per_metre: Some(pixels_per_metre), ..self })
    }

    /// The names of its guards, such as `guard_hard_dog`.
    pub fn guard_names(&self) -> Vec<String> {
        self.guards().into_iter().map(|guard| guard.blueprint.name).collect()
    }

    fn guards(&self) -> Vec<ExportedGuard> {
        guards(&self.name, &self.tiers, &self.levels, &self.unused_kinds, self.units_per_metre())
    }

    fn units_per_metre(&self) -> f64 {
        self.pixels_per_metre.unwrap_or(self.format.units_per_metre)
    }

    pub(super) fn has_patrols(&self) -> bool {
        !self.patrols.is_empty() && self.format.axes.is_some()
    }

    pub(super) fn scene_warnings(&self) -> impl Iterator<Item = Diagnostic> {
        let levels = self.patrols.iter().filter(|it| self.format.has_2d && it.tier == self.patrols[0].tier);
        levels.flat_map(|level| level.scene_warnings(self.pixels_per_metre.is_some()))
    }

    /// What it was made from, such as `profile guard.yaml`.
    pub fn source(&self) -> &str {
        &self.provenance.source
    }

    /// The unit of its lengths, such as `pixels, 32 to the metre`.
    pub fn units(&self) -> String {
        match self.pixels_per_metre {
            Some(pixels) => format!("pixels, {pixels} to the metre"),
            None => self.format.unit.to_owned(),
        }
    }

    /// The name of the file that says how to wire it in.
    pub fn readme(&self) -> String {
        if self.name == Self::DEFAULT_NAME { "README.md".to_owned() } else { format!("README.{}.md", self.name) }
    }

    pub(super) fn tier_names(&self) -> Vec<String> {
        self.tiers.iter().filter_map(|(tier, _)| tier.clone()).collect()
    }

    /// The record of its files.
    pub(super) fn manifest(&self, files: &[ExportFile]) -> Manifest {
        Manifest {
            format: FORMAT,
            to: self.format.name.to_owned(),
            made_from: self.provenance.clone(),
            pixels_per_metre: self.pixels_per_metre,
            tiers: self.tier_names(),
            unused_kinds: self.unused_kinds.clone(),
            files: files.iter().map(|file| (file.path.clone(), fingerprint(&file.text))).collect(),
            earlier: Default::default(),
        }
    }

    /// All but the manifest.
    pub(super) fn files(&self) -> Vec<ExportFile> {
        let (mut guards, provenance) = (self.guards(), &self.provenance);
        guards.iter_mut().for_each(|guard| guard.blueprint.made_from = provenance.to_string());
        let mut files = (self.format.files)(&self.name, &guards);
        if self.format.has_brain {
            // A guard with values of its own has the brain of its kind, whose trace tests that.
            files.extend(guards.iter().filter(|guard| guard.blueprint.guard.is_empty()).map(trace::file));
        }
        if let Some(axes) = self.format.axes.filter(|_| self.has_patrols()) {
            let (units_per_metre, is_2d) = (self.units_per_metre(), self.pixels_per_metre.is_some());
            let export =
                PatrolExport { stem: &self.name, levels: &self.patrols, guards: &guards, axes, units_per_metre, is_2d };
            files.extend([export.json_file()].into_iter().chain((self.format.patrol_files)(&export)));
        }
        files.push(ExportFile::own(self.readme(), readme::text(self, provenance, &guards)));
        files.extend((self.format.sidecars)(&files, &Manifest::file_name(&self.name)));
        files
    }
}
