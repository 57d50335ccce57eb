# Does breeding matter? Both variants have the same loop, models and budget, but one draws its offspring at random.
experiments:
  - problems/compound.yaml
  - problems/garden.yaml
  - problems/keep.yaml
  - problems/museum.yaml
  - problems/ruins.yaml
  - problems/warehouse.yaml
seeds: 10
common:
  tuning: {budget: 20000, validation: 2000}
variants:
  ga: {tuning: {optimizer: ga}}
  random: {tuning: {optimizer: random}}
metrics: [episodes]
convergence_episodes: 500
