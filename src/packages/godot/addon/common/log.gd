@tool
extends RefCounted
# How the add-on reports trouble: with the node's path first, so that the debugger's list says where to look.


# Reports `error` unless it is empty. True if all is well.
static func check(node: Node, error: String) -> bool:
	if error.is_empty():
		return true
	push_error("%s: %s" % [name_of(node), error])
	return false


static func warn(node: Node, warnings: Array) -> void:
	for warning: String in warnings:
		push_warning("%s: %s" % [name_of(node), warning])


static func name_of(node: Node) -> String:
	if not is_instance_valid(node):
		return "kartwit"
	return str(node.get_path()) if node.is_inside_tree() else str(node.name)
