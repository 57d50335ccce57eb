//! A check as a JUnit report: a suite for each experiment or tier, and a case for each target.

use std::fs;
use std::path::Path;

use super::result::{CheckResult, Checked, CheckedTarget};
use super::wording::NOTHING_COMPARED;
use crate::input::Diagnostic;
use crate::store::file::{WriteError, write_file};
use crate::text::without_controls;

const OPENING: &str = r#"<testsuites name="guardtune check""#;
/// The elements that say how a case went, and the attribute that counts each.
const ENDS: [(&str, &str); 3] = [("failure", "failures"), ("error", "errors"), ("skipped", "skipped")];

struct Case {
    /// Unique in the report, since GitLab drops a name that it has seen.
    name: String,
    /// One of [`ENDS`] with its message, unless it passed.
    end: Option<(&'static str, String)>,
    output: String,
}

impl CheckResult {
    /// What stays unclear passes with a note, unless the check is strict. A removed key is a skipped case.
    pub fn junit(&self) -> String {
        let suite = |checked: &Checked| {
            let cases = checked.targets.iter().zip(checked.table().1);
            (checked.subject.to_string(), cases.map(|(target, row)| self.case(checked, target, &row)).collect())
        };
        let mut suites: Vec<(String, Vec<Case>)> = self.experiments.iter().map(suite).collect();
        let bare =
            |name, kind, message: &str| Case { name, end: Some((kind, message.to_owned())), output: String::new() };
        let removed = |key| bare(format!("{key} (removed)"), "skipped", "removed since the baseline");
        let mut of_baseline: Vec<_> = self.removed.iter().map(removed).collect();
        if self.compared_nothing() {
            of_baseline.push(bare(
                "baseline".into(),
                if self.strict { "failure" } else { "skipped" },
                NOTHING_COMPARED,
            ));
        }
        suites.extend((!of_baseline.is_empty()).then(|| ("baseline".to_owned(), of_baseline)));
        report(&suites)
    }

    fn case(&self, checked: &Checked, target: &CheckedTarget, row: &[String]) -> Case {
        let complaint = target.complaint();
        let mut lines = vec![complaint.clone().unwrap_or_else(|| format!("{}, for a target of {}", row[2], row[1]))];
        lines.extend(self.added.contains(&target.key).then(|| "Added since the baseline.".to_owned()));
        lines.extend(complaint.iter().flat_map(|_| checked.differences()));
        let end = complaint.filter(|_| self.fails(target)).map(|message| ("failure", message));
        Case { name: target.key.clone(), end, output: lines.join("\n") }
    }
}

/// Whether a file that starts so is such a report.
pub fn is_junit(start: &str) -> bool {
    start.contains(OPENING)
}

/// Reports a check that could not run, so that an earlier report is not taken for this one's.
///
/// It replaces nothing but such a report: inputs that did not load cannot be told from other files.
pub fn write_junit_error(path: &Path, problem: &Diagnostic) -> Result<(), WriteError> {
    if path.exists() && !(path.is_file() && fs::read_to_string(path).is_ok_and(|old| is_junit(&old))) {
        return Ok(());
    }
    let case =
        Case { name: "check".into(), end: Some(("error", problem.message.clone())), output: problem.to_string() };
    write_file(path, report(&[("guardtune".to_owned(), vec![case])]))
}

fn report(suites: &[(String, Vec<Case>)]) -> String {
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{OPENING} {}>\n",
        counts(suites.iter().flat_map(|(_, cases)| cases))
    );
    for (suite, cases) in suites {
        let suite = escape(suite);
        xml += &format!("  <testsuite name=\"{suite}\" {}>\n", counts(cases.iter()));
        for Case { name, end, output } in cases {
            let output = output.lines().map(escape).collect::<Vec<_>>().join("\n");
            let inside = match end {
                Some((kind, message)) => format!("<{kind} message=\"{}\">{output}</{kind}>", escape(message)),
                None => format!("<system-out>{output}</system-out>"),
            };
            xml += &format!("    <testcase classname=\"{suite}\" name=\"{}\">{inside}</testcase>\n", escape(name));
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

fn counts<'a>(cases: impl Iterator<Item = &'a Case> + Clone) -> String {
    let count = |kind| cases.clone().filter(|case| case.end.as_ref().is_some_and(|(end, _)| *end == kind)).count();
    let ends = ENDS.map(|(kind, attribute)| format!("{attribute}=\"{}\"", count(kind)));
    format!("tests=\"{}\" {}", cases.clone().count(), ends.join(" "))
}

fn escape(text: &str) -> String {
    quick_xml::escape::escape(without_controls(text)).into_owned()
}
