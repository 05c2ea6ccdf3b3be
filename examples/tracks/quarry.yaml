# A flat lap with one shortcut. The gravel is slower than the road round the spoil heap, unless a boost
# carries the kart over it.
kartwit: 1
name: Harrowstone Quarry
width: 10
run_off: 3
points:
  - {at: [0, 0], name: start}
  - {at: [60, 0], name: straight}
  - [115, 0]
  - {at: [143, 0], name: crusher_in}
  - [151.5, 3.5]
  - {at: [155, 12], name: crusher_out}
  - [155, 28]
  - {at: [155, 45], name: climb}
  - {at: [155, 75], name: rim_in}
  - [149.1, 89.1]
  - [135, 95]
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
  - [-65, 95]
  - [-91.3, 95]
  - [-102.6, 87]
  - {at: [-98.9, 73.7], name: pit_out}
  - {at: [-76.7, 55.7], name: kink_in}
  - [-69.4, 41.4]
  - {at: [-74.9, 26.4], name: kink_out}
  - [-82.3, 18.6]
  - [-84.4, 6.7]
  - [-74.3, 0]
  - [-50, 0]
sections:
  - {from: crusher_in, to: crusher_out, right_run_off: 6}
  - {from: rim_in, to: ledge, right_edge: drop, right_run_off: 2}
  - {from: back2, to: pit_out, right_edge: open}
  - {from: kink_in, to: kink_out, run_off: 1}
spots:
  - {tag: item_box, point: straight, row: 4}
  - {tag: item_box, point: climb, row: 4}
  - {tag: item_box, point: back2, row: 4}
  - {tag: boost_pad, point: start, offset: 3, radius: 1.5}
branches:
  - name: gravel
    width: 6
    speed: 0.3
    grip: 0.85
    run_off: 1
    points: [[102, 95], [63, 95], [23, 95]]
