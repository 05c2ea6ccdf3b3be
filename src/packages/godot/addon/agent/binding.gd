@tool
extends RefCounted
# Finds where an agent's input is read from.


# A Callable that reads `member` of `source`, or an empty one if there is no such thing. The member is a method or a
# property, or "Path/To/Node:member" for one of another node, or ":position:x" for a part of a property.
static func find(source: Node, member: String) -> Callable:
	var path := NodePath(member if ":" in member else ":" + member)
	var node := source.get_node_or_null(member.get_slice(":", 0)) if path.get_name_count() > 0 else source
	if not node or path.get_subname_count() == 0:
		return Callable()
	var first := path.get_subname(0)
	if path.get_subname_count() == 1 and node.has_method(first):
		return Callable(node, first)
	if first in node:
		return node.get_indexed.bind(NodePath(path.get_concatenated_subnames()))
	return Callable()


# The method or property of a target, or null.
static func read(target: Object, member: String) -> Variant:
	return target.call(member) if target.has_method(member) else target.get(member)


static func is_input_value(value: Variant) -> bool:
	return typeof(value) in [TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME]
