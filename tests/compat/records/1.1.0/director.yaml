kartwit: 1
dead_zone: 0.5
smoothing: 1
script: {spread: 6, place: {curve: {points: [[0.1, 1], [0.9, 0.1]]}}}
ahead: {skill: {range: [0, 2], to: [1, 0.8]}}
behind: {power: {range: [0.5, 3], to: [1, 1.1]}}
fade: {range: [0.9, 1], curve: smoothstep, to: [1, 0]}
