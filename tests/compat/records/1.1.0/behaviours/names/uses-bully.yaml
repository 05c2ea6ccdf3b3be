kartwit: 1
extends: bully.yaml
trees:
  drifts_at_will: 0.5
  green_light: 0.5
  both_still_racing: 0.5
  every_slot_is_full: 0.5
  wants_an_item: 0.5
  lately_defending: 0.5
  rival_is_much_quicker: 0.5
  a_block_would_hold: 0.5
  pass_is_on: 0.5
  in_their_sights: 0.5
  covers_early: 0.5
  under_attack: 0.5
actions:
  on_main: {channel: main, weight: 0, score: 1}
  on_route: {channel: route, weight: 0, score: 1}
  on_errand: {channel: errand, weight: 0, score: 1}
  on_item: {channel: item, weight: 0, score: 1}
  on_drift: {channel: drift, weight: 0, score: 1}
  on_rear_guard: {channel: rear_guard, weight: 0, score: 1}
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
        - $form_spread
        - $outbrake
        - $pass_headway
        - $pass_tow
        - $pass_concede
        - $mirror_range
        - $early_cover
        - $hold_off
        - $take_on
        - $meter_price
        - $detour_for_pickups
        - $pass_by_reflex
        - $concede_corners
        - $friendly_fire
        - {input: action.running, of: follow_line}
        - {input: action.running, of: launch}
        - {input: action.running, of: overtake_inside}
        - {input: action.running, of: overtake_outside}
        - {input: action.running, of: run_left}
        - {input: action.running, of: run_right}
        - {input: action.running, of: defend}
        - {input: action.running, of: leave_line_of_fire}
        - {input: action.running, of: approach_gate}
        - {input: action.running, of: recover}
        - {input: action.running, of: call_for_warp}
        - {input: action.running, of: stop_after_stage}
        - {input: action.running, of: take_shortcut}
        - {input: action.running, of: collect}
        - {input: action.running, of: fire_item}
        - {input: action.running, of: raise_shield}
        - {input: action.running, of: spend_boost}
        - {input: action.running, of: clear_slot}
        - {input: action.running, of: drift}
        - {input: action.running, of: keep_formation}
        - {input: action.running, of: yield_when_lapped}
        - {input: action.running, of: guard_with_item}
        - {input: action.running, of: strike_from_afar}
        - {input: action.running, of: spend_from_meter}
        - {input: action.running, of: use_before_next_box}
        - {input: action.running, of: close_in_with_attachment}
        - {input: action.running, of: retry_after_setback}
        - {input: action.running, of: ram}
