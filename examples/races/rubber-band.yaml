# A mixed field, held together by the director. Take the `director` line out to see it string out:
#     kartwit race examples/races/rubber-band.yaml
kartwit: 1
track: ../tracks/orchard.yaml
director: rubber_band.yaml    # a shipped one, or a path; `true` is the same
racers:
  - {behaviour: easy.yaml}
  - {behaviour: easy.yaml}
  - {behaviour: normal.yaml}
  - {behaviour: normal.yaml, name: Player, role: player}    # stands in for a person: the field waits for it
  - {behaviour: hard.yaml}
  - {behaviour: hard.yaml}
  - {behaviour: expert.yaml}
  - {behaviour: expert.yaml}
