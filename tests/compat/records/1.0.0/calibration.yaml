kartwit: 1
calibration:
  length: 2
  width: 1
  top_speed: 30
  figures: # from rest to the top speed, with the seconds of evidence for each
    turn_radius:
      values: [7.6397943, 7.6397943, 7.6397943, 7.6397943, 8.103676, 7.9597855]
      seconds: [0, 0, 0, 0, 21.86033, 5.0395217]
    grip:
      values: [32.128895, 32.128895, 32.128895, 32.128895, 32.128895, 32.128895]
      seconds: [0, 0, 0, 0, 0, 0]
    braking:
      values: [8.247818, 8.247818, 8.247818, 8.247818, 8.247818, 8.247818]
      seconds: [0, 0, 0, 0, 0, 0]
    brake_pedal:
      values: [8.362615, 8.362615, 8.362615, 8.362615, 8.414706, 8.36256]
      seconds: [0, 0, 0, 0, 0.23235224, 2.4343143]
    acceleration:
      values: [9, 8, 7, 6, 5, 4]
      seconds: [0, 0, 0, 0, 0, 0]
  track: "6f129fc0cb2536da"
  corners: # ribbon, metres to the apex, share of the grip
    - [0, 153.22, 0.9696789]
    - [0, 273.39, 0.9477514]
    - [0, 351.5, 0.9861534]
