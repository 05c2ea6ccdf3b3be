# What kart.gd does, for the bots. They would learn all of it but the drift, which is why this file is here.
kartwit: 1
length: 2.0
width: 1.4
top_speed: 26
acceleration: [[0, 18], [26, 5]]
braking: 22
grip: 30
turn_radius: [[0, 4], [26, 26]]
steering_lag: 0.1
slip_lag: 0.1

drift:
  min_speed: 10
  turn_radius: 0.65
  grip: 1.2
  speed: 1
  tiers:
    - {charge: 0.7, boost: 1.2, duration: 0.7}
    - {charge: 1.6, boost: 1.25, duration: 1.3}
