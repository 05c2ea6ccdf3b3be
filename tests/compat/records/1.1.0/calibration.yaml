kartwit: 1
calibration:
  length: 2
  width: 1
  top_speed: 30
  figures: # from rest to the top speed, with the seconds of evidence for each
    turn_radius:
      values: [5.041167, 6.604954, 6.1806808, 6.283234, 6.4023876, 5.925181]
      seconds: [0.1400264, 0.47701487, 0.19469196, 0.76722497, 8.144281, 3.6911476]
    grip:
      values: [46.260933, 46.260933, 46.260933, 46.260933, 46.260933, 46.260933]
      seconds: [0, 0, 0, 0, 0, 0]
    braking:
      values: [2.058772, 2.058772, 2.058772, 2.058772, 2.058772, 2.058772]
      seconds: [0, 0, 0, 0, 0, 0]
    brake_pedal:
      values: [3.13358, 3.13358, 3.13358, 3.13358, 3.1553094, 2.7743008]
      seconds: [0, 0, 0, 0, 0.122283064, 1.4277171]
    acceleration:
      values: [10.260158, 9.263476, 8.269037, 7.2782745, 6.3138866, 5.3340826]
      seconds: [0, 0, 0, 2.0499094, 21.549765, 3.1503358]
    slip_lag:
      values: [0.3367874, 0.036582742, 0.0000014376263, 0.0000035551664, 0, 0.000012588246]
      seconds: [0.2710978, 0.87769836, 0.44973445, 2.1078641, 17.716536, 8.827091]
  handling:
    input_delay: 0
    steering_lag: 0.0008054278
    damping: 0
    thrust: 1
    throttle_steering: 0.20174587
    drive_share: 1
    proven_grip: 31.198427
    wall_touches: 0
    spot_rate: 0
    spot_seconds: 0
  track: "9a3819453522efd7"
  corners: # ribbon, metres to the apex, share of the grip
    - [0, 174.25, 1.0290011]
    - [0, 276.39, 1.0341058]
    - [0, 369.52, 1.0346684]
  patches: []
