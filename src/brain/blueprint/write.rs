//! From a profile to a blueprint.

use super::data::{
    Blueprint, BrainTable, FuzzyTable, NUMBER_PREFIX, NamedNumber, RuleRow, StateRow, TransitionRow, is_length,
};
use crate::brain::behaviour::{
    Behaviour, Bound, Comparison, Flag, Pattern, Quantity, State, Threshold, TransitionTable,
};
use crate::brain::profile::{Profile, tidy};

impl Blueprint {
    /// Describes a valid profile, with its lengths times `units_per_metre`. For a kind, pass [`Profile::of_kind`].
    pub fn new(profile: &Profile, units_per_metre: f64) -> Self {
        let in_units = |metres: f64| if units_per_metre == 1.0 { metres } else { tidy(metres * units_per_metre) };
        let mut scaled = profile.clone();
        scaled.convert_lengths(in_units);
        let Profile { sight, hearing, awareness, movement, patrol, search, attack, call_out, squad, takedown, .. } =
            scaled;
        let rules = profile.fuzzy.rules.iter().map(|rule| RuleRow {
            name: rule.name.clone(),
            condition: rule.postfix(),
            outcome: rule.outcome.clone(),
            weight: rule.weight,
        });
        Self {
            format: Self::FORMAT,
            name: "guard".to_owned(),
            tier: String::new(),
            kind: String::new(),
            level: String::new(),
            guard: String::new(),
            made_from: String::new(),
            units_per_metre,
            sight,
            hearing,
            awareness,
            movement,
            patrol,
            search,
            attack,
            call_out,
            squad,
            takedown,
            fuzzy: FuzzyTable { calm: profile.fuzzy.calm, terms: profile.fuzzy.terms.clone(), rules: rules.collect() },
            brain: table(profile, &|quantity, value| if is_length(quantity) { in_units(value) } else { value }),
        }
    }
}

type Convert<'a> = &'a dyn Fn(Quantity, f64) -> f64;

fn table(profile: &Profile, convert: Convert) -> BrainTable {
    let behaviour = profile.brain.as_ref().unwrap_or(Behaviour::standard());
    let TransitionTable { states, rows, comparisons } = behaviour.table();
    let flags = Flag::ALL.iter().map(|flag| (flag.bit(), flag.to_string()));
    let comparisons = comparisons.iter().enumerate().filter_map(|(index, comparison)| {
        Some((TransitionTable::comparison_bit(index), text(comparison, profile, convert)?))
    });
    let facts: Vec<_> = flags.chain(comparisons).collect();
    // A comparison that has no threshold never holds, as in the interpreter.
    let possible = facts.iter().fold(0, |all, (bit, _)| all | bit);
    let tests = |Pattern { yes, no }| {
        let asked = facts.iter().filter(|(bit, _)| (yes | no) & bit != 0);
        asked.map(|(bit, text)| if yes & bit != 0 { text.clone() } else { format!("not {text}") }).collect()
    };
    let transitions = states.iter().zip(rows).flat_map(|(state, rows)| {
        rows.iter().filter(|row| row.when.yes & !possible == 0).map(|row| TransitionRow {
            from: state.name.clone(),
            when: tests(row.when),
            to: row.to.map(|to| states[to].name.clone()).unwrap_or_default(),
        })
    });
    let numbers = behaviour.numbers.iter();
    BrainTable {
        numbers: numbers
            .map(|number| NamedNumber { name: number.name.clone(), value: convert(number.quantity, number.value) })
            .collect(),
        transitions: transitions.collect(),
        states: states.iter().cloned().map(|State { name, action, role }| StateRow { name, action, role }).collect(),
    }
}

/// A key stays a key, so that changing its number in the engine's editor changes the brain too.
fn text(comparison: &Comparison, profile: &Profile, convert: Convert) -> Option<String> {
    let Comparison { quantity, bound, threshold } = comparison;
    let threshold = match threshold {
        Threshold::Literal(value) => convert(*quantity, *value).to_string(),
        Threshold::Number(name) => format!("{NUMBER_PREFIX}{name}"),
        Threshold::Key(key) if Profile::fixed_keys().any(|fixed| fixed == key) => key.clone(),
        Threshold::Key(key) => convert(*quantity, profile.get(key).ok()?).to_string(),
    };
    Some(format!("{quantity} {} {threshold}", if *bound == Bound::AtLeast { ">=" } else { "<=" }))
}
