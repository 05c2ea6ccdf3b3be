@tool
extends RefCounted
# The library works in 3D. A 2D game's points are given to it with a z of 0.

const SCALE_TOLERANCE := 0.01


static func lift(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0.0)


static func flatten(point: Vector3) -> Vector2:
	return Vector2(point.x, point.y)


static func position_of(node: Node) -> Vector3:
	if node is Node2D:
		return lift((node as Node2D).global_position)
	return (node as Node3D).global_position


# A pose is the library's `position`, `forward` and `up`.
static func transform_3d(pose: Dictionary) -> Transform3D:
	var forward: Vector3 = pose.get("forward", Vector3.ZERO)
	if forward == Vector3.ZERO:
		return Transform3D.IDENTITY
	var up: Vector3 = pose["up"]
	var position: Vector3 = pose["position"]
	return Transform3D(Basis.looking_at(forward, up), position)


static func transform_2d(pose: Dictionary) -> Transform2D:
	var forward: Vector3 = pose.get("forward", Vector3.RIGHT)
	var position: Vector3 = pose.get("position", Vector3.ZERO)
	return Transform2D(flatten(forward).angle(), flatten(position))


# What is wrong if the node itself is scaled, or "". `advice` says what to do instead.
static func scale_fault(node: Node, advice: String) -> String:
	var scale := Vector3.ONE
	if node is Node2D:
		scale = lift((node as Node2D).scale) + Vector3.BACK
	elif node is Node3D:
		scale = (node as Node3D).scale
	if scale.distance_to(Vector3.ONE) < SCALE_TOLERANCE:
		return ""
	return "%s is scaled by %s, but kartwit's sizes are in world units; reset its scale, and %s." % [
		node.name, node.get("scale"), advice
	]
