//! The terms and rules of a profile's `fuzzy` section.

use super::yaml::{Field, KeySpec, KeyTable, keys};
use crate::brain::{Fuzzy, Rule, Term, Variable};
use crate::input::source::Diagnostic;

pub static TERMS: KeyTable = keys! {
    ..Variable::ALL.iter().map(|variable| {
        let about = "terms by name: three rising numbers make a triangle, and four a trapezoid";
        KeySpec::new(variable.name(), named(tuple(number(), 3..=4)), about)
    });
};

pub static RULE: KeyTable = keys! {
    "if": text(), "such as `distance is near and light is not dark`", required("distance is near");
    "then": text(), "such as `alarm is high`", required("alarm is high");
    "weight": share().limits(0.0..=1.0), "how much the rule counts";
};

/// Applies `terms` and `rules` to what the profile has so far. The section's plain numbers are read with all the others.
pub fn read_fuzzy(section: &Field, fuzzy: &mut Fuzzy) -> Result<(), Diagnostic> {
    let rules = section.get("rules");
    if let Some(rules) = &rules {
        let written = rules.entries()?;
        fuzzy.rules = written.iter().map(|(name, field)| rule(name, field, &fuzzy.rules)).collect::<Result<_, _>>()?;
    }
    let Some(terms) = section.get("terms") else { return Ok(()) };
    let terms = TERMS.check(&terms)?;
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
    let record = RULE.check(field).map_err(|error| {
        let is_known = replaced.iter().any(|rule| rule.name == name);
        match field.get("weight").and_then(|weight| weight.as_text()) {
            Some(weight) if is_known && field.entries().is_ok_and(|keys| keys.len() == 1) => error.help(format!(
                "`rules:` replaces all the rules; to reweigh one, write \
                 `fuzzy.rules.{name}.weight: {weight}` on a line of its own, not indented"
            )),
            _ => error,
        }
    })?;
    let (condition, conclusion) = (record.required("if"), record.required("then"));
    let (when, then) = (condition.text()?, conclusion.text()?);
    let weight = record.read("weight", Field::share)?.unwrap_or(1.0);
    Rule::parse(name, when, then, weight).map_err(|error| {
        let condition_is_sound = Rule::parse(name, when, "alarm is high", weight).is_ok();
        if condition_is_sound { conclusion } else { condition }.misnamed(error)
    })
}
