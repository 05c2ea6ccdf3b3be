# Quick, and usually makes the right choice.
# The difficulties differ in parameters only, so kwit_race_blend_params gives anything in between.
kartwit: 1
extends: racer.yaml
params:
  pace: 0.965
  expertise: 0.8
  reaction: 0.3
  alertness: 0.75
  mistakes: 0.08
  aim: 0.5
  lean: 0.4
  thrift: 15
