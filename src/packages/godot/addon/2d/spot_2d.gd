@tool
@icon("../icons/spot_2d.svg")
class_name KartwitSpot2D
extends Node2D
## An item box, a boost pad or another thing that stays in one place on the road. Put it below a [KartwitTrack2D].
##
## Bots steer for the spots that they want. It needs no collision shape, since the race sees who enters it. Give it a
## sprite as a child, which is hidden while the spot is empty.

# The running race emits these.
@warning_ignore_start("unused_signal")

## A racer has entered it, and has had what it gives.
signal entered(racer: KartwitRacer2D)
## It is no longer empty.
signal restored

const Layout := preload("../track/layout.gd")
const Part := preload("../track/part.gd")

## Its colour in the editor.
const COLOUR := Color(0.75, 0.45, 1.0)

## What it is. Bots avoid a [code]fixed_trap[/code], and always go through a [code]must_pass[/code]. A word of your own
## can name one of a meter's [member KartwitMeter.pickups].
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "item_box,boost_pad,fixed_trap,must_pass") var tag := "item_box"
## Its size.
@export_range(1, 200, 1, "or_greater", "suffix:px") var radius := 16.0:
	set(value):
		radius = value
		queue_redraw()
## A racer that has a free slot gets one of these, at random. List an item twice to double its chance.
@export var items: Array[KartwitItem] = []
## How long it is empty once it has been entered. A [code]boost_pad[/code] or a [code]must_pass[/code] never is.
@export_range(0, 30, 0.1, "or_greater", "suffix:s") var respawn_seconds := 3.0

@export_group("Boost")
## The [member KartwitDriver.speed_factor] that it gives.
@export_range(0.1, 2, 0.01, "or_greater") var boost := 1.0
## How long that lasts.
@export_range(0, 10, 0.1, "or_greater", "suffix:s") var boost_seconds := 1.0


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAW and Engine.is_editor_hint():
		draw_circle(Vector2.ZERO, radius, COLOUR, false, 0.2 * radius)


func _get_configuration_warnings() -> PackedStringArray:
	return Part.warnings(self)


func _add_to_layout(layout: Layout) -> void:
	layout.add_spot(self)
