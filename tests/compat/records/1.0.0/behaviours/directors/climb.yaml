# A race script: the field goes ahead at the start, and the player meets one rival after another until it fights
# for the lead on the last stretch. docs/director.md has every key.
kartwit: 1

script:
  spread: 6          # s from the first racer to the last
  # The share of the field that should be ahead of the player, by the share of the race that is run.
  place: {curve: {points: [[0.1, 1], [0.8, 0]]}}

dead_zone: 0.2       # here, round the place that the script gives each racer
ahead:
  skill: {range: [0, 1.5], to: [1, 0.8]}
  power: {range: [1, 3], to: [1, 0.9]}
behind:
  skill: {range: [0, 1.5], to: [1, 1.2]}
  power: {range: [0.5, 3], to: [1, 1.1]}

fade: {range: [0.88, 0.97], curve: smoothstep, to: [1, 0]}
