# Lanes between fields, with few walls. Both cuts through the trees need a boost to pay.
kartwit: 1
name: Bramblewick Orchard
width: 9
run_off: 4
off_road: {grip: 0.75, speed: 0.4}
points:
  - {at: [0, 0], width: 10}
  - {at: [45, 0], name: straight, width: 10}
  - {at: [100, 0], width: 10}
  - [131, 0]
  - [137.4, 2.6]
  - [140, 9]
  - [140, 13.9]
  - [138.8, 18.3]
  - [135.7, 21.6]
  - [109.7, 37.3]
  - [104.1, 43.2]
  - [102, 51]
  - {at: [102, 78], name: lane}
  - {at: [102, 90.1], name: well_in}
  - [104.4, 98.5]
  - [110.8, 104.4]
  - [144.4, 121.2]
  - [148.2, 124.9]
  - {at: [149, 130.2], name: hive_out}
  - [148.2, 134.6]
  - [145.2, 139.8]
  - {at: [139.5, 141.7], name: h2_out}
  - {at: [90, 140], name: meadow}
  - [42.8, 138.4]
  - [30.2, 139.1]
  - [17.9, 142.1]
  - {at: [-20, 155], name: top}
  - {at: [-116.2, 162.3], name: corner_in}
  - [-122.7, 160.3]
  - {at: [-125.9, 154.3], name: corner_out}
  - [-126.6, 147.1]
  - [-126.1, 143.3]
  - [-124.1, 140]
  - [-85.1, 99.4]
  - [-80.2, 91.3]
  - [-79.1, 81.8]
  - [-82, 55]
  - [-82, 32.4]
  - [-84.9, 24.6]
  - [-92.3, 20.6]
  - {at: [-110.7, 18], name: l2_in}
  - [-115.9, 15.2]
  - [-118, 9]
  - [-115.5, 2.5]
  - {at: [-109.5, 0], name: last_out}
  - [-85, 0]
  - {at: [-55, 0], width: 10}
sections:
  - {from: h2_out, to: top, edge: open}
  - {from: corner_in, to: corner_out, right_edge: open}
  - {from: well_in, to: hive_out, run_off: 2}
  - {from: l2_in, to: last_out, right_edge: drop, right_run_off: 5} # the mill pond
spots:
  - {tag: item_box, point: straight, row: 4}
  - {tag: item_box, point: lane, row: 3}
  - {tag: item_box, point: top, row: 4}
  - {tag: boost_pad, point: meadow, offset: -2.5, radius: 1.5}
branches:
  - name: pear rows
    width: 5
    speed: 0.25
    grip: 0.85
    run_off: 1
    points: [[66, 0], [86, 8], [99, 30], [102, 64]]
  - name: windfall
    width: 5
    run_off: 1
    points: [[-38, 156], [-59, 148], [-72, 125], [-77, 100], [-81, 68]]
    sections:
      - {from: 0.8, to: 3, speed: 0.3, grip: 0.85}
