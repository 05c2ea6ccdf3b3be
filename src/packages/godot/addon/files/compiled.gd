@tool
extends RefCounted
# A behaviour or a director, compiled once for all that use the same files, and again when one of the files changes.

signal reloaded

enum Kind { RACER, AGENT, DIRECTOR }

const Compiled := preload("compiled.gd")

const LOOKS_A_SECOND := 2.0

static var _in_use: Dictionary[String, WeakRef] = {}

# The last version that had no mistake; null if there has been none.
var core: KartwitCoreYaml
# What is wrong with the files as they are now, or "".
var error := ""

var _kind: Kind
var _paths: Array[String] = []
var _files: Dictionary[String, KartwitFile] = {}
# Each path that the last load asked for, with its bytes or null. Times of change are too coarse to go by.
var _seen: Dictionary[String, Variant] = {}
var _next_look := 0


# Each layer is a KartwitFile, or the name of a file that is built into the library.
static func shared(kind: Kind, layers: Array) -> Compiled:
	var compiled := Compiled.new()
	compiled._kind = kind
	for layer: Variant in layers:
		compiled._add_layer(layer)
	var key := str(kind, compiled._paths)
	var known: Compiled = _in_use[key].get_ref() if _in_use.has(key) else null
	if known:
		known.reload_if_changed()
		return known
	_in_use[key] = weakref(compiled)
	compiled._load()
	return compiled


# Call it as often as you like. It looks twice a second, and only in a debug build.
func watch() -> void:
	var frame := Engine.get_physics_frames()
	if frame >= _next_look and OS.is_debug_build():
		_next_look = frame + ceili(Engine.physics_ticks_per_second / LOOKS_A_SECOND)
		reload_if_changed()


func reload_if_changed() -> void:
	for path in _seen:
		if _content_of(path) == _seen[path]:
			continue
		if _load():
			if not Engine.is_editor_hint():
				print("kartwit reloaded %s" % path)
			reloaded.emit()
		return


func _add_layer(layer: Variant) -> void:
	if layer is KartwitFile:
		var file: KartwitFile = layer
		_files[file.get_yaml_path()] = file
		_paths.append(file.get_yaml_path())
	else:
		_paths.append(layer)


func _load() -> bool:
	_seen = {}
	var fresh := KartwitCoreYaml.new()
	match _kind:
		Kind.RACER:
			error = fresh.load_racer(_paths, _read)
		Kind.AGENT:
			error = fresh.load_agent(_paths, _read)
		Kind.DIRECTOR:
			error = fresh.load_director(_paths[0], _read)
	if not Engine.is_editor_hint(): # which shows them as configuration warnings
		_report(fresh)
	if error.is_empty():
		core = fresh
	return error.is_empty()


func _report(fresh: KartwitCoreYaml) -> void:
	for warning: String in fresh.warnings():
		if not warning.begins_with("<built in>"): # which the game cannot mend
			push_warning(warning)
	if not error.is_empty():
		push_error(error + ("\nThe last good version runs on." if core else ""))


func _read(path: String) -> Variant:
	if not path.is_absolute_path():
		return null # a bare name, which the library has built in
	_seen[path] = _content_of(path)
	return _seen[path]


func _content_of(path: String) -> Variant:
	if _files.has(path):
		return _files[path].get_bytes()
	if FileAccess.file_exists(path):
		return FileAccess.get_file_as_bytes(path)
	return null
