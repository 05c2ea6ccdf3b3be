kartwit: 1
track: t.csv
vehicle: v.yaml
laps: 2
seed: 5
item_slots: 3
items:
  trap: {odds: [1, 0]}
  zap: {kind: strike, hits: all_ahead, slow: 0.5, backwards_as: trap}
meters: {nitro: {capacity: 2, pickups: {item_box: 1}}}
inputs: {mood: [[0, 0], [9, 1]]}
reverse: true
director: d.yaml
racers:
  - {name: Ada, behaviour: b.yaml, style: s.yaml, params: {pace: 0.9}, team: 1, role: player}
  - {behaviour: b.yaml, start: {at: [10, 0], heading: 180}, calibrate: true, items: [zap], meters: {nitro: 1}, inputs: {mood: 1}}
  - {ghost: g.csv, name: Best}
obstacles:
  - {at: [20, 30, 0], radius: 0.5}
