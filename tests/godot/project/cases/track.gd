extends "../support/case.gd"
# The track node, and the nodes that go below it.


func test_a_moved_and_turned_path_gives_its_road_in_the_world() -> void:
	var level := make_level()
	level.transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(500, 20, -300))
	add_child(level)
	var found := level.track.locate(level.transform * level.pose_at(100.0, 3.0).origin)
	check_near(level.track.get_length(), level.path.curve.get_baked_length(), 2.0)
	check_near(found["progress"], 100.0, 1.0)
	check_near(found["offset"], -3.0, 0.25)


func test_tilt_banks_the_road_as_the_engine_does() -> void:
	var level := make_level()
	for index in level.path.curve.point_count:
		level.path.curve.set_point_tilt(index, 0.3)
	add_child(level)
	for banking: KartwitTrack3D.Banking in [KartwitTrack3D.Banking.TILT, KartwitTrack3D.Banking.PATH_FOLLOW]:
		level.track.banking = banking
		level.track.rebuild()
		var up: Vector3 = level.track.locate(level.pose_at(60.0).origin)["up"]
		check_near(up.angle_to(level.path.curve.sample_baked_up_vector(60.0, true)), 0.0, 0.03)
		check_near(up.angle_to(Vector3.UP), 0.3, 0.03)


func test_the_width_curve_narrows_the_road_and_reversing_turns_it_round() -> void:
	var level := make_level()
	level.track.width_curve = Curve.new()
	for point: Vector2 in [Vector2(0, 1), Vector2(0.5, 0.5), Vector2(1, 1)]:
		level.track.width_curve.add_point(point)
	level.track.reversed = true
	add_child(level)
	var half_way := level.pose_at(level.path.curve.get_baked_length() / 2.0)
	var found := level.track.locate(half_way.origin)
	var forward: Vector3 = found["forward"]
	check_near(found["width"], 6.0, 0.3)
	check_near(forward.dot(half_way.basis.z), 1.0, 0.01)


func test_ray_casts_find_the_edges_and_pass_through_the_vehicles() -> void:
	var level := make_level()
	level.track.width = 0.0
	level.race.autostart = false
	add_vehicle(level, Car.new(level.pose_at(30.0)))
	level.path.position = Vector3(2, 1, 0)
	add_child(level)
	await level.race.prepared
	for distance: float in [30.0, 150.0, 300.0]:
		var found := level.track.locate(level.pose_at(distance).origin)
		check_near(found["width"], 12.0, 0.5)
		check_near(found["offset"], 0.0, 0.4)


func test_a_stage_ends_at_its_last_point() -> void:
	var level := make_level()
	var curve := Curve3D.new()
	for distance in range(0, 210, 10):
		curve.add_point(level.pose_at(distance).origin)
	var kart := add_vehicle(level, SphereKart.new(level.pose_at(3.0)))
	level.path.curve = curve
	level.track.loop = false
	add_child(level)
	await wait_for_finish([kart], 15.0)
	check_near(kart.racer.driver.progress, 200.0, 3.0)


func test_a_bot_takes_a_shortcut_only_while_its_gate_is_open() -> void:
	for is_open: bool in [true, false]:
		var level := _make_open_level()
		var branch := KartwitBranch3D.new()
		branch.curve = Curve3D.new()
		for distance: float in [100.0, 300.0]:
			branch.curve.add_point(level.pose_at(distance).origin)
		var gate := KartwitGate3D.new()
		gate.position = branch.curve.samplef(0.5)
		gate.open = is_open
		branch.add_child(gate)
		level.track.add_child(branch)
		var kart := add_kart(level)
		add_child(level)
		var nearest: Array[float] = [INF]
		await wait_until(_measure.bind(kart, gate.position, nearest), 40.0, "it would finish")
		check_equal(nearest[0] < 6.0, is_open)
		level.free()


