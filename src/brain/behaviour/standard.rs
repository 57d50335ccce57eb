//! The brain of a profile that gives none.

use std::sync::LazyLock;

use super::definition::{Behaviour, Form};
use super::machine::{Machine, Transition};
use super::state::{Action, State};

/// From, if and to.
const TRANSITIONS: [(&str, &str, &str); 10] = [
    ("patrol idle suspicious search", "distance <= sight.chase_radius and awareness >= awareness.chase", "chase"),
    ("patrol idle search", "senses and awareness >= awareness.suspicious", "suspicious"),
    ("patrol", "arrived", "idle"),
    ("idle", "waited", "patrol"),
    ("suspicious", "awareness <= awareness.lose_interest", "patrol"),
    ("suspicious", "not senses and (arrived or failed)", "search"),
    ("chase", "in_range", "attack"),
    ("chase", "not sees and (arrived or failed or awareness <= awareness.lose_interest)", "search"),
    ("attack", "not in_range", "chase"),
    ("search", "time >= search.duration", "patrol"),
];

impl Behaviour {
    /// The brain of a profile that gives none: patrol, idle, suspicious, chase, attack and search.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Behaviour> =
            LazyLock::new(|| Behaviour::new(Form::Machine(machine()), &[]).expect("the default brain is sound"));
        &STANDARD
    }
}

fn machine() -> Machine {
    let states = vec![
        State::new(Action::Patrol),
        State::new(Action::Sweep).named("idle"),
        State::new(Action::Investigate).named("suspicious"),
        State::new(Action::Chase),
        State::new(Action::Attack),
        State::new(Action::Search),
    ];
    let transitions = TRANSITIONS.map(|(from, condition, to)| Transition {
        from: from.split(' ').map(str::to_owned).collect(),
        condition: Some(condition.parse().expect("the default conditions are well formed")),
        to: to.to_owned(),
    });
    Machine { states, transitions: transitions.into() }
}
