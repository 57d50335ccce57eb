//! fuzzylite's language: each guard's fuzzy system, and a table of inputs with our own outputs.

use rand::SeedableRng;

use super::files::{ExportFile, one_line};
use super::format::ExportFormat;
use super::guards::ExportedGuard;
use super::trace::{TraceRng, sighting};
use crate::brain::{AwarenessModel, Blueprint, Brain, Sighting, Term, Variable, tidy};

pub(super) const FORMAT: ExportFormat =
    ExportFormat { has_brain: false, axes: None, ..ExportFormat::new("fll", include_str!("readme/fll.md.j2"), files) };

const SAMPLES: usize = 1000;
/// The steps of fuzzylite's centroid, which it samples.
const RESOLUTION: usize = 2000;
/// What fuzzylite would read in a rule as a keyword, a hedge or a function, rather than as a term.
const RESERVED: &str = "if is then and or with not any very somewhat seldom extremely \
    abs acos acosh asin asinh atan atan2 atanh ceil cos cosh eq exp fabs floor fmod ge gt le log log10 log1p lt max min \
    neq pow round sin sinh sqrt tan tanh distance bearing light speed alarm";

fn files(_: &str, guards: &[ExportedGuard]) -> Vec<ExportFile> {
    let files = guards.iter().flat_map(|guard| {
        let name = &guard.blueprint.name;
        [
            ExportFile::own(format!("{name}.fll"), engine(&guard.blueprint)),
            ExportFile::own(format!("conformance/{name}.fld"), samples(guard)),
        ]
    });
    files.collect()
}

fn engine(guard: &Blueprint) -> String {
    let mut lines = vec![format!("# Exported from {}.", one_line(&guard.made_from))];
    let parts = [("Tier", &guard.tier), ("Level", &guard.level), ("Kind", &guard.kind), ("Guard", &guard.guard)]
        .into_iter()
        .filter(|(_, name)| !name.is_empty());
    lines.extend(parts.map(|(what, name)| format!("# {what}: {}", one_line(name))));
    lines.push(format!("Engine: {}", guard.name.replace('-', "_")));
    let is_fuzzy = guard.awareness.model == AwarenessModel::Fuzzy;
    for &variable in Variable::ALL {
        lines.extend(declaration(guard, variable, is_fuzzy));
    }
    lines.push(format!("RuleBlock: rules\n  enabled: {is_fuzzy}"));
    let operators = ["conjunction: Minimum", "disjunction: Maximum", "implication: Minimum", "activation: General"];
    lines.extend(operators.map(|line| format!("  {line}")));
    if guard.fuzzy.calm > 0.0 {
        lines.push(format!("  rule: if distance is any then alarm is none with {}", guard.fuzzy.calm));
    }
    lines.extend(guard.fuzzy.rules.iter().map(|rule| {
        let (condition, outcome) = (condition(guard, &rule.condition), word(guard, "alarm", &rule.outcome));
        format!("  rule: if {condition} then alarm is {outcome} with {} # {}", rule.weight, one_line(&rule.name))
    }));
    lines.join("\n") + "\n"
}

fn declaration(guard: &Blueprint, variable: Variable, is_fuzzy: bool) -> Vec<String> {
    // fuzzylite takes numbers within 1e-6 for equal, so a cone with no length or width is given a little.
    let (unit, scale) = match variable {
        Variable::Distance => ("metres", guard.sight.detection_radius.max(1e-4)),
        Variable::Bearing => ("degrees off the facing, never negative", (guard.sight.fov / 2.0).max(1e-4)),
        Variable::Light => ("from 0 to 1", 1.0),
        Variable::Speed => ("metres a second", 1.0),
        Variable::Alarm => ("how fast awareness fills; keep it within 0 to 1", 1.0),
    };
    let terms: Vec<&Term> = guard.fuzzy.terms.iter().filter(|term| term.variable == variable).collect();
    let points = || terms.iter().flat_map(|term| &term.points).map(|point| tidy(point * scale));
    let (low, high) = (points().reduce(f64::min).unwrap_or(0.0), points().reduce(f64::max).unwrap_or(scale));
    let is_output = variable == Variable::Alarm;
    let mut lines = vec![
        format!("{}Variable: {variable}", if is_output { "Output" } else { "Input" }),
        format!("  description: {unit}\n  enabled: true\n  range: {low} {high}\n  lock-range: {}", !is_output),
    ];
    if is_output {
        lines.push(format!("  aggregation: Maximum\n  defuzzifier: Centroid {RESOLUTION}"));
        lines.push(format!("  default: {}\n  lock-previous: false", u8::from(!is_fuzzy)));
    }
    lines.extend(terms.iter().map(|term| {
        let shape = if term.points.len() == 3 { "Triangle" } else { "Trapezoid" };
        let points: Vec<_> = term.points.iter().map(|point| tidy(point * scale).to_string()).collect();
        let word = word(guard, variable.name(), &term.name);
        let note = if word == term.name { String::new() } else { format!(" # {}", one_line(&term.name)) };
        format!("  term: {word} {shape} {}{note}", points.join(" "))
    }));
    lines
}

/// A term's name, or its number where fuzzylite could not read the name.
fn word(guard: &Blueprint, variable: &str, name: &str) -> String {
    let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_word && !name.starts_with("term_") && RESERVED.split(' ').all(|reserved| reserved != name) {
        return name.to_owned();
    }
    let mut terms = guard.fuzzy.terms.iter().filter(|term| term.variable.name() == variable);
    format!("term_{}", terms.position(|term| term.name == name).unwrap_or_default() + 1)
}

/// fuzzylite can negate only a term, so each part is kept beside its opposite, by De Morgan's laws.
fn condition(guard: &Blueprint, postfix: &[String]) -> String {
    let mut stack: Vec<[String; 2]> = Vec::new();
    for step in postfix {
        let mut pop = || stack.pop().expect("a blueprint's own conditions are well formed");
        let part = match step.split_once('.') {
            Some((variable, term)) => {
                ["is", "is not"].map(|is| format!("{variable} {is} {}", word(guard, variable, term)))
            }
            None if step == "not" => {
                let [holds, opposite] = pop();
                [opposite, holds]
            }
            None => {
                let (right, left) = (pop(), pop());
                [0, 1].map(|side| match (step == "and") == (side == 0) {
                    true => format!("{} and {}", bracketed(&left[side]), bracketed(&right[side])),
                    false => format!("{} or {}", left[side], right[side]),
                })
            }
        };
        stack.push(part);
    }
    stack.pop().map(|[holds, _]| holds).unwrap_or_default()
}

fn bracketed(part: &str) -> String {
    if part.contains(" or ") { format!("( {part} )") } else { part.to_owned() }
}

fn samples(ExportedGuard { profile, .. }: &ExportedGuard) -> String {
    let mut main_cone = profile.clone();
    main_cone.sight.cones.clear();
    let (brain, mut rng) = (Brain::new(&main_cone), TraceRng::seed_from_u64(1));
    let rows = (0..SAMPLES).map(|_| {
        let seen @ Sighting { distance, bearing, light, speed } = sighting(profile, &mut rng);
        format!("{distance} {bearing} {light} {speed} {:.7}\n", brain.alarm(&seen))
    });
    format!("#distance bearing light speed alarm\n{}", rows.collect::<String>())
}
