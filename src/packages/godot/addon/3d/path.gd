@tool
extends RefCounted
# Turns a Path3D into one of a layout's roads.

const Layout := preload("../track/layout.gd")


# `node` is the track or the branch that has the road's settings.
static func add(layout: Layout, node: Node, path: Path3D, width: float, must_close: bool) -> void:
	var curve := path.curve if path.curve else Curve3D.new()
	var length := curve.get_baked_length()
	var last := curve.point_count - 1
	var has_repeat := last > 1 and curve.get_point_position(0) == curve.get_point_position(last)
	if not layout.check_path(path, curve.point_count - int(has_repeat), length, must_close):
		return
	var baked := curve.get_baked_points()
	var to_world := path.global_transform
	var picked := layout.pick(baked.size(), length * to_world.basis.x.length(), width)
	var points := PackedVector3Array()
	for index in picked:
		points.append(to_world * baked[index])
	var banking: int = node.get("banking")
	layout.add_road(node, points, _ups(curve, to_world.basis, picked, banking), width)


# Empty for a level road, which lets the library carry it through a vertical loop.
static func _ups(curve: Curve3D, to_world: Basis, picked: PackedInt32Array, banking: int) -> PackedVector3Array:
	var ups := PackedVector3Array()
	var tilts := curve.get_baked_tilts()
	var carried := curve.get_baked_up_vectors()
	var follows := banking == KartwitTrack3D.Banking.PATH_FOLLOW and carried.size() == tilts.size()
	if banking == KartwitTrack3D.Banking.NONE or (not follows and tilts.count(0.0) == tilts.size()):
		return ups
	var baked := curve.get_baked_points()
	for index in picked:
		var ahead := (baked[mini(index + 1, baked.size() - 1)] - baked[maxi(index - 1, 0)]).normalized()
		if ahead == Vector3.ZERO:
			ahead = Vector3.FORWARD
		var up := carried[index] if follows else Vector3.UP.slide(ahead)
		ups.append(to_world * up.rotated(ahead, tilts[index]))
	return ups
