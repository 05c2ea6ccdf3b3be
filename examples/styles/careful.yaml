# Brakes early, corners well inside the limit and keeps off the edges. docs/styles.md explains each key.
kartwit: 1
overall:
  cornering: 0.7
  braking: 0.55
  throttle: 0.85
  gap: [0.1, 0.12, 0.1]     # road widths left unused at entry, apex and exit
  pace_spread: 0.01
caps: {contact: 0, blocking: 0.3}
