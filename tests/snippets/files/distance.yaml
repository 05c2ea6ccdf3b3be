kartwit: 1
inputs: {distance: {range: [0, 10]}}
actions: {idle: {score: 0.1}}
