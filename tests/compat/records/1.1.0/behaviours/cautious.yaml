# Gives everyone a wide berth, yields rather than defends, and leaves risky shortcuts alone.
kartwit: 1
extends: racer.yaml
settings: {clearance: 1}
actions:
  follow_line: {do: {follow: {pace: $pace, headway: 0.3}}}
  defend: {weight: 0}
  overtake_inside: {nodes: {room: {range: [2.5, 3.5]}}}
  take_shortcut: {nodes: {behind: {weight: 0}, far behind: {weight: 0}}}
