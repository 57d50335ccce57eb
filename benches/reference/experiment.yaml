# The experiment behind the figures in docs/internals/measurements.md. It starts from the default guard.
levels: [level.yaml]
genes:
  sight.fov: {min: 40, max: 150, step: 1}
  sight.chase_radius: {min: 3, max: 14, step: 0.1}
  sight.detection_radius: {min: 5, max: 18, step: 0.1}
  sight.lose_interest_radius: {min: 8, max: 26, step: 0.1}
  hearing.radius: {min: 1, max: 12, step: 0.1}
  awareness.gain: {min: 0.4, max: 6, step: 0.05}
  awareness.decay: {min: 0.05, max: 0.8, step: 0.01}
  awareness.lose_interest: {min: 0.02, max: 0.28, step: 0.01}
  awareness.chase: {min: 0.5, max: 1, step: 0.01}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05}
  patrol.wait: {min: 0.5, max: 4, step: 0.1}
  search.duration: {min: 3, max: 15, step: 0.5}
  fuzzy.rules.*.weight: {min: 0, max: 1, step: 0.05}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.70, max: 0.80}
  - {metric: catch_rate, intruder: cautious, min: 0.40, max: 0.50}
  - {metric: catch_rate, intruder: expert, min: 0.10, max: 0.20}
  - {metric: chase_time, min: 4, max: 12}
  - {metric: warning_time, intruder: cautious, percentile: 10, min: 0.6}
  - {metric: timeout_rate, each: [intruder], max: 0.03}
sim: {tick_rate: 10, time_limit: 120}
tuning: {optimizer: ga, budget: 150000, seed: 1}
