kartwit: 1
overall: {cornering: 0.8, braking: 0.7}
