kartwit: 1
track: track.yaml
laps: 2
seed: 5
item_slots: 3
items:
  zap: {kind: strike, hits: all_ahead, slow: 0.5, backwards_as: trap}
meters: {nitro: {capacity: 2, pickups: {item_box: 1}}}
director: director.yaml
racers:
  - {name: Plain, behaviour: racing.yaml, team: 1}
  - {name: Styled, behaviour: racing.yaml, style: style.yaml, params: {pace: 0.9}}
  - {name: Placed, behaviour: racing.yaml, vehicle: vehicle.yaml, start: {at: [10, 0], heading: 0}}
obstacles:
  - {at: [12, 42], radius: 0.5}
