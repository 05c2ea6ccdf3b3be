# Holds a meter's button down whenever there is anything in it. Race it against the stock racer to see what
# choosing the moment is worth: kartwit race examples/races/nitro.yaml
kartwit: 1
extends: racer.yaml
actions:
  spend_from_meter:
    score: {input: our_meter.fill, curve: {step: 0.001}}
