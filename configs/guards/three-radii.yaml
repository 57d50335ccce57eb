# The Unreal recipe: it sees 90 degrees either side, is suspicious within 15 m, chases within 10 m and gives up beyond
# 20 m. On losing sight it walks to the last known position, suspicious. It stops 1 m from its target.
#
# It departs from the recipe in that walls block its sight, and that the last metre is its reach for a catch.
sight: {fov: 180, near_radius: 0, chase_radius: 10, detection_radius: 15, lose_interest_radius: 20}
hearing: {radius: 0}
awareness: {model: instant}
move: {patrol_speed: 1.5, chase_speed: 4.2, arrive_radius: 1}
patrol: {wait: 1.5, sweep: 0}
attack: {range: 1}
brain:
  behaviour_tree:
    selector:
      - {if: in_range and chasing, do: attack}
      - if: distance <= sight.chase_radius or sees and chasing
        selector:
          - chase
          - {name: cut_off, do: watch, role: chasing, until: time >= 1}  # with no route, it tries again each second
      - {if: sees or not calm, name: suspicious, do: investigate}
      - sequence: [patrol, {name: wait, do: sweep}]
