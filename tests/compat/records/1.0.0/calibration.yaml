kartwit: 1
calibration:
  length: 2
  width: 1
  top_speed: 30
  figures: # from rest to the top speed, with the seconds of evidence for each
    turn_radius:
      values: [8.176212, 8.176212, 8.176212, 8.176212, 8.108963, 7.898439]
      seconds: [0, 0, 0, 0, 21.739367, 5.1104703]
    grip:
      values: [31.971329, 31.971329, 31.971329, 31.971329, 31.971329, 31.971329]
      seconds: [0, 0, 0, 0, 0, 0]
    braking:
      values: [8.230308, 8.230308, 8.230308, 8.230308, 8.230308, 8.230308]
      seconds: [0, 0, 0, 0, 0, 0]
    brake_pedal:
      values: [8.277939, 8.277939, 8.277939, 8.277939, 8.348935, 8.3149185]
      seconds: [0, 0, 0, 0, 0.21644329, 2.450222]
    acceleration:
      values: [9, 8, 7, 6, 5, 4]
      seconds: [0, 0, 0, 0, 0, 0]
  track: "9a3819453522efd7"
  corners: # ribbon, metres to the apex, share of the grip
    - [0, 153.22, 0.97048306]
    - [0, 273.39, 0.9480321]
    - [0, 351.5, 0.985096]
