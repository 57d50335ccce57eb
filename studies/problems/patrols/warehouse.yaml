# One of the five problems of ../../placement.yaml. The level must get harder for the cautious intruder, by its patrols alone.
levels: [../../../configs/levels/warehouse.yaml]
intruders: {rusher: {}, cautious: {}}
patrols: {evolve: [routes, waits, facing]}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.70, max: 0.85}
  - {metric: catch_rate, intruder: cautious, min: 0.48, max: 0.58}
tuning: {budget: 60000}
