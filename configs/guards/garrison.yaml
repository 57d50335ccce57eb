# Sentries, cameras and a dog that share a level. The sentries have the default brain, and each kind has its own.
sight: {fov: 90, chase_radius: 7, detection_radius: 11, lose_interest_radius: 16}
move: {patrol_speed: 1.5, chase_speed: 4.2}
kinds:
  # It catches nobody itself: it calls the others to what it has seen.
  camera:
    sight: {fov: 50, near_radius: 0}
    hearing: {radius: 0}
    awareness: {gain: 2.5}
    move: {patrol_speed: 0, chase_speed: 0, turn_rate: 90}
    patrol: {sweep: 120, sweep_period: 10}
    takedown: {arc: 0}
    call_out: {effect: alert, radius: 25, delay: 0.5}
    brain:
      decision_tree:
        if: sees and awareness >= awareness.suspicious
        then: {if: awareness >= awareness.chase, then: {name: alarm, do: call_out}, else: {name: track, do: watch}}
        else: sweep

  # Short-sighted, but it hears well. It barks before it runs, and soon loses interest.
  dog:
    sight: {chase_radius: 5, detection_radius: 5, lose_interest_radius: 10}
    hearing: {radius: 9}
    move: {patrol_speed: 2, chase_speed: {times: 1.1}}
    call_out: {radius: 12, delay: 0.5}
    brain:
      numbers: {bark: 1, sniff: 3}
      behaviour_tree:
        selector:
          - {if: in_range and chasing, do: attack}
          - if: sees and awareness >= awareness.suspicious or in bark or chasing
            sequence:
              - {name: bark, do: call_out, until: time >= bark}
              - chase
          - if: senses and awareness >= awareness.suspicious or not calm
            sequence:
              - investigate
              - {name: sniff, do: search, until: time >= sniff}
          - wander
