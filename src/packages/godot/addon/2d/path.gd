@tool
extends RefCounted
# Turns a Path2D into one of a layout's roads.

const Layout := preload("../track/layout.gd")
const Space := preload("../common/space.gd")


# `node` is the track or the branch that has the road's settings.
static func add(layout: Layout, node: Node, path: Path2D, width: float, must_close: bool) -> void:
	var curve := path.curve if path.curve else Curve2D.new()
	var length := curve.get_baked_length()
	var last := curve.point_count - 1
	var has_repeat := last > 1 and curve.get_point_position(0) == curve.get_point_position(last)
	if not layout.check_path(path, curve.point_count - int(has_repeat), length, must_close):
		return
	var baked := curve.get_baked_points()
	var to_world := path.global_transform
	var points := PackedVector3Array()
	for index in layout.pick(baked.size(), length * to_world.x.length(), width):
		points.append(Space.lift(to_world * baked[index]))
	layout.add_road(node, points, [], width)
