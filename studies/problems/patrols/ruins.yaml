# One of the five problems of ../../placement.yaml. The level must get harder for the cautious intruder, by its patrols alone.
profile: ../../../configs/guards/brawler.yaml
levels: [../../../configs/levels/ruins.yaml]
intruders: {rusher: {}, cautious: {}}
patrols: {evolve: [routes, waits, facing]}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.45, max: 0.61}
  - {metric: catch_rate, intruder: cautious, min: 0.28, max: 0.38}
tuning: {budget: 60000}
