# Two teams, which hold their fire on their own. One racer of each has a parameter of its own.
kartwit: 1
track: ../tracks/docks.yaml
racers:
  - {name: Red 1, team: 1, behaviour: hard.yaml}
  - {name: Blue 1, team: 2, behaviour: hard.yaml}
  - {name: Red 2, team: 1, behaviour: hard.yaml}
  - {name: Blue 2, team: 2, behaviour: hard.yaml}
  - {name: Red 3, team: 1, behaviour: hard.yaml, params: {pace: 0.9}}
  - {name: Blue 3, team: 2, behaviour: hard.yaml, params: {pace: 0.9}}
