# A camera: fixed in place, it sweeps to and fro, follows what it notices, and raises the alarm once it is sure. None of
# its states counts as chasing. Give it a route of one point, and a `facing` for the middle of its sweep.
sight: {fov: 50, near_radius: 0, chase_radius: 0, detection_radius: 12}
hearing: {radius: 0}
awareness: {gain: 2.5, decay: 0.4}
move: {patrol_speed: 0, chase_speed: 0, turn_rate: 90}
patrol: {sweep: 120, sweep_period: 10}
takedown: {arc: 0}
call_out:
  effect: catch     # ends the episode; `alert` calls the guards within the radius instead, as in garrison.yaml
  radius: 30
  delay: 0.5
brain:
  numbers: {linger: 2}
  states: [sweep, {name: track, do: watch}, {name: alarm, do: call_out}]
  transitions:
    - {if: sees and awareness >= awareness.chase, to: alarm}
    - {if: sees and awareness >= awareness.suspicious, to: track}
    - {from: alarm, to: track}
    - {from: track, if: not sees and time >= linger, to: sweep}
