@tool
extends RefCounted
# The description of a track that the library is given. The track node and each node below it add their parts.

const Space := preload("../common/space.gd")

const PART_METHOD := &"_add_to_layout"
const MOST_POINTS := 4000
const POINTS_A_WIDTH := 6.0 # along the road
const POINTS_TO_PROBE := 400
const USUAL_SURFACE := {
	"grip": 1.0, "speed": 1.0, "run_off": -1.0, "left_edge": -1, "right_edge": -1, "holds": false, "jump_speed": 0.0
}

var roads: Array[Dictionary] = []
var sections: Array[Dictionary] = []
var spots: Array[Dictionary] = []
var gates: Array[Dictionary] = []
var spot_nodes: Array[Node] = []
var gate_nodes: Array[Node] = []
# The first thing that keeps it from being built, or "".
var error := ""
# Mistakes in spite of which it can be built.
var faults := PackedStringArray()
var is_loop := true
# That of the main road; 0 if it is to be probed.
var width := 0.0


func fail(why: String) -> void:
	if error.is_empty():
		error = why


func check_scale(node: Node) -> void:
	var fault := Space.scale_fault(node, "move the path's points instead")
	if not fault.is_empty():
		faults.append(fault)


# False after noting why a path with so many points makes no road.
func check_path(path: Node, point_count: int, length: float, must_close: bool) -> bool:
	check_scale(path)
	if must_close and point_count == 2:
		fail("%s has two points, but a loop needs at least three; add some, or turn off Loop for a stage." % path.name)
	elif point_count < 2:
		fail("%s has too few points to make a road (%d); select it, and draw its curve." % [path.name, point_count])
	elif not is_finite(length) or length <= 0.0:
		fail("The points of %s are all in one place, or are not numbers; spread them along the road." % path.name)
	return error.is_empty()


# Which of a curve's baked points to use: always the first and the last.
func pick(baked_count: int, length: float, road_width: float) -> PackedInt32Array:
	var wanted := POINTS_A_WIDTH * length / road_width if road_width > 0.0 else float(POINTS_TO_PROBE)
	var count := mini(baked_count, int(clampf(wanted, 16.0, MOST_POINTS)))
	var picked := PackedInt32Array()
	for step in count:
		picked.append(roundi(step * (baked_count - 1.0) / (count - 1.0)))
	return picked


# `node` has the road's surface as its properties. `ups` is empty for a level road.
func add_road(node: Node, points: PackedVector3Array, ups: PackedVector3Array, road_width: float) -> void:
	var widths: Curve = node.get("width_curve")
	var half_widths := PackedFloat32Array()
	if widths and road_width > 0.0:
		for index in points.size():
			half_widths.append(road_width / 2.0 * widths.sample(index / (points.size() - 1.0)))
	var surface := _surface_of(node)
	surface["ribbon"] = roads.size()
	sections.append(surface)
	roads.append({
		"name": node.name if roads else &"main",
		"points": points,
		"ups": ups,
		"width": road_width,
		"half_widths": half_widths,
		"access": 0 if not roads or node.get("bots_may_use") else 3,
	})


# Branches come first, since the other parts lie on whichever road is nearest.
func add_parts_below(track: Node) -> void:
	var parts := track.find_children("*", "", true, false)
	parts = parts.filter(func(node: Node) -> bool: return node.has_method(PART_METHOD))
	for wants_branches: bool in [true, false]:
		for part: Node in parts:
			if error.is_empty() and (part is Path3D or part is Path2D) == wants_branches:
				part.call(PART_METHOD, self)


func add_section(node: Node) -> void:
	sections.append(_surface_of(node).merged(_stretch_of(node)))


func add_gate(node: Node) -> void:
	gate_nodes.append(node)
	gates.append(_stretch_of(node).merged({"name": node.name, "kind": node.get("kind")}))


func add_spot(node: Node) -> void:
	spot_nodes.append(node)
	spots.append({"tag": node.get("tag"), "position": Space.position_of(node), "radius": node.get("radius")})


# Only what the node changes, so that the rest is left to the track or to the probe.
func _surface_of(node: Node) -> Dictionary:
	var surface := {}
	for property: String in USUAL_SURFACE:
		var value: Variant = node.get(property)
		if value != null and value != USUAL_SURFACE[property]:
			surface[property] = value
	return surface


# The part of the nearest road that has the node at its middle, in that road's point numbers.
func _stretch_of(node: Node) -> Dictionary:
	var position := Space.position_of(node)
	var ribbon := 0
	var middle := 0.0
	var spacing := 1.0
	var least := INF
	for road in roads.size():
		var points: PackedVector3Array = roads[road]["points"]
		for index in points.size() - 1:
			var closest := Geometry3D.get_closest_point_to_segment(position, points[index], points[index + 1])
			if closest.distance_to(position) < least and points[index] != points[index + 1]:
				least = closest.distance_to(position)
				ribbon = road
				spacing = points[index].distance_to(points[index + 1])
				middle = index + closest.distance_to(points[index]) / spacing
	if width > 0.0 and least > 2.0 * width:
		faults.append("%s is %.0f from the nearest road; move it onto one." % [node.name, least])
	var length: float = node.get("length")
	return _stretch(ribbon, middle, length / 2.0 / spacing)


func _stretch(ribbon: int, middle: float, reach: float) -> Dictionary:
	var last := len(roads[ribbon]["points"]) - 1.0
	if is_loop and ribbon == 0:
		reach = minf(reach, 0.499 * last)
		return {"ribbon": 0, "from": fposmod(middle - reach, last), "to": fposmod(middle + reach, last)}
	return {"ribbon": ribbon, "from": maxf(middle - reach, 0.0), "to": minf(middle + reach, last)}
