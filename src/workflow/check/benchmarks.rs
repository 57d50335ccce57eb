//! Files for benchmark trackers: github-action-benchmark and Bencher.

use serde_json::{Map, Value, json};

use super::result::{CheckResult, Checked, CheckedTarget};
use crate::render::estimates::band;
use crate::text::trimmed;
use crate::tuning::{Goal, Metric};

/// In the order of [`CheckResult::benchmarks`].
pub const BENCHMARK_FILES: [&str; 4] = ["bigger.json", "smaller.json", "bencher-v0.json", "bencher-v1.json"];

/// One tracked number, which is finite and not negative.
struct Benchmark {
    /// What github-action-benchmark calls it.
    name: String,
    /// Bencher knows it by these two.
    benchmark: String,
    measure: String,
    unit: &'static str,
    value: f64,
    interval: Option<[f64; 2]>,
    note: String,
    is_better_bigger: bool,
}

impl CheckResult {
    /// The text of each of [`BENCHMARK_FILES`].
    pub(crate) fn benchmarks(&self) -> [String; 4] {
        let all: Vec<Benchmark> = self.experiments.iter().flat_map(measures).collect();
        let facing =
            |is_bigger| all.iter().filter(|one| one.is_better_bigger == is_bigger).map(Benchmark::entry).collect();
        let mut first = Map::new();
        for one in &all {
            first.entry(&one.benchmark).or_insert(json!({}))[&one.measure] = one.bounded();
        }
        let wrap =
            |(name, measures): (&String, &Value)| (name.clone(), json!([{"parameters": {}, "measures": measures}]));
        let second = first.iter().map(wrap).collect();
        [facing(true), facing(false), Value::Object(first), second].map(|file: Value| format!("{file:#}\n"))
    }
}

fn measures(checked: &Checked) -> Vec<Benchmark> {
    let whole = |measure: &str, unit, value, is_better_bigger| Benchmark {
        name: format!("{} ({measure})", checked.subject),
        benchmark: checked.subject.to_string(),
        measure: measure.to_owned(),
        unit,
        value,
        interval: None,
        note: checked.basis(),
        is_better_bigger,
    };
    let speed = (checked.episodes as f64 / checked.seconds.max(1e-6)).round();
    let mut all = vec![whole("loss", "loss", checked.loss, false)];
    all.extend(checked.targets.iter().filter_map(Benchmark::of));
    all.push(whole("episodes_per_second", "episodes/s", speed, true));
    all
}

impl Benchmark {
    /// `None` for a target with no samples, which a tracker would read as 0.
    fn of(target: &CheckedTarget) -> Option<Self> {
        let result = &target.judged.result;
        Some(Self {
            name: target.key.clone(),
            benchmark: target.key.clone(),
            measure: result.metric.to_string(),
            unit: unit(result.metric),
            value: result.estimate.value?,
            interval: target.judged.interval_95,
            note: format!("{}: {}", band(result), result.verdict),
            is_better_bigger: result.goal == Some(Goal::Maximize) || result.min.is_some() && result.max.is_none(),
        })
    }

    fn entry(&self) -> Value {
        let mut entry = json!({"name": self.name, "unit": self.unit, "value": self.value, "extra": self.note});
        if let Some([low, high]) = self.interval {
            entry["range"] = format!("± {}", trimmed((high - low) / 2.0, 4)).into();
        }
        entry
    }

    fn bounded(&self) -> Value {
        match self.interval {
            Some([low, high]) => json!({"value": self.value, "lower_value": low, "upper_value": high}),
            None => json!({"value": self.value}),
        }
    }
}

fn unit(metric: Metric) -> &'static str {
    match metric {
        _ if metric.is_share() => "share",
        _ if metric.is_duration() => "s",
        _ => "count",
    }
}
