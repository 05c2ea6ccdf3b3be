# The villager, with a memory: walking makes its feet sore, and it then puts off the next walk for food.
# The game knows nothing of this.
kartwit: 1
extends: villager.yaml

variables:
  sore_feet:
    range: [0, 1]
    half_life: 30
    changes:
      - {runs: find_food, add: 0.15}   # each second
      - {done: sleep, set: 0}

actions:
  rest_feet:
    score:
      product:
        - {input: sore_feet, range: [0.3, 0.6], weight: 0.6}
        - {input: safe}

expect:
  - name: a walk leaves its mark
    given: {hunger: 80, energy: 60, stress: 10, food_exists: true}
    seconds: 4
    variables: {sore_feet: [0.5, 0.6]}
  - name: sore feet outweigh a little hunger
    given: {hunger: 60, energy: 60, stress: 0, safe: true, food_exists: true, sore_feet: 0.6}
    wins: rest_feet
