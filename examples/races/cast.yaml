# The shipped characters: a leader and its wingman, a rival with a grudge, and one who cracks under pressure.
kartwit: 1
track: ../tracks/quarry.yaml
racers:
  - {name: Nervous, behaviour: nervous.yaml, params: {pace: 0.96}}
  - {name: Wingman, behaviour: wingman.yaml, team: 1, team_rank: 2}
  - {name: Leader, team: 1}
  - {name: Grudge, behaviour: grudge.yaml}
  - {name: Hard, behaviour: hard.yaml}
  - {name: You, behaviour: hard.yaml, role: player}
