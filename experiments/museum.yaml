# A late level: hard but fair, with as much of the floor watched as that allows. The warehouse is only reported on.
profile: ../configs/guards/sentry.yaml
tuned: ../configs/tuned/museum.yaml
levels: [../configs/levels/museum.yaml]
holdout_levels: [../configs/levels/warehouse.yaml]
genes:
  sight.fov: {min: 60, max: 200, step: 1}
  sight.chase_radius: {min: 4, max: 12, step: 0.1}
  sight.detection_radius: {min: 7, max: 16, step: 0.1}
  sight.near_radius: {min: 0.5, max: 3, step: 0.1}
  hearing.radius: {min: 2, max: 12, step: 0.1}
  awareness.gain: {min: 0.5, max: 4, step: 0.05}
  move.patrol_speed: {min: 1, max: 3, step: 0.05}
  move.chase_speed: {min: 3.5, max: 5.5, step: 0.05}
  patrol.wait: {min: 0.5, max: 4, step: 0.1}
  patrol.sweep: {min: 30, max: 180, step: 5}
  search.duration: {min: 3, max: 15, step: 0.5}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.85}
  - {metric: catch_rate, intruder: cautious, min: 0.38, max: 0.48}
  - {metric: catch_rate, intruder: expert, min: 0.15, max: 0.30}
  - {metric: warning_time, intruder: cautious, percentile: 10, min: 0.5}
  - {metric: timeout_rate, each: [intruder], max: 0.03}
  - {metric: coverage, goal: maximize}
tuning: {budget: 80000}
