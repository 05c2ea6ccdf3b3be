extends "../support/case.gd"
# Which nodes the grid and a warp move, for each way of building a vehicle.


func test_a_kart_whose_root_turns_above_a_top_level_ball_has_its_root_turned() -> void:
	var level := _make_held_level()
	var kart := Node3D.new()
	var ball := RigidBody3D.new()
	ball.top_level = true
	kart.add_child(ball)
	var racer := _add_racer(kart, ball)
	level.add_child(kart)
	add_child(level)
	await level.race.prepared
	var slot := level.race.get_grid_slot(0, 1)
	check_near(kart.global_basis.z.dot(slot.basis.z), 1.0, 0.001)
	check_near(ball.global_position.distance_to(slot.origin), 0.0, 0.01)
	check(racer.transform.is_equal_approx(Transform3D.IDENTITY), "the racer would keep its place on the kart")


func test_a_node_that_holds_several_karts_is_left_alone() -> void:
	var level := _make_held_level()
	var models := Node3D.new()
	level.add_child(models)
	for index in 2:
		var ball := RigidBody3D.new()
		var model := Node3D.new()
		level.add_child(ball)
		models.add_child(model)
		_add_racer(model, ball)
	add_child(level)
	await level.race.prepared
	check_equal(models.transform, Transform3D.IDENTITY)
	for index in 2:
		var model: Node3D = models.get_child(index)
		check_near(model.global_position.distance_to(level.race.get_grid_slot(index, 2).origin), 0.0, 0.01)


func test_a_racer_with_no_body_does_not_take_the_level_with_it() -> void:
	var level := _make_held_level()
	var racer := _add_racer(level, null)
	add_child(level)
	await level.race.prepared
	check_equal(level.transform, Transform3D.IDENTITY)
	check(racer.global_transform.is_equal_approx(level.race.get_grid_slot(0, 1)), "the racer would be on the grid")


func test_a_2d_sprite_beside_its_body_is_turned() -> void:
	var path := Path2D.new()
	path.curve = Curve2D.new()
	for step in 12:
		path.curve.add_point(Vector2.from_angle(TAU * step / 12.0) * 800.0)
	var track := KartwitTrack2D.new()
	track.path = path
	var race := KartwitRace.new()
	race.track = track
	race.place_on_grid = true
	var body := RigidBody2D.new()
	var sprite := Node2D.new()
	var racer := KartwitRacer2D.new()
	racer.body = body
	sprite.add_child(racer)
	for node: Node in [path, track, race, body, sprite]:
		add_child(node)
	await race.prepared
	var slot := race.get_grid_slot_2d(0, 1)
	check(sprite.global_transform.is_equal_approx(slot), "the sprite would be on the grid")
	check_near(body.global_position.distance_to(slot.origin), 0.0, 0.01)
	check_equal(racer.rotation, 0.0)


func _make_held_level() -> Level:
	var level := make_level()
	level.race.place_on_grid = true
	level.race.autostart = false
	return level


func _add_racer(parent: Node3D, body: PhysicsBody3D) -> KartwitRacer3D:
	var racer := KartwitRacer3D.new()
	racer.body = body
	parent.add_child(racer)
	return racer
