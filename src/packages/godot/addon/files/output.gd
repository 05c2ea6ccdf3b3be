@tool
extends RefCounted
# Writing files.

const Log := preload("../common/log.gd")


# The old file stays until the new one is whole.
static func replace(path: String, content: PackedByteArray) -> Error:
	var draft := path + ".part"
	var file := create(draft)
	if not file:
		return FileAccess.get_open_error()
	var is_whole := file.store_buffer(content)
	file.close()
	var error := DirAccess.rename_absolute(draft, path) if is_whole else ERR_FILE_CANT_WRITE
	if error != OK:
		DirAccess.remove_absolute(draft)
	return error


# The same, and reports a failure as one of `node`.
static func save(node: Node, path: String, text: String) -> Error:
	var error := replace(path, text.to_utf8_buffer())
	if error != OK:
		Log.check(node, "Cannot write %s: %s." % [path, error_string(error)])
	return error


static func create(path: String) -> FileAccess:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	return FileAccess.open(path, FileAccess.WRITE)
