kartwit: 1
track: t.csv
vehicle: v.yaml
laps: 2
seed: 5
items: false
reverse: true
director: d.yaml
racers:
  - {name: Ada, behaviour: b.yaml, style: s.yaml, params: {pace: 0.9}, team: 1, role: player}
  - {behaviour: b.yaml, start: {at: [10, 0], heading: 180}, calibrate: true}
  - {ghost: g.csv, name: Best}
obstacles:
  - {at: [20, 30, 0], radius: 0.5}
