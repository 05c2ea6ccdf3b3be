kartwit: 1
extends: racer.yaml
params: {reach: 1.2}
