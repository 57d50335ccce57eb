//! What every page shares. A page is one file, with its styles, scripts and data inside it.

use minijinja::{Environment, UndefinedBehavior, Value};
use serde::Serialize;

/// Templates by name. One whose name ends in `.html` escapes every value that is not marked as safe.
pub type Templates = &'static [(&'static str, &'static str)];

/// The [`Templates`] in a folder of `web/`.
macro_rules! templates {
    ($folder:literal: $($name:literal),*) => { &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $folder, "/", $name)))),*] };
}
pub(crate) use templates;

const BASE: Templates = templates!("base": "base.html", "base.css");

/// Fills in the template called `page`, which extends `base.html`.
pub fn render(templates: &[Templates], page: &str, content: Value) -> String {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.add_global("version", env!("CARGO_PKG_VERSION"));
    let mut sources = templates.iter().copied().flatten().chain(BASE);
    sources
        .try_for_each(|(name, source)| environment.add_template(name, source))
        .and_then(|()| environment.get_template(page)?.render(content))
        .expect("the built-in templates fit their content")
}

/// JSON for a `<script>` element. It holds no `<`, so no text in it can end the element.
pub fn json(data: &impl Serialize) -> Value {
    let json = serde_json::to_string(data).expect("a page's data has only text for keys");
    Value::from_safe_string(json.replace('<', "\\u003c"))
}

/// JavaScript modules joined into one, since a page opened from disk cannot import. Each must come after those that it
/// imports, and keep each import on one line.
pub fn script(modules: &[&str]) -> Value {
    let lines = modules.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    Value::from_safe_string(lines.collect::<Vec<_>>().join("\n"))
}