func test_a_gate_follows_its_timetable() -> void:
	var level := make_level()
	var gate := KartwitGate3D.new()
	gate.position = level.pose_at(100.0).origin
	gate.open_seconds = 1.0
	gate.shut_seconds = 0.5
	level.track.add_child(gate)
	var toggles := listen(gate.toggled)
	add_child(level)
	await wait(1.2)
	check(not gate.open, "it would be shut")
	await wait(0.5)
	check_equal(toggles.map(func(heard: Array) -> bool: return heard[0]), [false, true])


func test_a_section_reaches_the_library_at_its_place() -> void:
	var level := make_level()
	var ice := KartwitSection3D.new()
	ice.position = level.pose_at(100.0).origin
	ice.length = 60.0
	ice.speed = 0.25
	level.track.add_child(ice)
	level.track.show_in_game = true
	add_child(level)
	var road: Dictionary = level.track._builder._outline(level.track._builder.get_course(), [])[0]
	var speeds: PackedFloat32Array = road["speeds"]
	var per_metre := speeds.size() / level.track.get_length()
	check(speeds[roundi(125.0 * per_metre)] < 8.0, "the racing line would be slow in it")
	check(speeds[roundi(40.0 * per_metre)] > 15.0, "and quick before it")
	check_equal(level.track.save_yaml("user://track.yaml"), OK)
	check("speed: 0.25" in FileAccess.get_file_as_string("user://track.yaml"), "the saved track would have it")


func test_a_2d_racer_laps_between_walls_that_ray_casts_find_by_a_spot_and_a_gate() -> void:
	var path := Path2D.new()
	path.curve = Curve2D.new()
	for step in 25:
		path.curve.add_point(Vector2.from_angle(TAU * step / 24.0) * Vector2(900, 600))
	var walls := StaticBody2D.new()
	for reach: float in [-100.0, 100.0]:
		var wall := CollisionPolygon2D.new()
		wall.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
		wall.polygon = Geometry2D.offset_polygon(path.curve.get_baked_points(), reach)[0]
		walls.add_child(wall)
	var track := KartwitTrack2D.new()
	track.path = path
	track.width = 0.0
	var race := KartwitRace.new()
	race.track = track
	race.laps = 1
	race.place_on_grid = true
	var car := RigidBody2D.new()
	car.gravity_scale = 0.0
	car.linear_damp = 2.0
	car.shape_owner_add_shape(car.create_shape_owner(car), CircleShape2D.new())
	var racer := KartwitRacer2D.new()
	car.add_child(racer)
	var pad := KartwitSpot2D.new()
	pad.position = Vector2(0, 600)
	pad.radius = 100.0
	var gate := KartwitGate2D.new()
	gate.position = Vector2(-900, 0)
	gate.open = false
	for node: Node in [pad, gate, KartwitHazard2D.new()]:
		track.add_child(node)
	for node: Node in [path, walls, track, race, car]:
		add_child(node)
	var entries := listen(pad.entered)
	for frame in 600:
		await get_tree().physics_frame
		_drive_2d(car, racer)
	check(car.position.x < -600.0 and car.position.y > 0.0, "it would wait at the gate, not at %s" % car.position)
	check_equal(entries, [[racer, null, null]])
	gate.open = true
	await wait_until(_drive_2d.bind(car, racer), 20.0, "it would finish")
	check_near(track.locate(Vector2(0, 600))["width"], 200.0, 16.0)
	check_near(track.locate(Vector2(0, 650))["offset"], 50.0, 10.0)


func _drive_2d(car: RigidBody2D, racer: KartwitRacer2D) -> bool:
	car.angular_velocity = 3.0 * racer.steer
	car.apply_central_force(car.transform.x * 1000.0 * (racer.throttle - racer.brake))
	return racer.driver.has_finished


# The same road, on a plain with no walls.
func _make_open_level() -> Level:
	var level := make_level()
	level.get_child(-1).free()
	var plain := StaticBody3D.new()
	plain.shape_owner_add_shape(plain.create_shape_owner(plain), WorldBoundaryShape3D.new())
	level.add_child(plain)
	return level


func _measure(kart: Vehicle, place: Vector3, nearest: Array[float]) -> bool:
	nearest[0] = minf(nearest[0], kart.body.position.distance_to(place))
	return kart.racer.driver.has_finished
