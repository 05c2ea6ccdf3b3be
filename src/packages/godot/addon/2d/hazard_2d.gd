@tool
@icon("../icons/hazard_2d.svg")
class_name KartwitHazard2D
extends Node2D
## Something that bots avoid or collect, and that may come, move and go during a race.
##
## Add it to a crate, a mine or a missile. Bots see it for as long as it is in the tree, and work out its velocity from
## how it moves. What happens on contact is up to your game; see [method KartwitDriver.hit].

const Part := preload("../track/part.gd")

## Its colour in the editor.
const COLOUR := Color(1.0, 0.5, 0.2)

## The race that it is in. By default it is the nearest in the scene tree. Set it before the hazard enters the tree.
@export var race: KartwitRace
## What it is to a bot.
@export var kind := KartwitHazard3D.Kind.SOLID
## Its size.
@export_range(1, 200, 1, "or_greater", "suffix:px") var radius := 16.0:
	set(value):
		radius = value
		queue_redraw()
## A factor on how hard it repels or attracts.
@export_range(0, 4, 0.01, "or_greater") var strength := 1.0

## The racer that sent it, if any.
var sender: KartwitRacer2D
## The racer that it homes on, if any.
var target: KartwitRacer2D


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAW and Engine.is_editor_hint():
		draw_circle(Vector2.ZERO, radius, COLOUR, false, 0.2 * radius)
	elif what == NOTIFICATION_ENTER_TREE:
		Part.enter_as_hazard(self)


func _figures() -> Vector3:
	return Vector3(kind, radius, strength)
