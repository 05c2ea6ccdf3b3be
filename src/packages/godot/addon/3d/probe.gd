@tool
extends RefCounted
# Casts the rays with which the library finds a road.

const GROUND_BY_GROUP: Dictionary[StringName, int] = {&"kartwit_run_off": 1, &"kartwit_wall": 2, &"kartwit_drop": 3}

var _space: PhysicsDirectSpaceState3D
var _query := PhysicsRayQueryParameters3D.new()


func _init(track: Node3D, collision_mask: int) -> void:
	_space = track.get_world_3d().direct_space_state
	_query.collision_mask = collision_mask


func cast(from: Vector3, to: Vector3) -> Variant:
	_query.from = from
	_query.to = to
	var hit := _space.intersect_ray(_query)
	while hit and _is_in_the_way(hit["collider"]):
		_query.exclude += [hit["rid"]]
		hit = _space.intersect_ray(_query)
	if not hit:
		return null
	var collider: Object = hit["collider"]
	for group in GROUND_BY_GROUP:
		if collider is Node and (collider as Node).is_in_group(group):
			hit["ground"] = GROUND_BY_GROUP[group]
	return hit


# Vehicles, loose things, gates and hazards are not scenery.
static func _is_in_the_way(collider: Variant) -> bool:
	if collider is RigidBody3D or collider is CharacterBody3D:
		return true
	var node: Node = collider if collider is Node else null
	while node and not (node is KartwitGate3D or node is KartwitHazard3D or node.is_in_group(&"kartwit_ignore")):
		node = node.get_parent()
	return node != null
