@tool
extends RefCounted
# The editor remembers the type of each file until the file changes. YAML that it met before our loader, as it does in
# a project's first scan, is remembered as plain text, which is left out of an export. This has it look again.
#
# It names the editor's classes, so a game must not load it.


static func retype(loader: KartwitFileLoader) -> void:
	var files := EditorInterface.get_resource_filesystem()
	if not files or not files.get_filesystem():
		return # the editor is starting up, so the loader is in time for its scan
	var paths := Array(_plain_text_in(files.get_filesystem())).filter(loader._is_ours)
	if paths.is_empty():
		return
	# The engine adds the loader only after this, and an export from the command line begins before any deferred call.
	ResourceLoader.add_resource_format_loader(loader)
	for path: String in paths:
		files.update_file(path)
	ResourceLoader.remove_resource_format_loader(loader)


static func _plain_text_in(folder: EditorFileSystemDirectory) -> PackedStringArray:
	var paths := PackedStringArray()
	for index in folder.get_file_count():
		if folder.get_file_type(index) == &"TextFile":
			paths.append(folder.get_file_path(index))
	for index in folder.get_subdir_count():
		paths += _plain_text_in(folder.get_subdir(index))
	return paths
