# The recipe's radii are long for a warehouse. This finds ones that a careful player can beat.
profile: ../configs/guards/three-radii.yaml
tuned: ../configs/tuned/three-radii.yaml
levels: [../configs/levels/warehouse.yaml]
genes:
  sight.fov: {min: 80, max: 180, step: 2}
  sight.chase_radius: {min: 3, max: 12, step: 0.1}
  sight.detection_radius: {min: 6, max: 16, step: 0.1}
  sight.lose_interest_radius: {min: 10, max: 24, step: 0.1}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.50, max: 0.70}
  - {metric: catch_rate, intruder: cautious, min: 0.25, max: 0.40}
  - {metric: catch_rate, intruder: expert, max: 0.20}
  - {metric: timeout_rate, each: [intruder], max: 0.03}
tuning: {budget: 20000}
