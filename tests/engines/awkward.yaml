# What no shipped profile has: names that are hard to quote, every test that a brain can make, negated groups in rules,
# alarm terms that lie inside one another, and cones that overlap.
sight: {fov: 131, chase_radius: 5.1, detection_radius: 12.3}
awareness: {gain: 0.8, decay: 0.4}
fuzzy:
  calm: 0.15
  terms:
    distance: {가까이: [0, 0, 0.25, 0.6], very: [0.1, 0.5, 0.9], 'far"\': [0.4, 1, 1]}
    light: {min: [0, 0, 0.7], max: [0.2, 0.8, 1, 1]}
    alarm: {none: [-0.5, 0, 0.7], 높음: [0.2, 0.9, 1, 1.2], spike: [0.4, 0.45, 0.5], ledge: [0.3, 0.3, 0.8, 1]}
  rules:
    '=1+1 "x" #': {if: distance is 가까이 or speed is fast and light is not min, then: alarm is 높음}
    group: {if: not (distance is very or (light is min and not bearing is ahead)), then: alarm is ledge, weight: 0.4}
    quote: {if: '(distance is far"\ or speed is still) and light is max', then: alarm is spike, weight: 0.9}
    idle: {if: light is min, then: alarm is none, weight: 0}
brain:
  numbers: {가까움: 3.3, brisk: 2.5}
  states:
    - {name: 순찰, do: patrol}
    - {name: rest, do: sweep}
    - {name: peer, do: watch}
    - {name: shout, do: call_out}
    - {name: go-see, do: investigate}
    - chase
    - attack
    - {name: gloat, do: stand}
  transitions:
    - {from: [attack], if: target_dead, to: gloat}
    - {from: [순찰, rest], if: bumped, to: attack}
    - {from: [순찰], if: distance < 가까움 and speed >= brisk, to: chase}
    - {from: [순찰], if: light > 0.6 and bearing <= 20 and distance >= 4.5, to: peer}
    - {from: [순찰, rest], if: found_body, to: shout}
    - {from: [순찰, rest], if: called or hears and not sees, to: go-see}
    - {from: [순찰], if: arrived, to: rest}
    - {from: [rest, gloat], if: waited, to: 순찰}
    - {from: [peer], if: speed < 1 or awareness >= fuzzy.rules.group.weight, to: go-see}
    - {from: [peer, shout], if: time > call_out.delay, to: 순찰}
    - {from: [go-see], if: distance <= sight.chase_radius or distance <= sight.cones.wide.radius, to: chase}
    - {from: [go-see, chase], if: failed or not senses and awareness <= 0.1, to: 순찰}
    - {from: [chase], if: in_range, to: attack}
    - {from: [attack], if: not in_range, to: chase}
kinds:
  경비병: {sight.fov: 360, awareness.model: constant}
  'Bob "the, \ dog" | <b>': {hearing.radius: 12, move.chase_speed: {times: 1.3}, brain.numbers.brisk: 1.5}
  '=1+1': {awareness.model: instant}
  "two\nlines": {sight.near_radius: 0.00001}
  Dog: {patrol.wait: 0.8}
  dog: {sight.fov: 20}
  # Its second cone looks to its right, and its third over its left shoulder and across straight behind.
  owl:
    sight.cones:
      wide: {fov: 220, radius: 4, gain: 0.4}
      right: {fov: 30, radius: 18, gain: 2.5, offset: 90}
      '뒤 "x"': {fov: 80, radius: 6, offset: -160}
  steady owl: {awareness.model: constant, sight.cones.wide: {fov: 300, radius: 9, gain: 0.3}}
