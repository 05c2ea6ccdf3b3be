@tool
@icon("../icons/item.svg")
class_name KartwitMeter
extends Resource
## A tank that a button drains, such as nitro. Bots spend it where it gains most.
##
## Add it to [member KartwitRace.meters]. Each [KartwitDriver] then keeps a level, and raises its
## [member KartwitDriver.speed_factor] while it spends. Amounts are in any unit that you like.

## What behaviours and dumps call it.
@export var name := "nitro"
## What it is for. A racer is immune while it spends a shield.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "boost,shield") var role := "boost"
## The amount in a full one.
@export_range(0.01, 100, 0.01, "or_greater") var capacity := 1.0
## The amount that a racer starts with.
@export_range(0, 100, 0.01, "or_greater") var start := 0.5
## The amount spent in each second that the button is down.
@export_range(0.01, 100, 0.01, "or_greater") var drain := 0.25
## The input action with which a player spends it.
@export var input_action := &""

@export_group("Effect")
## The factor on the top speed while it is spent.
@export_range(1, 2, 0.01, "or_greater") var boost := 1.3
## The factor that your game puts on the engine while it is spent.
@export_range(1, 4, 0.01, "or_greater") var acceleration := 1.3
## How long your vehicle takes to fall back to its own top speed.
@export_range(0, 5, 0.1, "or_greater", "suffix:s") var fade := 0.5

@export_group("Refills")
## The amount that comes back in each second that it is not spent.
@export_range(0, 10, 0.01, "or_greater") var refill := 0.0
## The amount that each second of a drift adds.
@export_range(0, 10, 0.01, "or_greater") var drift_refill := 0.0
## The amount that a spot adds, by its [member KartwitSpot3D.tag].
@export var pickups: Dictionary[String, float] = {}
