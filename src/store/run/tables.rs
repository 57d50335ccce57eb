//! `history.csv` and `genomes.csv`, written and read back.

use std::error::Error;
use std::str::FromStr;

use csv::StringRecord;

use crate::store::csv::{CsvCell, CsvTable};
use crate::tuning::{Experiment, GenomeRow, HistoryRow};

const HISTORY: [&str; 8] =
    ["generation", "phase", "episodes", "best", "lower_quartile", "median", "upper_quartile", "worst"];
const GENOMES: [&str; 4] = ["generation", "phase", "episodes", "loss"];

pub type TableResult<T> = Result<T, Box<dyn Error>>;

pub fn history_csv(experiment: &Experiment, rows: &[HistoryRow]) -> Vec<u8> {
    let mut table = CsvTable::new(HISTORY.into_iter().chain(gene_keys(experiment)));
    for row in rows {
        let place = [CsvCell::Count(row.generation as u64), row.phase.name().into(), CsvCell::Count(row.episodes)];
        let losses = [row.best, row.lower_quartile, row.median, row.upper_quartile, row.worst];
        table.row(place.into_iter().chain(losses.iter().chain(&row.genes).map(|&number| number.into())));
    }
    table.into_bytes()
}

pub fn genomes_csv(experiment: &Experiment, rows: &[GenomeRow]) -> Vec<u8> {
    let targets = experiment.targets.iter().map(|target| target.name.as_str());
    let mut table = CsvTable::new(GENOMES.into_iter().chain(gene_keys(experiment)).chain(targets));
    for row in rows {
        let place = [CsvCell::Count(row.generation as u64), row.phase.name().into(), CsvCell::Count(row.episodes)];
        let numbers = [&row.loss].into_iter().chain(&row.genes).map(|&number| number.into());
        table.row(place.into_iter().chain(numbers).chain(row.targets.iter().map(|&value| value.into())));
    }
    table.into_bytes()
}

pub fn parse_history(experiment: &Experiment, file: &[u8]) -> TableResult<Vec<HistoryRow>> {
    parse(file, HISTORY.len() + experiment.genes.len(), |row| {
        let numbers: Vec<f64> = numbers(row)?.into_iter().map(|number| number.unwrap_or(f64::NAN)).collect();
        let (&[best, lower_quartile, median, upper_quartile, worst], genes) =
            numbers.split_first_chunk().ok_or("a row is too short")?;
        let (generation, phase, episodes, genes) = (field(row, 0)?, field(row, 1)?, field(row, 2)?, genes.to_vec());
        Ok(HistoryRow { generation, phase, episodes, best, lower_quartile, median, upper_quartile, worst, genes })
    })
}

pub fn parse_genomes(experiment: &Experiment, file: &[u8]) -> TableResult<Vec<GenomeRow>> {
    parse(file, GENOMES.len() + experiment.genes.len() + experiment.targets.len(), |row| {
        let mut numbers = numbers(row)?;
        let targets = numbers.split_off(1 + experiment.genes.len());
        let mut genes: Vec<f64> = numbers.into_iter().map(|number| number.unwrap_or(f64::NAN)).collect();
        let (generation, phase, episodes, loss) = (field(row, 0)?, field(row, 1)?, field(row, 2)?, genes.remove(0));
        Ok(GenomeRow { generation, phase, episodes, loss, genes, targets })
    })
}

fn gene_keys(experiment: &Experiment) -> impl Iterator<Item = &str> {
    experiment.genes.iter().map(|gene| gene.key.as_str())
}

fn parse<Row>(file: &[u8], columns: usize, read: impl Fn(&StringRecord) -> TableResult<Row>) -> TableResult<Vec<Row>> {
    let mut reader = csv::Reader::from_reader(file);
    match reader.headers()?.len() {
        found if found == columns => reader.records().map(|row| read(&row?)).collect(),
        found => Err(format!("it has {found} columns where the run's experiment makes {columns}").into()),
    }
}

fn field<T: FromStr>(row: &StringRecord, column: usize) -> TableResult<T> {
    let line = row.position().map_or(0, csv::Position::line);
    row[column].parse().map_err(|_| format!("`{}` on line {line} is out of place", &row[column]).into())
}

/// The fields after the generation, phase and episodes.
fn numbers(row: &StringRecord) -> TableResult<Vec<Option<f64>>> {
    (3..row.len()).map(|column| (!row[column].is_empty()).then(|| field(row, column)).transpose()).collect()
}
