# Cameras that end the episode: running past them should mostly fail, and timing their sweep should work.
profile: ../configs/guards/camera.yaml
tuned: ../configs/tuned/camera.yaml
levels: [../configs/levels/vault.yaml]
genes:
  sight.fov: {min: 30, max: 80, step: 1}
  sight.detection_radius: {min: 7, max: 14, step: 0.1}
  awareness.gain: {min: 0.8, max: 8, step: 0.05}
  patrol.sweep: {min: 60, max: 180, step: 5}
  patrol.sweep_period: {min: 6, max: 16, step: 0.5}
  brain.numbers.linger: {min: 0.5, max: 4, step: 0.1}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.55, max: 0.75}
  - {metric: catch_rate, intruder: cautious, min: 0.25, max: 0.45}
  - {metric: catch_rate, intruder: expert, max: 0.15}
  - {metric: timeout_rate, each: [intruder], max: 0.03}
tuning: {budget: 20000}
