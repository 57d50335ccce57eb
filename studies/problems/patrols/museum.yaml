# One of the five problems of ../../placement.yaml. The level must get harder for the cautious intruder, by its patrols alone.
levels: [../../../configs/levels/museum.yaml]
intruders: {rusher: {}, cautious: {}}
patrols: {evolve: [routes, waits, facing]}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.66, max: 0.82}
  - {metric: catch_rate, intruder: cautious, min: 0.52, max: 0.62}
tuning: {budget: 60000}
