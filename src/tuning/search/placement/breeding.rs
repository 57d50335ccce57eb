//! Making a generation of candidates.

use genevo::operator::{CrossoverOp, MutationOp};
use genevo::random::{Prng, Rng};

use super::candidate::Candidate;
use crate::tuning::experiment::Tuning;
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::optimize::Optimizer;
use crate::tuning::patrols::{GuardCrossover, PatrolMutation, PatrolReversion, PatrolSpace};
use crate::world::Patrols;

/// The chance that a child has two parents, that it takes back a change, and that each change is followed by another.
const CROSSED: f64 = 0.3;
const REVERTED: f64 = 0.15;
const ANOTHER: f64 = 0.3;
/// Until there is an answer, changes come in larger runs and only this many of the best breed. A single change
/// is mostly lost in the noise of a few episodes, and what is needless is pruned later.
const ANOTHER_AT_FIRST: f64 = 0.55;
const PARENTS_AT_FIRST: usize = 6;
/// The size of moving one gene across its whole range.
pub const GENE_SIZE: f64 = 4.0;
/// Children that are made for each one wanted, before a generation settles for fewer.
const TRIES: usize = 20;

pub struct Breeding<'a> {
    pub tuning: &'a Tuning,
    pub genes: &'a GeneSpace,
    pub patrols: &'a PatrolSpace<'a>,
    /// Every child is smaller than this.
    pub ceiling: f64,
}

impl Breeding<'_> {
    /// The designer's own work.
    pub fn start(&self) -> Candidate {
        self.candidate(self.genes.start().clone(), Patrols::default())
    }

    /// Without the pull, only added guards count.
    fn candidate(&self, genes: Genome, mut patrols: Patrols) -> Candidate {
        let all = patrols.clone();
        patrols.0.retain(|guard| self.tuning.pull || guard.guard.is_none());
        let moved: f64 = self.genes.offset(self.genes.start(), &genes).iter().fold(0.0, |sum, share| sum + share.abs());
        Candidate::new(genes, all, self.patrols.size(&patrols) + if self.tuning.pull { GENE_SIZE * moved } else { 0.0 })
    }

    /// Up to `count` children of `parents`, the best first, that are not among those `known`.
    pub fn children(
        &self,
        parents: &[&Candidate],
        known: &[&Candidate],
        count: usize,
        rng: &mut Prng,
    ) -> Vec<Candidate> {
        let mut children: Vec<Candidate> = Vec::new();
        for _ in 0..TRIES * count {
            let child =
                if self.tuning.optimizer == Optimizer::Random { self.random(rng) } else { self.bred(parents, rng) };
            let is_new = !known.iter().chain(parents).copied().chain(&children).any(|other| other.is_twin_of(&child));
            children.extend((is_new && child.size < self.ceiling).then_some(child));
            if children.len() == count {
                break;
            }
        }
        children
    }

    /// Up to `count` copies of a candidate that each lack one of its changes, those that lack the least first.
    pub fn pruned(&self, candidate: &Candidate, count: usize, rng: &mut Prng) -> Vec<Candidate> {
        let changes = self.patrols.changes(&candidate.patrols).len();
        let mut copies: Vec<Candidate> = Vec::new();
        for _ in 0..TRIES * changes {
            let patrols = PatrolReversion(self.patrols).mutate(candidate.patrols.clone(), rng);
            let copy = self.candidate(candidate.genes.clone(), patrols);
            let lacks_one = copy.size < candidate.size && self.patrols.changes(&copy.patrols).len() < changes;
            copies.extend((lacks_one && !copies.iter().any(|other| other.is_twin_of(&copy))).then_some(copy));
        }
        copies.sort_by(|one, other| other.size.total_cmp(&one.size));
        copies.truncate(count);
        copies
    }

    fn random(&self, rng: &mut Prng) -> Candidate {
        let point: Vec<f64> = self.genes.start().iter().map(|_| rng.gen_range(0.0..1.0)).collect();
        self.candidate(self.genes.genome(&point), self.patrols.random(rng))
    }

    fn bred(&self, parents: &[&Candidate], rng: &mut Prng) -> Candidate {
        let (most, another) =
            if self.ceiling.is_finite() { (usize::MAX, ANOTHER) } else { (PARENTS_AT_FIRST, ANOTHER_AT_FIRST) };
        let [mother, father] = self.tuning.ga.couple(parents.len().min(most), rng).map(|rank| parents[rank]);
        let (mut genes, mut patrols) = (mother.genes.clone(), mother.patrols.clone());
        let is_crossed = !mother.is_twin_of(father) && rng.gen_bool(CROSSED * self.tuning.ga.crossover_rate);
        if is_crossed {
            patrols = GuardCrossover(self.patrols).crossover(vec![patrols, father.patrols.clone()], rng).swap_remove(0);
        }
        // Under a ceiling, taking a change back is often change enough.
        let mut is_mutated = !(is_crossed || mother.size >= self.ceiling) || rng.gen_bool(0.5);
        while is_mutated {
            if !genes.is_empty() && rng.gen_bool(0.4) {
                let points = [&genes, &father.genes].map(|genome| self.genes.point(genome));
                genes = self.genes.genome(&self.tuning.ga.breed(&points, rng)[0]);
            } else if !patrols.0.is_empty() && rng.gen_bool(REVERTED) {
                patrols = PatrolReversion(self.patrols).mutate(patrols, rng);
            } else {
                patrols = PatrolMutation(self.patrols).mutate(patrols, rng);
            }
            is_mutated = rng.gen_bool(another);
        }
        let mut child = self.candidate(genes, patrols);
        for _ in 0..TRIES {
            if child.size < self.ceiling {
                break;
            }
            let Candidate { mut genes, mut patrols, .. } = child;
            if !genes.is_empty() && rng.gen_bool(0.5) {
                genes = self.genes.with_start(&genes, &[rng.gen_range(0..genes.len())]);
            } else {
                patrols = PatrolReversion(self.patrols).mutate(patrols, rng);
            }
            child = self.candidate(genes, patrols);
        }
        child
    }
}
