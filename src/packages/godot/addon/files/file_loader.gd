@tool
class_name KartwitFileLoader
extends ResourceFormatLoader
## Loads a [code].yaml[/code] file as a [KartwitFile]. Godot finds this class by itself.

# A quoted or a plain word that ends in .yaml, or else a comment, which is matched so that it is passed over.
const FILE_NAME := r"""(?m)["']([^"'\n]+\.ya?ml)["']|([^\s\[,#]+\.ya?ml)\b|(?:^|\s)#.*"""


func _init() -> void:
	if Engine.is_editor_hint():
		var own_script: Script = get_script()
		var folder := own_script.resource_path.get_base_dir()
		load(folder.path_join("editor_files.gd")).call("retype", self)
		# This is the only script of ours that the editor runs by itself.
		if DisplayServer.get_name() == "headless":
			load(folder.path_join("editor_help.gd")).call_deferred("wait_until_made")


func _get_recognized_extensions() -> PackedStringArray:
	return KartwitFile.EXTENSIONS


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


# A project's other YAML files stay plain text, so they are not exported.
func _get_resource_type(path: String) -> String:
	return "Resource" if _is_ours(path) else ""


func _get_resource_script_class(path: String) -> String:
	return "KartwitFile" if _is_ours(path) else ""


# The files that this one extends, so that an export of chosen scenes takes them too.
func _get_dependencies(path: String, _add_types: bool) -> PackedStringArray:
	var found := PackedStringArray()
	for named in RegEx.create_from_string(FILE_NAME).search_all(_text_of(path)):
		var file := named.get_string(1) + named.get_string(2)
		var beside := file if file.is_absolute_path() else path.get_base_dir().path_join(file).simplify_path()
		if not file.is_empty() and beside != path and FileAccess.file_exists(beside):
			found.append(beside)
	return found


# A file with mistakes still loads. The node that uses it reports them, and the scene opens.
func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	var file := KartwitFile.new()
	file._take(FileAccess.get_file_as_bytes(path))
	return file


func _is_ours(path: String) -> bool:
	if path.get_extension().to_lower() not in KartwitFile.EXTENSIONS:
		return false
	return RegEx.create_from_string(r"""(?m)(^|[\r{,])\s*["']?kartwit["']?\s*:""").search(_text_of(path)) != null


func _text_of(path: String) -> String:
	return KartwitFile._decode(FileAccess.get_file_as_bytes(path))
