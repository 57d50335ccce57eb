sight: {fov: 83, near_radius: 1, chase_radius: 7, detection_radius: 11, lose_interest_radius: 16}
hearing: {radius: 6}
awareness: {model: fuzzy, gain: 0.65, decay: 0.25, lose_interest: 0.15, suspicious: 0.3, chase: 0.9}
move: {patrol_speed: 1.5, chase_speed: 3.6, turn_rate: 240, arrive_radius: 0.5, separation: 0}
patrol: {wait: 1.5, sweep: 60, sweep_period: 4, wander_radius: 8, wander_interval: 0}
search: {duration: 8, method: random, radius: 5, spread: 4.5}
attack: {range: 0.8, wind_up: 0, damage: 100, cooldown: 1}
call_out: {effect: alert, radius: 0, delay: 1}
squad: {spacing: 1.5, cohesion: 1, alignment: 0.8, separation: 4}
takedown: {arc: 150, range: 1.5, time: 1}
fuzzy:
  calm: 0.3
  terms:
    distance: {near: [0, 0, 0.2, 0.5], middle: [0.2, 0.5, 0.8], far: [0.5, 0.8, 1, 1]}
    bearing: {ahead: [0, 0, 0.3, 0.7], aside: [0.3, 0.7, 1, 1]}
    light: {dark: [0, 0, 0.2, 0.7], lit: [0.2, 0.7, 1, 1]}
    speed: {still: [0, 0, 0.3, 1.5], fast: [2.2, 4, 10, 10]}
    alarm: {none: [-0.3, 0, 0.3], low: [0, 0.3, 0.6], medium: [0.3, 0.6, 0.9], high: [0.7, 1, 1.3]}
  rules:
    close: {if: distance is near, then: alarm is high, weight: 1}
    middle_ahead: {if: distance is middle and bearing is ahead and light is lit, then: alarm is high, weight: 0.7}
    middle_aside: {if: distance is middle and bearing is aside and light is lit, then: alarm is medium, weight: 0.5}
    far_ahead: {if: distance is far and bearing is ahead and light is lit, then: alarm is medium, weight: 0.4}
    far_aside: {if: distance is far and bearing is aside and light is lit, then: alarm is low, weight: 0.4}
    shadow_ahead: {if: light is dark and bearing is ahead and distance is not far, then: alarm is low, weight: 0.3}
    running: {if: speed is fast, then: alarm is high, weight: 0.5}
    frozen: {if: speed is still and distance is not near, then: alarm is none, weight: 0.8}
kinds:
  camera:
    sight.fov: 50
    sight.near_radius: 0
    hearing.radius: 0
    awareness.gain: 2.5
    move.patrol_speed: 0
    move.chase_speed: 0
    move.turn_rate: 90
    patrol.sweep: 120
    patrol.sweep_period: 10
    takedown.arc: 0
    call_out.effect: alert
    call_out.radius: 25
    call_out.delay: 0.5
    brain:
      decision_tree:
        if: "sees and awareness >= awareness.suspicious"
        then:
          if: "awareness >= awareness.chase"
          then: {name: alarm, do: call_out}
          else: {name: track, do: watch}
        else: sweep
  dog:
    sight.chase_radius: 5
    sight.detection_radius: 5
    sight.lose_interest_radius: 10
    hearing.radius: 9
    move.patrol_speed: 2
    move.chase_speed: {times: 1.1}
    call_out.radius: 12
    call_out.delay: 0.5
    brain:
      numbers: {bark: 1, sniff: 3}
      behaviour_tree:
        selector:
          - {if: in_range and chasing, do: attack}
          - if: "sees and awareness >= awareness.suspicious or in bark or chasing"
            sequence:
              - {name: bark, do: call_out, until: "time >= bark"}
              - chase
          - if: "senses and awareness >= awareness.suspicious or not calm"
            sequence:
              - investigate
              - {name: sniff, do: search, until: "time >= sniff"}
          - wander
