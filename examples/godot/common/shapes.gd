@tool
extends RefCounted
## Helps to build scenery from primitive shapes.


static func paint(colour: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.metallic_specular = 0.1
	return material


## Many copies of a mesh, which are drawn at once.
static func crowd(mesh: PrimitiveMesh, poses: Array[Transform3D], colours: Array[Color]) -> MultiMeshInstance3D:
	mesh.material = paint(Color.WHITE)
	var copies := MultiMesh.new()
	copies.transform_format = MultiMesh.TRANSFORM_3D
	copies.use_colors = true
	copies.mesh = mesh
	copies.instance_count = poses.size()
	for index in poses.size():
		copies.set_instance_transform(index, poses[index])
		copies.set_instance_color(index, colours[index % colours.size()])
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = copies
	return instance


static func box(size: Vector3) -> BoxMesh:
	var mesh := BoxMesh.new()
	mesh.size = size
	return mesh


static func cone(bottom_radius: float, top_radius: float, height: float) -> CylinderMesh:
	var mesh := CylinderMesh.new()
	mesh.bottom_radius = bottom_radius
	mesh.top_radius = top_radius
	mesh.height = height
	mesh.radial_segments = 7
	mesh.rings = 0
	return mesh


## The level pose at a distance along a path, with -Z ahead.
static func pose_on(path: Path3D, distance: float) -> Transform3D:
	var ahead := path.curve.sample_baked(distance + 0.5) - path.curve.sample_baked(distance - 0.5)
	return path.global_transform * Transform3D(Basis.looking_at(ahead), path.curve.sample_baked(distance))
