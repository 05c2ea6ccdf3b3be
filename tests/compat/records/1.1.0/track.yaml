kartwit: 1
name: Yard
width: 6
run_off: 1
off_road: {grip: 0.6, speed: 0.4}
points:
  - {at: [0, 0], name: start}
  - [25, 0]
  - {at: [45, 8, 1], bank: 5, left: 4}
  - {at: [45, 32, 1], name: top}
  - [25, 40]
  - [0, 40]
  - [-12, 20]
sections:
  - {from: start, to: top, right_edge: drop, grip: 0.9}
  - {from: 4.2, to: 4.3, jump_speed: 8}
spots:
  - {tag: item_box, point: top, row: 2}
  - {tag: boost_pad, at: [5, 0], radius: 1}
  - {tag: fixed_trap, at: [8, 2], radius: 0.3}
  - {tag: must_pass, at: [2, 0], radius: 4}
branches:
  - name: cut
    width: 4
    points: [[18, 0], [28, 12], [28, 28], [18, 40]]
    gates: [{name: door, from: 1, open: 7, shut: 9}]
