@tool
@icon("../icons/agent.svg")
class_name KartwitAgent
extends Node
## Decides what a character does next, by scoring the actions of a behaviour. It has nothing to do with racing.
##
## Add it to the character. Each input that the behaviour declares is read from the character's property or method of
## the same name, unless [member bindings] says otherwise. Then act on [member action], or on [signal action_changed].
## [br][br]
## A list of targets is read in the same way, as an [Array] of objects. An input of each target, such as
## [code]berry.distance[/code], comes from the character's method [code]berry_distance(target)[/code], or else from the
## target's own [code]distance[/code].

## Another action has won a channel, or the action has another target or step. It is empty if none has won.
signal action_changed(action: String, channel: String)

const Binding := preload("binding.gd")
const Compiled := preload("../files/compiled.gd")
const Dump := preload("../files/dump.gd")
const EditorWatch := preload("../common/editor_watch.gd")
const Log := preload("../common/log.gd")

## The group that every agent is in.
const GROUP := &"kartwit_agents"

## The YAML that says what the character wants.
@export var behaviour: KartwitFile:
	set(value):
		behaviour = value
		_is_set_up = false
## The node that inputs are read from. By default it is the parent.
@export var source: Node:
	set(value):
		source = value
		_is_set_up = false
## Where an input or a list is read from, if its name does not say. A value is the name of a property or a method of
## the source, or a path such as [code]../Fire:is_lit[/code] or [code]:position:y[/code].
@export var bindings: Dictionary[String, String] = {}:
	set(value):
		bindings = value
		_is_set_up = false
## How often it decides. At 0, it does so only when you call [method decide].
@export_range(0, 60, 0.1, "suffix:Hz") var decision_rate := 10.0
## Decides its chances. At 0 it is made from the node's path, so that agents differ but a run repeats.
@export var random_seed := 0

@export_group("Debug")
## Records every decision to [member dump_path], for the command [code]kartwit inspect[/code].
@export var record := false
## Where the dump goes. Give each agent that records a path of its own.
@export var dump_path := "user://kartwit/agent.jsonl"

## Its parameters, variables, explanations and overrides.
var mind := KartwitMind.new()
## The action that has won the main channel, or an empty string. Read only.
var action: String:
	get:
		return mind.get_decision().get("action", "")
## The target of that action, or [code]null[/code]. Read only.
var target: Object:
	get:
		return get_target()

var _core: KartwitCoreAgent
var _compiled: Compiled
var _running: KartwitCoreYaml
var _is_set_up := false
var _bound: Dictionary[String, Callable] = {} # by the game's own calls
var _readers: Dictionary[String, Callable] = {}
var _lists: Dictionary[String, Callable] = {}
var _target_inputs: Dictionary[String, Callable] = {} # an empty Callable reads the target itself
var _ids: Dictionary[int, int] = {} # the library's id for each target's instance id
var _next_id := 0
var _waited := 0.0
var _dump := Dump.new()
var _watch := EditorWatch.new()


func _init() -> void:
	mind.node = self


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PHYSICS_PROCESS:
			_waited += get_physics_process_delta_time()
			if decision_rate > 0.0 and (_waited * decision_rate > 0.999 or not _is_set_up):
				decide()
		NOTIFICATION_PROCESS when _watch.is_due(self):
			_compiled = Compiled.shared(Compiled.Kind.AGENT, [behaviour]) if behaviour else null
			_watch.show(self, _get_configuration_warnings())
		NOTIFICATION_ENTER_TREE:
			add_to_group(GROUP)
			_is_set_up = false
		NOTIFICATION_READY when Engine.is_editor_hint():
			set_process(true)
		NOTIFICATION_READY:
			set_physics_process(true)


func _get_configuration_warnings() -> PackedStringArray:
	if not behaviour:
		return ["The agent has no behaviour; set its Behaviour to a kartwit YAML file."]
	if not _compiled:
		return []
	if not _compiled.error.is_empty():
		return [_compiled.error]
	var warnings := PackedStringArray()
	for input in bindings:
		if input not in _compiled.core.inputs() + _compiled.core.target_lists():
			warnings.append("\"%s\" is bound, but the behaviour has no such input or list." % input)
	return warnings


## Reads an input or a list from a function. That of a target's input takes the target as its argument.
func bind_input(input: String, reader: Callable) -> void:
	_bound[input] = reader
	_is_set_up = false


