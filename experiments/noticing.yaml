# How noticing should feel, in seconds until the guard turns wary. No gain, angle or radius can give this table, since each
# of those moves most of its rows together. The weights of the fuzzy rules can.
profile: ../configs/guards/sentry.yaml
tuned: ../configs/tuned/noticing.yaml
levels: [../configs/levels/warehouse.yaml]
genes:
  awareness.gain: {min: 0.4, max: 4, step: 0.05}
  fuzzy.rules.*.weight: {min: 0, max: 1, step: 0.01}
targets:
  # Anyone who is close, or who runs, is noticed at once, even in the dark.
  - {name: close/dark, metric: notice_time, at: {distance: 2, light: 0.2, speed: 0}, min: 0.4, max: 0.6}
  - {name: far/running/dark, metric: notice_time, at: {distance: 10, bearing: 40, light: 0.2, speed: 4.5}, min: 0.4, max: 0.6}
  # So is anyone who walks through the middle of the beam.
  - {name: middle/ahead, metric: notice_time, at: {distance: 5.5, speed: 2.2}, min: 0.4, max: 0.6}
  # Its edge and its far end leave time to duck, and shadow leaves more.
  - {name: middle/aside, metric: notice_time, at: {distance: 5.5, bearing: 40, speed: 2.2}, min: 1.5, max: 2.2}
  - {name: far/ahead, metric: notice_time, at: {distance: 10, speed: 2.2}, min: 1.5, max: 2.2}
  - {name: middle/dark, metric: notice_time, at: {distance: 5.5, light: 0.2, speed: 2.2}, min: 3.5, max: 5}
  - {name: far/aside, metric: notice_time, at: {distance: 10, bearing: 40, speed: 2.2}, min: 6, max: 9}
  # Freezing buys a little time in the beam, and a lot at its edge.
  - {name: middle/ahead/still, metric: notice_time, at: {distance: 5.5, speed: 0}, min: 0.55, max: 0.8}
  - {name: middle/aside/still, metric: notice_time, at: {distance: 5.5, bearing: 40, speed: 0}, min: 2.5, max: 4}
