//! Spotting fuzzy terms that cannot do what they were written for.
//!
//! These are warnings and not errors, because a term's points can be genes, and whatever tuning writes must load.

use crate::brain::{Profile, Term, Variable};
use crate::input::source::{Diagnostic, Origin};

/// A share passes 1 at times, as the distance does in a chase, but a term beyond this is in another unit.
const MOST_SHARE: f64 = 2.0;
/// Faster than this, in m/s, is no speed on foot.
pub const MOST_SPEED: f64 = 50.0;

/// Warnings for the base profile's terms, and for those that a kind changes. `origin` finds where a key was set.
pub fn odd_terms(profile: &Profile, origin: impl Fn(&str) -> Origin) -> Vec<Diagnostic> {
    let mut warnings = warnings_for("", &profile.fuzzy.terms, &origin);
    for kind in &profile.kinds {
        let terms = profile.of_kind(&kind.name).into_iter().flat_map(|resolved| resolved.fuzzy.terms);
        let changed: Vec<Term> = terms.filter(|term| !profile.fuzzy.terms.contains(term)).collect();
        warnings.extend(warnings_for(&format!("kinds.{}.", kind.name), &changed, &origin));
    }
    warnings
}

fn warnings_for(prefix: &str, terms: &[Term], origin: &impl Fn(&str) -> Origin) -> Vec<Diagnostic> {
    let key = |term: &Term| format!("{prefix}fuzzy.terms.{}.{}", term.variable, term.name);
    let mut warnings = Vec::new();
    for &variable in Variable::ALL {
        // One for each variable, since its terms share the mistake.
        let mut own = terms.iter().filter(|term| term.variable == variable);
        if let Some((term, at)) = own.find_map(|term| Some((term, stray_point(term)?))) {
            let message = format!("`{}` reaches {}, far outside the range of `{variable}`", key(term), term.points[at]);
            warnings
                .push(Diagnostic::new(message).at(origin(&format!("{}.{at}", key(term)))).help(unit_help(variable)));
        }
    }
    for term in terms.iter().filter(|term| term.variable == Variable::Alarm) {
        if let [first, .., last] = term.points[..]
            && first == last
        {
            let message = format!("`{}` has no width, so the rules that end in it do nothing", key(term));
            let help = format!(
                "an alarm term counts by its area; spread it, as in `[{:.2}, {first}, {:.2}]`",
                first - 0.3,
                first + 0.3
            );
            warnings.push(Diagnostic::new(message).at(origin(&format!("{}.0", key(term)))).help(help));
        }
    }
    warnings
}

/// The index of a point that shows the term to be in another unit.
fn stray_point(term: &Term) -> Option<usize> {
    let (points, last) = (&term.points, term.points.len() - 1);
    let most = if term.variable == Variable::Speed { MOST_SPEED } else { MOST_SHARE };
    // An input's top term may run on for ever, so the last point tells only if the term has no other edge.
    let last_tells = term.variable == Variable::Alarm || (points[1] <= 0.0 && points[last - 1] < points[last]);
    [Some(1), last_tells.then_some(last)].into_iter().flatten().find(|&at| points[at] > most)
}

fn unit_help(variable: Variable) -> &'static str {
    match variable {
        Variable::Distance => "distance is a share of `sight.detection_radius`, from 0 to 1; divide metres by that",
        Variable::Bearing => "bearing is a share of half of `sight.fov`, from 0 to 1; divide degrees by that",
        Variable::Speed => "speed is in metres a second; divide centimetres by 100",
        _ => "light and alarm run from 0 to 1; divide percentages by 100",
    }
}
