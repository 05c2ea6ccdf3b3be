# A mixed field, the slowest at the front. Run it with: kartwit race examples/races/grand-prix.yaml
kartwit: 1
track: ../tracks/quarry.yaml
laps: 3
racers:
  - {name: Easy, behaviour: easy.yaml}
  - {name: Normal, behaviour: normal.yaml}
  - {name: Cautious, behaviour: cautious.yaml}
  - {name: Blocker, behaviour: blocker.yaml}
  - {name: Bully, behaviour: bully.yaml}
  - {name: Daredevil, behaviour: daredevil.yaml}
  - {name: Hard, behaviour: hard.yaml}
  - {name: Expert, behaviour: expert.yaml}
