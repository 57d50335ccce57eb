# A guard with three cones: the main one, a wide, short one for the corner of the eye, and a narrow one that sees far.
sight:
  fov: 70
  cones:
    side: {fov: 200, radius: 4, gain: 0.4}
    far: {fov: 20, radius: 16, gain: 0.6}
kinds:
  dog:
    sight.chase_radius: {times: 0.5}
    sight.detection_radius: {times: 0.5}
    hearing.radius: {times: 2}
    move.chase_speed: {times: 1.1}
