//! What a study's results were made from and with.

use serde_json::{Map, Value, json};

use super::files::{FORMAT, pretty};
use super::findings::{StudyFindings, VariantSummary};
use crate::input::StudyFile;
use crate::text::sha256;
use crate::world::SIM_VERSION;

pub const MANIFEST: &str = "manifest.json";

/// `outputs` are the names and contents of the results whose digests it lists.
pub fn manifest(study: &StudyFile, all: &[StudyFindings], outputs: &[(String, Vec<u8>)]) -> String {
    let variants = all.iter().flat_map(|findings| findings.groups.iter().map(|group| variant(study, findings, group)));
    let hashed = |path: &str, digest: &str| json!({"path": path, "sha256": digest});
    pretty(&json!({
        "format": FORMAT,
        "version": env!("CARGO_PKG_VERSION"),
        "sim_version": SIM_VERSION,
        "study": study.name,
        "seeds": study.seeds,
        "complete": all.iter().flat_map(|findings| &findings.groups).all(|group| group.runs.len() == study.seeds.len()),
        "inputs": study.sources.iter().map(|(path, digest)| hashed(path, digest)).collect::<Vec<_>>(),
        "variants": variants.collect::<Vec<_>>(),
        "outputs": outputs.iter().map(|(path, bytes)| hashed(path, &sha256(bytes))).collect::<Vec<_>>(),
    }))
}

fn variant(study: &StudyFile, findings: &StudyFindings, group: &VariantSummary) -> Value {
    let missing = study.seeds.iter().filter(|&&seed| group.runs.iter().all(|run| run.seed != seed));
    let swept = group.variant.swept.iter().map(|(key, value)| (key.clone(), json!(value)));
    json!({
        "experiment": findings.name,
        "variant": group.name(),
        "sweep": swept.collect::<Map<_, _>>(),
        "optimizer": group.tuning().optimizer,
        "budget": group.tuning().budget,
        "validation": group.tuning().validation,
        "convergence_episodes": study.convergence_episodes_of(&group.variant.experiment),
        "inputs_sha256": group.folder.inputs,
        "folder": group.folder.path,
        "missing_seeds": missing.collect::<Vec<_>>(),
    })
}
