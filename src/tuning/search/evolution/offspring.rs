//! Choosing the next generation. It explores while there is time to use what it learns, and then closes in.

use genevo::random::{Prng, Rng};

use super::screen::Screen;
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::experiment::Tuning;
use crate::tuning::genes::Genome;

/// The survivors that are parents, and how many genomes each lineage breeds on the models.
const PARENTS: usize = 16;
const BRED: usize = 1200;
/// Offspring keep this far from each other and from the best `AVOIDED` survivors, if there are at least 20 genes.
const GAP: f64 = 0.03;
const AVOIDED: usize = 8;
/// The change that each gene should make in a perturbed child, on the scale of the response that it affects most. It is
/// large enough to stand out from noise, and small enough to be nearly linear.
const WANTED_CHANGE: f64 = 0.2;
/// The most that a gene is perturbed, as a share of its range.
const MOST_CHANGE: f64 = 0.3;

/// What the next generation is made from.
pub struct Offspring<'a> {
    pub tuning: &'a Tuning,
    pub screen: Screen<'a>,
    /// Best first.
    pub survivors: &'a [Genome],
    /// How much there is still to explore, from 1 to 0.
    pub exploration: f64,
    /// Whether the best survivor is so far from its bands that another region may hold better ones.
    pub is_far: bool,
}

/// One run of the optimiser on the models.
struct Lineage {
    /// How many of its genomes are played.
    children: usize,
    caution: f64,
    /// Whether it sets out from a new first generation, and not from the survivors.
    is_fresh: bool,
}

impl Offspring<'_> {
    /// How many genomes a generation after the first has.
    pub fn size(tuning: &Tuning) -> usize {
        Self::elites(tuning) + (3 * tuning.population).div_ceil(8)
    }

    /// The elites, and then the children. Copies of the best survivor make up for any that screening did not find.
    pub fn make(&self, rng: &mut Prng) -> Result<Vec<Genome>, EvaluatorError> {
        let Self { tuning, screen, survivors, exploration, .. } = *self;
        let (space, breeder, elites) = (screen.space, tuning.breeder(), Self::elites(tuning).min(survivors.len()));
        let children = Self::size(tuning) - Self::elites(tuning);
        let gap = GAP * (exploration * (space.start().len() as f64 / 20.0).min(1.0)).sqrt();
        let home = space.point(screen.home);

        let mut chosen = survivors[..AVOIDED.max(elites).min(survivors.len())].to_vec();
        let known = chosen.len();
        for Lineage { children, caution, is_fresh } in self.lineages(children).into_iter().filter(|it| it.children > 0)
        {
            let parents = match is_fresh {
                true => breeder.first_generation(&home, PARENTS, rng),
                false => survivors.iter().take(PARENTS).map(|genome| space.point(genome)).collect(),
            };
            let strategy = breeder.strategy(&parents, screen.reversion(), exploration, rng);
            let bred = Screen { caution, ..screen }.breed(strategy, BRED.max(2 * children), rng)?;
            screen.choose(&bred, children, gap, &mut chosen);
        }
        chosen.resize(known + children + Self::elites(tuning) - elites, survivors[0].clone());
        // Screened genomes all lie along one valley, and so say little of the slopes on either side of it.
        chosen.iter_mut().skip(known + children.div_ceil(3)).for_each(|child| *child = self.perturbed(child, rng));
        chosen.drain(elites..known);
        Ok(chosen)
    }

    fn elites(tuning: &Tuning) -> usize {
        tuning.ga.elites.min(tuning.population / 4)
    }

    /// One that the models are surest of, one that they hope most from, and while it is far, one that begins anew.
    fn lineages(&self, children: usize) -> [Lineage; 3] {
        let between = |last: f64, first: f64| last + self.exploration * (first - last);
        let fresh = if self.is_far { children / 4 } else { 0 };
        [
            Lineage { children: (children - fresh).div_ceil(2), caution: between(1.0, 0.3), is_fresh: false },
            Lineage { children: (children - fresh) / 2, caution: between(0.5, -1.0), is_fresh: false },
            Lineage { children: fresh, caution: -0.7, is_fresh: true },
        ]
    }

    /// A gene with a faint effect is moved further, to where that effect shows.
    fn perturbed(&self, genome: &Genome, rng: &mut Prng) -> Genome {
        // Far from the bands, the slopes decide which way is best, so they are worth measuring for longer.
        let strength = self.exploration * self.exploration * if self.is_far { 1.0 } else { self.exploration };
        let along = |slope: &f64| {
            let size = strength * (WANTED_CHANGE / slope).min(MOST_CHANGE) * rng.gen_range(0.5..1.5);
            if rng.gen_bool(0.5) { size } else { -size }
        };
        self.screen.space.moved(genome, &self.screen.models.slopes().iter().map(along).collect::<Vec<_>>())
    }
}
