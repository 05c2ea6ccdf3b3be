@tool
extends RefCounted
# Keeps a node's configuration warnings up to date in the editor. They depend on other nodes and on files, which send
# no signal when they change, so they are looked at a few times a second.

const INTERVAL := 0.2 # s

var _waited := INTERVAL
var _shown := PackedStringArray()


# Call it on each frame. True when it is time to look again.
func is_due(node: Node) -> bool:
	_waited += node.get_process_delta_time()
	if _waited < INTERVAL or not Engine.is_editor_hint():
		return false
	_waited = 0.0
	return true


func show(node: Node, warnings: PackedStringArray) -> void:
	if warnings != _shown:
		_shown = warnings
		node.update_configuration_warnings()
