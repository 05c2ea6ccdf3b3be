# Hard to get past: covers the inside from anyone who comes close, all race long, whatever it costs.
kartwit: 1
extends: racer.yaml
params: {cover: 1.6, early_cover: 0.2, fight_from: 100, hold_off: 1, mirror_range: 0.5}
actions:
  defend: {weight: 2, chance: 1}
