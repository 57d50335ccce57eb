//! The `fuzzy` section of a profile.

use serde::{Deserialize, Serialize, Serializer};

use super::rule::{Rule, Variable};

/// Terms and rules that turn a sighting into an alarm.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fuzzy {
    /// How strongly `alarm is none` always holds, from 0 to 1. Without something to weigh against, scaling every
    /// rule's weight would barely move the centroid.
    pub calm: f64,
    /// The terms of every variable, grouped by variable in the order of [`Variable::ALL`].
    #[serde(serialize_with = "terms_by_variable")]
    pub terms: Vec<Term>,
    #[serde(serialize_with = "rules_by_name")]
    pub rules: Vec<Rule>,
}

/// A word for a range of one variable, such as `near`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// The variable that it describes.
    pub variable: Variable,
    /// The word.
    pub name: String,
    /// Three rising numbers for a triangle, or four for a trapezoid.
    pub points: Vec<f64>,
}

impl Fuzzy {
    /// The most terms that one variable may have.
    pub const MAX_TERMS: usize = 16;
    /// The term of `alarm` that always holds to the degree `calm`.
    pub(in crate::brain) const CALM_TERM: &str = "none";

    /// The middle of the term of `alarm` that the rule at an index concludes.
    pub(in crate::brain) fn alarm_of(&self, rule: usize) -> f64 {
        let term = self.terms_of(Variable::Alarm).find(|term| term.name == self.rules[rule].outcome);
        term.map_or(f64::NAN, |term| term.points.iter().sum::<f64>() / term.points.len() as f64)
    }

    /// The terms of one variable.
    pub fn terms_of(&self, variable: Variable) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(move |term| term.variable == variable)
    }
}

impl Default for Fuzzy {
    fn default() -> Self {
        use Variable::{Alarm, Bearing, Distance, Light, Speed};
        let term = |variable, name: &str, points: &[f64]| Term { variable, name: name.into(), points: points.into() };
        let rule = |name, condition, alarm: &str, weight| {
            Rule::parse(name, condition, &format!("alarm is {alarm}"), weight)
                .expect("the default rules are well formed")
        };
        Self {
            calm: 0.3,
            terms: vec![
                term(Distance, "near", &[0.0, 0.0, 0.2, 0.5]),
                term(Distance, "middle", &[0.2, 0.5, 0.8]),
                term(Distance, "far", &[0.5, 0.8, 1.0, 1.0]),
                term(Bearing, "ahead", &[0.0, 0.0, 0.3, 0.7]),
                term(Bearing, "aside", &[0.3, 0.7, 1.0, 1.0]),
                term(Light, "dark", &[0.0, 0.0, 0.2, 0.7]),
                term(Light, "lit", &[0.2, 0.7, 1.0, 1.0]),
                term(Speed, "still", &[0.0, 0.0, 0.3, 1.5]),
                term(Speed, "fast", &[2.2, 4.0, 10.0, 10.0]),
                // The outer two are centred on 0 and 1, or the centroid could reach neither.
                term(Alarm, "none", &[-0.3, 0.0, 0.3]),
                term(Alarm, "low", &[0.0, 0.3, 0.6]),
                term(Alarm, "medium", &[0.3, 0.6, 0.9]),
                term(Alarm, "high", &[0.7, 1.0, 1.3]),
            ],
            rules: vec![
                rule("close", "distance is near", "high", 1.0),
                rule("middle_ahead", "distance is middle and bearing is ahead and light is lit", "high", 0.7),
                rule("middle_aside", "distance is middle and bearing is aside and light is lit", "medium", 0.5),
                rule("far_ahead", "distance is far and bearing is ahead and light is lit", "medium", 0.4),
                rule("far_aside", "distance is far and bearing is aside and light is lit", "low", 0.4),
                rule("shadow_ahead", "light is dark and bearing is ahead and distance is not far", "low", 0.3),
                rule("running", "speed is fast", "high", 0.5),
                rule("frozen", "speed is still and distance is not near", "none", 0.8),
            ],
        }
    }
}

fn terms_by_variable<S: Serializer>(terms: &[Term], serializer: S) -> Result<S::Ok, S::Error> {
    struct TermsOf<'a>(&'a [Term], Variable);
    impl Serialize for TermsOf<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let terms = self.0.iter().filter(|term| term.variable == self.1);
            serializer.collect_map(terms.map(|term| (&term.name, &term.points)))
        }
    }
    serializer.collect_map(Variable::ALL.iter().map(|&variable| (variable, TermsOf(terms, variable))))
}

fn rules_by_name<S: Serializer>(rules: &[Rule], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(rules.iter().map(|rule| (&rule.name, rule)))
}
