# For a first race: slow, slow to react, and seldom clever.
# The difficulties differ in parameters only, so kwit_race_blend_params gives anything in between.
kartwit: 1
extends: racer.yaml
params:
  pace: 0.86
  expertise: 0.25
  reaction: 0.8
  alertness: 0.35
  mistakes: 0.35
  aim: 0.25
