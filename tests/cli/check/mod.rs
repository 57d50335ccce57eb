//! `guardtune check`.

mod baselines;
mod history;
mod outputs;
mod verdicts;

use crate::project::{CORRIDOR, Printed, Project};

const CHECK: &str = "check hall.yaml --max-episodes 200";

/// A rusher in the empty corridor is never caught, whatever the simulator's details.
const HALL: &str = "\
profile: guard.yaml
levels: [corridor.yaml]
intruders: {rusher: {style: rusher}}
targets:
  - {metric: catch_rate, min: 0, max: 1}
  - {metric: episode_time, max: 30}
  - {metric: episode_time, percentile: 90, min: 0.1}
sim: {time_limit: 30}
";

fn hall() -> Project {
    let project = Project::new();
    project.write("hall.yaml", HALL);
    project.write("corridor.yaml", CORRIDOR);
    project
}

/// Posts a guard whom the rusher cannot pass.
fn post_guard(project: &Project) {
    project.edit("corridor.yaml", "guards: []", "guards: [{route: [[10, 1]], facing: 180}]");
}

#[track_caller]
fn fails(project: &Project, line: &str) -> Printed {
    Printed::expecting(1, project.command(line).output().unwrap())
}
