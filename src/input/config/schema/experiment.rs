//! The schema of an experiment.

use serde_json::{Map, Value, json};

use super::profile::{about, limited, numbers};
use super::values::{
    any_number, choice, count, defined, format, list, named, number, one_or_more, record, requiring, share, switch,
    text, with, with_defaults,
};
use crate::brain::Profile;
use crate::input::config::yaml::to_value;
use crate::tuning::{Crossover, Each, Goal, Optimizer, Registry, Selection, Tuning};
use crate::world::{CaughtWhen, Player, RouteChoice, Sim, Sneaking};

pub fn schema(registry: &Registry) -> Value {
    let tier = record([("targets", "this tier's targets, beside the shared ones", list(defined("target")))]);
    let keys = record([
        format(),
        ("profile", "path of the profile that tuning starts from", text()),
        ("tuned", "where `tune --apply` writes; once it exists, other commands read it instead of `profile`", text()),
        ("levels", "paths of the levels that targets are measured on", one_or_more(text())),
        ("holdout_levels", "paths of levels that are reported and never trained on", one_or_more(text())),
        ("player", "the game's controls", with_defaults(player(), &to_value(&Player::default()))),
        (
            "intruders",
            "the stand-ins for a player, by name; rusher, cautious and expert by default",
            named(intruder(registry)),
        ),
        ("genes", "the profile's keys that tuning may change; `*` stands for any one part", genes()),
        ("targets", "how the levels should play", list(defined("target"))),
        ("tiers", "a difficulty ladder: a profile is tuned for each tier", named(tier)),
        ("sim", "how episodes are played", with_defaults(sim(), &to_value(&Sim::default()))),
        ("tuning", "how the search runs", with_defaults(tuning(), &to_value(&Tuning::default()))),
    ]);
    with(requiring(&["levels"], keys), "definitions", json!({"target": target(registry)}))
}

fn player() -> Value {
    let gait = record([
        ("speed", "in m/s", number(0.01..=1000.0)),
        ("noise", "factor on `hearing.radius`", share(number(0.0..=100.0))),
        ("visibility", "factor on light", share(number(0.0..=100.0))),
    ]);
    record([
        ("crouch", "the slowest gait", gait.clone()),
        ("walk", "the usual gait", gait.clone()),
        ("run", "the fastest gait", gait),
        ("health", "the damage that it takes to be caught", number(0.001..=1_000_000.0)),
    ])
}

fn intruder(registry: &Registry) -> Value {
    let styles = choice(&registry.styles().collect::<Vec<_>>());
    let mut keys = record([
        ("style", "how it plays; its name if that is a style, or else `sneak` if it has a `skill`", styles),
        ("skill", "from 0 to 1; the default of `reaction` and each sneaking key", share(number(0.0..=1.0))),
        ("reaction", "time to act on something new (s)", number(0.0..=10.0)),
        ("speed_variation", "each episode scales its speeds by up to this share", share(number(0.0..=0.5))),
        ("route", "whether it draws among nearly quickest routes", choice(RouteChoice::ALL)),
        ("takedowns", "whether it takes guards down from behind", switch()),
    ]);
    for key in Sneaking::KEYS {
        let (values, unit) = match key.unit {
            "" => (share(number(key.range.clone())), String::new()),
            unit => (number(key.range.clone()), format!(" ({unit})")),
        };
        keys["properties"][key.name] = with(values, "description", format!("when sneaking: the {}{unit}", key.about));
    }
    keys
}

fn genes() -> Value {
    let bounds = |value: Value| {
        let step = ("step", "values are whole numbers of this apart", share(any_number()));
        let keys = [("min", "the lowest value", value.clone()), ("max", "the highest value", value), step];
        requiring(&["min", "max"], record(keys))
    };
    let known = numbers(&Profile::default()).into_iter();
    let known = known.map(|(key, info)| (key, with(bounds(limited(&info)), "description", about(&info))));
    let others = json!({r"\*|^(kinds|brain|fuzzy\.(rules|terms))\.": bounds(share(any_number()))});
    with(with(record([]), "properties", known.collect::<Map<_, _>>()), "patternProperties", others)
}

fn target(registry: &Registry) -> Value {
    let sighting = record([
        ("distance", "in metres", number(0.0..=100_000.0)),
        ("bearing", "degrees from straight ahead", number(-180.0..=180.0)),
        ("light", "from dark to fully lit", share(number(0.0..=1.0))),
        ("speed", "in m/s", number(0.0..=1000.0)),
    ]);
    let keys = record([
        ("name", "its name in reports", text()),
        ("metric", "what is measured", choice(&registry.metrics().collect::<Vec<_>>())),
        ("intruder", "only this intruder; otherwise all are pooled", text()),
        ("level", "only this level; otherwise all are pooled", text()),
        ("each", "repeat the target for every one of these", one_or_more(choice(Each::ALL))),
        ("percentile", "judge this percentile of a duration instead of its mean", share(number(0.0..=100.0))),
        ("at", "for `notice_time`: where the intruder is held", requiring(&["distance"], sighting)),
        ("min", "the bottom of the band", share(any_number())),
        ("max", "the top of the band", share(any_number())),
        ("goal", "a direction, instead of a band", choice(Goal::ALL)),
        ("weight", "its weight in the loss", any_number()),
    ]);
    requiring(&["metric"], keys)
}

fn sim() -> Value {
    record([
        ("tick_rate", "ticks a second", count(1..=240)),
        ("time_limit", "time before a timeout (s)", number(0.01..=36_000.0)),
        ("caught_when", "what loses the game", choice(CaughtWhen::ALL)),
    ])
}

fn tuning() -> Value {
    let ga = record([
        ("selection", "how parents are chosen", choice(Selection::ALL)),
        ("tournament", "genomes that compete to be each parent", count(1..=100)),
        ("elites", "best genomes that go on unchanged", count(0..=u64::MAX)),
        ("crossover", "`sbx` blends each gene; `uniform` takes each from one parent", choice(Crossover::ALL)),
        ("crossover_rate", "chance that two parents are crossed", share(number(0.0..=1.0))),
        ("crossover_eta", "the larger, the nearer children stay to their parents", number(0.0..=1000.0)),
        ("mutated_genes", "genes of a child that mutate, on average", number(0.0..=1000.0)),
        ("mutation_eta", "the larger, the smaller mutations are", number(0.0..=1000.0)),
    ]);
    let sigma = ("sigma", "first spread, as a share of each gene's range", share(number(0.001..=0.5)));
    let points = ("points", "the most points of the front that are validated and kept", count(2..=100));
    record([
        ("optimizer", "what explores the genes", choice(Optimizer::ALL)),
        ("budget", "the most episodes that the search plays", count(1..=10_000_000_000)),
        ("seed", "decides every episode and every random choice", count(0..=u64::MAX)),
        ("population", "genomes in a generation", count(1..=10_000)),
        ("refine", "improve the optimiser's result on a local model", switch()),
        ("pull", "prefer, among equally good profiles, those near the starting one", switch()),
        ("restore", "put back the genes that moved to no purpose", switch()),
        ("analyze", "measure effects, robustness and conflicts", switch()),
        ("validation", "episodes for each level and intruder that the result is judged on", count(1..=10_000_000)),
        ("ga", "settings of the genetic algorithm", ga),
        ("cmaes", "settings of CMA-ES", record([sigma])),
        ("nsga2", "settings of the search for a front", record([points])),
    ])
}
