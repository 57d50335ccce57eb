//! The page in each export that says how to wire it in.

use minijinja::{Environment, context};
use serde::Serialize;

use super::files::one_line;
use super::guards::ExportedGuard;
use super::provenance::Provenance;
use crate::brain::Action;

const TEMPLATES: &[(&str, &str)] = &[
    ("base", include_str!("readme/base.md.j2")),
    ("godot", include_str!("readme/godot.md.j2")),
    ("unity", include_str!("readme/unity.md.j2")),
    ("unreal", include_str!("readme/unreal.md.j2")),
    ("bevy", include_str!("readme/bevy.md.j2")),
    ("fll", include_str!("readme/fll.md.j2")),
    ("json", include_str!("readme/json.md.j2")),
];

#[derive(Serialize)]
pub(super) struct About<'a> {
    pub format: &'a str,
    pub name: &'a str,
    pub units: String,
    pub is_2d: bool,
}

pub(super) fn text(about: &About, provenance: &Provenance, guards: &[ExportedGuard]) -> String {
    let mut environment = Environment::new();
    environment.set_keep_trailing_newline(true);
    environment.set_trim_blocks(true);
    environment.add_filter("text", literal);
    for (name, template) in TEMPLATES {
        environment.add_template(name, template).expect("the templates are well formed");
    }
    let guards: Vec<_> = guards.iter().map(|guard| &guard.blueprint).collect();
    let is_used = |action: &&Action| guards.iter().flat_map(|guard| &guard.brain.states).any(|s| s.action == **action);
    let actions: Vec<_> = Action::ALL.iter().filter(is_used).collect();
    let values = context! { provenance, guards, actions, ..minijinja::Value::from_serialize(about) };
    let page = environment.get_template(about.format).and_then(|template| template.render(values));
    page.expect("each format has a template")
}

/// Markdown that shows a user's text as it was written.
fn literal(text: &str) -> String {
    let escaped = |letter: char| ["\\`*_[]<>|&~$".contains(letter).then_some('\\'), Some(letter)];
    one_line(text).chars().flat_map(escaped).flatten().collect()
}
