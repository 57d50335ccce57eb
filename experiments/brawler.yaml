# Brawlers in the ruins: how far they must see, and how quickly they must strike, for running through to be a gamble.
profile: ../configs/guards/brawler.yaml
tuned: ../configs/tuned/brawler.yaml
levels: [../configs/levels/ruins.yaml]
genes:
  sight.fov: {min: 80, max: 180, step: 1}
  sight.detection_radius: {min: 4, max: 10, step: 0.1}
  sight.lose_interest_radius: {min: 4, max: 12, step: 0.1}
  move.patrol_speed: {min: 0.5, max: 2, step: 0.05}
  move.chase_speed: {min: 3.5, max: 6, step: 0.05}
  patrol.wander_radius: {min: 2, max: 8, step: 0.5}
  attack.range: {min: 1.2, max: 3, step: 0.05}
  attack.wind_up: {min: 0, max: 0.6, step: 0.1}
  attack.cooldown: {min: 0.2, max: 1.5, step: 0.1}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.55, max: 0.75}
  - {metric: catch_rate, intruder: cautious, min: 0.40, max: 0.52}
  - {metric: catch_rate, intruder: expert, max: 0.25}
  - {metric: timeout_rate, each: [intruder], max: 0.03}
tuning: {budget: 30000}
