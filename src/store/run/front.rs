//! The files of a front: a table, and a profile for each point.

use std::path::{Path, PathBuf};

use super::folder::{FRONT, FRONT_TABLE};
use crate::brain::ProfileError;
use crate::input;
use crate::store::csv::{CsvCell, CsvTable};
use crate::tuning::{Experiment, Front};

/// Where the profile of a point of its front is, within a run's folder.
pub fn point_file(point: usize) -> PathBuf {
    Path::new(FRONT).join(format!("point-{point}.yaml"))
}

/// The path and contents of each file of a front.
pub fn front_files(experiment: &Experiment, front: &Front) -> Result<Vec<(PathBuf, Vec<u8>)>, ProfileError> {
    let profiles = front
        .points
        .iter()
        .map(|point| Ok((point_file(point.point), input::profile_yaml(&point.profile(experiment)?).into_bytes())));
    profiles.chain([Ok((FRONT_TABLE.into(), front_csv(experiment, front)))]).collect()
}

fn front_csv(experiment: &Experiment, front: &Front) -> Vec<u8> {
    let keys = || experiment.genes.iter().map(|gene| &gene.key);
    let targets =
        experiment.targets.iter().flat_map(|target| ["", ":low", ":high"].map(|end| target.name.clone() + end));
    let first = ["point", "standing", "compromise", "loss"].map(str::to_owned);
    let mut table = CsvTable::new(first.into_iter().chain(keys().cloned()).chain(targets));
    for point in &front.points {
        let is_compromise = CsvCell::Count((point.point == front.compromise).into());
        let first =
            [CsvCell::Count(point.point as u64), point.standing.name().into(), is_compromise, point.loss.into()];
        let estimates = point.targets.iter().map(|target| target.estimate);
        let figures = estimates.flat_map(|estimate| [estimate.value, estimate.low, estimate.high]);
        let numbers = keys().map(|key| point.genes.get(key).copied()).chain(figures);
        table.row(first.into_iter().chain(numbers.map(CsvCell::from)));
    }
    table.into_bytes()
}
