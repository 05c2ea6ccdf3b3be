@tool
@icon("../icons/item.svg")
class_name KartwitItem
extends Resource
## A kind of item. Bots work out when to use it from these figures.
##
## Put it in a [KartwitSpot3D], or hand it out with [method KartwitDriver.give_item]. A racer emits
## [signal KartwitRacer3D.item_used] when it uses one. Boosts and shields then start by themselves, and the game makes
## any shot or trap. Lengths are in metres in 3D, and in pixels in 2D.

## Whom an item hits.
enum Hits {
	NEARBY, ## Whoever is in its way, or within its [member area].
	ALL_AHEAD, ## Every racer in a better place, as lightning does.
	LEADER, ## The first racer.
}

## What behaviours and dumps call it.
@export var name := "item"
## What it is for. A behaviour can also test for a word of your own.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "projectile,trap,shield,boost") var role := "projectile"
## How many times a fresh one can be used.
@export_range(1, 10, 1, "or_greater") var charges := 1

@export_group("Weapon")
## Whether it can be sent ahead.
@export var forwards := false
## Whether it can be sent or dropped behind.
@export var backwards := false
## What it becomes when it is sent backwards, if that is another item.
@export var backwards_item: KartwitItem
## Whether it can be trailed behind as a guard. See [member KartwitDriver.held_item].
@export var can_hold := false
## Its speed over the ground. It is 0 for an item that stays where it is dropped.
@export_range(0, 100, 0.1, "or_greater") var speed := 0.0
## How far it goes.
@export_range(0, 200, 0.1, "or_greater") var reach := 0.0
## The radius within which it hits.
@export_range(0, 10, 0.1, "or_greater") var area := 0.0
## 0 flies straight, and 1 follows its target round any bend.
@export_range(0, 1, 0.01) var homing := 0.0
## Where it hits, it also hurts everyone this near, its user too.
@export_range(0, 20, 0.1, "or_greater") var blast := 0.0
## Whether it is launched at the nearest racer within its reach, wherever its user points.
@export var aims_itself := false
## Whether your game moves it to any racer that is touched, while it is attached. See [method KartwitDriver.attach].
@export var passes_on_touch := false
## Whom it hits.
@export var hits := Hits.NEARBY

@export_group("Boost or shield")
## The factor on its user's top speed. It shows in [member KartwitDriver.speed_factor].
@export_range(1, 2, 0.01, "or_greater") var boost := 1.0
## How long a boost or a shield lasts.
@export_range(0, 10, 0.1, "or_greater", "suffix:s") var duration := 0.0
## How long a boost then takes to die away.
@export_range(0, 5, 0.1, "or_greater", "suffix:s") var fade := 0.0
