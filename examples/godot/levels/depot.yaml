# A 3D scene, with the keys that `init` guesses for it.
map: depot.tscn
cell_size: 0.5
guards:
  - {select: {class: guardtune_guard_body_3d}, route: {property: path}}
intruder: {starts: {name: Player}, goals: {class: goal}}
