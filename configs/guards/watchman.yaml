# The sentry, with a wide, short cone for the corner of the eye and a narrow one that sees far.
extends: sentry.yaml
sight:
  fov: 70
  cones:
    side: {fov: 200, radius: 4, gain: 0.4}
    far: {fov: 20, radius: 16, gain: 0.6}
