# Which optimiser gets nearest to the warehouse's targets?
experiments: [../experiments/warehouse.yaml]
seeds: 12
common:
  tuning: {budget: 20000, restore: false}
variants:
  ga: {tuning: {optimizer: ga}}
  cmaes: {tuning: {optimizer: cmaes}}
  random: {tuning: {optimizer: random}}
