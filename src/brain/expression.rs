//! Conditions of fuzzy rules and transitions, joined by `and`, `or`, `not` and brackets. Parsed by recursive descent.

use std::fmt;

use super::names::NameError;

/// Far more than a readable condition holds; it also bounds the parser's recursion.
const MAX_WORDS: usize = 200;

/// `not` binds tightest, then `and`, then `or`.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Expression<A> {
    Atom(A),
    Not(Box<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
}

/// Reads the words between two operators.
type ReadAtom<'a, A> = &'a dyn Fn(&[&str]) -> Result<A, NameError>;

impl<A> Expression<A> {
    pub fn parse(text: &str, read_atom: ReadAtom<A>) -> Result<Self, NameError>
    where
        A: fmt::Display,
    {
        let spaced = spaced(text)?;
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let mut parser = Parser { rest: &words, read_atom };
        let expression = parser.either()?;
        match parser.rest.first() {
            // It is saved as it prints, which can take more words: `time<2` becomes `time < 2`.
            None => self::spaced(&expression.to_string()).map(|_| expression),
            Some(word) => Err(NameError::new(
                format!("unexpected `{word}` in the condition"),
                "join its parts with `and` or `or`, and pair every bracket",
            )),
        }
    }

    /// The same expression over other atoms.
    pub fn map<B>(&self, convert: &mut impl FnMut(&A) -> B) -> Expression<B> {
        match self {
            Self::Atom(atom) => Expression::Atom(convert(atom)),
            Self::Not(inner) => Expression::Not(Box::new(inner.map(convert))),
            Self::And(parts) => Expression::And(parts.iter().map(|part| part.map(convert)).collect()),
            Self::Or(parts) => Expression::Or(parts.iter().map(|part| part.map(convert)).collect()),
        }
    }

    /// Every atom, from left to right.
    pub fn atoms(&self) -> Vec<&A> {
        match self {
            Self::Atom(atom) => vec![atom],
            Self::Not(inner) => inner.atoms(),
            Self::And(parts) | Self::Or(parts) => parts.iter().flat_map(Self::atoms).collect(),
        }
    }

    /// How true it is, from 0 to 1: `and` takes the least, `or` the most, and `not` the complement.
    pub fn degree(&self, degree_of: &impl Fn(&A) -> f64) -> f64 {
        match self {
            Self::Atom(atom) => degree_of(atom),
            Self::Not(inner) => 1.0 - inner.degree(degree_of),
            Self::And(parts) => parts.iter().map(|part| part.degree(degree_of)).fold(1.0, f64::min),
            Self::Or(parts) => parts.iter().map(|part| part.degree(degree_of)).fold(0.0, f64::max),
        }
    }

    fn binding(&self) -> u8 {
        match self {
            Self::Or(_) => 0,
            Self::And(_) => 1,
            Self::Not(_) | Self::Atom(_) => 2,
        }
    }
}

/// The text with each bracket as a word of its own, unless that makes too many.
fn spaced(text: &str) -> Result<String, NameError> {
    let spaced = text.replace('(', " ( ").replace(')', " ) ");
    if spaced.split_whitespace().count() > MAX_WORDS {
        return Err(NameError::new(format!("the condition is over {MAX_WORDS} words long"), "split it in two"));
    }
    Ok(spaced)
}

impl<A: fmt::Display> fmt::Display for Expression<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |part: &Self| match part {
            Self::And(_) | Self::Or(_) if part.binding() <= self.binding() => format!("({part})"),
            _ => part.to_string(),
        };
        match self {
            Self::Atom(atom) => atom.fmt(f),
            Self::Not(inner) => write!(f, "not {}", part(inner)),
            Self::And(parts) => f.write_str(&parts.iter().map(part).collect::<Vec<_>>().join(" and ")),
            Self::Or(parts) => f.write_str(&parts.iter().map(part).collect::<Vec<_>>().join(" or ")),
        }
    }
}

struct Parser<'a, A> {
    rest: &'a [&'a str],
    read_atom: ReadAtom<'a, A>,
}

type Parsed<A> = Result<Expression<A>, NameError>;

impl<A> Parser<'_, A> {
    fn either(&mut self) -> Parsed<A> {
        self.joined("or", Self::both, Expression::Or)
    }

    fn both(&mut self) -> Parsed<A> {
        self.joined("and", Self::single, Expression::And)
    }

    fn joined(
        &mut self,
        operator: &str,
        part: fn(&mut Self) -> Parsed<A>,
        join: fn(Vec<Expression<A>>) -> Expression<A>,
    ) -> Parsed<A> {
        let mut parts = vec![part(self)?];
        while self.take(operator) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn single(&mut self) -> Parsed<A> {
        if self.take("not") {
            return Ok(Expression::Not(Box::new(self.single()?)));
        }
        if self.take("(") {
            let inner = self.either()?;
            return match self.take(")") {
                true => Ok(inner),
                false => Err(NameError::new("a bracket is never closed", "add the missing `)`")),
            };
        }
        let ends_atom = |word: &&str| ["and", "or", "(", ")"].iter().any(|stop| word.eq_ignore_ascii_case(stop));
        let (words, rest) = self.rest.split_at(self.rest.iter().position(ends_atom).unwrap_or(self.rest.len()));
        if words.is_empty() {
            return Err(NameError::new("part of the condition is missing", "`and`, `or` and `not` each need a test"));
        }
        self.rest = rest;
        (self.read_atom)(words).map(Expression::Atom)
    }

    fn take(&mut self, word: &str) -> bool {
        let found = self.rest.first().is_some_and(|first| first.eq_ignore_ascii_case(word));
        self.rest = &self.rest[usize::from(found)..];
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Parsed<String> {
        Expression::parse(text, &|words| Ok(words.join(" ")))
    }

    fn degree(text: &str) -> f64 {
        parse(text).unwrap().degree(&|atom| atom.parse().unwrap())
    }

    #[test]
    fn not_binds_before_and_which_binds_before_or() {
        assert_eq!(degree("0.75 or 0.5 and 0.25"), 0.75);
        assert_eq!(degree("(0.75 or 0.5) and 0.25"), 0.25);
        assert_eq!(degree("not 0.25 and 0.5"), 0.5);
        assert_eq!(degree("NOT (0.25 And 0.5)"), 0.75);
    }

    #[test]
    fn printing_keeps_the_brackets_that_matter() {
        for text in ["a or b and c", "(a or b) and not (c and d)", "not not a", "x is not y and z"] {
            assert_eq!(parse(text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_condition_that_could_not_be_read_back_is_refused() {
        let widened =
            |tests| Expression::parse(&vec!["a<b"; tests].join(" or "), &|words| Ok(words[0].replace('<', " < ")));
        // Printed, they have 199 and 203 words.
        assert_eq!([50, 51].map(|tests| widened(tests).is_ok()), [true, false]);
    }

    #[test]
    fn unfinished_conditions_are_refused() {
        for text in ["", "a and", "(a or b", "a)", "not", "a (b)", &"(".repeat(10_000)] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
