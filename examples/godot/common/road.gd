@tool
extends MeshInstance3D
## Paints a road on the ground along a path. It is only a picture: kartwit reads the path, not this.

const Shapes := preload("shapes.gd")

const STEP := 2.0

@export var path: Path3D
@export var width := 12.0
@export var colour := Color(0.23, 0.24, 0.28)
## A main road has kerbs, a centre line and a start line, and lies on top of the others.
@export var is_main := true

var _surface: SurfaceTool


func _ready() -> void:
	path.curve_changed.connect(_paint)
	_paint()


# The mesh is made afresh each time, so it is not saved with the scene.
func _validate_property(property: Dictionary) -> void:
	if property["name"] == "mesh":
		property["usage"] = PROPERTY_USAGE_NONE


func _paint() -> void:
	_surface = SurfaceTool.new()
	_surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	_surface.set_material(Shapes.paint(Color.WHITE))
	_surface.set_normal(Vector3.UP)
	var length := path.curve.get_baked_length()
	var steps := 2 * ceili(length / STEP / 2.0)
	var half := width / 2.0
	for step in steps:
		var from := length * step / steps
		var to := length * (step + 1) / steps
		_add_strip(from, to, -half, half, 0.05 if is_main else 0.015, colour.lightened(0.02 * (step % 2)))
		if is_main:
			var kerb := Color(0.85, 0.2, 0.18) if step % 2 else Color(0.95, 0.95, 0.92)
			_add_strip(from, to, -half - 0.8, -half, 0.05, kerb)
			_add_strip(from, to, half, half + 0.8, 0.05, kerb)
		if is_main and step % 4 == 2:
			_add_strip(from, to, -0.1, 0.1, 0.07, Color(0.8, 0.8, 0.76))
	if is_main:
		_add_start_line()
	mesh = _surface.commit()


func _add_start_line() -> void:
	for row in 3:
		for column in int(width):
			var left := column - width / 2.0
			var square := Color.WHITE if (row + column) % 2 else Color(0.1, 0.1, 0.1)
			_add_strip(row, row + 1, left, left + 1.0, 0.07, square)


func _add_strip(from: float, to: float, left: float, right: float, height: float, strip_colour: Color) -> void:
	var near := Shapes.pose_on(path, from)
	var far := Shapes.pose_on(path, to)
	var a := Vector3(left, height, 0)
	var b := Vector3(right, height, 0)
	_surface.set_color(strip_colour)
	for corner: Vector3 in [near * a, far * a, far * b, near * a, far * b, near * b]:
		_surface.add_vertex(to_local(corner))
