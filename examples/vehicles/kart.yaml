# The default kart, written out. Copy it to describe your own; docs/vehicles.md explains each key.
kartwit: 1
length: 1.4                                     # m
width: 0.8
top_speed: 25                                   # m/s
acceleration: [[0, 9], [25, 4.1]]               # [speed, m/s²]: 4 s from rest to the top speed
braking: 16                                     # m/s²
grip: 16                                        # m/s² sideways
turn_radius: [[0, 2.3], [10, 8.6], [25, 17]]    # [speed, m] at full lock
steering_lag: 0.08                              # s

drift:
  min_speed: 10                                 # m/s
  turn_radius: 0.7                              # these three are factors, while drifting
  grip: 1.2
  speed: 0.97
  tiers:                                        # drift for `charge` seconds; the boost fires on release
    - {charge: 0.7, boost: 1.15, duration: 0.6}
    - {charge: 1.4, boost: 1.2, duration: 1.1}
    - {charge: 2.4, boost: 1.25, duration: 1.7}
