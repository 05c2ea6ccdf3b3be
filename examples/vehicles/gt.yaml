# A GT car: its engine fades with speed, and the air both slows it and presses it down.
kartwit: 1
length: 4.6
width: 2
top_speed: 82
acceleration: [[0, 9], [30, 9], [45, 6.4], [60, 4.8], [82, 3.5]]
braking: 14
grip: 14
turn_radius: 6.5
drag: 0.0005        # 3.2 m/s² at 80 m/s
downforce: 0.0014   # 9 m/s² at 80 m/s, which nearly doubles the grip
steering_lag: 0.12
