# A car with a round friction circle and a steady engine: the one that the racing line is measured with.
kartwit: 1
top_speed: 70       # m/s
acceleration: 6     # m/s²
braking: 12
grip: 12
