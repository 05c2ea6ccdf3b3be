@tool
extends RefCounted
# A track as the library has built it, with the nodes that its spots and gates came from.

const Layout := preload("layout.gd")
const Space := preload("../common/space.gd")

# Spots with these tags stay when a racer has entered them.
const LASTING_TAGS: PackedStringArray = ["boost_pad", "must_pass"]

var core := KartwitCoreTrack.new()
# Why it could not be built, or "".
var error := ""
var faults := PackedStringArray()
# `flat` and `metres_per_unit`.
var space := {}
# By the library's numbers.
var spots: Array[Node] = []
var gates: Array[Node] = []


# `settings` has the space, and the rest of what the library's description needs.
func _init(layout: Layout, settings: Dictionary) -> void:
	space = {"flat": settings["flat"], "metres_per_unit": settings["metres_per_unit"]}
	faults = layout.faults
	error = layout.error
	if error.is_empty():
		error = core.create(describe(layout, settings))
	if not error.is_empty():
		return
	gates = layout.gate_nodes
	# The library numbers spots in the order in which a lap meets them.
	var unmatched := layout.spot_nodes.duplicate()
	for position: Vector3 in core.spots():
		spots.append(_nearest(unmatched, position))
		unmatched.erase(spots[-1])


static func describe(layout: Layout, settings: Dictionary) -> Dictionary:
	return settings.merged({
		"closed": layout.is_loop,
		"ribbons": layout.roads,
		"sections": layout.sections,
		"spots": layout.spots,
		"gates": layout.gates,
	})


# A Transform2D or a Transform3D.
func transform_of(pose: Dictionary) -> Variant:
	if space["flat"]:
		return Space.transform_2d(pose)
	return Space.transform_3d(pose)


# A small car, for when there is no racer to go by.
func usual_vehicle() -> Dictionary:
	var metre: float = 1.0 / space["metres_per_unit"]
	return {"length": 3.6 * metre, "width": 1.8 * metre, "top_speed": 30.0 * metre}


static func _nearest(nodes: Array, position: Vector3) -> Node:
	var nearest: Node = null
	var least := INF
	for node: Node in nodes:
		var distance := Space.position_of(node).distance_to(position)
		if distance < least:
			least = distance
			nearest = node
	return nearest
