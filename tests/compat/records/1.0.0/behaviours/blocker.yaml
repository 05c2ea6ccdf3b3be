# Hard to get past: always defends, and covers the whole inside, whatever it costs.
kartwit: 1
extends: racer.yaml
params: {cover: 1, fight_from: 100}
actions:
  defend: {weight: 2, chance: 1}
