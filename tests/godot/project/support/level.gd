extends Node3D
# A road with walls, its Path3D, and a race on it. It uses only the properties that a first scene needs.

const WALL_HEIGHT := 2.5

var path := Path3D.new()
var track := KartwitTrack3D.new()
var race := KartwitRace.new()
var width: float


# A loop of about a kilometre at a size of 1. Each `shape` gives other bends.
static func make_curve(shape: int, size := 1.0, hills := 0.0) -> Curve3D:
	var random := RandomNumberGenerator.new()
	random.seed = shape
	var points := PackedVector3Array()
	for index in 12:
		var angle := TAU * (index + random.randf_range(-0.2, 0.2)) / 12.0 * (1 if shape % 2 else -1)
		var radius := 150.0 if index in [0, 1, 10, 11] else random.randf_range(75.0, 165.0)
		points.append(Vector3(radius * cos(angle), hills * (1.0 - cos(2.0 * angle)), 0.8 * radius * sin(angle)) * size)
	var curve := Curve3D.new()
	for index in 12:
		var handle := (points[(index + 1) % 12] - points[index - 1]) / 4.5
		curve.add_point(points[index], -handle, handle)
	curve.closed = true
	return curve


func _init(curve: Curve3D, road_width := 14.0, laps := 5) -> void:
	width = road_width
	path.curve = curve
	track.path = path
	track.width = width
	race.track = track
	race.laps = laps
	for node: Node in [path, track, race, _make_road(curve)]:
		add_child(node)


# A pose on the road, with -Z ahead.
func pose_at(distance: float, to_the_right := 0.0) -> Transform3D:
	var length := path.curve.get_baked_length()
	var here := path.curve.sample_baked(fposmod(distance, length))
	var ahead := path.curve.sample_baked(fposmod(distance + 0.5, length)) - here
	return Transform3D(Basis.looking_at(ahead), here).translated_local(Vector3.RIGHT * to_the_right)


func grid_pose(index: int) -> Transform3D:
	return pose_at(-width * 0.4 * (index + 1), width * (0.2 if index % 2 else -0.2))


func _make_road(curve: Curve3D) -> StaticBody3D:
	var faces := PackedVector3Array()
	var steps := 500
	var half := width / 2.0
	var height := WALL_HEIGHT * width / 14.0
	var profile: Array[Vector3] = [
		Vector3(-half, height, 0), Vector3(-half, 0, 0), Vector3(half, 0, 0), Vector3(half, height, 0)
	]
	for step in steps:
		var near := pose_at(curve.get_baked_length() * step / steps)
		var far := pose_at(curve.get_baked_length() * (step + 1) / steps)
		for side in 3:
			var a := profile[side]
			var b := profile[side + 1]
			faces.append_array([near * a, far * a, far * b, near * a, far * b, near * b])
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	shape.backface_collision = true
	var road := StaticBody3D.new()
	road.shape_owner_add_shape(road.create_shape_owner(road), shape)
	return road
