@tool
@icon("../icons/gate_3d.svg")
class_name KartwitGate3D
extends Node3D
## A stretch of road that opens and shuts. Put it below a [KartwitTrack3D].
##
## It is on the nearest road, with this node at its middle. Bots wait for it or go another way, and time their approach
## if it has a timetable. Move your own barrier when it emits [signal toggled].

## It has opened or shut.
signal toggled(is_open: bool)

## What a shut gate does.
enum Kind {
	BARRIER, ## It is a wall across the road.
	PLATFORM, ## The stretch has no road, as with a drawbridge.
}

const Layout := preload("../track/layout.gd")
const Part := preload("../track/part.gd")

## Whether it is open. A timetable sets this.
@export var open := true:
	set(value):
		if value != open:
			open = value
			toggled.emit(open)
## What it does while it is shut.
@export var kind := Kind.BARRIER
## Its length along the road.
@export_range(0, 50, 0.1, "or_greater", "suffix:m") var length := 0.0

@export_group("Timetable")
## How long it stays open. There is a timetable if this and [member shut_seconds] are both above 0.
@export_range(0, 60, 0.1, "or_greater", "suffix:s") var open_seconds := 0.0
## How long it then stays shut.
@export_range(0, 60, 0.1, "or_greater", "suffix:s") var shut_seconds := 0.0
## How far through its timetable it is when the race starts.
@export_range(0, 60, 0.1, "or_greater", "suffix:s") var phase := 0.0


func _get_configuration_warnings() -> PackedStringArray:
	return Part.warnings(self)


func _add_to_layout(layout: Layout) -> void:
	layout.add_gate(self)
