# How many reckless players the museum's guards can stop, against how many careful ones they then catch as well.
profile: ../configs/guards/sentry.yaml
tuned: ../configs/tuned/front.yaml
levels: [../configs/levels/museum.yaml]
intruders:
  rusher: {}
  cautious: {}
genes:
  sight.fov: {min: 50, max: 140, step: 1}
  sight.detection_radius: {min: 7, max: 16, step: 0.1}
  hearing.radius: {min: 2, max: 12, step: 0.1}
  awareness.gain: {min: 0.4, max: 4, step: 0.05}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05}
targets:
  - {metric: catch_rate, intruder: rusher, goal: maximize}
  - {metric: catch_rate, intruder: cautious, goal: minimize}
  - {metric: timeout_rate, max: 0.05}
tuning: {optimizer: nsga2, budget: 60000, nsga2: {points: 8}}
