//! A rule's condition with each operator after its operands, which a port can run without a parser.

use super::rule::{Claim, Rule, Variable};
use crate::brain::expression::Expression;
use crate::brain::names::NameError;

/// More than the longest condition that can be written; it bounds the depth of what is read.
const MAX_WORDS: usize = 256;

impl Rule {
    /// Such as `light.dark distance.far not and`.
    pub(in crate::brain) fn postfix(&self) -> Vec<String> {
        words(&self.condition)
    }

    pub(in crate::brain) fn from_postfix(
        name: &str,
        words: &[String],
        outcome: &str,
        weight: f64,
    ) -> Result<Self, NameError> {
        let malformed = || {
            let help = "write terms such as `distance.near`, with `and`, `or` and `not` after what they join";
            NameError::new(format!("cannot read the condition of rule `{name}`"), help)
        };
        if words.len() > MAX_WORDS {
            return Err(malformed());
        }
        let mut stack = Vec::new();
        for word in words {
            let mut pop = || stack.pop().ok_or_else(malformed);
            let part = match word.as_str() {
                "not" => Expression::Not(Box::new(pop()?)),
                "and" => Expression::And(vec![pop()?, pop()?]),
                "or" => Expression::Or(vec![pop()?, pop()?]),
                _ => {
                    let (variable, term) = word.split_once('.').ok_or_else(malformed)?;
                    let variable = Some(variable.parse()?).filter(|&variable| variable != Variable::Alarm);
                    let variable = variable.ok_or_else(malformed)?;
                    Expression::Atom(Claim { variable, negated: false, term: term.to_owned() })
                }
            };
            stack.push(part);
        }
        let condition = stack.pop().filter(|_| stack.is_empty()).ok_or_else(malformed)?;
        Ok(Self { name: name.to_owned(), weight, condition, outcome: outcome.to_owned() })
    }
}

fn words(expression: &Expression<Claim>) -> Vec<String> {
    let joined = |parts: &[Expression<Claim>], operator: &str| {
        let with_operator = |(index, part)| words(part).into_iter().chain((index > 0).then(|| operator.to_owned()));
        parts.iter().enumerate().flat_map(with_operator).collect()
    };
    match expression {
        Expression::Atom(Claim { variable, negated, term }) => {
            [format!("{variable}.{term}")].into_iter().chain(negated.then(|| "not".to_owned())).collect()
        }
        Expression::Not(inner) => [words(inner), vec!["not".to_owned()]].concat(),
        Expression::And(parts) => joined(parts, "and"),
        Expression::Or(parts) => joined(parts, "or"),
    }
}
