//! The terms and rules of a profile's `fuzzy` section.

use super::yaml::Field;
use crate::brain::{Fuzzy, Rule, Term, Variable};
use crate::input::source::Diagnostic;

/// Applies `terms` and `rules` to what the profile has so far. The section's plain numbers are read with all the others.
pub fn read_fuzzy(section: &Field, fuzzy: &mut Fuzzy) -> Result<(), Diagnostic> {
    let rules = section.get("rules");
    if let Some(rules) = &rules {
        let written = rules.entries()?;
        fuzzy.rules = written.iter().map(|(name, field)| rule(name, field, &fuzzy.rules)).collect::<Result<_, _>>()?;
    }
    let Some(terms) = section.get("terms") else { return Ok(()) };
    let names: Vec<_> = Variable::ALL.iter().map(|variable| variable.name()).collect();
    let terms = terms.record(&names)?;
    for &variable in Variable::ALL {
        let Some(written) = terms.read(variable.name(), |terms| terms.at_most(Fuzzy::MAX_TERMS)?.entries())? else {
            continue;
        };
        // The default rules need all the default terms. A profile with its own rules starts each variable afresh.
        if rules.is_some() {
            fuzzy.terms.retain(|term| term.variable != variable);
        }
        for (name, field) in written {
            let points = field.items()?.iter().map(Field::number).collect::<Result<_, _>>()?;
            match fuzzy.terms.iter_mut().find(|term| term.variable == variable && term.name == name) {
                Some(term) => term.points = points,
                None => fuzzy.terms.push(Term { variable, name: name.to_owned(), points }),
            }
        }
    }
    fuzzy.terms.sort_by_key(|term| term.variable as usize);
    Ok(())
}

fn rule(name: &str, field: &Field, replaced: &[Rule]) -> Result<Rule, Diagnostic> {
    let record = field.record(&["if", "then", "weight"])?;
    let condition = record.require("if", "distance is near").map_err(|error| {
        let is_known = replaced.iter().any(|rule| rule.name == name);
        match record.get("weight").and_then(|weight| weight.text().ok()) {
            Some(weight) if is_known && record.get("then").is_none() => error.help(format!(
                "`rules:` replaces all the rules; to reweigh one, write \
                 `fuzzy.rules.{name}.weight: {weight}` on a line of its own, not indented"
            )),
            _ => error,
        }
    })?;
    let conclusion = record.require("then", "alarm is high")?;
    let (when, then) = (condition.text()?, conclusion.text()?);
    let weight = record.read("weight", Field::share)?.unwrap_or(1.0);
    Rule::parse(name, when, then, weight).map_err(|error| {
        let condition_is_sound = Rule::parse(name, when, "alarm is high", weight).is_ok();
        if condition_is_sound { conclusion } else { condition }.misnamed(error)
    })
}
