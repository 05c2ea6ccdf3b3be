# A race script: the field goes ahead at the start, and the player meets one rival after another until it fights
# for the lead on the last stretch. docs/director.md has every key.
kartwit: 1

# `$name` stands for one of these. `kartwit tune` can find their values.
params:
  spread: 6          # s from the first racer to the last
  first_share: 1     # of the field that should be ahead of the player early on
  last_share: 0      # and near the finish
  dead_zone: 0.2     # s either side of the place that the script gives each racer
  ahead_skill: 0.8   # the factors for a racer that is far ahead of that place, or far behind it
  ahead_power: 0.9
  behind_skill: 1.2
  behind_power: 1.1
  final_strength: 0  # of the director at the finish; at 0, the last stretch is decided by driving

script:
  spread: $spread
  # The share of the field that should be ahead of the player, by the share of the race that is run.
  place: {curve: {points: [[0.1, $first_share], [0.8, $last_share]]}}

dead_zone: $dead_zone
ahead:
  skill: {range: [0, 1.5], to: [1, $ahead_skill]}
  power: {range: [1, 3], to: [1, $ahead_power]}
behind:
  skill: {range: [0, 1.5], to: [1, $behind_skill]}
  power: {range: [0.5, 3], to: [1, $behind_power]}

fade: {range: [0.88, 0.97], curve: smoothstep, to: [1, $final_strength]}
