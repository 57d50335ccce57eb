//! What every page shares. A page is one file, with its styles, scripts and data inside it.

use minijinja::{Environment, UndefinedBehavior, Value};
use serde::Serialize;

macro_rules! web_files {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $path)))),*] };
}

/// The path and the text of every file in `web/`.
const FILES: &[(&str, &str)] = web_files! {
    "base/base.css", "base/base.html",
    "fit/players.css", "fit/players.html",
    "history/history.css", "history/history.html",
    "play/connection.js", "play/keys.js", "play/live.css", "play/live.html", "play/live.js", "play/motion.js",
    "play/patrols.js", "play/sliders.js", "play/tables.js", "play/view.js",
    "player/dom.js", "player/draw.js", "player/episode.js", "player/fixtures.js", "player/menu.js", "player/pen.js",
    "player/player.css", "player/player.html", "player/player.js", "player/replay.html", "player/screen.js",
    "player/sight.js",
    "report/alternatives.html", "report/campaign.html", "report/changes.html", "report/concerns.html",
    "report/effects.html", "report/front.html", "report/genes.html", "report/heat.html", "report/ladder.html", "report/levels.html",
    "report/macros.html", "report/maps.html", "report/noticing.html", "report/page.html", "report/patrols.html",
    "report/replays.html", "report/search.html",
    "report/skill.html", "report/style.css", "report/targets.html", "report/times.html", "report/what_if.html",
    "study/study.css", "study/study.html",
};

/// Fills in the template at `page` in `web/`. Every value that is not marked as safe is escaped.
pub fn render(page: &str, content: Value) -> String {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.set_loader(|path| Ok(source(path).map(str::to_owned)));
    environment.add_global("version", env!("CARGO_PKG_VERSION"));
    environment.add_function("script", |entry: &str| Value::from_safe_string(bundle(entry, source)));
    let rendered = environment.get_template(page).and_then(|template| template.render(content));
    rendered.expect("the built-in templates fit their content")
}

/// JSON for a `<script>` element. It holds no `<`, so no text in it can end the element.
pub fn json(data: &impl Serialize) -> Value {
    let json = serde_json::to_string(data).expect("a page's data has only text for keys");
    Value::from_safe_string(json.replace('<', "\\u003c"))
}

fn source(path: &str) -> Option<&'static str> {
    FILES.iter().find(|(known, _)| *known == path).map(|&(_, text)| text)
}

type Sources = fn(&str) -> Option<&'static str>;

/// A JavaScript module and all that it imports as one script, since a page that is opened from disk cannot import.
///
/// Each module runs once, in a scope of its own, after those that it imports. Only one-line named imports, and exports
/// of a `class`, `const` or `function`, are understood; ESLint refuses the other forms.
fn bundle(entry: &str, sources: Sources) -> String {
    let mut script = String::from("const $modules = {};\n");
    add_module(entry, sources, &mut script);
    script
}

fn add_module(path: &str, sources: Sources, script: &mut String) {
    let opening = format!("$modules[{path:?}] = (() => {{\n");
    if script.contains(&opening) {
        return;
    }
    let (mut body, mut exports) = (String::new(), Vec::new());
    for line in sources(path).unwrap_or_else(|| panic!("web/{path} is not built in")).lines() {
        if let Some((names, from)) = line.strip_prefix("import ").and_then(|rest| rest.split_once(" from ")) {
            let (folder, from) = (path.split('/').next().unwrap_or_default(), from.trim_matches(['"', ';']));
            let imported = from.strip_prefix("../").map_or_else(|| from.replacen('.', folder, 1), str::to_owned);
            add_module(&imported, sources, script);
            body += &format!("const {} = $modules[{imported:?}];\n", names.replace(" as ", ": "));
        } else {
            let exported = line.strip_prefix("export ");
            exports.extend(exported.and_then(|declaration| declaration.split([' ', '(']).nth(1)));
            body.extend([exported.unwrap_or(line), "\n"]);
        }
    }
    *script += &format!("{opening}{body}return {{ {} }};\n}})();\n", exports.join(", "));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_module_runs_once_in_its_own_scope_after_what_it_imports() {
        let sources: Sources = |path| match path {
            "a/main.js" => Some("import { two } from \"../b/two.js\";\nimport { ONE } from \"./one.js\";"),
            "a/one.js" => Some("export const ONE = 1;"),
            _ => Some("import { ONE } from \"../a/one.js\";\nexport function two() {}"),
        };
        let expected = r#"const $modules = {};
            $modules["a/one.js"] = (() => { const ONE = 1; return { ONE }; })();
            $modules["b/two.js"] = (() => { const { ONE } = $modules["a/one.js"]; function two() {} return { two }; })();
            $modules["a/main.js"] = (() => {
                const { two } = $modules["b/two.js"]; const { ONE } = $modules["a/one.js"]; return { };
            })();"#;
        assert!(bundle("a/main.js", sources).split_whitespace().eq(expected.split_whitespace()));
    }
}
