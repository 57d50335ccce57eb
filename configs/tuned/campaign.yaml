sight:
  fov: 70
  near_radius: 1
  chase_radius: 7
  detection_radius: 11
  lose_interest_radius: 16
  cones:
    side: {fov: 200, radius: 4, gain: 0.4, offset: 0}
    far: {fov: 20, radius: 16, gain: 0.6, offset: 0}
hearing: {radius: 10}
awareness: {model: fuzzy, gain: 1.5, decay: 0.25, lose_interest: 0.15, suspicious: 0.3, chase: 0.9}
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
    middle_ahead: {if: distance is middle and bearing is ahead and light is lit, then: alarm is high, weight: 0.7}
    middle_aside: {if: distance is middle and bearing is aside and light is lit, then: alarm is medium, weight: 0.5}
    far_ahead: {if: distance is far and bearing is ahead and light is lit, then: alarm is medium, weight: 0.4}
    far_aside: {if: distance is far and bearing is aside and light is lit, then: alarm is low, weight: 0.4}
    shadow_ahead: {if: light is dark and bearing is ahead and distance is not far, then: alarm is low, weight: 0.3}
    running: {if: speed is fast, then: alarm is high, weight: 0.5}
    frozen: {if: speed is still and distance is not near, then: alarm is none, weight: 0.8}
kinds:
  dog:
    sight.chase_radius: {times: 0.5}
    sight.detection_radius: {times: 0.5}
    hearing.radius: {times: 2}
    move.chase_speed: {times: 1.1}
levels:
  garden: {sight.fov: 40, awareness.gain: 0.3, move.chase_speed: 3.85}
  manor: {sight.fov: 70, awareness.gain: 0.55, move.chase_speed: 4.2}
  warehouse: {sight.fov: 70, awareness.gain: 2.05, move.chase_speed: 4.55}
  keep: {sight.fov: 70, awareness.gain: 1.6, move.chase_speed: 4.2}
  museum: {sight.fov: 101, awareness.gain: 4, move.chase_speed: 5.5}
