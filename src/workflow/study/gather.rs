//! Writing all that is made of a study's runs.

use std::fs;
use std::path::PathBuf;

use super::charts::{NARROW, WIDE, charts};
use super::earlier::EarlierResults;
use super::findings::{StudyFindings, VariantRuns};
use super::folder::StudyFolder;
use super::manifest::{MANIFEST, manifest};
use super::page::{Section, page};
use super::summary::{FindingsText, METHOD};
use super::tables::{comparisons_csv, convergence_csv, runs_csv, summary_csv};
use crate::input::StudyFile;
use crate::render::markdown;
use crate::render::picture::PictureFormat;
use crate::store::file::{WriteError, names_in};
use crate::store::run::{PLOTS, REPORT};

const CHARTS: [&str; 2] = ["loss", "convergence"];

/// Writes the results from the runs of each experiment's variants. Returns the report's path, and the tables in Markdown.
pub fn write_study(
    folder: &StudyFolder,
    study: &StudyFile,
    runs: Vec<Vec<VariantRuns>>,
) -> Result<(PathBuf, String), WriteError> {
    let subjects = study.subjects.iter().zip(runs);
    let all: Vec<_> = subjects.map(|(subject, runs)| StudyFindings::new(&subject.name, runs, study)).collect();
    let section = |findings| Section {
        summary: FindingsText::new(study, findings),
        charts: charts(findings, WIDE),
        narrow_charts: charts(findings, NARROW),
    };
    let sections: Vec<Section> = all.iter().map(section).collect();
    let tables = sections.iter().map(|section| section.summary.markdown()).collect::<Vec<_>>().join("\n");
    let files = [
        ("runs.csv", runs_csv(&all)),
        ("summary.csv", summary_csv(&all)),
        ("comparisons.csv", comparisons_csv(&all)),
        ("convergence.csv", convergence_csv(&all)),
        ("summary.md", format!("# {}\n\n{tables}\n{METHOD}\n", markdown::text(&study.name)).into_bytes()),
        (REPORT, page(&study.name, &sections).into_bytes()),
    ];
    let mut files = Vec::from(files.map(|(name, bytes)| (name.to_owned(), bytes)));
    for (number, section) in (1..).zip(&sections) {
        for (name, chart) in CHARTS.iter().zip(&section.charts) {
            files.extend(
                PictureFormat::ALL.map(|(ending, format)| {
                    (format!("{PLOTS}/{name}-{number}.{ending}"), chart.encode_for_print(format))
                }),
            );
        }
    }
    EarlierResults::find(folder).map_or(Ok(()), |earlier| earlier.keep(folder))?;
    files.iter().try_for_each(|(name, bytes)| folder.write(name, bytes))?;
    remove_plots_after(folder, sections.len())?;
    folder.write(MANIFEST, manifest(study, &all, &files))?;
    Ok((folder.path().join(REPORT), tables))
}

/// The plots of experiments that the study no longer has would pass for its own.
fn remove_plots_after(folder: &StudyFolder, count: usize) -> Result<(), WriteError> {
    let is_stale = |name: &String| {
        let parts = name.split_once('-').and_then(|(chart, rest)| Some((chart, rest.split_once('.')?)));
        parts.is_some_and(|(chart, (number, ending))| {
            CHARTS.contains(&chart)
                && PictureFormat::ALL.iter().any(|&(known, _)| known == ending)
                && number.parse().is_ok_and(|number: usize| number > count)
        })
    };
    let plots = folder.path().join(PLOTS);
    let mut stale = names_in(&plots).into_iter().filter(is_stale).map(|name| plots.join(name));
    stale.try_for_each(|path| fs::remove_file(&path).map_err(|cause| WriteError::new(&path, cause)))
}
