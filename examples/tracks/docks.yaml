# Close walls and a quay. The yard is a shortcut while its gate is up; the alley is narrow, but always quicker.
kartwit: 1
name: Saltmere Docks
width: 9
run_off: 1.5
points:
  - {at: [0, 0], width: 11}
  - {at: [60, 0], name: straight, width: 11}
  - {at: [115, 0], width: 11}
  - {at: [156.5, 0], name: crane_in, width: 11}
  - {at: [165.9, -5.4], width: 10}
  - {at: [166.1, -16.3], name: crane_out}
  - [151.5, -43]
  - [147.6, -55.3]
  - [148.3, -68.3]
  - {at: [156.3, -100.1], name: quay_in}
  - [154.1, -110.4]
  - [144.6, -115]
  - {at: [118, -115], name: berth}
  - [97, -115]
  - [88.5, -111.5]
  - [85, -103]
  - [85, -95]
  - [81.2, -85.8]
  - [72, -82]
  - [51, -82]
  - [41.8, -85.8]
  - [38, -95]
  - [38, -103]
  - [34.5, -111.5]
  - [26, -115]
  - {at: [0, -115], name: back}
  - {at: [-35, -115], name: back2}
  - [-80, -115]
  - [-117.6, -115]
  - [-126.3, -110]
  - [-126.2, -100]
  - {at: [-105.9, -65.1], name: market_in}
  - {at: [-102.2, -54.7], width: 8}
  - {at: [-102.5, -43.6], name: market_out}
  - [-108.6, -15.8]
  - [-106, -4.8]
  - [-95.9, 0]
  - {at: [-70, 0], width: 10}
sections:
  - {from: crane_in, to: crane_out, left_run_off: 5}
  - {from: quay_in, to: berth, left_edge: drop, left_run_off: 2.5}
  - {from: market_in, to: market_out, grip: 0.85} # wet cobbles
spots:
  - {tag: item_box, point: straight, row: 4}
  - {tag: item_box, point: berth, row: 3}
  - {tag: item_box, point: back2, row: 4}
  - {tag: boost_pad, point: back, offset: -2.5, radius: 1.5}
branches:
  - name: yard
    width: 6
    run_off: 0.5
    points: [[101, -115], [72, -115], [51, -115], [22, -115]]
    gates:
      - {name: yard gate, from: 1, open: 7, shut: 9}
  - name: alley
    width: 3.6
    run_off: 0.3
    points: [[-58, -115], [-80, -108], [-96, -89], [-102, -60]]
