# Does breeding patrols matter? Both variants race their candidates alike, but one draws each of them at random.
experiments:
  - placements/compound.yaml
  - placements/garden.yaml
  - placements/museum.yaml
  - placements/ruins.yaml
  - placements/warehouse.yaml
seeds: 10
common:
  tuning: {validation: 2000}
variants:
  ga: {tuning: {optimizer: ga}}
  random: {tuning: {optimizer: random}}
metrics: [episodes, patrol_change]
convergence_episodes: 100
