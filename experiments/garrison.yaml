# Sentries, cameras and a dog in one level, each with its own brain and its own genes.
profile: ../configs/guards/garrison.yaml
tuned: ../configs/tuned/garrison.yaml
levels: [../configs/levels/compound.yaml]
genes:
  sight.fov: {min: 60, max: 130, step: 1}
  awareness.gain: {min: 0.5, max: 4, step: 0.05}
  move.chase_speed: {min: 3, max: 5, step: 0.05}
  kinds.camera.patrol.sweep_period: {min: 6, max: 16, step: 0.5}
  kinds.camera.call_out.radius: {min: 10, max: 40, step: 1}
  kinds.dog.hearing.radius: {min: 4, max: 12, step: 0.5}
  kinds.dog.brain.numbers.bark: {min: 0.3, max: 2.5, step: 0.1}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.60, max: 0.80}
  - {metric: catch_rate, intruder: cautious, min: 0.30, max: 0.50}
  - {metric: catch_rate, intruder: expert, max: 0.20}
  - {metric: timeout_rate, each: [intruder], max: 0.03}
tuning: {budget: 20000}
