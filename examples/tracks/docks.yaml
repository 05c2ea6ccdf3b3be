# Close walls and a quay. The yard is a shortcut while its gate is up; the alley is narrow, but always quicker.
kartwit: 1
name: Saltmere Docks
width: 9
run_off: 1.5
points:
  - {at: [0, 0], width: 11}
  - {at: [60, 0], name: straight, width: 11}
  - {at: [125, 0], width: 10}
  - {at: [156.5, 0], name: crane_in}
  - [162.5, -2.5]
  - [165, -9.3]
  - [163.1, -15.5]
  - {at: [158.3, -18.5], name: cr2_out}
  - [127.6, -25.2]
  - [118.5, -30.8]
  - [115, -40.9]
  - [115, -72.6]
  - [118.3, -82.4]
  - [127, -88.1]
  - [158.6, -96.3]
  - [163.2, -99.4]
  - [165, -104.6]
  - {at: [165, -106.5], name: quay_in}
  - [162.5, -112.5]
  - [156.5, -115]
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
  - [-116.4, -115]
  - [-125.2, -109.7]
  - [-124.8, -99.5]
  - {at: [-105, -69.5], name: market_in}
  - {at: [-101.3, -61.6], width: 8}
  - {at: [-100, -53], name: market_out}
  - [-100, -30.1]
  - [-102.9, -22.7]
  - [-110.1, -19.1]
  - [-127.2, -17.7]
  - [-132.8, -14.9]
  - [-135, -8.8]
  - [-132.5, -2.5]
  - [-126.5, 0]
  - {at: [-95, 0], width: 10}
sections:
  - {from: crane_in, to: cr2_out, left_run_off: 5}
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
    points: [[-72, -115], [-90, -108], [-100, -90], [-101, -55]]
