kartwit: 1
extends: [easy.yaml, bully.yaml]
actions: {defend: {weight: 0}}
