# Rams the player. Combine it with a difficulty: `extends: [easy.yaml, bully.yaml]`.
kartwit: 1
extends: racer.yaml
actions:
  ram:
    for_each: rival
    rank: 2
    timeout: 2
    cooldown: 3
    score:
      product:
        - {input: rival.is_player}
        - {name: within reach, input: rival.gap_seconds, range: [0.35, 0.1]}
        - name: would reach it in time   # or the ram times out just short, and must then cool down
          max:
            - {input: rival.catch_seconds, range: [1.5, 1]}
            - {input: rival.alongside}
        - {name: not behind us, input: rival.lead, range: [-1, -0.5]}
        - {name: can be hurt, input: rival.immune, range: [1, 0]}
        - {use: both_still_racing}
    do: {steer_at: {care: 0, go_round: 2, pace: $pace}}
