//! Finding one level among a project's worlds and files.

use std::path::Path;

use super::level::{LdtkDefinitions, layers};
use crate::brain::NameError;
use crate::input::import::markup::{self, MarkupNode, origin_at};
use crate::input::import::scene::Scene;
use crate::input::source::{Diagnostic, Reader};

const MOST_LISTED: usize = 40;

/// Which level is wanted.
#[derive(Debug, Clone, Copy, Default)]
pub struct LevelChoice<'a> {
    pub world: Option<&'a str>,
    pub level: Option<&'a str>,
    /// Whether to take the first when several fit, rather than refuse.
    pub or_first: bool,
}

#[derive(Debug, Clone)]
pub struct LevelName {
    /// `None` in a project of one world.
    pub world: Option<String>,
    pub level: String,
}

/// The scene, and the levels that fit the choice, of which it is the first. An error with no origin is the choice's.
pub fn read(reader: &mut Reader, path: &Path, choice: LevelChoice) -> Result<(Scene, Vec<LevelName>), Diagnostic> {
    let source = reader.read(path)?;
    let root = markup::parse(&source)?;
    let Some(definitions) = root.child("defs")? else {
        return Err(root.error("this is not an LDtk project").help("name the project's .ldtk file"));
    };
    let definitions = LdtkDefinitions::read(&definitions)?;
    let mut levels = Vec::new();
    for (index, world) in [root.clone()].into_iter().chain(root.children("worlds")?).enumerate() {
        let name = (index > 0).then(|| world.string("identifier").chars().take(200).collect::<String>());
        let named = |node: MarkupNode<'_>| LevelName { world: name.clone(), level: node.string("identifier") };
        levels.extend(world.children("levels")?.into_iter().map(|node| (named(node.clone()), node)));
    }
    if levels.is_empty() {
        return Err(root.error("the project has no levels").help("add one in LDtk"));
    }
    let (names, nodes): (Vec<_>, Vec<_>) = choose(levels, choice)?.into_iter().unzip();

    let Some(file) = nodes[0].text("externalRelPath").filter(|_| nodes[0].text("layerInstances").is_none()) else {
        let scene = layers(&nodes[0], &definitions)?;
        drop((nodes, root));
        return Ok((scene(source), names));
    };
    let separate =
        reader.read(&source.resolve(&file)).map_err(|error| error.or_at(|| origin_at(&source, nodes[0].at)))?;
    let scene = layers(&markup::parse(&separate)?, &definitions)?;
    Ok((scene(separate), names))
}

fn choose<T>(mut levels: Vec<(LevelName, T)>, choice: LevelChoice) -> Result<Vec<(LevelName, T)>, Diagnostic> {
    type Part = fn(&LevelName) -> Option<&str>;
    let parts: [(_, _, Part); 2] =
        [("world", choice.world, |name| name.world.as_deref()), ("level", choice.level, |name| Some(&name.level))];
    for (what, wanted, part) in parts {
        let Some(wanted) = wanted else { continue };
        let fits = |name: &LevelName| part(name).is_some_and(|name| name.eq_ignore_ascii_case(wanted));
        if !levels.iter().any(|(name, _)| fits(name)) {
            let mut names: Vec<_> = levels.iter().filter_map(|(name, _)| part(name)).collect();
            names.dedup();
            let error = NameError::unknown(what, wanted, names.into_iter().take(1000));
            return Err(Diagnostic::new(error.message).help(error.help));
        }
        levels.retain(|(name, _)| fits(name));
    }
    if levels.len() == 1 || choice.or_first {
        return Ok(levels);
    }
    Err(Diagnostic::new(format!("the project has {} levels to choose from", levels.len()))
        .details(levels.iter().take(MOST_LISTED).map(|(name, _)| name.line()))
        .help("write one of those lines in the level file"))
}

impl LevelName {
    /// The line of a level file that chooses it. LDtk's identifiers need no quotes.
    pub fn line(&self) -> String {
        let world = self.world.as_ref().map(|world| format!("world: {world}, ")).unwrap_or_default();
        format!("ldtk: {{{world}level: {}}}", self.level)
    }
}
