# A nitro meter in place of items. Half of the field chooses its moments, and half empties the tank at once:
#     kartwit race examples/races/nitro.yaml
kartwit: 1
track: quarry
items: false
meters:
  nitro:
    capacity: 4                 # and `drain` is 1, so these amounts are seconds
    start: 2
    boost: 1.3                  # on the top speed
    acceleration: 2             # on the engine
    pickups: {item_box: 1.5}    # with no items, each box is a can of nitro
racers:
  - {name: Spendthrift 1, behaviour: ../behaviours/spendthrift.yaml}
  - {name: Stock 1}
  - {name: Stock 2}
  - {name: Spendthrift 2, behaviour: ../behaviours/spendthrift.yaml}
