//! genevo operators for patrols, whose routes vary in length. Each gives only routes that keep the rules.

use genevo::genetic::{Children, Genotype, Parents};
use genevo::operator::{CrossoverOp, GeneticOperator, MutationOp};
use glam::Vec2;
use rand::Rng;
use rand::seq::SliceRandom;

use super::edits::{Edit, edits};
use super::space::{PatrolSpace, random_wait};
use crate::tuning::experiment::PatrolPart;
use crate::world::{Patrol, PatrolStop, Patrols, PlacedGuard};

/// Changes that are tried before an operator gives its genome back as it was.
const TRIES: usize = 60;
/// How far a stop is nudged, moved, or inserted from its leg, in metres, and how far a facing is nudged, in degrees.
const NUDGE: f32 = 2.5;
const MOVE: f32 = 10.0;
const SMALL_TURN: f32 = 30.0;

impl Genotype for Patrols {
    type Dna = PlacedGuard;
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Change {
    Nudge,
    Move,
    Insert,
    Remove,
    NewRoute,
    Wait,
    Turn,
    AddGuard,
}

/// Each change with how often it is tried.
const CHANGES: [(Change, u32); 8] = [
    (Change::Nudge, 8),
    (Change::Move, 6),
    (Change::Insert, 4),
    (Change::Remove, 2),
    (Change::NewRoute, 3),
    (Change::Wait, 4),
    (Change::Turn, 4),
    (Change::AddGuard, 5),
];

/// Makes one change to one guard, or adds one.
#[derive(Clone, Copy)]
pub struct PatrolMutation<'a>(pub &'a PatrolSpace<'a>);

impl GeneticOperator for PatrolMutation<'_> {
    fn name() -> String {
        "Patrol-Mutation".to_owned()
    }
}

impl MutationOp<Patrols> for PatrolMutation<'_> {
    fn mutate<R: Rng>(&self, patrols: Patrols, rng: &mut R) -> Patrols {
        let space = self.0;
        let is_unchanged = |drawn: &&PlacedGuard| patrols.on_level(&drawn.level).all(|it| it.guard != drawn.guard);
        let unchanged = space.drawn.iter().map(|drawn| &drawn.guard).filter(is_unchanged);
        let guards: Vec<&PlacedGuard> = patrols.0.iter().chain(unchanged).collect();
        let has_room = |(blank, most): &&(PlacedGuard, usize)| {
            patrols.0.iter().filter(|guard| are_rivals(guard, blank)).count() < *most
        };
        let blanks: Vec<&PlacedGuard> = space.addable.iter().filter(has_room).map(|(blank, _)| blank).collect();
        let attempt = |_| {
            let (change, _) = *CHANGES.choose_weighted(rng, |&(_, weight)| weight).ok()?;
            let old = *if change == Change::AddGuard { &blanks } else { &guards }.choose(rng)?;
            // A change is drawn again where it breaks a rule, so that those that often do are not crowded out.
            let new = (0..8).find_map(|_| space.allowed(self.changed(old, change, rng)?).filter(|new| new != old))?;
            let others = patrols.0.iter().filter(|&other| other != old).cloned();
            Some(space.tidied(others.chain([new]).collect())).filter(|mutant| *mutant != patrols)
        };
        (0..TRIES).find_map(attempt).unwrap_or(patrols.clone())
    }
}

impl PatrolMutation<'_> {
    fn changed(&self, guard: &PlacedGuard, change: Change, rng: &mut impl Rng) -> Option<PlacedGuard> {
        let space = self.0;
        let part = match change {
            Change::Wait => PatrolPart::Waits,
            Change::Turn => PatrolPart::Facing,
            _ => PatrolPart::Routes,
        };
        let mut new = Some(guard.clone()).filter(|_| space.may_change(guard, part))?;
        if matches!(change, Change::NewRoute | Change::AddGuard) {
            return space.random_guard(guard, rng);
        }
        let index = rng.gen_range(0..guard.stops.len());
        let stop = guard.stops[index];
        match change {
            Change::Nudge | Change::Move => {
                let reach = if change == Change::Nudge { NUDGE } else { MOVE };
                new.stops[index].at = space.place(guard, Some((stop.at, reach)), rng)?;
            }
            Change::Insert => {
                let (count, before) = (guard.stops.len(), rng.gen_range(0..=guard.stops.len()));
                // At the end of a loop, the new stop lies on the leg that closes it.
                let ends = match guard.patrol {
                    Patrol::Loop => [(before + count - 1) % count, before % count],
                    _ => [before.saturating_sub(1), before.min(count - 1)],
                };
                let [from, to] = ends.map(|end| guard.stops[end]);
                let at = space.place(guard, Some((Vec2::from(from.at).midpoint(to.at.into()).into(), MOVE)), rng)?;
                new.stops.insert(before, PatrolStop { at, wait: from.wait, facing: None });
            }
            Change::Remove if guard.stops.len() > 1 => drop(new.stops.remove(index)),
            Change::Wait => new.stops[index].wait = Some(random_wait(rng)),
            Change::Turn if stop.wait != Some(0.0) || guard.stops.len() == 1 => {
                let near = stop.facing.filter(|_| rng.gen_bool(0.6)).map(|facing| (facing, SMALL_TURN));
                new.stops[index].facing = Some(space.facing(guard, stop.at, near, rng)?);
            }
            _ => return None,
        }
        Some(new)
    }
}

