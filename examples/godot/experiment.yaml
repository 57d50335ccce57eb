# The warehouse against the one intruder that the example plays.
profile: profiles/watchful.yaml
levels: [../../configs/levels/warehouse.yaml]
intruders: {rusher: {}}
genes:
  sight.fov: {min: 50, max: 140, step: 1}
  sight.chase_radius: {min: 3, max: 10, step: 0.1}
  hearing.radius: {min: 0, max: 12, step: 0.1}
  awareness.gain: {min: 0.4, max: 4, step: 0.05}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05}
targets:
  - {metric: catch_rate, min: 55%, max: 65%}
  - {metric: warning_time, min: 0.6}
tuning: {budget: 30000}
