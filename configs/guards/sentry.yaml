# A watchman with a torch. Keys that are left out keep their defaults; docs/reference/profiles.md lists them all.
sight: {fov: 90, chase_radius: 7, detection_radius: 11, lose_interest_radius: 16}
hearing: {radius: 6}
awareness: {gain: 1.5, decay: 0.25}
move: {patrol_speed: 1.5, chase_speed: 4.2}
patrol: {wait: 1.5, sweep: 60}
search: {duration: 8}
kinds:
  # Short-sighted, but it hears twice as far and outruns its handler.
  dog:
    sight.chase_radius: {times: 0.5}
    sight.detection_radius: {times: 0.5}
    hearing.radius: {times: 2}
    move.chase_speed: {times: 1.1}
