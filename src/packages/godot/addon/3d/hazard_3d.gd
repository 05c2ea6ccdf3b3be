@tool
@icon("../icons/hazard_3d.svg")
class_name KartwitHazard3D
extends Node3D
## Something that bots avoid or collect, and that may come, move and go during a race.
##
## Add it to a crate, a mine or a missile. Bots see it for as long as it is in the tree, and work out its velocity from
## how it moves. What happens on contact is up to your game; see [method KartwitDriver.hit].

## What a hazard is to a bot.
enum Kind {
	SOLID, ## An obstacle. It is always seen, and never driven through.
	TRAP, ## It hurts when it is touched, and may go unnoticed.
	SHOT, ## A projectile in flight.
	PICKUP, ## It attracts.
}

const Part := preload("../track/part.gd")
const Sketch := preload("sketch.gd")

## Its colour in the editor.
const COLOUR := Color(1.0, 0.5, 0.2)

## The race that it is in. By default it is the nearest in the scene tree. Set it before the hazard enters the tree.
@export var race: KartwitRace
## What it is to a bot.
@export var kind := Kind.SOLID
## Its size.
@export_range(0.1, 10, 0.1, "or_greater", "suffix:m") var radius := 1.0:
	set(value):
		radius = value
		_mark()
## A factor on how hard it repels or attracts.
@export_range(0, 4, 0.01, "or_greater") var strength := 1.0

## The racer that sent it, if any.
var sender: KartwitRacer3D
## The racer that it homes on, if any.
var target: KartwitRacer3D


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		_mark()
	elif what == NOTIFICATION_ENTER_TREE:
		Part.enter_as_hazard(self)


func _figures() -> Vector3:
	return Vector3(kind, radius, strength)


func _mark() -> void:
	Sketch.mark_ring(self, radius, COLOUR)