## Reads the inputs and decides now.
func decide() -> void:
	var seconds := maxf(_waited, 1e-6)
	_waited = 0.0
	if _compiled:
		_compiled.watch()
	if not _is_set_up or (_compiled and _compiled.core and _compiled.core != _running):
		_set_up()
	if not _core:
		return
	_read_inputs()
	_dump.follow_switch(self, _core, record, dump_path)
	Log.check(self, _core.update(seconds))
	_dump.write(self, _core)
	for channel: String in _core.poll():
		action_changed.emit(mind.get_decision(channel).get("action", ""), channel)


## The target of the action that has won a channel, or [code]null[/code].
func get_target(channel := "main") -> Object:
	var instance: Variant = _ids.find_key(mind.get_decision(channel).get("target", -1))
	var instance_id: int = instance if instance != null else 0
	return instance_from_id(instance_id)


## The number by which [member mind] knows a target.
func id_of(object: Object) -> int:
	if not _ids.has(object.get_instance_id()):
		if _next_id % 256 == 0:
			_forget_freed_targets()
		_ids[object.get_instance_id()] = _next_id
		_next_id += 1
	return _ids[object.get_instance_id()]


func _set_up() -> void:
	_is_set_up = true
	if not behaviour:
		Log.check(self, _get_configuration_warnings()[0])
		return
	_compiled = Compiled.shared(Compiled.Kind.AGENT, [behaviour])
	if _compiled.core and _compiled.core != _running:
		_running = _compiled.core
		_adopt_behaviour()
	if _core:
		_find_readers()


func _adopt_behaviour() -> void:
	if _core:
		Log.check(self, _core.set_behaviour(_running))
		return
	var core := KartwitCoreAgent.new()
	var own_seed := random_seed if random_seed != 0 else Log.name_of(self).hash() >> 1
	if Log.check(self, core.create(_running, own_seed)):
		_core = core
		mind._core = core
		mind._send_settings()


func _find_readers() -> void:
	_readers.clear()
	_lists.clear()
	_target_inputs.clear()
	for list: String in _running.target_lists():
		_lists[list] = _reader_of(list, list)
	for input: String in _running.inputs():
		if "." in input and input.get_slice(".", 0) in _lists:
			_target_inputs[input] = _reader_of(input, input.replace(".", "_"))
		else:
			_readers[input] = _reader_of(input, input)


func _reader_of(input: String, usual_member: String) -> Callable:
	if _bound.has(input):
		return _bound[input]
	var node := source if is_instance_valid(source) else get_parent()
	var member: String = bindings.get(input, usual_member)
	var reader := Binding.find(node, member) if node else Callable()
	if bindings.has(input) and reader.is_null():
		Log.check(self, "\"%s\" is bound to \"%s\", but the source has no such property or method." % [input, member])
	return reader


func _read_inputs() -> void:
	for input: String in _readers.keys():
		if _readers[input].is_null():
			continue
		var value: Variant = _readers[input].call() if _readers[input].is_valid() else null
		if not _readers[input].is_valid() or not Binding.is_input_value(value):
			var cause := "is a " + type_string(typeof(value)) if _readers[input].is_valid() else "has been freed"
			Log.check(self, "The source of \"%s\" %s; an input needs a number, a bool or a word." % [input, cause])
			_readers.erase(input)
			value = null
		_core.set_input(input, value)
	for list in _lists:
		if _lists[list].is_valid():
			_read_list(list, _lists[list].call())


func _read_list(list: String, given: Variant) -> void:
	var targets: Array = given if given is Array else []
	targets = targets.filter(is_instance_valid)
	if not Log.check(self, _core.set_targets(list, targets.map(id_of))):
		return
	for input in _target_inputs:
		if input.get_slice(".", 0) != list:
			continue
		var reader := _target_inputs[input]
		var member := input.get_slice(".", 1)
		for index in targets.size():
			var object: Object = targets[index]
			var value: Variant = reader.call(object) if reader.is_valid() else Binding.read(object, member)
			if value != null:
				_core.set_target_input(list, index, input, value)


func _forget_freed_targets() -> void:
	for instance_id: int in _ids.keys():
		if not is_instance_id_valid(instance_id):
			_ids.erase(instance_id)
