# Keeps the field near the players, or near its own middle when there are none. docs/director.md has every key.
#
# A racer's lead is the gap to the player in seconds at its top speed. Each line below turns the seconds beyond
# the dead zone into a factor, through `range`, `curve` and `to`, as a behaviour's node does.
kartwit: 1

# `$name` stands for one of these. `kartwit tune` can find their values.
params:
  dead_zone: 0.75    # s either side of a player in which racers are left alone: a duel is always fair
  ahead_skill: 0.85  # the factors for a racer that is far ahead of the player, or far behind
  ahead_power: 0.88
  behind_skill: 1.2
  behind_power: 1.12
  final_strength: 0  # of the director at the finish; at 0, the last stretch is decided by driving

dead_zone: $dead_zone
smoothing: 1         # s that a factor takes to follow

# Skill comes first, since nobody can see it: the racer only tries less hard, or harder up to the limit of the
# road. Power starts later. It is an engine that cheats, and the game may ignore it.
ahead:
  skill: {range: [0, 4], to: [1, $ahead_skill]}
  power: {range: [2.5, 7], to: [1, $ahead_power]}
behind:
  skill: {range: [0, 2.5], to: [1, $behind_skill]}
  power: {range: [1, 5], to: [1, $behind_power]}

# By the share of the race that is run.
fade: {range: [0.85, 0.97], curve: smoothstep, to: [1, $final_strength]}
