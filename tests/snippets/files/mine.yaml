kartwit: 1
extends: racer.yaml
params: {reach: 0.9}
