# Flat out, and misses almost nothing.
# The difficulties differ in parameters only, so kwit_race_blend_params gives anything in between.
kartwit: 1
extends: racer.yaml
params:
  pace: 1
  expertise: 1
  reaction: 0.15
  alertness: 0.9
  mistakes: 0
  aim: 0.55
  headway: 0.01
  concede: 0.8
  clearance: 0.35
  lean: 1
  thrift: 30
  rollouts: 16
  form_spread: 0
  outbrake: 0.06
  hold_off: 0.002   # with no form to change, a quicker rival stays quicker, and a fight only costs time
  take_on: 0.002
