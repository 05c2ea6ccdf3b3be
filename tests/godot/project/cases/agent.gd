extends "../support/case.gd"
# The agent node.

const NEEDS := """
inputs:
  hunger: {range: [0, 100]}
  weather: {categories: [sun, rain]}
  height: {range: [0, 10]}
actions:
  idle: {score: 0.2}
  eat: {score: {input: hunger}}
  shelter: {score: {input: weather, is: rain, weight: 0.9}}
  climb_down: {score: {input: height, weight: 0.8}}
"""
const BERRIES := """
inputs:
  berry.distance: {range: [0, 100]}
  berry.is_ripe: {type: flag}
targets: {berry: {most: 4}}
manoeuvres: {walk: {arguments: {speed: 3}}}
actions:
  pick:
    for_each: berry
    score: {product: [{input: berry.distance, range: [100, 0]}, {input: berry.is_ripe}]}
    do: {walk: {speed: 5}}
"""


class Character:
	extends Node3D
	var hunger := 0.0
	var sky := "sun"
	var berry: Array[Berry] = []

	func weather() -> String:
		return sky

	func berry_distance(target: Berry) -> float:
		return position.distance_to(target.position)


class Berry:
	extends Node3D
	var is_ripe := true


var _character: Character
var _agent: KartwitAgent


func test_inputs_are_read_from_properties_methods_and_paths() -> void:
	_make(NEEDS, {"height": ":position:y"})
	var changes := listen(_agent.action_changed)
	for change: Array in [["position", Vector3(0, 9, 0)], ["sky", "rain"], ["hunger", 95.0], ["name", "Same"]]:
		await wait(0.3)
		_character.set(str(change[0]), change[1])
	check_equal(changes.map(func(heard: Array) -> String: return heard[0]), ["idle", "climb_down", "shelter", "eat"])


func test_an_input_can_be_a_function_or_be_set() -> void:
	_make(NEEDS)
	_agent.decision_rate = 0.0
	_agent.mind.set_input("height", 5)
	_agent.decide()
	check_equal(_agent.action, "climb_down")
	_agent.bind_input("hunger", func() -> float: return 90.0)
	_agent.decide()
	check_equal(_agent.action, "eat")


func test_the_best_target_is_given_as_its_node_and_may_be_freed() -> void:
	_make(BERRIES)
	for distance: float in [50.0, 10.0, 30.0]:
		var berry := Berry.new()
		berry.position.x = distance
		berry.is_ripe = distance > 10.0
		_character.berry.append(berry)
		add_child(berry)
	await wait(0.3)
	check_equal([_agent.target, _agent.mind.get_argument("speed")], [_character.berry[2], 5.0])
	_character.berry[2].free()
	check_equal(_agent.target, null)
	await wait(0.3)
	check_equal(_agent.target, _character.berry[0])


func test_an_agent_reloads_and_records() -> void:
	_make(NEEDS)
	_agent.record = true
	await wait(0.3)
	_agent.behaviour.text = _agent.behaviour.text.replace("idle", "doze")
	await wait(1.0)
	check_equal(_agent.action, "doze")
	check("\"doze\"" in FileAccess.get_file_as_string(_agent.dump_path), "the dump would have the new behaviour")


func test_a_bad_binding_is_named_once_and_the_rest_go_on() -> void:
	_make(NEEDS, {"height": "altitude"})
	_character.hunger = 90.0
	await wait(0.5)
	check_error(["height", "altitude"])
	_agent.bindings = {"height": "position"}
	await wait(0.5)
	check_error(["height", "Vector3"])
	check_equal(_agent.action, "eat")


func test_an_agent_with_no_behaviour_says_so_once() -> void:
	add_child(KartwitAgent.new())
	await wait(0.5)
	check_error(["no behaviour"])


func _make(yaml: String, bindings: Dictionary[String, String] = {}) -> void:
	_character = Character.new()
	_agent = KartwitAgent.new()
	_agent.behaviour = make_yaml(yaml)
	_agent.bindings = bindings
	_character.add_child(_agent)
	add_child(_character)
