@tool
@icon("../icons/track_2d.svg")
class_name KartwitTrack2D
extends Node2D
## The road that racers follow, made from a [Path2D].
##
## The path runs along the middle of the road in driving order, and its first point is the start line. Put
## [KartwitBranch2D], [KartwitSection2D], [KartwitGate2D] and [KartwitSpot2D] nodes anywhere below this one.
## [br][br]
## In the editor it shows the road's edges and the racing line of the scene's first racer, from red where that is
## slowest to green where it is fastest. It makes no mesh and no collision shape.

const Builder := preload("../track/builder.gd")
const Course := preload("../track/course.gd")
const Layout := preload("../track/layout.gd")
const Path := preload("path.gd")
const Probe := preload("probe.gd")
const Space := preload("../common/space.gd")

## The default of [member pixels_per_metre].
const USUAL_PIXELS_PER_METRE := 16.0

## The middle of the road.
@export var path: Path2D
## The road's width from edge to edge. At 0, ray casts find its edges and walls.
@export_range(0, 600, 1, "or_greater", "suffix:px") var width := 192.0
## The game's scale. Choose it so that a car is about 4 m long, or a kart 2 m.
@export_range(1, 100, 0.1, "or_greater") var pixels_per_metre := USUAL_PIXELS_PER_METRE
## Whether the road comes round to its start. If not, it is a stage from the first point to the last.
@export var loop := true
## Races in the other direction, from the same start line.
@export var reversed := false

@export_group("Shape")
## Multiplies the width, from the start of the path at 0 to its end at 1.
@export var width_curve: Curve

@export_group("Beside the road")
## What lies past the run-off on the driver's left.
@export var left_edge := KartwitTrack3D.Edge.USUAL
## What lies past the run-off on the driver's right.
@export var right_edge := KartwitTrack3D.Edge.USUAL
## The width of the slow ground beside the road. Below 0, it is 0.4 of the width, or what ray casts find.
@export_range(-1, 400, 1, "or_greater", "suffix:px") var run_off := -1.0
## The factor that your game puts on a vehicle's grip off the road.
@export_range(0.05, 1, 0.01) var off_road_grip := 0.7
## The factor that your game puts on a vehicle's top speed off the road.
@export_range(0.05, 1, 0.01) var off_road_speed := 0.5

@export_group("Ray casts")
## The layers that the walls are on. Rays pass through rigid and character bodies, and through the group
## [code]kartwit_ignore[/code]. An [Area2D] counts if it is in the group [code]kartwit_run_off[/code] or
## [code]kartwit_drop[/code].
@export_flags_2d_physics var collision_mask := 0xffffffff
## About a vehicle's width. It sets the scale of the search. At 0 it suits the first racer.
@export_range(0, 200, 1, "or_greater", "suffix:px") var headroom := 0.0
## Casts the rays again, after you have changed the level.
@export_tool_button("Measure again", "Reload") var measure_again := rebuild

@export_group("Debug")
## Shows the edges and the racing line in the running game too.
@export var show_in_game := false

var _builder := Builder.new(self)
var _outline := []


func _notification(what: int) -> void:
	if _builder:
		_builder.hear(what)
	if what == NOTIFICATION_DRAW:
		_draw_outline()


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
## the road's [code]centre[/code], [code]forward[/code] and [code]width[/code] there.
func locate(point: Vector2) -> Dictionary:
	var found := _builder.get_core().locate(Space.lift(point))
	for key: String in found:
		if found[key] is Vector3:
			var vector: Vector3 = found[key]
			found[key] = Space.flatten(vector)
	return found


## Writes the track as YAML, for the commands [code]kartwit track[/code], [code]race[/code] and [code]tune[/code].
func save_yaml(file_path: String) -> Error:
	return _builder.save_yaml(file_path)


func _get_course(drivers: Array) -> Course:
	return _builder.get_course(drivers)


func _lay_out(layout: Layout) -> void:
	if is_instance_valid(path) and path.is_inside_tree():
		Path.add(layout, self, path, width, loop)
	else:
		layout.fail("The track has no path; set its Path to a Path2D that is in the scene.")


func _settings() -> Dictionary:
	return {
		"name": name,
		"flat": true,
		"metres_per_unit": 1.0 / pixels_per_metre,
		"reversed": reversed,
		"off_road_grip": off_road_grip,
		"off_road_speed": off_road_speed,
	}


func _make_probe() -> Probe:
	return Probe.new(self, collision_mask)


func _show(outline: Array) -> void:
	_outline = outline
	queue_redraw()


func _draw_outline() -> void:
	draw_set_transform_matrix(global_transform.affine_inverse())
	for road: Dictionary in _outline:
		var colours: PackedColorArray = road["colours"]
		draw_polyline(_flattened(road["left"]), Color.WHITE, 0.25 * pixels_per_metre)
		draw_polyline(_flattened(road["right"]), Color.WHITE, 0.25 * pixels_per_metre)
		draw_polyline_colors(_flattened(road["line"]), colours, 0.6 * pixels_per_metre)
	draw_set_transform_matrix(Transform2D.IDENTITY)


static func _flattened(points: Variant) -> PackedVector2Array:
	var flat := PackedVector2Array()
	for point: Vector3 in points:
		flat.append(Space.flatten(point))
	return flat
