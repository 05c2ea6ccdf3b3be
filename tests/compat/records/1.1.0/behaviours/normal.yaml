# A fair race for most players.
# The difficulties differ in parameters only, so kwit_race_blend_params gives anything in between.
kartwit: 1
extends: racer.yaml
params:
  pace: 0.92
  expertise: 0.5
  reaction: 0.5
  alertness: 0.55
  mistakes: 0.2
  aim: 0.4
