# Eight stock racers, one of them facing the wrong way, so that a recovery joins the passing, defending, firing
# and shortcuts. Run it with: kartwit race examples/races/spun.yaml --report spun.html
kartwit: 1
track: ../tracks/quarry.yaml
racers: [{}, {}, {}, {}, {}, {}, {}, {name: Spun, start: {at: [30, 3], heading: 180}}]
