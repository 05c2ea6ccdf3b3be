kartwit: 1
params: {greed: 0.8}
inputs:
  hunger: {range: [0, 100], smooth: 0.5}
  has_food: flag
  mood: {type: category, categories: [calm, cross], default: calm}
  shop.distance: {range: [50, 0], delay: 0.2}
targets: {shop: {most: 2}}
manoeuvres: {walk: {arguments: {speed: 1}}}
curves: {rise: {logistic: {midpoint: 0.5, steepness: 10}}}
trees: {peckish: {input: hunger, curve: rise}}
select: {policy: weighted_random, top: 2, inertia: 0.1, fallback: idle}
channels: {voice: {min_score: 0.1}}
steps: {buy: {gives: has_food, do: {walk: {}}}}
actions:
  idle: {score: 0.2}
  fetch: {score: {use: peckish}, goal: has_food, cooldown: 2}
  visit:
    for_each: shop
    chance: $greed
    score:
      product:
        - {name: near, input: shop.distance, curve: {points: [[0, 0], [1, 1.5]]}}
        - {max: [{input: has_food}, 0.3], to: [0.2, 1], weight: $greed}
    keep: {input: shop.distance, curve: {bezier: [[0, 0], [1, 1, 2, 0]]}}
    do: {walk: {speed: 2}}
  grumble: {channel: voice, score: {input: mood, is: cross}}
expect:
  - {name: cross, given: {mood: cross}, wins: grumble}
