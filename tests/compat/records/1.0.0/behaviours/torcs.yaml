# SPDX-License-Identifier: GPL-2.0-or-later
# The TORCS driver. Contact costs damage here and the rivals give no room, so it is the stock racer with more
# patience: it has pace to spare, and spends some of it whenever another car is near.
kartwit: 1
extends: racer.yaml

params:
  passing: 1           # 0 switches the passing actions off
  traffic_pace: 0.95   # leaves some grip to swerve with
  headway: 0.2         # s behind a car that it follows
  passing_pace: 0.98   # the same two during a pass
  passing_headway: 0.1
  clearance: 1.1       # widths beside one
  reach: 1
  rollouts: 16

settings:
  clearance: $clearance
  tow_gain: 0.02

actions:
  follow_line:
    do: {follow: {pace: $pace, headway: $headway}}

  mind_traffic:
    for_each: rival_ahead
    score: {input: rival.gap_seconds, range: [1.5, 1], weight: 0.5}
    do: {follow: {pace: $traffic_pace, headway: $headway}}

  overtake_inside:
    weight: $passing
    score:
      product:
        - {use: in_striking_distance}
        - max:
            - {name: would get by, input: rival.lead_if_inside, range: [0.5, -1.5]}
            - {use: held_up}
        - {name: room, input: rival.room_inside, range: [1.6, 2.3]}
    do: {pass: {side: inside, pace: $passing_pace, headway: $passing_headway, go_round: 0.02}}

  overtake_outside:
    weight: $passing
    score:
      product:
        - {use: in_striking_distance}
        - max:
            - {name: would get well by, input: rival.lead_if_outside, range: [-1, -3]}
            - {use: held_up, weight: 0.7}
        - {name: inside shut, input: rival.room_inside, range: [2.3, 1.6]}
        - {name: room, input: rival.room_outside, range: [2, 3]}
    do: {pass: {side: outside, pace: $passing_pace, headway: $passing_headway, go_round: 0.02}}

  # Looking ahead finds a way when no pass is on. It shares their rank, and scores less than any of them.
  run_left:
    weight: $passing
    rank: 1
    score:
      product:
        - {input: ahead.left, range: [0.15, 0.3], weight: 0.25}
        - {use: field_has_spread}
    keep: {input: ahead.left, range: [0.03, 0.3], weight: 0.25}
    do:
      follow: {lane: left, amount: {input: ahead.left_lane}, go_round: 0.02, concede: 1,
               pace: $passing_pace, headway: $passing_headway}
  run_right:
    weight: $passing
    rank: 1
    score:
      product:
        - {input: ahead.right, range: [0.15, 0.3], weight: 0.25}
        - {use: field_has_spread}
    keep: {input: ahead.right, range: [0.03, 0.3], weight: 0.25}
    do:
      follow: {lane: right, amount: {input: ahead.right_lane}, go_round: 0.02, concede: 1,
               pace: $passing_pace, headway: $passing_headway}

  # A move in front of these rivals ends in a shunt, and nobody can keep up for long.
  defend: {weight: 0}

  # A car takes over a second to cover its own length from rest.
  recover:
    nodes:
      stuck: {range: [2.2, 2.5]}

trees:
  field_has_spread: {input: race.seconds, range: [10, 14]}
  in_striking_distance:
    product:
      - {name: near, input: rival.gap_seconds, range: [$reach, 0.15], curve: smoothstep}
      - {use: field_has_spread}
  # The forecast is made from the figures that the car came with, and the driver has found more since.
  held_up:
    product:
      - {name: following for long, input: action.time_running, of: mind_traffic, range: [0.5, 2.5]}
      - {name: it will soon brake, input: corner.brake_seconds, range: [3, 2]}
  pass_is_on:
    product:
      - {name: still near, input: rival.gap_seconds, range: [1, 0.5]}
      - {name: still room, input: rival.room_our_side, range: [0.9, 1.5]}
      - max:
          - {name: still hope, input: rival.lead_if_our_side, range: [1.5, 0]}
          - {name: just begun, input: action.time_running, range: [4, 3]}
