@tool
extends MeshInstance3D
# Flat, unlit shapes that show what a node stands for. It is an internal child, so it is not saved with the scene.

const Sketch := preload("sketch.gd")

const EDGE_COLOUR := Color(1, 1, 1, 0.9)
const RING_STEPS := 24

var _corners := PackedVector3Array()
var _colours := PackedColorArray()


# The sketch below `node`, emptied.
static func of(node: Node3D) -> Sketch:
	for child in node.get_children(true):
		if child is Sketch:
			var sketch: Sketch = child
			sketch._corners.clear()
			sketch._colours.clear()
			return sketch
	var fresh := Sketch.new()
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.disable_fog = true
	material.no_depth_test = Engine.is_editor_hint()
	fresh.material_override = material
	fresh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	node.add_child(fresh, false, Node.INTERNAL_MODE_BACK)
	return fresh


# In the editor, marks a spot or a hazard.
static func mark_ring(node: Node3D, radius: float, colour: Color) -> void:
	if not Engine.is_editor_hint() or not node.is_node_ready():
		return
	var sketch := of(node)
	for step in RING_STEPS:
		var from := Vector3.RIGHT.rotated(Vector3.UP, TAU * step / RING_STEPS) * radius
		var to := Vector3.RIGHT.rotated(Vector3.UP, TAU * (step + 1) / RING_STEPS) * radius
		sketch.add_quad([from, to, to * 0.8, from * 0.8], colour)
	sketch.finish()


func add_quad(corners: PackedVector3Array, colour: Color) -> void:
	for index: int in [0, 1, 2, 0, 2, 3]:
		_corners.append(corners[index])
		_colours.append(colour)


# The edges, the racing line, and an arrow at the start. `road` is from the track's outline.
func add_road(road: Dictionary, has_start: bool) -> void:
	var left: PackedVector3Array = road["left"]
	var right: PackedVector3Array = road["right"]
	var line: PackedVector3Array = road["line"]
	var colours: PackedColorArray = road["colours"]
	for index in line.size() - 1:
		var here := right[index] - left[index]
		var next := right[index + 1] - left[index + 1]
		var lift := here.cross(left[index + 1] - left[index]).normalized() * here.length() * 0.005
		_add_band(left[index] + lift, left[index + 1] + lift, here * 0.015, next * 0.015, EDGE_COLOUR)
		_add_band(right[index] + lift, right[index + 1] + lift, here * 0.015, next * 0.015, EDGE_COLOUR)
		_add_band(line[index] + lift, line[index + 1] + lift, here * 0.06, next * 0.06, colours[index])
	if has_start:
		var middle := (left[0] + right[0]) / 2.0
		var ahead := ((left[1] + right[1]) / 2.0 - middle).normalized() * left[0].distance_to(right[0])
		add_quad([left[0], middle + ahead * 0.7, right[0], middle + ahead * 0.3], EDGE_COLOUR)


func finish() -> void:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _corners
	arrays[Mesh.ARRAY_COLOR] = _colours
	var shapes := ArrayMesh.new()
	if _corners:
		shapes.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh = shapes


func _add_band(from: Vector3, to: Vector3, across_from: Vector3, across_to: Vector3, colour: Color) -> void:
	add_quad([from - across_from, to - across_to, to + across_to, from + across_from], colour)
