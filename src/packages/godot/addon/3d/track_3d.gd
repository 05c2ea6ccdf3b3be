@tool
@icon("../icons/track_3d.svg")
class_name KartwitTrack3D
extends Node3D
## The road that racers follow, made from a [Path3D].
##
## The path runs along the middle of the road in driving order, and its first point is the start line. Put
## [KartwitBranch3D], [KartwitSection3D], [KartwitGate3D] and [KartwitSpot3D] nodes anywhere below this one.
## [br][br]
## In the editor it shows the road's edges and the racing line of the scene's first racer, from red where that is
## slowest to green where it is fastest. It makes no mesh and no collision shape.

## What lies beside a road.
enum Edge {
	USUAL = -1, ## What the track has, or what ray casts find. Failing those, a wall.
	WALL, ## Something that stops a vehicle.
	OPEN, ## Endless slow ground.
	DROP, ## A fall. Bots keep further from it.
}

## How the path banks the road.
enum Banking {
	TILT, ## The road is level, but for the tilt of the path's points.
	PATH_FOLLOW, ## It follows the curve's up vectors, as a [CSGPolygon3D] does. They twist on a hilly path.
	NONE, ## The road is level.
}

const Builder := preload("../track/builder.gd")
const Course := preload("../track/course.gd")
const Layout := preload("../track/layout.gd")
const Path := preload("path.gd")
const Probe := preload("probe.gd")
const Sketch := preload("sketch.gd")

## The middle of the road.
@export var path: Path3D
## The road's width from edge to edge. At 0, ray casts find its edges, banking, walls and jumps.
@export_range(0, 40, 0.1, "or_greater", "suffix:m") var width := 12.0
## Whether the road comes round to its start. If not, it is a stage from the first point to the last.
@export var loop := true
## Races in the other direction, from the same start line.
@export var reversed := false

@export_group("Shape")
## Multiplies the width, from the start of the path at 0 to its end at 1.
@export var width_curve: Curve
## How the path banks the road.
@export var banking := Banking.TILT
## The game's scale, if one unit is not a metre.
@export_range(0.01, 10, 0.01, "or_greater") var metres_per_unit := 1.0

@export_group("Beside the road")
## What lies past the run-off on the driver's left.
@export var left_edge := Edge.USUAL
## What lies past the run-off on the driver's right.
@export var right_edge := Edge.USUAL
## The width of the slow ground beside the road. Below 0, it is 0.4 of the width, or what ray casts find.
@export_range(-1, 20, 0.1, "or_greater", "suffix:m") var run_off := -1.0
## The factor that your game puts on a vehicle's grip off the road.
@export_range(0.05, 1, 0.01) var off_road_grip := 0.7
## The factor that your game puts on a vehicle's top speed off the road.
@export_range(0.05, 1, 0.01) var off_road_speed := 0.5

@export_group("Ray casts")
## The layers that the road and its walls are on. Rays pass through rigid and character bodies. Put a body in the group
## [code]kartwit_run_off[/code], [code]kartwit_wall[/code], [code]kartwit_drop[/code] or [code]kartwit_ignore[/code]
## if its shape does not say what it is.
@export_flags_3d_physics var collision_mask := 0xffffffff
## The clear height that a vehicle needs, which sets the scale of the search. At 0 it suits the first racer.
@export_range(0, 10, 0.1, "or_greater", "suffix:m") var headroom := 0.0
## Casts the rays again, after you have changed the level.
@export_tool_button("Measure again", "Reload") var measure_again := rebuild

@export_group("Debug")
## Shows the edges and the racing line in the running game too.
@export var show_in_game := false

var _builder := Builder.new(self)


func _notification(what: int) -> void:
	if _builder:
		_builder.hear(what)


func _get_configuration_warnings() -> PackedStringArray:
	return _builder.warnings


## A track is built once, when it is first needed. Call this after changing it, and then [method KartwitRace.restart].
func rebuild() -> void:
	_builder.forget()


## The length of a lap, or 0 if the track cannot be built.
func get_length() -> float:
	return _builder.get_core().length()


## Where a point is, as [code]progress[/code] along the lap, [code]offset[/code] to the left of the centre,
## [code]on_road[/code], and [code]road[/code], which is 0 for the main road and counts the branches from 1. It also has
## the road's [code]centre[/code], [code]forward[/code], [code]up[/code] and [code]width[/code] there.
func locate(point: Vector3) -> Dictionary:
	return _builder.get_core().locate(point)


## Writes the track as YAML, for the commands [code]kartwit track[/code], [code]race[/code] and [code]tune[/code].
func save_yaml(file_path: String) -> Error:
	return _builder.save_yaml(file_path)


func _get_course(drivers: Array) -> Course:
	return _builder.get_course(drivers)


func _lay_out(layout: Layout) -> void:
	if is_instance_valid(path) and path.is_inside_tree():
		Path.add(layout, self, path, width, loop)
	else:
		layout.fail("The track has no path; set its Path to a Path3D that is in the scene.")


func _settings() -> Dictionary:
	return {
		"name": name,
		"flat": false,
		"metres_per_unit": metres_per_unit,
		"reversed": reversed,
		"off_road_grip": off_road_grip,
		"off_road_speed": off_road_speed,
	}


func _make_probe() -> Probe:
	return Probe.new(self, collision_mask)


func _show(outline: Array) -> void:
	var sketch := Sketch.of(self)
	sketch.top_level = true
	sketch.transform = Transform3D.IDENTITY
	for index in outline.size():
		var road: Dictionary = outline[index]
		sketch.add_road(road, index == 0)
	sketch.finish()
