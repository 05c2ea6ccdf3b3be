kartwit: 1
extends: cautious.yaml
trees:
  lately_defending: 0.5
  pass_is_on: 0.5
  in_their_sights: 0.5
  under_attack: 0.5
actions:
  on_main: {channel: main, weight: 0, score: 1}
  on_route: {channel: route, weight: 0, score: 1}
  on_errand: {channel: errand, weight: 0, score: 1}
  on_item: {channel: item, weight: 0, score: 1}
  on_drift: {channel: drift, weight: 0, score: 1}
  uses_every_name:
    weight: 0
    score:
      sum:
        - $pace
        - $expertise
        - $reaction
        - $alertness
        - $mistakes
        - $reach
        - $aim
        - $cover
        - $fight_from
        - $thrift
        - $headway
        - $concede
        - $clearance
        - $lean
        - $rollouts
        - {input: action.running, of: follow_line}
        - {input: action.running, of: launch}
        - {input: action.running, of: overtake_inside}
        - {input: action.running, of: overtake_outside}
        - {input: action.running, of: run_left}
        - {input: action.running, of: run_right}
        - {input: action.running, of: defend}
        - {input: action.running, of: approach_gate}
        - {input: action.running, of: recover}
        - {input: action.running, of: call_for_warp}
        - {input: action.running, of: take_shortcut}
        - {input: action.running, of: collect}
        - {input: action.running, of: fire_item}
        - {input: action.running, of: raise_shield}
        - {input: action.running, of: spend_boost}
        - {input: action.running, of: clear_slot}
        - {input: action.running, of: drift}
