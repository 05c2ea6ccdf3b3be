@tool
@icon("../icons/file.svg")
class_name KartwitFile
extends Resource
## A kartwit YAML file: a behaviour, a director, a vehicle or a calibration.
##
## A [code].yaml[/code] file under [code]res://[/code] that has a [code]kartwit:[/code] key is one of these, so you
## can drag it onto a property, and it is exported with the game. You can also make one in the inspector and type into
## it. When a behaviour or a director is saved, a running debug build reloads it.

const EXTENSIONS: PackedStringArray = ["yaml", "yml"]

## The YAML.
@export_multiline var text := "kartwit: 1\n":
	set(value):
		text = value
		_is_edited = true
		emit_changed()

var _saved := PackedByteArray()
var _is_edited := true


## Where the YAML is, for messages. Paths in its [code]extends[/code] start from this folder.
func get_yaml_path() -> String:
	return resource_path if not resource_path.is_empty() else "res://<text %d>" % absi(get_instance_id())


## The content as it is now: that of the file, unless [member text] has been set since the file last changed.
func get_bytes() -> PackedByteArray:
	if resource_path.get_extension().to_lower() in EXTENSIONS and FileAccess.file_exists(resource_path):
		var bytes := FileAccess.get_file_as_bytes(resource_path)
		if bytes != _saved:
			_take(bytes)
	return text.to_utf8_buffer() if _is_edited else _saved


func _take(bytes: PackedByteArray) -> void:
	_saved = bytes
	text = _decode(bytes)
	_is_edited = false


static func _decode(bytes: PackedByteArray) -> String:
	var is_utf16 := bytes.size() >= 2 and bytes.decode_u16(0) in [0xfeff, 0xfffe]
	return bytes.get_string_from_utf16() if is_utf16 else bytes.get_string_from_utf8()
