# A flat lap with one shortcut. The gravel is slower than the road round the spoil heap, unless a boost
# carries the kart over it.
kartwit: 1
name: Harrowstone Quarry
width: 10
run_off: 3
points:
  - [0, 0]
  - {at: [60, 0], name: straight}
  - [125, 0]
  - {at: [156, 0], name: crusher_in}
  - [162.4, 2.6]
  - [165, 9.3]
  - [162.6, 15.8]
  - {at: [156.7, 18.6], name: c2_out}
  - [121.2, 21.3]
  - [114.7, 24.5]
  - [112, 33]
  - [114.3, 41.1]
  - [120.2, 44.5]
  - [148.6, 49.9]
  - [156.8, 54.7]
  - [160, 63.6]
  - {at: [160, 75], name: rim_in}
  - [154.1, 89.1]
  - {at: [140, 95], name: rim_out}
  - {at: [120, 95], name: ledge}
  - [98, 95]
  - [88.8, 98.8]
  - [85, 108]
  - [85, 115]
  - [80.6, 125.6]
  - [70, 130]
  - [55, 130]
  - [44.4, 125.6]
  - [40, 115]
  - [40, 108]
  - [36.2, 98.8]
  - [27, 95]
  - [0, 95]
  - {at: [-40, 95], name: back2}
  - [-75, 95]
  - [-103, 95]
  - [-109.4, 92.4]
  - [-112, 85.2]
  - [-109.9, 78.7]
  - {at: [-104.7, 75.6], name: p2_out}
  - {at: [-68.8, 68.7], name: kink_in}
  - [-58.9, 62.8]
  - [-55, 52]
  - [-55, 41.6]
  - [-58.7, 31]
  - {at: [-68.3, 25], name: k2_out}
  - [-93, 19.6]
  - [-98, 16.4]
  - [-100, 9.9]
  - [-97.4, 2.6]
  - [-91, 0]
  - [-62, 0]
sections:
  - {from: crusher_in, to: c2_out, right_run_off: 6}
  - {from: rim_in, to: ledge, right_edge: drop, right_run_off: 2}
  - {from: back2, to: p2_out, right_edge: open}
  - {from: kink_in, to: k2_out, run_off: 1.5}
spots:
  - {tag: item_box, point: straight, row: 4}
  - {tag: item_box, point: rim_out, row: 4}
  - {tag: item_box, point: back2, row: 4}
  - {tag: boost_pad, point: 1.5, offset: 3, radius: 1.5}
branches:
  - name: gravel
    width: 6
    speed: 0.3
    grip: 0.85
    run_off: 1
    points: [[102, 95], [63, 95], [23, 95]]
