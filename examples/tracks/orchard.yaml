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
  - [133, 0]
  - [141.5, 3.5]
  - [145, 12]
  - [145, 23.7]
  - [142.9, 30.5]
  - [137.2, 34.9]
  - [112.4, 44.1]
  - [104.9, 50]
  - [102, 59.1]
  - {at: [102, 78], name: lane}
  - {at: [102, 89.7], name: well_in}
  - [104.5, 98.4]
  - [111.3, 104.3]
  - [139.7, 117.3]
  - [145.4, 123.6]
  - {at: [144.9, 132.2], name: hive_out}
  - [135.9, 150.2]
  - [130.7, 155.5]
  - {at: [123.4, 156.7], name: h2_out}
  - {at: [80, 150], name: meadow}
  - [40.1, 142.7]
  - [25.1, 141.9]
  - [10.4, 144.9]
  - {at: [-20, 155], name: top}
  - {at: [-111.9, 163.7], name: corner_in}
  - [-121.1, 160.7]
  - {at: [-125, 151.8], name: corner_out}
  - [-125, 118.9]
  - [-122.8, 111.4]
  - [-116.9, 106.2]
  - [-87.4, 92.4]
  - [-81, 86.4]
  - [-79.4, 77.8]
  - {at: [-84, 45], name: hedge}
  - [-89.7, 12.9]
  - [-87.3, 3.9]
  - {at: [-78.9, 0], name: last_out}
  - {at: [-55, 0], width: 10}
sections:
  - {from: h2_out, to: top, edge: open}
  - {from: corner_in, to: corner_out, right_edge: open}
  - {from: well_in, to: hive_out, run_off: 2}
  - {from: hedge, to: last_out, right_edge: drop, right_run_off: 3} # the mill pond
spots:
  - {tag: item_box, point: straight, row: 4}
  - {tag: item_box, point: lane, row: 3}
  - {tag: item_box, point: top, row: 4}
  - {tag: boost_pad, point: meadow, offset: -2.5, radius: 1.5}
branches:
  - name: pear rows
    width: 5
    speed: 0.3
    grip: 0.85
    run_off: 1
    points: [[66, 0], [86, 9], [99, 33], [102, 66]]
  - name: windfall
    width: 5
    run_off: 1
    points: [[-40, 157], [-62, 148], [-75, 122], [-79, 96], [-82, 62]]
    sections:
      - {from: 0.8, to: 3, speed: 0.3, grip: 0.85}
