@tool
extends RefCounted
# Writes the dump of a race or an agent while its node's `record` is on.

const Log := preload("../common/log.gd")
const Output := preload("output.gd")

const RATE := 10.0 # decisions a second for each racer, besides every change of winner

var _file: FileAccess
var _was_wanted := false


# Call it before each update. `core` is a KartwitCoreRace or a KartwitCoreAgent.
func follow_switch(node: Node, core: RefCounted, is_wanted: bool, path: String) -> void:
	if is_wanted == _was_wanted:
		return
	_was_wanted = is_wanted
	_file = Output.create(path) if is_wanted else null
	if _file:
		var error: String = core.call("begin_dump", RATE)
		Log.check(node, error)
		print("kartwit is recording. To see the dump: kartwit inspect \"%s\"" % ProjectSettings.globalize_path(path))
	elif is_wanted:
		Log.check(node, "Cannot write %s: %s." % [path, error_string(FileAccess.get_open_error())])
	else:
		core.call("end_dump")


# Call it after each update. The editor's stop button ends a game without warning, so nothing is left in a buffer.
func write(node: Node, core: RefCounted) -> void:
	if not _file:
		return
	var lines: String = core.call("take_dump")
	if _file.store_string(lines):
		_file.flush()
		return
	Log.check(node, "Cannot write more of %s, so the recording has stopped." % _file.get_path())
	_file = null
	core.call("end_dump")
