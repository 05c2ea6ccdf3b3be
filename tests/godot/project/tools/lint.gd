extends SceneTree
# Compiles every script of the project. With warnings set to be errors, that is GDScript's type checker and linter.
# It also holds the scripts to a width, and the add-on's public classes to having a reference entry for each member.

const MOST_COLUMNS := 120
const PUBLIC_MEMBER := r"^(@export\w*(\(.*\))? )?(static )?(var|func|signal|enum) [a-zA-Z]"

var _faults := 0


func _initialize() -> void:
	var count := _lint_folder("res://")
	print("%d scripts, %d faults" % [count, _faults])
	quit(int(_faults > 0 or count == 0))


func _lint_folder(folder: String) -> int:
	var count := 0
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			_lint_script(folder.path_join(file))
			count += 1
	for below in DirAccess.get_directories_at(folder):
		count += _lint_folder(folder.path_join(below))
	return count


func _lint_script(path: String) -> void:
	var script: GDScript = load(path)
	if not script or not script.can_instantiate():
		_report(path, 0, "it does not compile")
		return
	var is_public := path.begins_with("res://addons/") and script.get_global_name() != &""
	var member := RegEx.create_from_string(PUBLIC_MEMBER)
	var lines := script.source_code.split("\n")
	for index in lines.size():
		if lines[index].replace("\t", "    ").length() > MOST_COLUMNS:
			_report(path, index + 1, "the line is over %d columns" % MOST_COLUMNS)
		if is_public and member.search(lines[index]) and not lines[index - 1].begins_with("##"):
			_report(path, index + 1, "a public member has no documentation")


func _report(path: String, line: int, fault: String) -> void:
	printerr("%s:%d: %s" % [path, line, fault])
	_faults += 1
