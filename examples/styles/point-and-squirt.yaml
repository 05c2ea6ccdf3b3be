# Brakes as late as the vehicle allows, crawls round, and then floors it; no two laps are alike.
kartwit: 1
overall:
  cornering: 0.55
  braking: 1
  throttle: 1
  pace_spread: 0.03
  place_spread: 0.05
