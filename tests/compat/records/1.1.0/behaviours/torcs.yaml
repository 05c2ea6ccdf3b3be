# SPDX-License-Identifier: GPL-2.0-or-later
# The stock racer with wider margins, since contact costs damage here and the rivals give no room.
kartwit: 1
extends: racer.yaml

params:
  passing: 1          # 0 switches the passing actions off
  form_spread: 0
  headway: 0.16       # s behind a car that it follows
  pass_headway: 0.03
  pass_tow: 0         # its advantage is in the corners, so it pulls out at once
  pass_concede: 0.23
  clearance: 1.28     # widths beside one
  reach: 1.09
  rollouts: 16
  outbrake: 0.03

settings:
  expects_room: 0
  concede_pace: 0.83
  back_out_pace: 0.88
  side_lane_reserve: 0.05   # leaves some grip to swerve with

actions:
  overtake_inside: {weight: $passing, nodes: {room: {range: [1.64, 2.34]}}}
  overtake_outside: {weight: $passing, nodes: {room: {range: [2.04, 3.04]}}}
  run_left: {weight: $passing, rank: 1}
  run_right: {weight: $passing, rank: 1}
  defend: {weight: 0}       # a move in front of these rivals ends in a shunt
  recover: {nodes: {stuck: {range: [2.2, 2.5]}}}   # a car takes over a second to cover its length from rest
