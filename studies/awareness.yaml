# Do fuzzy rules bring the warehouse nearer to its targets than a meter that fills at one pace?
experiments: [../experiments/warehouse.yaml]
seeds: 16
common:
  tuning: {budget: 40000, restore: false}
variants:
  fuzzy:
    set: {awareness.model: fuzzy}
  constant:
    set: {awareness.model: constant}
    # The experiment's genes without the rules' weights, which would do nothing here and only slow the search.
    genes:
      sight.fov: {min: 50, max: 140, step: 1}
      sight.chase_radius: {min: 3, max: 12, step: 0.1}
      sight.detection_radius: {min: 6, max: 16, step: 0.1}
      sight.lose_interest_radius: {min: 10, max: 24, step: 0.1}
      hearing.radius: {min: 2, max: 12, step: 0.1}
      awareness.gain: {min: 0.4, max: 4, step: 0.05}
      awareness.lose_interest: {min: 0.02, max: 0.28, step: 0.01}
      awareness.chase: {min: 0.5, max: 1, step: 0.01}
      move.chase_speed: {min: 3, max: 5.5, step: 0.05}
