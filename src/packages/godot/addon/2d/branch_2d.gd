@tool
@icon("../icons/branch_2d.svg")
class_name KartwitBranch2D
extends Path2D
## A shortcut or another way round. Put it below a [KartwitTrack2D].
##
## Put its first point on the road that it leaves, and its last on the road that it joins. Either can be a branch that
## is above this one in the scene tree. Bots take it when it is quicker.

const Layout := preload("../track/layout.gd")
const Part := preload("../track/part.gd")
const Path := preload("path.gd")

## Its width from edge to edge. At 0 it has the track's, or is found by ray casts if that is 0 too.
@export_range(0, 600, 1, "or_greater", "suffix:px") var width := 0.0
## If this is off, only players take it.
@export var bots_may_use := true
## The factor on a vehicle's grip here.
@export_range(0.05, 2, 0.01) var grip := 1.0
## The factor that your game puts on a vehicle's top speed here, unless it is boosted.
@export_range(0.05, 2, 0.01) var speed := 1.0

@export_group("Shape")
## Multiplies the width, from the start of the path at 0 to its end at 1.
@export var width_curve: Curve

@export_group("Beside the road")
## What lies past the run-off on the driver's left.
@export var left_edge := KartwitTrack3D.Edge.USUAL
## What lies past the run-off on the driver's right.
@export var right_edge := KartwitTrack3D.Edge.USUAL
## The width of the slow ground beside the road. Below 0, it is 0.4 of the track's width, or what ray casts find.
@export_range(-1, 400, 1, "or_greater", "suffix:px") var run_off := -1.0


func _get_configuration_warnings() -> PackedStringArray:
	return Part.warnings(self)


func _add_to_layout(layout: Layout) -> void:
	Path.add(layout, self, self, width if width > 0.0 else layout.width, false)
