kartwit: 1
pace: 1
variation: 1
caps: {contact: 1, blocking: 1}
overall:
  cornering: 0.726
  braking: 0.68
  throttle: 0.77
  top_speed: 0.871
  pace_spread: 0
  place_spread: 0
  gap: [0, 0.37, 0]
turns:
  kink: {cornering: 0.702, braking: 0.65, throttle: 0.75, top_speed: 0.879, gap: [0, 0.43, 0]}
track:
  length: 107.61
  through: [[0.29, 0.5], [25.74, 4.49], [22.23, 26.3], [-2.42, 23.95]]
  segments:
    - {at: [103.12, 2.99, 5.98], turn: chicane,
       cornering: 0.904, braking: 0.67, throttle: 0.42, top_speed: 0.882,
       place: [-0.233, -0.584, -0.225, -0.025]}
