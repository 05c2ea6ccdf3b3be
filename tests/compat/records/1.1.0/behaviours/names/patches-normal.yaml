kartwit: 1
extends: normal.yaml
params:
  pace: 0.92
  expertise: 0.5
  reaction: 0.5
  alertness: 0.55
  mistakes: 0.2
  aim: 0.4
actions:
  follow_line: {}
  launch:
    nodes:
      "just started": {name: "just started"}
      "not at the corner yet": {name: "not at the corner yet"}
      "in a crowd": {name: "in a crowd"}
  overtake_inside:
    nodes:
      "near": {name: "near"}
      "not much quicker than us": {name: "not much quicker than us"}
      "room": {name: "room"}
      "would get by": {name: "would get by"}
      "could out-brake it": {name: "could out-brake it"}
      "braking soon": {name: "braking soon"}
      "not there yet": {name: "not there yet"}
      "for a slow corner": {name: "for a slow corner"}
      "on its tail": {name: "on its tail"}
      "pass_is_on": {name: "pass_is_on"}
      "still near": {name: "still near"}
      "still hope": {name: "still hope"}
      "still room": {name: "still room"}
      "evenly matched": {name: "evenly matched"}
      "it is blocking": {name: "it is blocking"}
      "a_block_would_hold": {name: "a_block_would_hold"}
  overtake_outside:
    nodes:
      "near": {name: "near"}
      "not much quicker than us": {name: "not much quicker than us"}
      "room": {name: "room"}
      "inside shut": {name: "inside shut"}
      "inside covered": {name: "inside covered"}
      "would get well by": {name: "would get well by"}
      "it is holding us up": {name: "it is holding us up"}
      "clearly slower": {name: "clearly slower"}
      "would stay close": {name: "would stay close"}
      "not blocking": {name: "not blocking"}
      "pass_is_on": {name: "pass_is_on"}
      "still near": {name: "still near"}
      "still hope": {name: "still hope"}
      "still room": {name: "still room"}
      "evenly matched": {name: "evenly matched"}
      "it is blocking": {name: "it is blocking"}
      "a_block_would_hold": {name: "a_block_would_hold"}
  run_left: {}
  run_right: {}
  defend:
    nodes:
      "under_attack": {name: "under_attack"}
      "racing us": {name: "racing us"}
      "close": {name: "close"}
      "covers_early": {name: "covers_early"}
      "going for the inside": {name: "going for the inside"}
      "can be held off": {name: "can be held off"}
      "no quicker than us": {name: "no quicker than us"}
      "near the finish": {name: "near the finish"}
      "worth the time that it costs": {name: "worth the time that it costs"}
      "not yet beside us": {name: "not yet beside us"}
      "still close": {name: "still close"}
      "still behind": {name: "still behind"}
      "still attacking": {name: "still attacking"}
      "only just moved": {name: "only just moved"}
  leave_line_of_fire:
    nodes:
      "in_their_sights": {name: "in_their_sights"}
      "armed rival ahead": {name: "armed rival ahead"}
      "on a straight": {name: "on a straight"}
  approach_gate:
    nodes:
      "near": {name: "near"}
      "shut": {name: "shut"}
  recover:
    nodes:
      "stuck": {name: "stuck"}
      "boxed in": {name: "boxed in"}
      "facing an edge": {name: "facing an edge"}
      "turned round": {name: "turned round"}
      "far off the road": {name: "far off the road"}
  call_for_warp:
    nodes:
      "in free fall": {name: "in free fall"}
      "getting nowhere": {name: "getting nowhere"}
      "quicker than driving": {name: "quicker than driving"}
      "beached": {name: "beached"}
      "fallen": {name: "fallen"}
      "stranded below the road": {name: "stranded below the road"}
      "not just under a floating road": {name: "not just under a floating road"}
      "making way": {name: "making way"}
      "between its edges": {name: "between its edges"}
      "not for long": {name: "not for long"}
  stop_after_stage: {}
  take_shortcut:
    nodes:
      "saves time": {name: "saves time"}
      "worth the risk": {name: "worth the risk"}
      "safe": {name: "safe"}
      "behind": {name: "behind"}
      "far behind": {name: "far behind"}
      "has not failed there": {name: "has not failed there"}
      "about to fork": {name: "about to fork"}
      "not past the fork": {name: "not past the fork"}
      "has looked good for a moment": {name: "has looked good for a moment"}
      "green_light": {name: "green_light"}
  collect:
    nodes:
      "wanted": {name: "wanted"}
      "refills a meter": {name: "refills a meter"}
      "has room for it": {name: "has room for it"}
      "every_slot_is_full": {name: "every_slot_is_full"}
      "not left to looking ahead": {name: "not left to looking ahead"}
      "the one we lack": {name: "the one we lack"}
      "within reach": {name: "within reach"}
      "cheap": {name: "cheap"}
      "soon": {name: "soon"}
      "green_light": {name: "green_light"}
  fire_item:
    nodes:
      "likely to hit": {name: "likely to hit"}
      "every_slot_is_full": {name: "every_slot_is_full"}
      "likeliest": {name: "likeliest"}
      "can spare it": {name: "can spare it"}
      "lately_defending": {name: "lately_defending"}
      "would not run into it": {name: "would not run into it"}
      "not hit already": {name: "not hit already"}
      "both_still_racing": {name: "both_still_racing"}
      "green_light": {name: "green_light"}
  raise_shield:
    nodes:
      "danger": {name: "danger"}
      "not safe already": {name: "not safe already"}
  spend_boost:
    nodes:
      "noticed": {name: "noticed"}
      "would not be wasted": {name: "would not be wasted"}
      "no boost running": {name: "no boost running"}
      "would add to another kind of boost": {name: "would add to another kind of boost"}
      "over rough ground": {name: "over rough ground"}
      "a straight or a pass": {name: "a straight or a pass"}
      "not saved for a shortcut": {name: "not saved for a shortcut"}
      "green_light": {name: "green_light"}
  clear_slot:
    nodes:
      "no slot free": {name: "no slot free"}
      "held for long": {name: "held for long"}
      "green_light": {name: "green_light"}
  drift:
    nodes:
      "the plan saves time": {name: "the plan saves time"}
      "drifts_at_will": {name: "drifts_at_will"}
      "turning": {name: "turning"}
      "a long bend": {name: "a long bend"}
      "green_light": {name: "green_light"}
      "the plan still pays": {name: "the plan still pays"}
      "a boost is on its way": {name: "a boost is on its way"}
      "still turning": {name: "still turning"}
  keep_formation: {}
  yield_when_lapped:
    nodes:
      "behind us": {name: "behind us"}
      "close": {name: "close"}
  guard_with_item:
    nodes:
      "under fire": {name: "under fire"}
      "green_light": {name: "green_light"}
      "in range": {name: "in range"}
  strike_from_afar:
    nodes:
      "someone to hit": {name: "someone to hit"}
      "green_light": {name: "green_light"}
  spend_from_meter:
    nodes:
      "worth its price": {name: "worth its price"}
      "no gate to wait for": {name: "no gate to wait for"}
      "plenty": {name: "plenty"}
      "places are won at the start": {name: "places are won at the start"}
      "shields us": {name: "shields us"}
      "green_light": {name: "green_light"}
  use_before_next_box:
    nodes:
      "about to lose it": {name: "about to lose it"}
      "green_light": {name: "green_light"}
  close_in_with_attachment:
    nodes:
      "near": {name: "near"}
      "can be hurt": {name: "can be hurt"}
      "not hit already": {name: "not hit already"}
      "not a team-mate": {name: "not a team-mate"}
  retry_after_setback:
    nodes:
      "failed there before": {name: "failed there before"}
      "nearly there": {name: "nearly there"}
