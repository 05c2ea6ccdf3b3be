extends "../support/case.gd"
# Items, spots, hazards and meters.


func test_a_bot_takes_a_box_and_uses_its_boost() -> void:
	var level := make_level()
	var mushroom := KartwitItem.new()
	mushroom.role = "boost"
	mushroom.boost = 1.4
	mushroom.duration = 1.0
	var far := _add_spot(level, 300.0, 0.0)
	var box := _add_spot(level, 45.0, 2.0)
	far.tag = "other"
	box.items = [mushroom]
	var kart := add_kart(level)
	var collected := listen(kart.racer.item_collected)
	var used := listen(kart.racer.item_used)
	var restored := listen(box.restored)
	add_child(level)
	await wait_until(func() -> bool: return not collected.is_empty(), 6.0, "it would take the box")
	check(far.visible and not box.visible, "that box alone would be hidden")
	await wait_until(func() -> bool: return not used.is_empty(), 20.0, "it would use the item")
	check_equal([used[0][0], kart.racer.driver.speed_factor, kart.racer.driver.get_item()], [mushroom, 1.4, null])
	await wait(3.1)
	check_equal([kart.racer.driver.speed_factor, restored.is_empty()], [1.0, false])


func test_a_boost_replaces_another_unless_they_add_up_and_it_fades() -> void:
	for add_up: bool in [false, true]:
		var level := make_level()
		level.race.boosts_add_up = add_up
		var kart := add_kart(level)
		kart.racer.player = true
		add_child(level)
		await wait(0.1)
		var zipper := KartwitItem.new()
		zipper.boost = 1.5
		zipper.duration = 0.5
		zipper.fade = 1.0
		var driver := kart.racer.driver
		var pad := 0.25 if add_up else 0.0
		driver.boost(1.25)
		driver.give_item(zipper)
		driver.use_item()
		check_equal(driver.speed_factor, 1.5 + pad)
		await wait(1.0)
		check(absf(driver.speed_factor - 1.25 - pad) < 0.02, "half of the zipper would have faded")
		await wait(0.6)
		check_equal(driver.speed_factor, 1.0 + pad)
		driver.boost(1.0)
		check_equal(driver.speed_factor, 1.0)
		level.free()


func test_slots_fill_up_and_charges_run_down() -> void:
	var level := make_level()
	level.race.item_slots = 1
	var kart := add_kart(level)
	kart.racer.player = true
	add_child(level)
	await wait(0.1)
	var triple := KartwitItem.new()
	triple.charges = 3
	var driver := kart.racer.driver
	var used := listen(kart.racer.item_used)
	check_equal([driver.give_item(triple), driver.give_item(triple)], [true, false])
	for press in 4:
		driver.use_item()
	check_equal([used.size(), driver.get_item()], [3, null])


func test_a_box_can_replace_an_item_and_a_shield_is_attached_while_it_lasts() -> void:
	var level := make_level()
	level.race.item_slots = 1
	level.race.box_replaces_item = true
	var bubble := KartwitItem.new()
	bubble.role = "shield"
	bubble.duration = 0.5
	var box := _add_spot(level, 10.0, 0.0)
	box.radius = 6.0
	box.items = [bubble]
	var driver := add_kart(level).racer.driver
	driver.give_item(KartwitItem.new())
	add_child(level)
	await wait_until(func() -> bool: return driver.get_item() == bubble, 4.0, "the box would replace its item")
	driver.use_item()
	await wait(0.4)
	check_equal([driver.attached_item, driver.is_immune], [bubble, true])
	await wait(0.2)
	check_equal([driver.attached_item, driver.is_immune], [null, false])


func test_a_hit_stuns_unless_a_shield_is_up() -> void:
	var level := make_level()
	var victim := add_kart(level, 0).racer
	var attacker := add_kart(level, 1).racer
	var hits := listen(victim.was_hit)
	var shell := KartwitItem.new()
	add_child(level)
	await wait(0.5)
	victim.driver.shield(0.2)
	check(not victim.driver.hit(attacker, shell), "the shield would stop it")
	await wait(0.3)
	check(victim.driver.hit(attacker, shell, 0.5), "it would then land")
	await wait(0.3)
	check_equal([victim.throttle, hits], [0.0, [[attacker, shell, null]]])
	await wait(0.4)
	check(victim.throttle > 0.0, "the stun would end")


func test_a_bot_steers_round_a_hazard_on_its_way() -> void:
	var hazard := KartwitHazard3D.new()
	hazard.radius = 1.5
	var clearances := PackedFloat32Array()
	for has_hazard: bool in [false, true]:
		var level := make_level()
		var kart := add_kart(level)
		add_child(level)
		await wait(0.5)
		if has_hazard:
			level.add_child(hazard)
		await wait_until(func() -> bool: return kart.racer.driver.progress > 60.0, 8.0, "it would get there")
		if not has_hazard:
			hazard.position = kart.body.position
		clearances.append(kart.body.position.distance_to(hazard.position))
		if has_hazard:
			hazard.free()
			await wait(0.1)
		level.free()
	check(clearances[1] > 2.0, "it would pass clear of where it drove before, not at %s" % clearances[1])


func test_a_bot_spends_a_meter_and_a_spot_refills_it() -> void:
	var level := make_level()
	var nitro := KartwitMeter.new()
	nitro.pickups = {"can": 0.4}
	level.race.meters = [nitro]
	var can := _add_spot(level, 200.0, 0.0)
	can.tag = "can"
	can.radius = 6.0
	var driver := add_kart(level).racer.driver
	var levels: Array[float] = []
	can.entered.connect(func(_racer: KartwitRacer3D) -> void: levels.append(driver.get_meter(nitro)))
	add_child(level)
	await wait_until(driver.is_spending.bind(nitro), 6.0, "it would spend")
	check(driver.speed_factor == nitro.boost and driver.get_meter(nitro) < nitro.start, "that would boost and drain")
	driver.set_meter(nitro, 0.0)
	await wait_until(func() -> bool: return not levels.is_empty(), 15.0, "it would reach the can")
	check_near(levels[0], 0.4, 0.001)


func test_a_behaviour_reads_the_games_input_and_presses_its_button() -> void:
	var level := make_level()
	level.race.buttons = ["horn"]
	var racer := add_kart(level).racer
	racer.behaviour = make_yaml("""
extends: racer.yaml
inputs: {anger: {range: [0, 1]}}
channels: {voice: {}}
actions:
  honk: {channel: voice, score: {input: anger}, do: {press: {button: horn}}}
""")
	add_child(level)
	await wait(0.3)
	check(not racer.driver.is_pressing("horn"), "it would be quiet")
	racer.driver.set_input("anger", 1.0)
	await wait(0.3)
	check(racer.driver.is_pressing("horn"), "it would honk")


func _add_spot(level: Level, distance: float, to_the_right: float) -> KartwitSpot3D:
	var spot := KartwitSpot3D.new()
	spot.position = level.pose_at(distance, to_the_right).origin + Vector3.UP * 0.7
	level.track.add_child(spot)
	return spot
