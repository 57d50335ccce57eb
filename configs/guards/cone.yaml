# The Unity recipe: it sees within 45 degrees either side and 5 m, and chases at once for as long as it sees. On losing
# sight it idles for a cooldown, and then resumes its waypoints.
#
# It departs from the recipe in that walls block its sight, and that it catches an intruder that it reaches.
sight: {fov: 90, near_radius: 0, chase_radius: 5, detection_radius: 5, lose_interest_radius: 5}
hearing: {radius: 0}
awareness: {model: instant}
move: {patrol_speed: 1.5, chase_speed: 4.2}
patrol: {wait: 0, sweep: 0}     # it stops only at a post, or where the level gives a wait
brain:
  numbers: {cooldown: 3}
  states: [patrol, {name: wait, do: sweep}, chase, attack, {name: idle, do: stand}]
  transitions:
    - {if: in_range and chasing, to: attack}
    - {if: sees, to: chase}
    - {from: [chase, attack], to: idle}
    - {from: idle, if: time >= cooldown, to: patrol}
    - {from: patrol, if: arrived, to: wait}
    - {from: wait, if: waited, to: patrol}
