kartwit: 1
preset: boat
slip_lag: [[0, 1], [30, 0.4]]
input_delay: 0.1
length: 2
width: 1
top_speed: 30
acceleration: [[0, 9], [30, 4]]
braking: 12
grip: 12
turn_radius: [[0, 3], [30, 20]]
drag: 0.001
downforce: 0.002
drift: {min_speed: 10, grip: 1.2, least_turn: 0.2, kick: 20, kick_seconds: 0.5, lockout: 0.5, boost_at_once: 0.5,
        tiers: [{charge: 0.7, boost: 1.15, duration: 0.6}]}