/// Takes back one change, in whole or in part, so that the patrols come nearer to the designer's.
#[derive(Clone, Copy)]
pub struct PatrolReversion<'a>(pub &'a PatrolSpace<'a>);

impl GeneticOperator for PatrolReversion<'_> {
    fn name() -> String {
        "Patrol-Reversion".to_owned()
    }
}

impl MutationOp<Patrols> for PatrolReversion<'_> {
    fn mutate<R: Rng>(&self, patrols: Patrols, rng: &mut R) -> Patrols {
        let space = self.0;
        let attempt = |_| {
            let old = patrols.0.choose(rng)?;
            let new = if rng.gen_bool(0.3) { None } else { Some(space.allowed(self.undone(old, rng)?)?) };
            let others = patrols.0.iter().filter(|&other| other != old).cloned();
            Some(space.tidied(others.chain(new).collect())).filter(|mutant| space.size(mutant) < space.size(&patrols))
        };
        (0..TRIES).find_map(attempt).unwrap_or(patrols.clone())
    }
}

impl PatrolReversion<'_> {
    fn undone(&self, guard: &PlacedGuard, rng: &mut impl Rng) -> Option<PlacedGuard> {
        let (space, mut new) = (self.0, guard.clone());
        let Some(drawn) = space.drawn_as(guard).map(|drawn| &drawn.guard) else {
            new.stops.remove(rng.gen_range(0..guard.stops.len()));
            let post = new.stops.first_mut()?;
            post.facing =
                post.facing.or_else(|| space.facing(guard, post.at, None, rng).filter(|_| guard.stops.len() == 2));
            return Some(new);
        };
        let rules = space.rules(guard);
        new.patrol = drawn.patrol;
        match *edits(&drawn.stops, &guard.stops, rules.level.cell_size).0.choose(rng)? {
            Edit::Insert { new: index } => drop(new.stops.remove(index)),
            Edit::Remove { drawn: index, before } => new.stops.insert(before, drawn.stops[index]),
            Edit::Pair { drawn: index, new: at } => {
                let (was, stop) = (drawn.stops[index], &mut new.stops[at]);
                match rng.gen_range(0..5) {
                    0 => stop.at = was.at,
                    1 => stop.wait = was.wait,
                    2 => stop.facing = was.facing,
                    3 => *stop = was,
                    _ => {
                        let nearer = Vec2::from(stop.at).lerp(was.at.into(), rng.gen_range(0.2..0.7)).round().into();
                        stop.at = Some(nearer).filter(|&nearer| rules.is_place(nearer))?;
                    }
                }
            }
        }
        Some(new).filter(|new| !new.stops.is_empty())
    }
}

/// One child, which takes each of the designer's guards whole from either parent, and its added guards from both.
#[derive(Clone, Copy)]
pub struct GuardCrossover<'a>(pub &'a PatrolSpace<'a>);

impl GeneticOperator for GuardCrossover<'_> {
    fn name() -> String {
        "Guard-Crossover".to_owned()
    }
}

impl CrossoverOp<Patrols> for GuardCrossover<'_> {
    fn crossover<R: Rng>(&self, parents: Parents<Patrols>, rng: &mut R) -> Children<Patrols> {
        let mut guards: Vec<PlacedGuard> = Vec::new();
        for drawn in self.0.drawn.iter().map(|drawn| &drawn.guard) {
            let mut own: Vec<_> =
                parents.iter().map(|parent| parent.on_level(&drawn.level).find(|it| it.guard == drawn.guard)).collect();
            // A parent that left the guard alone gives way more often than not, so that good changes come together.
            own.retain(|guard| guard.is_some() || rng.gen_bool(0.4));
            guards.extend(own.choose(rng).copied().flatten().cloned());
        }
        for (blank, most) in &self.0.addable {
            let mut added: Vec<&PlacedGuard> = Vec::new();
            for guard in parents.iter().flat_map(|parent| &parent.0).filter(|guard| are_rivals(guard, blank)) {
                added.extend((!added.contains(&guard) && rng.gen_bool(0.8)).then_some(guard));
            }
            guards.extend(added.choose_multiple(rng, *most).map(|&guard| guard.clone()));
        }
        vec![self.0.tidied(guards)]
    }
}

/// Whether a guard is added, and counts against the same limit as a blank one.
fn are_rivals(guard: &PlacedGuard, blank: &PlacedGuard) -> bool {
    (guard.guard, &guard.level, &guard.kind) == (None, &blank.level, &blank.kind)
}
