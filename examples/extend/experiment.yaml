# `freezer` and `seen_time` come from main.rs, so only that program can read this file.
profile: ../../configs/guards/sentry.yaml
levels: [../../configs/levels/warehouse.yaml]
intruders:
  timid: {style: freezer}
  rusher: {style: rusher}
genes:
  sight.fov: {min: 50, max: 140, step: 1}
  sight.detection_radius: {min: 8, max: 14, step: 0.1}
  awareness.gain: {min: 0.4, max: 4, step: 0.05}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05}
targets:
  - {metric: catch_rate, intruder: timid, min: 0.55, max: 0.65}
  - {metric: seen_time, intruder: timid, min: 3, max: 4}
  - {metric: seen_time, intruder: rusher, percentile: 90, max: 8}
tuning: {budget: 20000}
