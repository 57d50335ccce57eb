//! Metrics, targets, genes and the search.

mod faults;
mod genes;
mod metrics;
mod search;
mod support;
mod targets;
