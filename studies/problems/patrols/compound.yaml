# One of the five problems of ../../placement.yaml. The level must get easier for the cautious intruder, by its patrols alone.
profile: ../../../configs/guards/garrison.yaml
levels: [../../../configs/levels/compound.yaml]
intruders: {rusher: {}, cautious: {}}
patrols: {evolve: [routes, waits, facing]}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.78, max: 0.94}
  - {metric: catch_rate, intruder: cautious, min: 0.45, max: 0.55}
tuning: {budget: 60000}
