kartwit: 1
extends: [easy.yaml, bully.yaml]
actions: {defend: {weight: 0}}
moved:
  params: {speed: pace, nerve: {was: 1}}
  trees: {calm: {was: 0.5}}
  actions: {barge: ram, dawdle: null}
  nodes: {barge: {close: [within reach, {tree: calm}], rash: null}}
