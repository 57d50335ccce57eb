# Five levels that get harder in turn. On each the guards have their own view, alertness and speed.
profile: ../configs/guards/watchman.yaml
tuned: ../configs/tuned/campaign.yaml
levels:
  - ../configs/levels/garden.yaml
  - ../configs/levels/manor.yaml
  - ../configs/levels/warehouse.yaml
  - ../configs/levels/keep.yaml
  - ../configs/levels/museum.yaml
intruders: {cautious: {}, expert: {}}
genes:
  sight.fov: {min: 40, max: 130, step: 1, per_level: true}
  awareness.gain: {min: 0.3, max: 4, step: 0.05, per_level: true}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05, per_level: true}
  hearing.radius: {min: 2, max: 10, step: 0.1}
targets:
  - {metric: catch_rate, intruder: cautious, level: garden, min: 0.10, max: 0.20}
  - {metric: catch_rate, intruder: cautious, level: manor, min: 0.22, max: 0.32}
  - {metric: catch_rate, intruder: cautious, level: warehouse, min: 0.35, max: 0.45}
  - {metric: catch_rate, intruder: cautious, level: keep, min: 0.48, max: 0.58}
  - {metric: catch_rate, intruder: cautious, level: museum, min: 0.60, max: 0.70}
  - {metric: catch_rate, intruder: cautious, trend: rise}
  - {metric: timeout_rate, intruder: cautious, max: 0.03}
