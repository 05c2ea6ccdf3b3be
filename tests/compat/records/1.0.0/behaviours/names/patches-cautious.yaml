kartwit: 1
extends: cautious.yaml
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
      "would get by": {name: "would get by"}
      "room": {name: "room"}
      "pass_is_on": {name: "pass_is_on"}
      "still near": {name: "still near"}
      "still room": {name: "still room"}
      "still hope": {name: "still hope"}
      "lately_defending": {name: "lately_defending"}
  overtake_outside:
    nodes:
      "near": {name: "near"}
      "would get well by": {name: "would get well by"}
      "inside shut": {name: "inside shut"}
      "room": {name: "room"}
      "pass_is_on": {name: "pass_is_on"}
      "still near": {name: "still near"}
      "still room": {name: "still room"}
      "still hope": {name: "still hope"}
      "lately_defending": {name: "lately_defending"}
  run_left:
    nodes:
      "lately_defending": {name: "lately_defending"}
  run_right:
    nodes:
      "lately_defending": {name: "lately_defending"}
  defend:
    nodes:
      "under_attack": {name: "under_attack"}
      "racing us": {name: "racing us"}
      "close": {name: "close"}
      "would get by": {name: "would get by"}
      "worth the time that it costs": {name: "worth the time that it costs"}
      "not yet beside us": {name: "not yet beside us"}
      "in_their_sights": {name: "in_their_sights"}
      "armed rival ahead": {name: "armed rival ahead"}
      "on a straight": {name: "on a straight"}
      "under fire": {name: "under fire"}
      "in range": {name: "in range"}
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
      "getting nowhere": {name: "getting nowhere"}
      "fallen": {name: "fallen"}
  take_shortcut:
    nodes:
      "saves time": {name: "saves time"}
      "worth the risk": {name: "worth the risk"}
      "safe": {name: "safe"}
      "behind": {name: "behind"}
      "far behind": {name: "far behind"}
      "about to fork": {name: "about to fork"}
  collect:
    nodes:
      "wanted": {name: "wanted"}
      "a hand free": {name: "a hand free"}
      "not left to looking ahead": {name: "not left to looking ahead"}
      "the one we lack": {name: "the one we lack"}
      "within reach": {name: "within reach"}
      "cheap": {name: "cheap"}
      "soon": {name: "soon"}
  fire_item:
    nodes:
      "likely to hit": {name: "likely to hit"}
      "likeliest": {name: "likeliest"}
      "can spare it": {name: "can spare it"}
      "lately_defending": {name: "lately_defending"}
      "would not run into it": {name: "would not run into it"}
      "not hit already": {name: "not hit already"}
  raise_shield:
    nodes:
      "danger": {name: "danger"}
      "not safe already": {name: "not safe already"}
  spend_boost:
    nodes:
      "noticed": {name: "noticed"}
      "not boosted already": {name: "not boosted already"}
      "over rough ground": {name: "over rough ground"}
      "a straight or a pass": {name: "a straight or a pass"}
      "not saved for a shortcut": {name: "not saved for a shortcut"}
  clear_slot:
    nodes:
      "hands full": {name: "hands full"}
      "held for long": {name: "held for long"}
  drift:
    nodes:
      "turning": {name: "turning"}
      "a long bend": {name: "a long bend"}
      "still turning": {name: "still turning"}
