# Plans ahead: when a shortcut needs a boost, it fetches one, keeps it, and spends it there. Utility picks
# the goal, the planner picks the steps, and other actions read the step that it is on.
kartwit: 1
extends: racer.yaml

facts:
  has_boost: {input: item.boosts, range: [0, 1]}
  at_rough: {input: road.rough_seconds, range: [0.4, 0.3]}

steps:
  fetch_boost: {needs: "!has_boost", gives: has_boost}
  keep_boost: {needs: has_boost, gives: at_rough}
  spend_boost: {needs: has_boost at_rough, gives: "across !has_boost", do: {use_item: {role: boost}}}

channels:
  strategy: {}

actions:
  cut_the_corner:
    channel: strategy
    score: {input: road.boost_cut_seconds, range: [60, 50]}
    goal: across

  # While it is fetching, a box is worth any detour; while it is keeping, no straight tempts it.
  collect:
    nodes:
      cheap:
        max:
          - {input: spot.detour, range: [9, 0]}
          - {input: action.step, of: cut_the_corner, is: fetch_boost}
  spend_boost:
    nodes:
      not saved for a shortcut:
        max:
          - {input: item.boosts, range: [1, 2]}
          - {input: action.running, of: cut_the_corner, range: [1, 0]}
