@tool
extends RefCounted
# Answers the library's questions about the ground in 2D. A solid shape is a wall, and an Area2D is what its group says.

enum { ROAD, RUN_OFF, WALL, DROP }

const Space := preload("../common/space.gd")

var _space: PhysicsDirectSpaceState2D
var _ray := PhysicsRayQueryParameters2D.new()
var _point := PhysicsPointQueryParameters2D.new()


func _init(track: Node2D, collision_mask: int) -> void:
	_space = track.get_world_2d().direct_space_state
	_ray.collision_mask = collision_mask
	_point.collision_mask = collision_mask
	_point.collide_with_areas = true


func cast(from: Vector3, to: Vector3) -> Variant:
	return {"position": Vector3(to.x, to.y, 0.0), "ground": _ground(Space.flatten(from), Space.flatten(to))}


func _ground(from: Vector2, to: Vector2) -> int:
	if from != to and _crosses_a_wall(from, to):
		return WALL
	_point.position = to
	var ground: int = ROAD
	for hit in _space.intersect_point(_point):
		var collider: Object = hit["collider"]
		if collider is Area2D:
			if (collider as Area2D).is_in_group(&"kartwit_drop"):
				ground = DROP
			elif (collider as Area2D).is_in_group(&"kartwit_run_off"):
				ground = maxi(ground, RUN_OFF)
		elif not _is_in_the_way(collider):
			return WALL
	return ground


func _crosses_a_wall(from: Vector2, to: Vector2) -> bool:
	_ray.from = from
	_ray.to = to
	var hit := _space.intersect_ray(_ray)
	while hit and _is_in_the_way(hit["collider"]):
		_ray.exclude += [hit["rid"]]
		hit = _space.intersect_ray(_ray)
	return not hit.is_empty()


# Vehicles, loose things, gates and hazards are not scenery.
static func _is_in_the_way(collider: Variant) -> bool:
	if collider is RigidBody2D or collider is CharacterBody2D:
		return true
	var node: Node = collider if collider is Node else null
	while node and not (node is KartwitGate2D or node is KartwitHazard2D or node.is_in_group(&"kartwit_ignore")):
		node = node.get_parent()
	return node != null
