//! The default brain.

use super::condition::Test;
use super::state::{Action, Role, State, Transition};
use crate::brain::expression::Expression::{And, Atom, Not, Or};
use crate::brain::profile::Profile;

pub(super) fn states(profile: &Profile) -> Vec<State> {
    let mut states = [
        ("patrol", Action::Patrol, Role::Calm),
        ("idle", Action::Sweep, Role::Calm),
        ("suspicious", Action::Investigate, Role::Wary),
        ("chase", Action::Chase, Role::Chasing),
        ("attack", Action::Attack, Role::Chasing),
        ("search", Action::Search, Role::Wary),
    ]
    .map(|(name, action, role)| State { name: name.to_owned(), action, role, transitions: Vec::new() });
    let [patrol, idle, suspicious, chase, attack, search] = [0, 1, 2, 3, 4, 5];

    let not = |test| Not(Box::new(Atom(test)));
    let aware = |level| Atom(Test::AwarenessAtLeast(level));
    let close = Atom(Test::SeenWithin(profile.sight.chase_radius));
    let bored = || Atom(Test::AwarenessAtMost(profile.awareness.lose_interest));
    let stopped = || Or(vec![Atom(Test::Arrived), Atom(Test::Failed)]);
    let rows = [
        (vec![patrol, idle, suspicious, search], And(vec![close, aware(profile.awareness.chase)]), chase),
        (vec![patrol, idle, search], And(vec![Atom(Test::Senses), aware(profile.awareness.suspicious)]), suspicious),
        (vec![patrol], Atom(Test::Arrived), idle),
        (vec![idle], Atom(Test::Waited(profile.patrol.wait)), patrol),
        (vec![suspicious], bored(), patrol),
        (vec![suspicious], And(vec![not(Test::Senses), stopped()]), search),
        (vec![chase], Atom(Test::InRange), attack),
        (vec![chase], And(vec![not(Test::Sees), Or(vec![stopped(), bored()])]), search),
        (vec![attack], not(Test::InRange), chase),
        (vec![search], Atom(Test::TimeAtLeast(profile.search.duration)), patrol),
    ];
    for (sources, when, to) in rows {
        for from in sources {
            states[from].transitions.push(Transition { when: when.clone(), to });
        }
    }
    states.into()
}
