# One of the six problems of ../ablation.yaml. Its bands lie around the figures of a random profile, so they can all be met.
profile: ../../configs/guards/garrison.yaml
levels: [../../configs/levels/compound.yaml]
genes:
  sight.fov: {min: 40, max: 150, step: 1}
  sight.chase_radius: {min: 3, max: 14, step: 0.1}
  sight.detection_radius: {min: 5, max: 18, step: 0.1}
  sight.lose_interest_radius: {min: 8, max: 26, step: 0.1}
  hearing.radius: {min: 1, max: 12, step: 0.1}
  awareness.gain: {min: 0.4, max: 6, step: 0.05}
  awareness.decay: {min: 0.05, max: 0.8, step: 0.01}
  awareness.lose_interest: {min: 0.02, max: 0.28, step: 0.01}
  awareness.chase: {min: 0.5, max: 1, step: 0.01}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05}
  patrol.wait: {min: 0.5, max: 4, step: 0.1}
  search.duration: {min: 3, max: 15, step: 0.5}
  fuzzy.rules.*.weight: {min: 0, max: 1, step: 0.05}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.809, max: 0.909}
  - {metric: catch_rate, intruder: cautious, min: 0.261, max: 0.361}
  - {metric: catch_rate, intruder: expert, max: 0.1}
  - {metric: chase_time, intruder: cautious, min: 2.55, max: 3.45}
  - {metric: warning_time, intruder: cautious, percentile: 10, min: 1.35}
# These play episodes outside the budget, and no comparison needs them.
tuning: {restore: false, analyze: false, alternatives: 0}
