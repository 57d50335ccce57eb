# A careful player is caught 45% of the time, and always gets a fair warning.
profile: ../configs/guards/sentry.yaml
tuned: ../configs/tuned/warehouse.yaml
levels: [../configs/levels/warehouse.yaml]
genes:
  sight.fov: {min: 50, max: 140, step: 1}
  sight.chase_radius: {min: 3, max: 12, step: 0.1}
  sight.detection_radius: {min: 6, max: 16, step: 0.1}
  sight.lose_interest_radius: {min: 10, max: 24, step: 0.1}
  hearing.radius: {min: 2, max: 12, step: 0.1}
  awareness.gain: {min: 0.4, max: 4, step: 0.05}
  awareness.lose_interest: {min: 0.02, max: 0.28, step: 0.01}
  awareness.chase: {min: 0.5, max: 1, step: 0.01}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05}
  fuzzy.rules.*.weight: {min: 0, max: 1, step: 0.05}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.60, max: 0.70}
  - {metric: catch_rate, intruder: cautious, min: 0.40, max: 0.50}
  - {metric: catch_rate, intruder: expert, max: 0.15}
  - {metric: warning_time, intruder: cautious, percentile: 10, min: 0.8}
  - {metric: chase_time, min: 3, max: 10}
  - {metric: timeout_rate, each: [intruder], max: 0.03}
tuning: {budget: 80000}
