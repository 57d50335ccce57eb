//! The page in each export that says how to wire it in.

use minijinja::{Environment, context};

use super::bundle::Export;
use super::files::one_line;
use super::guards::ExportedGuard;
use super::provenance::Provenance;
use crate::brain::Action;

pub(super) fn text(export: &Export, provenance: &Provenance, guards: &[ExportedGuard]) -> String {
    let mut environment = Environment::new();
    environment.set_keep_trailing_newline(true);
    environment.set_trim_blocks(true);
    environment.add_filter("text", literal);
    environment.add_template("base", include_str!("readme/base.md.j2")).expect("the template is well formed");
    let guards: Vec<_> = guards.iter().map(|guard| &guard.blueprint).collect();
    let is_used = |action: &&Action| guards.iter().flat_map(|guard| &guard.brain.states).any(|s| s.action == **action);
    let actions: Vec<_> = Action::ALL.iter().filter(is_used).collect();
    let (format, name, is_2d) = (export.format.name, &export.name, export.pixels_per_metre.is_some());
    let values = context! { provenance, guards, actions, format, name, is_2d, has_patrols => export.has_patrols(), units => export.units() };
    environment.render_str(export.format.readme, values).expect("the template is well formed")
}

/// Markdown that shows a user's text as it was written.
fn literal(text: &str) -> String {
    let escaped = |letter: char| ["\\`*_[]<>|&~$".contains(letter).then_some('\\'), Some(letter)];
    one_line(text).chars().flat_map(escaped).flatten().collect()
}
