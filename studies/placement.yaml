# Does breeding patrols matter? Both variants race their candidates alike, but one draws each of them at random.
experiments:
  - problems/patrols/compound.yaml
  - problems/patrols/garden.yaml
  - problems/patrols/museum.yaml
  - problems/patrols/ruins.yaml
  - problems/patrols/warehouse.yaml
seeds: 10
common:
  tuning: {validation: 2000}
variants:
  ga: {tuning: {optimizer: ga}}
  random: {tuning: {optimizer: random}}
metrics: [episodes, patrol_change]
convergence_episodes: 100
