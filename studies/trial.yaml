# Takes a moment, to try out the command or a cluster. Its runs are far too small to conclude anything from.
experiments: [../experiments/cone.yaml]
seeds: 2
common:
  tuning: {budget: 300, population: 8, validation: 20}
sweep:
  tuning.optimizer: [ga, random]
