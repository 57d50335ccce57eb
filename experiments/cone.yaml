# How wide and long a plain cone must be, and how fast its guard, for the museum to need some care.
profile: ../configs/guards/cone.yaml
tuned: ../configs/tuned/cone.yaml
levels: [../configs/levels/museum.yaml]
genes:
  sight.fov: {min: 60, max: 150, step: 1}
  sight.detection_radius: {min: 5, max: 9, step: 0.1}
  sight.lose_interest_radius: {min: 5, max: 14, step: 0.1}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05}
  brain.numbers.cooldown: {min: 1, max: 6, step: 0.1}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.40, max: 0.55}
  - {metric: catch_rate, intruder: cautious, min: 0.20, max: 0.32}
  - {metric: catch_rate, intruder: expert, max: 0.15}
  - {metric: timeout_rate, each: [intruder], max: 0.03}
tuning: {budget: 20000}
