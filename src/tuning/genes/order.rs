//! A profile's orderings, restated over genes.

use std::borrow::Cow;

use super::gene::Gene;
use crate::brain::{Change, LevelValues, Ordering, Profile, ProfileError};

/// One ordering, for the base profile or one kind, on any level or on one, in which a gene takes part.
#[derive(Debug, Clone)]
pub struct Constraint {
    pub lower: OrderingSide,
    pub upper: OrderingSide,
    pub ordering: Ordering,
}

/// A number of a profile as the product of a base and a factor, as a relative kind has it.
#[derive(Debug, Clone)]
pub struct OrderingSide {
    /// Its whole key, level and kind included.
    pub key: String,
    base: Operand,
    factor: Operand,
    limits: [f64; 2],
}

#[derive(Debug, Clone, Copy)]
enum Operand {
    Fixed(f64),
    Gene(usize),
}

impl Constraint {
    /// Every constraint, each chain from its lowest link to its highest. Every gene must have been set in `profile`
    /// once, because that decides whether a kind's number is absolute or relative.
    pub fn all(profile: &Profile, genes: &[Gene]) -> Result<Vec<Self>, ProfileError> {
        let mut constraints = Vec::new();
        let levels = profile.levels.iter().map(|level| (Some(level), profile.on_level(&level.name)));
        let levels: Vec<_> = [(None, Cow::Borrowed(profile))].into_iter().chain(levels).collect();
        let kinds = || [None].into_iter().chain((0..profile.kinds.len()).map(Some));
        for ordering in profile.orderings() {
            for ((level, profile), kind) in levels.iter().flat_map(|level| kinds().map(move |kind| (level, kind))) {
                let lower = OrderingSide::new(profile, genes, *level, kind, &ordering.lower)?;
                let upper = OrderingSide::new(profile, genes, *level, kind, &ordering.upper)?;
                if lower.genes().chain(upper.genes()).next().is_some() {
                    constraints.push(Self { lower, upper, ordering: ordering.clone() });
                }
            }
        }
        Ok(constraints)
    }

    /// Whether it holds, given each gene's value.
    pub fn holds(&self, value_of: impl Fn(usize) -> f64) -> bool {
        let (lower, upper) = (self.lower.value(&value_of), self.upper.value(&value_of));
        lower < upper || (lower == upper && !self.ordering.strict)
    }
}

impl OrderingSide {
    /// `profile` is as it is on the `level`.
    fn new(
        profile: &Profile,
        genes: &[Gene],
        level: Option<&LevelValues>,
        kind: Option<usize>,
        plain: &str,
    ) -> Result<Self, ProfileError> {
        let whole = |key: &str| {
            let own = level.filter(|level| level.get(key).is_some());
            own.map_or(key.to_owned(), |level| format!("levels.{}.{key}", level.name))
        };
        let term = |key: &str| match genes.iter().position(|gene| gene.key == whole(key)) {
            Some(gene) => Ok(Operand::Gene(gene)),
            None => profile.get(key).map(Operand::Fixed),
        };
        let kind = kind.map(|kind| &profile.kinds[kind]);
        let key = kind.map_or(plain.to_owned(), |kind| format!("kinds.{}.{plain}", kind.name));
        let (base, factor) = match kind.and_then(|kind| kind.changes.get(plain)) {
            Some(Change::Value(_)) => (term(&key)?, Operand::Fixed(1.0)),
            Some(Change::Times(_)) => (term(plain)?, term(&format!("{key}.times"))?),
            _ => (term(plain)?, Operand::Fixed(1.0)),
        };
        let info = profile.describe(plain)?;
        Ok(Self { key: whole(&key), base, factor, limits: [info.min, info.max] })
    }

    /// The genes that it depends on. A factor comes first, because changing it disturbs no other kind.
    pub fn genes(&self) -> impl Iterator<Item = usize> {
        [self.factor, self.base].into_iter().filter_map(|term| match term {
            Operand::Gene(gene) => Some(gene),
            Operand::Fixed(_) => None,
        })
    }

    /// The same arithmetic as [`Profile::get`], so the two agree to the last bit.
    pub fn value(&self, value_of: impl Fn(usize) -> f64) -> f64 {
        let [base, factor] = [self.base, self.factor].map(|term| match term {
            Operand::Fixed(value) => value,
            Operand::Gene(gene) => value_of(gene),
        });
        (base * factor).clamp(self.limits[0], self.limits[1])
    }
}
