# Dives into the smallest gaps, and takes every shortcut that saves any time.
kartwit: 1
extends: racer.yaml
settings: {clearance: 0.25}
actions:
  overtake_inside: {chance: 1, nodes: {room: {range: [0.9, 1.2]}}}
  take_shortcut: {chance: 1, nodes: {safe: {to: [1, 1]}}}
