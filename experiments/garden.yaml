# An opening level: the dog makes it far too hard as it stands, and shadow should buy the player real time.
profile: ../configs/guards/sentry.yaml
tuned: ../configs/tuned/garden.yaml
levels: [../configs/levels/garden.yaml]
genes:
  sight.fov: {min: 50, max: 140, step: 1}
  sight.detection_radius: {min: 7, max: 16, step: 0.1}
  awareness.gain: {min: 0.4, max: 4, step: 0.05}
  move.chase_speed: {min: 2.5, max: 5, step: 0.05}
  kinds.dog.hearing.radius: {min: 3, max: 14, step: 0.5}
  kinds.dog.move.chase_speed.times: {min: 1, max: 1.3, step: 0.05}
  fuzzy.rules.shadow_ahead.weight: {min: 0, max: 1, step: 0.05}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.55, max: 0.70}
  - {metric: catch_rate, intruder: cautious, min: 0.40, max: 0.50}
  - {metric: catch_rate, intruder: expert, max: 0.15}
  - {name: time in shadow, metric: notice_time, at: {distance: 5, bearing: 0, light: 0.2, speed: 2.2}, min: 1, max: 3}
  - {metric: timeout_rate, each: [intruder], max: 0.03}
tuning: {budget: 50000}
