# Swings the tail round a bend that is too tight for the steering. It suits a long car on a twisty road.
kartwit: 1
extends: racer.yaml
actions:
  handbrake_turn:
    channel: drift
    score:
      product:
        - {name: out of lock, input: turn.lock, range: [1, 1.1]}
        - {name: rolling, input: speed, range: [0.08, 0.12]}
        - {name: not yet sideways, input: slip_angle, range: [35, 25]}
    do: {pull_handbrake: {}}
expect:
  - name: pulls it in a hairpin
    given: {turn.lock: 1.2, speed: 0.3, slip_angle: 5}
    wins: handbrake_turn
