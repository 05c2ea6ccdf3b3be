kartwit: 1
extends: racer.yaml
params: {pace: 0.9}
