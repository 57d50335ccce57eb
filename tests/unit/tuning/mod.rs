//! Metrics, targets, genes and the search.

mod analysis;
mod campaigns;
mod conflicts;
mod faults;
mod fronts;
mod games;
mod gate;
mod genes;
mod ladders;
mod metrics;
mod optimizers;
mod patrols;
mod search;
mod sequential;
mod stopping;
mod support;
mod targets;
