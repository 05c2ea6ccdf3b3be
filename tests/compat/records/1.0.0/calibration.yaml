kartwit: 1
calibration:
  length: 2
  width: 1
  top_speed: 30
  figures: # from rest to the top speed, with the seconds of evidence for each
    turn_radius:
      values: [8.334606, 8.334606, 8.334606, 7.9346185, 8.016162, 8.04907]
      seconds: [0, 0, 0, 1.5751699, 14.868374, 2.9730892]
    grip:
      values: [21.577015, 21.577015, 21.577015, 21.577015, 21.577015, 21.577015]
      seconds: [0, 0, 0, 0, 0, 0]
    braking:
      values: [7.9148974, 7.9148974, 7.9148974, 7.9148974, 7.9148974, 7.9148974]
      seconds: [0, 0, 0, 0, 0, 0]
    brake_pedal:
      values: [8.598069, 8.598069, 8.598069, 8.541731, 9.391466, 7.71956]
      seconds: [0, 0, 0, 0.2446627, 1.4172047, 1.1881316]
    acceleration:
      values: [9, 8, 7, 6, 5, 4]
      seconds: [0, 0, 0, 0, 0, 0]
  track: "6f129fc0cb2536da"
  corners: # ribbon, metres to the apex, share of the grip
    - [0, 153.22, 1.0611117]
    - [0, 273.39, 1.0307457]
    - [0, 351.5, 1.0228368]
