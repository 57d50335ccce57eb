//! Putting the page together. A section is a function in `sections` and a template of the same name.

use minijinja::{Environment, UndefinedBehavior, context};

use super::sections;
use crate::output::run::FinishedRun;
use crate::world::BakedLevel;

/// A template whose name ends in `.html` escapes every value that is not marked as safe.
macro_rules! templates {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("templates/", $name)))),*] };
}

const TEMPLATES: &[(&str, &str)] = &templates![
    "page.html",
    "style.css",
    "parts.html",
    "targets.html",
    "changes.html",
    "search.html",
    "genes.html",
    "levels.html"
];

pub fn render(run: &FinishedRun, levels: &[BakedLevel]) -> String {
    let content = context! {
        summary => sections::summary(run),
        targets => sections::targets(run),
        changes => sections::changes(run),
        search => sections::search(run),
        genes => sections::genes(run),
        levels => sections::levels(run, levels),
    };
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    let added = TEMPLATES.iter().try_for_each(|(name, source)| environment.add_template(name, source));
    added
        .and_then(|()| environment.get_template("page.html")?.render(content))
        .expect("the built-in templates fit their content")
}
