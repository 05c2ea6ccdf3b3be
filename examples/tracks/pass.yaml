# A figure of eight in the hills: a banked climb, a bridge over the start straight, and a jump on the way down.
kartwit: 1
name: Kestrel Pass
width: 10
run_off: 3
points:
  - [0, 0, 0]
  - {at: [50, 0, 0], name: straight}
  - [90, 0, 0]
  - {at: [120, 0, 0.3], name: bowl_in, bank: 6}
  - {at: [141.2, 8.8, 1.5], bank: 16}
  - {at: [150, 30, 2.7], bank: 16}
  - {at: [150, 45, 3.4], bank: 16}
  - {at: [141.2, 66.2, 4.6], bank: 16}
  - {at: [120, 75, 5.8], name: bowl2_out, bank: 6}
  - {at: [95, 75, 6.6], name: ridge}
  - [67, 75, 7]
  - [58.5, 71.5, 7]
  - {at: [55, 63, 7], name: summit_out}
  - {at: [55, 30, 7], name: bridge, width: 9}
  - {at: [55, 0, 7], width: 8}
  - {at: [55, -30, 6.5], name: bridge_end, width: 9}
  - {at: [55, -65, 5], name: descent}
  - [55, -102, 3]
  - [51.2, -111.2, 3]
  - {at: [42, -115, 3], name: scree_out}
  - [25, -115, 2.6]
  - {at: [5, -115, 2.6], name: ramp}
  - {at: [-6, -115, 3.2], name: lip}
  - {at: [-15, -115, 3], name: landing}
  - [-30, -115, 1.8]
  - {at: [-55, -115, 1], name: valley}
  - [-138, -115, 0]
  - [-146.5, -111.5, 0]
  - [-150, -103, 0]
  - [-150, -77.6, 0]
  - [-147.5, -69.9, 0]
  - [-140.8, -65.2, 0]
  - [-117.9, -58.1, 0]
  - [-110.7, -53, 0]
  - [-108, -44.7, 0]
  - [-108, -13, 0]
  - [-104.2, -3.8, 0]
  - [-95, 0, 0]
  - {at: [-60, 0, 0], name: home}
sections:
  - {from: bowl_in, to: bowl2_out, right_run_off: 1}
  - {from: ridge, to: summit_out, right_edge: drop}
  - {from: bridge, to: bridge_end, run_off: 0.5}
  - {from: descent, to: scree_out, left_edge: open}
  - {from: ramp, to: landing, edge: drop, run_off: 1}
  - {from: lip, to: landing, jump_speed: 13}
spots:
  - {tag: item_box, point: straight, row: 4}
  - {tag: item_box, point: descent, row: 4}
  - {tag: item_box, point: valley, row: 4}
  - {tag: boost_pad, point: ridge, offset: 2.5, radius: 1.5}
  - {tag: boost_pad, point: home, offset: 3, radius: 1.5}
branches:
  - name: stream bed
    width: 6
    speed: 0.35
    grip: 0.85
    run_off: 1
    points: [[-72, -115, 0.6], [-93, -105, 0.2], [-105, -78, 0], [-108, -38, 0]]
