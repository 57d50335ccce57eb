# Which optimiser gets nearest to the warehouse's targets on its own?
experiments: [../experiments/warehouse.yaml]
seeds: 12
common:
  # These three serve any optimiser, and would hide much of the difference between them.
  tuning: {budget: 40000, refine: false, pull: false, restore: false}
variants:
  ga: {tuning: {optimizer: ga}}
  cmaes: {tuning: {optimizer: cmaes}}
  random: {tuning: {optimizer: random}}
