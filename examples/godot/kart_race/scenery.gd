@tool
extends StaticBody3D
## Barriers beside the roads, and trees and hills beyond them.

const Shapes := preload("../common/shapes.gd")

const BARRIER := Vector3(0.6, 0.9, 4.0)
const TREES := 420
const HILLS := 26

@export var track: KartwitTrack3D
@export var shortcut: KartwitBranch3D

var _random := RandomNumberGenerator.new()


func _ready() -> void:
	_random.seed = 7
	_add_barriers()
	_add_trees()
	_add_hills()


# How far a place is beyond the run-off of the nearest road.
func _clearance(place: Vector3) -> float:
	var from_main := place.distance_to(track.path.curve.get_closest_point(place)) - track.width / 2.0 - track.run_off
	var from_shortcut := place.distance_to(shortcut.curve.get_closest_point(place)) - shortcut.width / 2.0
	return minf(from_main, from_shortcut - shortcut.run_off)


func _add_barriers() -> void:
	var poses: Array[Transform3D] = []
	for side: float in [-1.0, 1.0]:
		poses += _barrier_poses(track.path, side * (track.width / 2.0 + track.run_off + BARRIER.x))
		poses += _barrier_poses(shortcut, side * (shortcut.width / 2.0 + shortcut.run_off + BARRIER.x))
	add_child(Shapes.crowd(Shapes.box(BARRIER), poses, [Color(0.95, 0.95, 0.92), Color(0.2, 0.45, 0.85)]))
	var shape := BoxShape3D.new()
	shape.size = BARRIER * Vector3(1, 4, 1)
	for pose in poses:
		var holder := create_shape_owner(self)
		shape_owner_add_shape(holder, shape)
		shape_owner_set_transform(holder, pose)


# End to end, but for those that would stand on another road.
func _barrier_poses(path: Path3D, to_the_right: float) -> Array[Transform3D]:
	var poses: Array[Transform3D] = []
	var last := Shapes.pose_on(path, 0.0) * (Vector3.RIGHT * to_the_right)
	for step in int(path.curve.get_baked_length() * 4.0) + 1:
		var next := Shapes.pose_on(path, step / 4.0) * (Vector3.RIGHT * to_the_right)
		if next.distance_to(last) < BARRIER.z - 0.2:
			continue
		if _clearance(last) > 0.0 and _clearance(next) > 0.0:
			var pose := Transform3D(Basis.looking_at(next - last), (last + next + Vector3.UP * BARRIER.y) / 2.0)
			# Every other one is a little larger, or their faces would flicker where they overlap.
			poses.append(pose.scaled_local(Vector3(1.15, 1.08, 1.0) if poses.size() % 2 else Vector3.ONE))
		last = next
	return poses


func _add_trees() -> void:
	var trunks: Array[Transform3D] = []
	var crowns: Array[Transform3D] = []
	for attempt in TREES:
		var place := Vector3(_random.randf_range(-90, 250), 0, _random.randf_range(-190, 150))
		var tree := Transform3D(Basis.from_scale(Vector3.ONE * _random.randf_range(0.8, 1.6)), place)
		if _clearance(place) > 5.0:
			trunks.append(tree.translated_local(Vector3.UP))
			crowns.append(tree.translated_local(Vector3.UP * 4.0))
			crowns.append(tree.translated_local(Vector3.UP * 6.2).scaled_local(Vector3.ONE * 0.7))
	var greens: Array[Color] = [Color(0.13, 0.42, 0.24), Color(0.18, 0.5, 0.26), Color(0.24, 0.54, 0.24)]
	add_child(Shapes.crowd(Shapes.cone(0.4, 0.3, 2.0), trunks, [Color(0.4, 0.27, 0.17)]))
	add_child(Shapes.crowd(Shapes.cone(2.5, 0.0, 5.0), crowns, greens))


func _add_hills() -> void:
	var poses: Array[Transform3D] = []
	for index in HILLS:
		var place := Vector3(80, 0, -20) + Vector3.RIGHT.rotated(Vector3.UP, TAU * index / HILLS) * 400.0
		var size := Vector3(_random.randf_range(80, 130), _random.randf_range(35, 85), _random.randf_range(80, 130))
		poses.append(Transform3D(Basis.from_scale(size), place).translated_local(Vector3.UP * 0.5))
	add_child(Shapes.crowd(Shapes.cone(1.0, 0.08, 1.0), poses, [Color(0.33, 0.5, 0.45), Color(0.38, 0.55, 0.46)]))
