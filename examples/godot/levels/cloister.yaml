# A 2D scene, with the keys that `init` guesses for it.
map: cloister.tscn
cell_size: 1
cells_per_tile: 4
guards:
  - {select: {class: guardtune_guard_body_2d}, route: {property: path}}
intruder: {starts: {name: Player}, goals: {class: goal}}
