# A squad, call-outs, two floors and a river, against players who do and do not use takedowns.
profile: ../configs/guards/soldier.yaml
tuned: ../configs/tuned/keep.yaml
levels: [../configs/levels/keep.yaml]
intruders:
  rusher: {}
  cautious: {}
  expert: {}
  assassin: {style: expert, takedowns: true}
genes:
  sight.fov: {min: 60, max: 150, step: 1}
  hearing.radius: {min: 2, max: 12, step: 0.1}
  awareness.gain: {min: 0.5, max: 4, step: 0.05}
  move.chase_speed: {min: 3.5, max: 6, step: 0.05}
  call_out.radius: {min: 0, max: 30, step: 1}
  attack.range: {min: 0.8, max: 2, step: 0.05}
  attack.cooldown: {min: 0.2, max: 2, step: 0.1}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.55, max: 0.75}
  - {metric: catch_rate, intruder: cautious, min: 0.35, max: 0.50}
  - {metric: catch_rate, intruder: expert, max: 0.30}
  - {metric: timeout_rate, each: [intruder], max: 0.03}
tuning: {budget: 50000}
