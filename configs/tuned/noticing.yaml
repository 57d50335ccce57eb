sight: {fov: 90, near_radius: 1, chase_radius: 7, detection_radius: 11, lose_interest_radius: 16}
hearing: {radius: 6}
awareness: {model: fuzzy, gain: 0.9, decay: 0.25, lose_interest: 0.15, suspicious: 0.3, chase: 0.9}
move: {patrol_speed: 1.5, chase_speed: 4.2, turn_rate: 240, arrive_radius: 0.5, separation: 0}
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
    middle_ahead: {if: distance is middle and bearing is ahead and light is lit, then: alarm is high, weight: 0.74}
    middle_aside: {if: distance is middle and bearing is aside and light is lit, then: alarm is medium, weight: 0.11}
    far_ahead: {if: distance is far and bearing is ahead and light is lit, then: alarm is medium, weight: 0.12}
    far_aside: {if: distance is far and bearing is aside and light is lit, then: alarm is low, weight: 0.06}
    shadow_ahead: {if: light is dark and bearing is ahead and distance is not far, then: alarm is low, weight: 0.11}
    running: {if: speed is fast, then: alarm is high, weight: 0.74}
    frozen: {if: speed is still and distance is not near, then: alarm is none, weight: 0.83}
kinds:
  dog:
    sight.chase_radius: {times: 0.5}
    sight.detection_radius: {times: 0.5}
    hearing.radius: {times: 2}
    move.chase_speed: {times: 1.1}
