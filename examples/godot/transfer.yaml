# The levels that `transfer` measures.
profile: profiles/watchful.yaml
levels: [../../configs/levels/warehouse.yaml, levels/cloister.yaml, levels/depot.yaml]
intruders: {rusher: {}}
