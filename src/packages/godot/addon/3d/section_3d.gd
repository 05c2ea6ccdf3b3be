@tool
@icon("../icons/section_3d.svg")
class_name KartwitSection3D
extends Node3D
## A stretch of road that differs from the rest, such as ice, mud or a jump. Put it below a [KartwitTrack3D].
##
## The stretch is on the nearest road, and has this node at its middle. It tells the bots what your level does there.

const Layout := preload("../track/layout.gd")
const Part := preload("../track/part.gd")

## Its length along the road.
@export_range(0, 200, 0.1, "or_greater", "suffix:m") var length := 20.0
## The factor on a vehicle's grip here.
@export_range(0.05, 2, 0.01) var grip := 1.0
## The factor that your game puts on a vehicle's top speed here, unless it is boosted.
@export_range(0.05, 2, 0.01) var speed := 1.0
## If above 0, the stretch is a gap in the road, and this is the speed that clears it.
@export_range(0, 60, 0.1, "or_greater", "suffix:m/s") var jump_speed := 0.0
## Anti-gravity: the road holds the vehicle, whichever way is up.
@export var holds := false

@export_group("Beside the road")
## What lies past the run-off on the driver's left.
@export var left_edge := KartwitTrack3D.Edge.USUAL
## What lies past the run-off on the driver's right.
@export var right_edge := KartwitTrack3D.Edge.USUAL
## The width of the slow ground beside the road. Below 0, it is as on the rest of the road.
@export_range(-1, 20, 0.1, "or_greater", "suffix:m") var run_off := -1.0


func _get_configuration_warnings() -> PackedStringArray:
	return Part.warnings(self)


func _add_to_layout(layout: Layout) -> void:
	layout.add_section(self)
