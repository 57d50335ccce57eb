//! The cones that a profile's files name. A cone comes to be by being named, even by one kind alone.

use super::yaml::Field;
use crate::brain::{Cone, split_level};
use crate::input::source::Diagnostic;

/// Adds to `cones` each that is named under `field` and is not there yet.
pub fn add_named_cones(field: &Field, cones: &mut Vec<Cone>) -> Result<(), Diagnostic> {
    match cone_of(field.path()) {
        Some((_, name)) if cones.iter().any(|cone| cone.name == name) => {}
        Some(_) if cones.len() == Cone::MOST => {
            let refusal = field.error(format!("the profile has more than {} cones besides its main one", Cone::MOST));
            return Err(refusal.help("remove one, or let kinds give the same cones other numbers"));
        }
        Some((_, name)) => cones.push(Cone::new(name)),
        None if field.is_map() => field.entries()?.iter().try_for_each(|(_, inner)| add_named_cones(inner, cones))?,
        None => {}
    }
    Ok(())
}

/// Refuses a cone that one of the `fields` gives a number, and that none gives an angle or a length.
pub fn check_cone_sizes(fields: &[&Field]) -> Result<(), Diagnostic> {
    for (field, (owner, name)) in fields.iter().filter_map(|field| Some((field, cone_of(field.path())?))) {
        let is_given = |number: &&str| {
            let key = format!("sight.cones.{name}.{number}");
            fields.iter().any(|other| other.path().strip_suffix(&key).is_some_and(|its| owner.ends_with(its)))
        };
        if let Some(number) = ["fov", "radius"].iter().find(|number| !is_given(number)) {
            let help = format!("check its name, or give it both, as in `{name}: {{fov: 220, radius: 4}}`");
            return Err(field.error(format!("the cone `{name}` has no `{number}`")).help(help));
        }
    }
    Ok(())
}

/// For a key within a cone, what comes before `sight.cones.`, and the cone's name.
fn cone_of(key: &str) -> Option<(&str, &str)> {
    let rest = split_level(key).map_or(key, |(_, rest)| rest);
    let plain = rest.strip_prefix("kinds.").and_then(|rest| rest.split_once('.')).map_or(rest, |(_, plain)| plain);
    Some((&key[..key.len() - plain.len()], Cone::named_in(plain)?))
}
