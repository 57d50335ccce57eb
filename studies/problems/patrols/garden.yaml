# One of the five problems of ../../placement.yaml. The level must get easier for the cautious intruder, by its patrols alone.
profile: ../../../configs/guards/garrison.yaml
levels: [../../../configs/levels/garden.yaml]
intruders: {rusher: {}, cautious: {}}
patrols: {evolve: [routes, waits, facing]}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.72, max: 0.88}
  - {metric: catch_rate, intruder: cautious, min: 0.42, max: 0.52}
tuning: {budget: 60000}
